// The table page, for a TV or a laptop. At /projector it is the projector's page instead.

import { badge, bar, button, byId, html, redraw } from "./dom.js";
import { Link } from "./link.js";
import { figure, outcome, progress, resultCard, rulings } from "./news.js";
import { project } from "./projector.js";
import { chip, gauges, inTurn, paper, stats } from "./sheet.js";
import { StageView } from "./stage.js";
import { TableView } from "./table-view.js";

const MOST_WITH_SHEETS = 2;
const table = new TableView();
const stage = new StageView();
let isSpeaking = false;

function update(parts, news) {
  const { game, view, prompt, card, result } = parts;
  byId("room").classList.toggle("idle", !game);
  if (news.speech && isSpeaking) say(news.speech);
  document.body.dataset.version = game ? parts.version : "";
  if (!game) return;
  const actor = !result && !view.stage && view.pieces[prompt.seat];
  document.body.style.setProperty("--seat", actor?.colour || "transparent");
  redraw(byId("top"), [game, progress(view), view.goal], () => [
    html("h1", {}, view.goal?.title ?? game.title),
    html("span.muted", {}, [progress(view), view.goal?.margin].filter(Boolean).join(" · ")),
  ]);
  redraw(byId("board"), Boolean(view.stage), () => (view.stage ? stage.element : table.element));
  if (view.stage) stage.update(view.stage);
  else table.update(parts);
  drawPlayers(view, prompt.seat);
  redraw(byId("news"), [card, result, parts.rulings], () => {
    if (result) return outcome(result);
    return card && !view.stage ? resultCard(card, 2) : rulings(parts.rulings, 4);
  });
  const warning = parts.nudge?.text || parts.camera_warning || parts.marker_advice;
  redraw(byId("question"), [prompt, actor?.name, warning], () => [
    actor && html("div.who", {}, badge(actor), html("h2", {}, prompt.title)),
    actor && figure(prompt),
    prompt.countdown !== null && bar(prompt.countdown, "var(--accent)"),
    warning && html("p.close", {}, warning),
  ]);
}

function drawPlayers(view, actingSeat) {
  const players = byId("players");
  players.className = view.pieces.length > MOST_WITH_SHEETS && !view.stage ? "crowd" : "";
  redraw(players, [view.pieces, view.order, view.stage?.actors, actingSeat], () => {
    if (view.stage) return view.stage.actors.filter((actor) => !actor.script.length).map((actor) => html("div.card", {}, gauges(actor)));
    return inTurn(view).map((piece) =>
      html("div.card", { "--tint": piece.colour, "aria-current": piece.seat === actingSeat }, chip(piece), html("div.detail", {}, paper(piece.sheet), stats(piece.sheet))),
    );
  });
  fitPlayers();
}

// Nobody can scroll a TV, so the sheets shrink until they fit, and past that give way to the bars alone.
function fitPlayers() {
  const players = byId("players");
  for (const [size, without] of [[1, ""], [0.85, ""], [0.7, ""], [0.7, "stats"], [0.55, "stats"], [1, "detail"]]) {
    players.style.setProperty("--size", size);
    players.dataset.without = without;
    if (players.scrollHeight <= players.clientHeight) return;
  }
}

function say({ results, question, takes_back: takesBack }) {
  if (takesBack || speechSynthesis.pending) speechSynthesis.cancel();
  [...results, question].filter(Boolean).forEach((words) => {
    const utterance = new SpeechSynthesisUtterance(words);
    utterance.lang = "en";
    speechSynthesis.speak(utterance);
  });
}

function drawSwitches() {
  const toggleVoice = () => {
    isSpeaking = !isSpeaking;
    say({ results: [], question: isSpeaking ? "The voice is on." : "", takes_back: true });
    drawSwitches();
  };
  redraw(byId("switches"), isSpeaking, () => [
    button(isSpeaking ? "Voice: on" : "Voice: off", "speechSynthesis" in window && toggleVoice, { look: "quiet" }),
    button("Turn", () => table.turnTo((table.turnDeg + 180) % 360), { look: "quiet" }),
    button("Full screen", () => document.documentElement.requestFullscreen?.(), { look: "quiet" }),
    button("Projector", () => location.assign("/projector"), { look: "quiet" }),
  ]);
}

if (location.pathname === "/projector") {
  project();
} else {
  byId("room").hidden = false;
  drawSwitches();
  addEventListener("resize", fitPlayers);
  new Link(() => "/socket", update);
}
