// Lays out a page that the umpire has described as blocks: a menu, the builder, the workshop or a script.

import { bar, button, html, redraw, show } from "./dom.js";

const DRAFT_AFTER_MS = 250;
const TINTS = { fault: "var(--illegal)" };

export class Page {
  // `send` takes the page's version, a control and a value.
  constructor(element, send) {
    this.element = element;
    this.use = (control, value = "") => send(this.page.version, control, String(value));
    this.heading = html("div.heading");
    this.body = html("div.blocks");
    element.append(this.heading, this.body);
  }

  update(page) {
    const isAnother = page.depth !== this.page?.depth || (page.depth > 1 && page.title !== this.page.title);
    this.page = page;
    redraw(this.heading, [page.title, page.aside, page.depth], () => [
      page.depth > 1 && button("\u2190", () => this.use("back"), { "aria-label": "Back" }),
      html("h2", {}, page.title),
      html("b.accent", {}, page.aside),
    ]);
    if (isAnother) {
      show(this.body);
      this.element.scrollTop = 0;
    }
    // Each block has a box of its own, so what is being typed is never drawn over.
    while (this.body.children.length > page.blocks.length) this.body.lastChild.remove();
    page.blocks.forEach((block, n) => {
      const box = this.body.children[n] ?? this.body.appendChild(html("div"));
      const isTyped = block.kind === "editor" || block.kind === "entry";
      redraw(box, isTyped ? [block.kind, block.control] : block, () => this[block.kind](block));
      if (block.kind === "editor") markFaults(box, block.faults);
    });
  }

  words({ text, look, aside }) {
    return html(`p.said.${look}`, {}, html("span", {}, text), aside && html("b", {}, aside));
  }

  gauge({ label, figure, share, look }) {
    return html("div.gauge", {}, html("span", {}, label), html("b", {}, figure), bar(share, TINTS[look] ?? "var(--accent)"));
  }

  buttons({ buttons, across, main }) {
    const one = ({ label, detail, control, chosen }, n) =>
      button(label, () => this.use(control), { detail, look: chosen ? "chosen" : main && !n ? "main" : "" });
    return html("div.grid", { "--across": across }, buttons.map(one));
  }

  dial({ control, label, labels, notes, place }) {
    const options = labels.map((text, n) => html("option", { value: n, selected: n === place }, text));
    const list = html("select", { "aria-label": label, onchange: () => this.use(control, list.value) }, options);
    const step = (sign, to, name) => button(sign, to in labels && (() => this.use(control, to)), { "aria-label": `${label}: ${name}` });
    return html(
      "div.dial",
      {},
      html("span", {}, label),
      notes ? list : [step("\u2212", place - 1, "less"), list, step("+", place + 1, "more")],
      notes?.[place] && html("small.muted", {}, notes[place]),
    );
  }

  entry({ control, label, text, button: name, digits }) {
    const done = () => this.use(control, field.value);
    const field = html("input", {
      value: text,
      "aria-label": label,
      maxlength: 200,
      autocomplete: "off",
      inputmode: digits ? "numeric" : "text",
      onkeydown: (event) => event.key === "Enter" && done(),
    });
    return html("div.grid", {}, field, button(name, done, { look: "main" }));
  }

  editor({ control, text }) {
    let waiting;
    const typed = () => {
      clearTimeout(waiting);
      waiting = setTimeout(() => field.isConnected && this.use("draft", field.value), DRAFT_AFTER_MS);
    };
    const save = () => {
      clearTimeout(waiting);
      this.use(control, field.value);
    };
    const options = { rows: 10, maxlength: 4000, spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
    const field = html("textarea", { ...options, "aria-label": "The script", oninput: typed }, text);
    return html("div.grid", {}, field, html("div.faults", { role: "alert" }), button("Save", save, { look: "main" }));
  }
}

// Each fault quotes its line, and a tap on it selects that line.
function markFaults(box, faults) {
  const field = box.querySelector("textarea");
  const lines = field.value.split("\n");
  field.setAttribute("aria-invalid", faults.length > 0);
  redraw(box.querySelector(".faults"), [faults, lines], () =>
    faults.map((fault) => {
      const number = Number(fault.match(/\d+/)[0]) - 1;
      const select = () => {
        const start = lines.slice(0, number).reduce((sum, line) => sum + line.length + 1, 0);
        field.focus();
        field.setSelectionRange(start, start + (lines[number] ?? "").length);
      };
      return html("p.fault", { onclick: select }, html("code", {}, lines[number]), fault);
    }),
  );
}
