// What has just happened: a result card, or the latest rulings.

import { html } from "./dom.js";

const MOST_BOXES = 12;
const TONES = { miss: "muted", skid: "close", lap: "legal", goal: "legal", finish: "legal" };
const MARKS = { tick: ["\u2713", "legal"], neutral: ["\u25cb", "plain"], warning: ["\u26a0\ufe0e", "close"], close: ["\u2248", "close"], cross: ["\u2717", "illegal"] };

function loss({ name, label, boxes, before, after }) {
  const first = Math.max(Math.min(before - 1, boxes - MOST_BOXES), 0);
  const row = Array.from({ length: Math.min(boxes, MOST_BOXES) }, (_, n) => first + n).map((box) =>
    html(`i.${box < before ? "old" : box < after ? "new" : ""}`, { "--order": box - before }),
  );
  return html("div.loss", {}, html("b", {}, `${name}: ${label}`), html("b.illegal", {}, `\u2212${after - before}`), html("span", {}, row));
}

export function resultCard(card, mostLosses) {
  const worst = [...card.losses].sort((one, other) => other.after - other.before - (one.after - one.before));
  const others = worst.length - mostLosses;
  return html(
    "div.result",
    {},
    html(
      "div.headline",
      {},
      html(`strong.${TONES[card.event] ?? "illegal"}`, {}, card.headline),
      card.dice.map((face) => html("span.die", {}, face)),
      card.needed && html("span.needed", {}, card.needed),
    ),
    html("p", {}, card.text),
    worst.slice(0, mostLosses).map(loss),
    others > 0 && html("p.muted", {}, `And ${others} more`),
    card.knocked_out.length > 0 && html("b.illegal", {}, `Out: ${card.knocked_out.join(", ")}`),
  );
}

export function rulings(said, most) {
  return said.slice(-most).map((each) => html("p", {}, each.text));
}

export function outcome(result) {
  return html("div.result", {}, html("div.headline", {}, html("strong.legal", {}, result.text)), html("p.muted", {}, `In round ${result.rounds}`));
}

// A question's live figure, with a sign so that colour is not the only signal.
export function figure({ headline, mark }) {
  const [sign, tone] = MARKS[mark] ?? ["", "plain"];
  return headline && html(`p.figure.${tone}`, {}, `${sign} ${headline}`.trim());
}

export function progress({ stage, round, phase }) {
  if (stage) return `Turn ${stage.turn}${stage.turn > stage.limit ? ": sudden death" : ` of ${stage.limit}`}`;
  return [round ? `Round ${round}` : "Setting up", phase].filter(Boolean).join(" \u00b7 ");
}
