// One seat's phone: its question, the table from its side, the sheets and its own pages.

import { chime } from "./chime.js";
import { badge, button, byId, html, redraw, show } from "./dom.js";
import { Link } from "./link.js";
import { outcome, progress, resultCard, rulings } from "./news.js";
import { Page } from "./page.js";
import { Question } from "./question.js";
import { chip, gauges, inTurn, paper, stats } from "./sheet.js";
import { StageView } from "./stage.js";
import { TableView } from "./table-view.js";

const NOTICE_MS = 5000;
const SIDE = `side ${location.pathname.slice(-6)}`;
let tab = "play";
let sheetTag = null;
let wasAsked = false;
let noticeTimer;

const link = new Link(() => `${location.pathname}/socket`, update);
const play = (kind, version, more) => link.send({ kind, game: link.parts.game?.id, version, ...more });
const choose = (version, choice) => play("choose", version, { choice });
const question = new Question(byId("question"), choose);
const page = new Page(byId("page"), (version, control, value) => link.send({ kind: "page", version, control, value }));
const table = new TableView(({ version, ...gesture }) => play("touch", version, gesture));
const stage = new StageView();
const tableKeys = html(
  "div.table-keys",
  {},
  button("\u21bb", () => sitAt((table.turnDeg + 270) % 360), { "aria-label": "Turn the table" }),
  button("+", () => table.zoom(1.7), { "aria-label": "Zoom in" }),
  button("\u2212", () => table.zoom(1 / 1.7), { "aria-label": "Zoom out" }),
);

function update(parts, news = {}) {
  if (!parts.me) return;
  if (news.notice) notify(news.notice.text);
  if (news.game && parts.seat === parts.me.seat) tab = "play";
  const shown = parts.game ? tab : "page";
  document.body.style.setProperty("--seat", parts.me.colour || "var(--accent)");
  ["play", "sheets", "page"].forEach((name) => (byId(name).hidden = name !== shown));
  redraw(byId("top"), [parts.me, parts.game && progress(parts.view)], () => [
    html("div.who", {}, parts.me.colour && badge(parts.me), html("b", {}, parts.me.name)),
    parts.game && html("span.muted", {}, progress(parts.view)),
  ]);
  page.update(parts.page);
  const isAsked = Boolean(parts.game) && !parts.view.stage && parts.prompt.choices.some((each) => each.actor === parts.me.seat);
  // A secret question makes no sound that the others could hear.
  if (isAsked && !wasAsked && !parts.prompt.secret) chime();
  wasAsked = isAsked;
  document.body.classList.toggle("asked", isAsked);
  document.title = isAsked ? "Your turn" : "Table Umpire";
  drawTabs(parts, shown, isAsked);
  if (parts.game) {
    drawPlay(parts);
    drawSheets(parts);
  }
  // Whatever drives this page can tell from these what it has caught up with.
  Object.assign(document.body.dataset, { version: parts.game ? parts.version : "", taken: parts.taken ?? "" });
}

function drawTabs({ game, me, view }, shown, isAsked) {
  const names = { play: isAsked ? "Your turn" : view?.stage ? "Bout" : "Table", sheets: "Sheets", page: me.operator ? "Workshop" : "More" };
  const open = (name) => () => {
    tab = name;
    update(link.parts);
  };
  redraw(byId("tabs"), [Boolean(game), names, shown], () =>
    game && Object.entries(names).map(([name, label]) => button(label, open(name), { "data-tab": name, "aria-current": name === shown })),
  );
}

function drawPlay(parts) {
  const { view, card, result, explanation } = parts;
  byId("play").classList.toggle("bout", Boolean(view.stage));
  const bots = view.stage?.actors.filter((actor) => !actor.script.length);
  redraw(byId("board"), Boolean(view.stage), () => (view.stage ? [stage.element, html("div.bots")] : [table.element, tableKeys]));
  if (view.stage) {
    stage.update(view.stage);
    redraw(byId("board").lastChild, bots, () => bots.map((actor) => html("div.card", {}, gauges(actor))));
  } else {
    findSide(parts);
    table.update(parts);
  }
  const warnings = [view.goal?.margin, parts.tip, parts.marker_advice, parts.camera_warning];
  const why = () => choose(link.parts.version, "why-rulings");
  redraw(byId("news"), [card, result, parts.rulings, warnings, Boolean(explanation)], () => [
    warnings.map((text) => text && html("p.close", {}, text)),
    result && outcome(result),
    !explanation && html("div", { onclick: parts.rulings.length > 0 && why }, card && !result && !view.stage ? resultCard(card, 1) : rulings(parts.rulings, view.stage ? 5 : 2)),
  ]);
  question.update(parts);
  redraw(byId("hand"), view.hand, () => view.hand?.map((held) => html("div.held", {}, html("b", {}, held.label), html("small", {}, held.value))));
}

function drawSheets({ view, me, tools, game }) {
  const own = view.markers.filter((marker) => marker.role && marker.seat === me.seat && marker.pose);
  const listed = [...inTurn(view), ...own];
  const piece = listed.find((each) => each.tag === sheetTag) ?? view.pieces[me.seat ?? 0];
  const set = piece.seat === me.seat && ((field, value) => play("set", link.parts.version, { tag: piece.tag, field, value }));
  const open = (tag) => () => {
    sheetTag = tag;
    update(link.parts);
  };
  const move = tools.find((tool) => tool.id === `move-marker:${piece.tag}`);
  const startMoving = () => {
    tab = "play";
    choose(link.parts.version, move.id);
  };
  redraw(byId("sheets"), [game.id, listed.map((each) => ({ ...each, pose: 0 })), piece.tag], () => [
    html("div.chips", {}, listed.map((each) => html("button.chip", { onclick: open(each.tag), "aria-current": each === piece }, chip(each)))),
    html("p.muted", {}, set ? "Tap a box to cross it off or restore it." : `${piece.name}'s sheet, as everybody may see it.`),
    piece.sheet.tracks.length > 0 && paper(piece.sheet, set),
    stats(piece.sheet),
    set && html("div.grid", {}, move && button(move.label, startMoving), piece.sheet.actions.map((action) => button(action.label, () => set(action.field, action.value)))),
  ]);
}

// Until the player turns the table, their side is taken to be the edge that their piece first stands nearest.
function findSide({ view, me, plan }) {
  const stored = Number(localStorage.getItem(SIDE) ?? NaN);
  const pose = view.pieces[me.seat]?.pose;
  if (!Number.isNaN(stored)) {
    if (stored !== table.turnDeg) table.turnTo(stored);
  } else if (pose) {
    const [xs, ys] = [0, 1].map((axis) => plan.area.map((point) => point[axis]));
    const gaps = [pose[1] - Math.min(...ys), pose[0] - Math.min(...xs), Math.max(...ys) - pose[1], Math.max(...xs) - pose[0]];
    sitAt(90 * gaps.indexOf(Math.min(...gaps)));
  }
}

function sitAt(degrees) {
  localStorage.setItem(SIDE, degrees);
  table.turnTo(degrees);
}

function notify(text) {
  show(byId("notice"), text);
  byId("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), NOTICE_MS);
}
