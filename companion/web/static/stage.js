// A bout's arena from the side. Each bot is one element that glides to its next place.

import { redraw, svg } from "./dom.js";

const PITCH = 40;
const LANE = 44;
const BODY = "-18,8 20,8 20,3 2,-12 -18,-12";
const TRAPS = { flip: "\u21bb", flame: "\u2668\ufe0e", explosion: "\u2738", shock: "\u21af" };

export class StageView {
  constructor() {
    this.layers = { ground: svg("g"), bots: svg("g"), blows: svg("g") };
    this.element = svg("svg", { class: "stage", role: "img", "aria-label": "The arena" }, Object.values(this.layers));
  }

  update(stage) {
    const { ground, bots, blows } = this.layers;
    const across = (space) => PITCH * (Math.min(Math.max(space, 0), stage.last + 1) + 0.5);
    const place = (actor) => [across(actor.space), -LANE * actor.lane];
    this.element.setAttribute("viewBox", `0 -100 ${PITCH * (stage.last + 2)} 200`);
    redraw(ground, [stage.last, stage.traps, stage.bays, stage.bumpers], () => arena(stage, across));
    redraw(bots, stage.actors.map((actor) => [actor.tag, actor.colour]), () => stage.actors.map(bot));
    stage.actors.forEach((actor, number) => {
      const { style, classList, firstChild } = bots.children[number];
      style.transform = `translate(${place(actor).join("px, ")}px)`;
      firstChild.style.transform = `scale(${actor.facing}, ${actor.upside_down ? -1 : 1})`;
      classList.toggle("faded", actor.faded);
      classList.toggle("burning", actor.burning);
    });
    redraw(blows, [stage.turn, stage.strikes, stage.blasts], () => [
      stage.strikes.map((tags) => {
        const [[x0, y0], [x1, y1]] = [0, 1].map((n) => place(stage.actors.find((actor) => actor.tag === tags[n])));
        return svg("path", { d: `M${x0},${y0 - 14} Q${(x0 + x1) / 2},${y0 - 70} ${x1},${y1 - 14}`, class: "blow", pathLength: 1 });
      }),
      stage.blasts.map((space) => svg("circle", { cx: across(space), r: 30, class: "blast" })),
    ]);
  }
}

function arena(stage, across) {
  const traps = new Map(stage.traps);
  const cell = (space, lane, look, sign) => [
    svg("rect", { x: across(space) - 19, y: -LANE * lane - 20, width: 38, height: 40, rx: 4, class: look }),
    sign && svg("text", { x: across(space), y: -LANE * lane }, sign),
  ];
  return [
    Array.from({ length: stage.last }, (_, n) => n + 1).map((space) => [
      cell(space, 0, traps.has(space) ? "trap" : "cell", traps.has(space) && (TRAPS[traps.get(space)] ?? "!")),
      svg("text", { x: across(space), y: 82, class: "number" }, String(space)),
    ]),
    stage.bays.map(([space, lane], n) => cell(space, lane, "bay", String.fromCharCode(65 + n))),
    [0.45, stage.last + 0.55].map((edge) => svg("path", { d: `M${across(edge)},-30v60`, class: stage.bumpers ? "bumper" : "edge" })),
  ];
}

function bot(actor) {
  return svg(
    "g",
    { class: "bot", "--tint": actor.colour || "#ffffff" },
    svg("g", {}, svg("polygon", { points: BODY }), [-10, 9].map((cx) => svg("circle", { cx, cy: 10, r: 5 }))),
    svg("polygon", { points: "-16,-12 -14,-23 -10,-17 -6,-28 0,-12", class: "flame" }),
    svg("text", { x: 0, y: -1 }, `${actor.symbol}\ufe0e`),
  );
}
