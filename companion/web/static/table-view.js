// The table from above: framing, turning, zooming, and fingers on it.

import { redraw, show, svg } from "./dom.js";
import { captions, ground, shot, things } from "./painter.js";

const EDGE_MM = 25;
const AXIS_LETTERS = 1.4;
const MOST_ZOOM = 10;
const KEYS_PX = 48;
const FINGER_PX = 24;
const TAP_SLIP_PX = 8;
const DRAG_EVERY_MS = 60;
const MOST_POINTS = 200;
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

export class TableView {
  // With `onGesture` it takes fingers, and frames the action. Without, it shows the whole table, except as a piece nears its ghost.
  constructor(onGesture = null) {
    this.onGesture = onGesture;
    this.turnDeg = 0;
    this.fingers = new Map();
    this.layers = { photo: svg("g"), ground: svg("g"), things: svg("g"), shot: svg("g") };
    this.photo = svg("image", { preserveAspectRatio: "none", class: "photo" });
    this.inMillimetres = svg("g", {}, Object.values(this.layers));
    this.inPixels = svg("g");
    this.element = svg("svg", { class: "table", role: "img", "aria-label": "The table" }, this.inMillimetres, this.inPixels);
    new ResizeObserver(() => this.frame()).observe(this.element);
    if (onGesture) {
      this.element.addEventListener("pointerdown", (event) => this.fingerDown(event));
      this.element.addEventListener("pointermove", (event) => this.fingerMoved(event));
      this.element.addEventListener("pointerup", (event) => this.fingerUp(event));
      this.element.addEventListener("pointercancel", (event) => this.fingerUp(event));
    }
  }

  update(parts) {
    this.parts = { ...parts };
    const { plan, prompt, map, picture, card } = parts;
    redraw(this.layers.ground, [plan.area, plan.obstacles, map], () => ground(plan, map));
    redraw(this.layers.shot, card?.shot ? card.number : null, () => card?.shot && shot(card.shot));
    redraw(this.layers.photo, Boolean(picture), () => picture && this.photo);
    if (picture && this.photo.getAttribute("href") !== picture.url) {
      const [[x, y], [width, height]] = [picture.corner, picture.size];
      Object.entries({ x, y, width, height, href: picture.url }).forEach((pair) => this.photo.setAttribute(...pair));
    }
    this.element.classList.toggle("with-photo", Boolean(picture));
    const question = JSON.stringify([parts.game.id, parts.version, prompt.kind, prompt.title, parts.framing.close_up_mm, map && parts.explanation]);
    if (question !== this.framedFor && !this.fingers.size) {
      this.framedFor = question;
      this.frame();
    } else {
      this.draw();
    }
  }

  turnTo(degrees) {
    this.turnDeg = degrees;
    this.frame();
  }

  // A point on the table, along the screen's axes.
  turned([x, y], way = 1) {
    const angle = (way * this.turnDeg * Math.PI) / 180;
    return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
  }

