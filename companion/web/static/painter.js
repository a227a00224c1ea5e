// Drawing a plan of the table as SVG. `view` turns millimetres into pixels.

import { axisLabels, entry } from "./axes.js";
import { svg } from "./dom.js";

const radians = (degrees) => (degrees * Math.PI) / 180;
const step = ([x, y], degrees, far) => [x + far * Math.cos(radians(degrees)), y + far * Math.sin(radians(degrees))];
const list = (points) => points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
const polygon = (points, options) => svg("polygon", { points: list(points), ...options });
const range = (count) => [...Array(count).keys()];
const BURNING = ["Burning debris", "Fireball", "Fireball edge", "Fire"];

function placed(outline, [x, y, heading]) {
  return outline.map(([ahead, aside]) => step(step([x, y], heading, ahead), heading + 90, aside));
}

function star(at, radius, points, inner = 0.45) {
  return range(2 * points).map((n) => step(at, 90 + (180 * n) / points, radius * (n % 2 ? inner : 1)));
}

function hexes(centres, map, share) {
  const corners = range(6).map((n) => step([0, 0], map.heading_deg + 30 + 60 * n, (share * map.size_mm) / 3 ** 0.5));
  return centres.map(([x, y]) => `M${list(corners.map(([dx, dy]) => [x + dx, y + dy]))}z`).join("");
}

// What seldom changes. It is drawn in millimetres.
export function ground({ area, obstacles }, map) {
  return [
    polygon(area, { class: "area" }),
    map?.terrains.map((terrain) => [
      svg("path", { d: hexes(terrain.centres, map, 0.93), class: terrain.colour ? "terrain" : "open", "--tint": terrain.colour }),
      svg("path", { d: terrain.lines.map((line) => `M${list(line)}`).join(""), class: "terrain-mark" }),
    ]),
    obstacles.map((outline) => polygon(outline, { class: "obstacle" })),
  ];
}

