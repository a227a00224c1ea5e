// Making elements. Words only ever become text nodes, so a name or a script can never be markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, options, children) {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  show(element, ...children);
  return element;
}

// `name` is a tag with any classes, such as "p.muted".
export function html(name, options = {}, ...children) {
  const [tag, ...classes] = name.split(".").filter(Boolean);
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(element, options, children);
}

export function svg(tag, options = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), options, children);
}

// Replaces what an element holds. Lists are flattened, and anything empty is left out.
export function show(element, ...children) {
  element.textContent = "";
  element.append(...children.flat(Infinity).filter(Boolean));
}

const drawnFrom = new WeakMap();

// Draws only if the data has changed, so that a button stays under the finger that is on it.
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) !== key) {
    drawnFrom.set(element, key);
    show(element, draw());
  }
}

export function button(label, act, { detail = "", look = "", ...options } = {}) {
  return html(
    `button.${look}`,
    { type: "button", onclick: act, disabled: !act, ...options },
    html("span", {}, label),
    detail && html("small", {}, detail),
  );
}

export function bar(share, colour) {
  return html("div.bar", { "--share": Math.min(Math.max(share, 0), 1), "--tint": colour }, html("i"));
}

export function badge(who) {
  return html("span.badge", { "--tint": who.colour || "#ffffff" }, who.symbol && `${who.symbol}\ufe0e`);
}

export const byId = (id) => document.getElementById(id);
