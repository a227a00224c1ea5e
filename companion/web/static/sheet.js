// The players' chips, and a damage sheet laid out like the paper one.

import { badge, bar, button, html } from "./dom.js";

export function inTurn(view) {
  return [...new Set([...view.order, ...view.pieces.keys()])].map((seat) => view.pieces[seat]);
}

export function chip(piece) {
  const { life } = piece;
  const left = piece.out ? 0 : 1 - life.lost / Math.max(life.boxes, 1);
  const health = piece.out ? "Out" : life.detail || `${Math.round(100 * Math.max(left, 0.01))}%`;
  return [
    html("div.who", {}, badge(piece), html(piece.out ? "s" : "b", {}, piece.name + (piece.team ? `, team ${piece.team}` : ""))),
    html("small", {}, [health, piece.status || piece.note].filter(Boolean).join(", ")),
    bar(left, piece.colour),
  ];
}

// `set` takes a field and its new value. With none, the sheet can only be read.
function track({ field, label, detail, boxes, lost, alarm, place }, set) {
  const box = (_, n) => {
    const look = n < lost ? "box.crossed" : "box";
    const name = `${label}, box ${n + 1}${n < lost ? ", crossed off" : ""}`;
    const toggle = () => set(field, n < lost ? n : n + 1);
    return set ? html(`button.${look}`, { onclick: toggle, "aria-label": name, "data-field": field }) : html(`i.${look}`);
  };
  return html(
    `div.track.${place}`,
    {},
    html("div.label", {}, html("b", {}, label), detail && html("small", {}, detail)),
    alarm && (set ? button(alarm.label, () => set(alarm.field, alarm.value), { detail: "Tap to clear", look: "alarm" }) : html("b.alarm", {}, alarm.label)),
    html("div.boxes", {}, Array.from({ length: boxes }, box)),
  );
}

export function paper({ tracks }, set = null) {
  const at = (...places) => tracks.filter((each) => places.includes(each.place)).map((each) => track(each, set));
  const flank = (place) => at(place).length > 0 && html("div.flank", {}, at(place));
  const hull = at("inside").length > 0 && html("div.hull", {}, at("inside"));
  return html("div.paper", {}, flank("left"), html("div.middle", {}, at("front"), hull, at("rear")), flank("right"));
}

export function stats(sheet) {
  const stat = ({ label, value, reduced }) => html("div", {}, html("small.muted", {}, label), html(`b.${reduced ? "close" : ""}`, {}, value));
  return html("div.stats", {}, sheet.stats.map(stat));
}

export function gauges(actor) {
  const tint = (value) => `var(--${value > 60 ? "legal" : value > 25 ? "close" : "illegal"})`;
  return [
    html("div.who", {}, badge(actor), html("b", {}, actor.name)),
    html(`small.${actor.statuses.length ? "close" : "muted"}`, {}, actor.statuses.join(", ") || `Has dealt ${actor.tally}`),
    actor.gauges.map(([label, value]) => html("div.gauge", {}, html("span", {}, label), html("b", {}, String(value)), bar(value / 100, tint(value)))),
  ];
}