function shape({ points, tone, style }, map, view) {
  if (style === "hexes") {
    return map && svg("path", { d: hexes(points, map, tone === "faint" ? 0.7 : 0.93), class: `shaded ${tone}` });
  }
  if (style === "fill") return polygon(points, { class: `wedge ${tone}` });
  const line = svg("polyline", { points: list(points), class: `line ${tone}` });
  if (style !== "arrow" || points.length < 2) return line;
  const [[x0, y0], [x1, y1]] = points.slice(-2);
  const size = 0.7 * view.letterMm;
  const head = [[0, 0], [-size, size / 2], [-size, -size / 2]];
  return [line, polygon(placed(head, [x1, y1, (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI]), { class: `solid ${tone}` })];
}

function radiusOf(marker, view) {
  return Math.max(marker.radius_mm, (marker.rider ? 0.3 : 0.5) * view.letterMm);
}

function piece(marker, view) {
  const { pose, outline } = marker;
  const radius = radiusOf(marker, view);
  const disc = (reach, name) => svg("circle", { cx: pose[0], cy: pose[1], r: reach, class: name });
  const [nose, aside] = outline[0] ?? [radius, 0.7 * radius];
  const arrow = [[0.95 * nose, 0], [0.3 * nose, 0.7 * aside], [0.3 * nose, -0.7 * aside]];
  const plate = ([bearing, share]) => {
    const [out, half] = outline.length ? (bearing % 180 ? [aside, nose] : [nose, aside]) : [radius, 0.6 * radius];
    const ends = [-0.9, 0.9].map((end) => [out + 0.2 * view.letterMm, end * share * half]);
    return svg("polyline", { points: list(placed(ends, [pose[0], pose[1], pose[2] + bearing])), class: "armour" });
  };
  // A ghost's arrow is out in front, where the piece does not hide it as it arrives.
  const pointer = [[0, 0.12], [0.7, 0.12], [0.7, 0.45], [1.5, 0], [0.7, -0.45], [0.7, -0.12], [0, -0.12]];
  const facing = pointer.map(([ahead, side]) => [nose + ahead * view.letterMm, side * view.letterMm]);
  const looks = ["piece", ...["ghost", "hidden", "spot"].filter((look) => marker[look])];
  return svg(
    "g",
    { class: looks.join(" "), "--tint": marker.colour || "#ffffff" },
    marker.active && disc(Math.max(radius, nose) + 0.45 * view.letterMm, "halo"),
    marker.fires.map((bearing) => polygon(star(step(pose, pose[2] + bearing, 1.3 * radius), 0.6 * radius, 6), { class: "flame" })),
    outline.length ? polygon(placed(outline, pose), { class: "body" }) : disc(radius, "body"),
    marker.spot && (marker.points ? polygon(star(pose, 0.9 * radius, marker.points), { class: "core" }) : disc(radius / 3, "core")),
    marker.faces && !marker.spot && polygon(placed(arrow, pose), { class: "nose" }),
    marker.ghost && marker.faces && !marker.spot && polygon(placed(facing, pose), { class: "solid accent facing" }),
    marker.armour.map(plate),
  );
}

// What changes with play. It is drawn in millimetres too.
export function things(plan, map, view) {
  const order = (marker) => 4 * marker.ghost + 2 * marker.rider + marker.active;
  const size = Math.max(0.3 * (map?.size_mm ?? 0), 0.45 * view.letterMm);
  return [
    plan.shapes.map((each) => shape(each, map, view)),
    plan.paper_markers
      .filter((paper) => paper.tag === null && paper.kind !== "Rubble")
      .map((paper) => polygon(star(paper.at, size, 5), { class: BURNING.includes(paper.kind) ? "flame" : "solid plain" })),
    plan.marker_jobs.map(({ marker }) => svg("circle", { cx: marker.at[0], cy: marker.at[1], r: 1.8 * size, class: "job" })),
    [...plan.markers].sort((a, b) => order(a) - order(b)).map((marker) => piece(marker, view)),
  ];
}

// Names and measurements, upright and in pixels. Each takes the first free place round its subject.
export function captions(plan, map, view) {
  const letter = view.letterPx;
  const standing = plan.markers.filter((marker) => !marker.ghost);
  const axes = axisLabels(map, view);
  const taken = plan.markers.map((marker) => {
    const side = 2 * (radiusOf(marker, view) * view.scale + (marker.ghost && marker.faces ? 1.5 * letter : 0));
    return [...view.toScreen(marker.pose), side, side];
  });
  taken.push(...axes.map(([, ...place]) => place));
  const isInView = ([x, y]) => x >= 0 && y >= 0 && x <= view.width && y <= view.height;
  const overlap = ([x, y, wide, high]) =>
    taken.reduce((sum, [x2, y2, wide2, high2]) => {
      const across = Math.max((wide + wide2) / 2 - Math.abs(x - x2), 0);
      return sum + across * Math.max((high + high2) / 2 - Math.abs(y - y2), 0);
    }, 0);
  const write = (text, at, clearMm, tone, isMinor) => {
    const [x, y] = view.toScreen(at);
    if (!isInView([x, y])) return null;
    const [wide, high] = [0.56 * letter * text.length, 1.2 * letter];
    const [up, across] = [clearMm * view.scale + 0.8 * high, clearMm * view.scale + wide / 2 + 4];
    const inside = (value, half, limit) => Math.min(Math.max(value, half), limit - half);
    const best = [[0, -up], [0, up], [across, 0], [-across, 0], [0, -up - high], [0, up + high]]
      .map(([dx, dy]) => [inside(x + dx, wide / 2, view.width), inside(y + dy, high / 2, view.height), wide, high])
      .reduce((one, other) => (overlap(other) < overlap(one) ? other : one));
    if (isMinor && overlap(best) > 0.1 * wide * high) return null;
    taken.push(best);
    return svg("text", { x: best[0], y: best[1], class: `caption ${tone}` }, text);
  };
  const middle = (points) => [0, 1].map((axis) => (points[0][axis] + points[points.length - 1][axis]) / 2);
  const pointTo = ({ name, at, colour, symbol }) => {
    const [from, centre] = [view.toScreen(at), [view.width / 2, view.height / 2]];
    const tip = !isInView(from) && entry(from, centre, [1.6 * letter, 1.6 * letter, view.width - 4, view.height - 4]);
    if (!tip) return null;
    const back = (Math.atan2(centre[1] - from[1], centre[0] - from[0]) * 180) / Math.PI;
    const head = polygon([tip, step(tip, back + 30, letter), step(tip, back - 30, letter)], { class: "solid" });
    const middle = step(tip, back, letter / 2);
    taken.push([...middle, letter, letter]);
    const words = write(symbol ? `${symbol}\ufe0e ${name}` : name, view.toTable(middle), view.letterMm / 2, "", true);
    return svg("g", { class: "landmark", "--tint": colour || "var(--close)" }, head, words);
  };
  const ghostClearMm = (marker) => radiusOf(marker, view) + (marker.faces ? 1.3 * view.letterMm : 0);
  return [
    axes.map(([name, x, y]) => svg("text", { x, y, class: "caption axis muted" }, name)),
    plan.markers.filter((marker) => marker.place).map((marker) => write(marker.place, marker.pose, ghostClearMm(marker), "accent", false)),
    plan.shapes.filter((each) => each.label).map((each) => write(each.label, middle(each.points), 0, each.tone, each.tone === "faint")),
    standing
      .filter((marker) => marker.name && !marker.spot)
      .map((marker) => {
        const name = `${marker.symbol}\ufe0e ${marker.name}${marker.hidden ? " (hidden)" : ""}`;
        return write(name, marker.pose, radiusOf(marker, view), "plain", marker.minor);
      }),
    plan.landmarks.map(pointTo),
  ];
}

export function shot([from, to]) {
  return svg("polyline", { points: list([from, to]), class: "shot", pathLength: 1 });
}
