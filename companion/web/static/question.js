// A seat's open question, its Why and its tools. A live figure never redraws the buttons.

import { bar, button, html, redraw } from "./dom.js";
import { figure } from "./news.js";

const BOUT_TOOLS = ["bout-next-turn", "bout-at-speed", "bout-to-the-end"];
const faceName = ({ kind, face }) => (kind === "dF" ? ["\u2212", "0", "+"][face + 1] : String(face));

export class Question {
  // `choose` takes the version that a choice was drawn for, and its id.
  constructor(element, choose) {
    this.choose = choose;
    this.boxes = { words: html("div.words"), tray: html("div.tray"), keys: html("div.keys"), wait: html("div"), choices: html("div.choices"), tools: html("div.tools") };
    element.append(...Object.values(this.boxes));
  }

  update(parts) {
    const { prompt, explanation, version, nudge, tools, view, seat } = parts;
    const { words, tray, keys, wait, choices } = this.boxes;
    const key = (choice, look = choice.good ? "good" : "", detail = choice.detail) =>
      button(choice.label, choice.enabled && (() => this.choose(version, choice.id)), { detail, look, "data-choice": choice.id });
    const draw = (box, data, make) => redraw(box, [parts.game.id, version, data], make);
    const tool = (id) => tools.find((each) => each.id === id);
    const isAsked = !explanation && !parts.result && (!view.stage || prompt.kind === "guide");
    const offered = explanation?.choices ?? (isAsked ? prompt.choices : BOUT_TOOLS.map(tool).filter(Boolean));
    const accept = nudge && [null, seat].includes(nudge.accept.actor) && nudge.accept;

    draw(words, [isAsked && { ...prompt, countdown: 0 }, explanation, parts.hint, nudge], () =>
      explanation ? why(explanation.reason) : isAsked && asked(parts, offered.length > 0),
    );
    draw(tray, [isAsked && prompt.tray, parts.close_ups], () => isAsked && prompt.tray.map((row) => die(row, parts.close_ups, key)));
    const rows = Math.ceil(prompt.keys.length / (prompt.keys.length > 15 ? 7 : 5));
    keys.style.setProperty("--across", Math.ceil(prompt.keys.length / rows) || 1);
    draw(keys, [isAsked && prompt.keys, prompt.keys_caption], () =>
      isAsked && prompt.keys.length > 0 && [html("small.muted", {}, prompt.keys_caption), prompt.keys.map((each) => key(each))],
    );
    draw(wait, isAsked && prompt.countdown, () => isAsked && prompt.countdown !== null && bar(prompt.countdown, "var(--accent)"));
    draw(choices, [offered, accept], () => [
      offered.map((each, n) => key(each, n ? "" : "main")),
      accept && key({ ...accept, label: "Accept its new place" }),
    ]);
    const reason = [tool("why-question"), tool("why-rulings")].find((each) => each?.enabled && !(view.stage && each.id === "why-question"));
    const missing = (label) => ({ label, enabled: false });
    const shown = [reason ?? missing("Why?"), !view.stage && tool("tape"), tool("undo") ?? missing("Undo")];
    draw(this.boxes.tools, shown, () => shown.filter(Boolean).map((each) => key(each, "quiet", "")));
  }
}

function asked({ prompt, hint, nudge, view, seat }, isMine) {
  const actor = prompt.kind !== "waiting" && prompt.seat !== seat && view.pieces[prompt.seat];
  return [
    html("h2", {}, prompt.title),
    figure(prompt),
    isMine ? html("p.muted", {}, [prompt.detail, hint, prompt.notice].filter(Boolean).join("\n")) : actor && html("p.muted", {}, `Waiting for ${actor.name}.`),
    nudge && html("p.close", {}, nudge.text),
  ];
}

function why({ why: { title, margin, rule }, said }) {
  return [html("h2", {}, title), said && html("p", {}, said.text), html("p.accent", {}, margin), html("p.muted", {}, rule)];
}

function die(row, closeUps, key) {
  const picture = closeUps[row.close_up];
  const counts = (choice) => row.face !== null && choice.label === faceName(row);
  return html(
    `div.thrown.${row.doubt ? "doubt" : ""}`,
    {},
    picture ? html("img", { src: picture, alt: row.kind }) : html("b", {}, row.kind),
    row.doubt && html("b.close", {}, row.doubt),
    row.keys.length ? row.keys.map((each) => key(each, counts(each) ? "chosen" : "")) : row.face !== null && html("b", {}, faceName(row)),
  );
}