  fit(points, marginMm) {
    const turned = points.map((point) => this.turned(point));
    const ends = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...turned.map((point) => point[axis]))));
    const [wide, high] = ends.map(([low, high]) => high - low + 2 * marginMm);
    const middle = this.turned(ends.map(([low, high]) => (low + high) / 2), -1);
    const labels = this.parts.map ? 2 * AXIS_LETTERS * this.letterPx : 0;
    return [middle, Math.max(Math.min((this.width - labels) / wide, (this.height - labels) / high), 1e-3)];
  }

  frame() {
    ({ width: this.width, height: this.height } = this.element.getBoundingClientRect());
    if (!this.parts || !this.width || !this.height) return;
    if (this.onGesture) this.width -= KEYS_PX;
    const { plan, framing } = this.parts;
    this.letterPx = parseFloat(getComputedStyle(this.element).fontSize);
    [this.middle, this.scale] = this.fit(plan.area, EDGE_MM);
    this.wholeScale = this.scale;
    if ((this.onGesture || framing.close_up_mm) && framing.points.length) {
      const [middle, scale] = this.fit(framing.points, framing.margin_mm);
      if (scale > this.scale) [this.middle, this.scale] = [middle, Math.min(scale, framing.most_zoom * this.scale)];
    }
    this.draw();
  }

  zoom(by, middle = this.parts.prompt.focus ?? this.parts.framing.zoom_on ?? this.middle) {
    this.scale = Math.min(Math.max(this.scale * by, this.wholeScale), MOST_ZOOM * this.wholeScale);
    this.middle = this.scale > this.wholeScale ? middle : this.fit(this.parts.plan.area, EDGE_MM)[0];
    this.draw();
  }

  toScreen(point) {
    const [x, y] = this.turned([point[0] - this.middle[0], point[1] - this.middle[1]]);
    return [this.width / 2 + x * this.scale, this.height / 2 - y * this.scale];
  }

  toTable([x, y]) {
    const [dx, dy] = this.turned([(x - this.width / 2) / this.scale, (this.height / 2 - y) / this.scale], -1);
    return [this.middle[0] + dx, this.middle[1] + dy];
  }

  draw() {
    if (!this.scale) return;
    const { plan, map } = this.parts;
    this.letterMm = this.letterPx / this.scale;
    const [[x, y], across, away] = [[0, 0], [1, 0], [0, 1]].map((point) => this.toScreen(point));
    const matrix = [across[0] - x, across[1] - y, away[0] - x, away[1] - y, x, y];
    this.inMillimetres.setAttribute("transform", `matrix(${matrix.join(" ")})`);
    show(this.layers.things, things(plan, map, this));
    show(this.inPixels, captions(plan, map, this));
  }

  place(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  fingerDown(event) {
    if (!this.scale) return;
    this.element.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, this.place(event));
    if (this.fingers.size > 1) {
      // A second finger zooms. A drag that had begun ends where it is.
      if (this.stroke && !this.stroke.tap) this.report(true);
      this.stroke = null;
      return;
    }
    const at = this.toTable(this.place(event));
    const near = this.parts.plan.markers
      .filter((marker) => !marker.ghost && apart(marker.pose, at) < Math.max(marker.radius_mm, FINGER_PX / this.scale))
      .sort((one, other) => apart(one.pose, at) - apart(other.pose, at));
    this.stroke = { held: near[0]?.tag ?? null, path: [at], tap: true, version: this.parts.version };
    this.reportedAt = 0;
  }

  fingerMoved(event) {
    if (!this.fingers.has(event.pointerId)) return;
    const before = [...this.fingers.values()];
    this.fingers.set(event.pointerId, this.place(event));
    if (this.fingers.size === 2) {
      this.pinch(before, [...this.fingers.values()]);
    } else if (this.stroke) {
      this.extend(event);
      if (!this.stroke.tap && event.timeStamp - this.reportedAt > DRAG_EVERY_MS) {
        this.reportedAt = event.timeStamp;
        this.report(false);
      }
    }
  }

  pinch(before, after) {
    const [from, to] = [before, after].map(([one, other]) => [0, 1].map((axis) => (one[axis] + other[axis]) / 2));
    const held = this.toTable(from);
    this.zoom(apart(...after) / Math.max(apart(...before), 1), this.middle);
    const now = this.toTable(to);
    this.zoom(1, [0, 1].map((axis) => this.middle[axis] + held[axis] - now[axis]));
  }

  extend(event) {
    const { stroke } = this;
    const at = this.toTable(this.place(event));
    if (stroke.path.length >= MOST_POINTS) stroke.path = stroke.path.filter((_, n) => n % 2 === 0);
    stroke.path.push(at);
    stroke.tap = stroke.tap && apart(stroke.path[0], at) * this.scale < TAP_SLIP_PX;
  }

  fingerUp(event) {
    if (!this.fingers.delete(event.pointerId) || !this.stroke) return;
    if (event.type === "pointerup") this.extend(event);
    if (event.type === "pointerup" || !this.stroke.tap) this.report(true);
    this.stroke = null;
  }

  report(lifted) {
    const path = this.stroke.path.map((point) => point.map((value) => Math.round(value * 100) / 100));
    this.onGesture({ ...this.stroke, path, lifted });
  }
}
