// The letters of a map's rows and the numbers of its columns, kept in view however it is zoomed or turned.

// A line's first point within some bounds, which are [left, top, right, bottom].
export function entry(start, end, inside) {
  let [first, last] = [0, 1];
  for (const axis of [0, 1]) {
    const run = end[axis] - start[axis] || 1e-9;
    const shares = [inside[axis], inside[axis + 2]].map((edge) => (edge - start[axis]) / run);
    first = Math.max(first, Math.min(...shares));
    last = Math.min(last, Math.max(...shares));
  }
  return first <= last && [0, 1].map((axis) => start[axis] + first * (end[axis] - start[axis]));
}

// Each label is [name, x, y, width, height]. It goes just off the map, or at the view's edge if the map runs past it.
export function axisLabels(map, view) {
  const [wide, high] = [1.25 * view.letterPx, 0.95 * view.letterPx];
  const inside = [wide / 2, high / 2 + 1, view.width - wide / 2, view.height - high / 2];
  const labels = [];
  for (const axes of map?.axes ?? []) {
    const lines = axes.map(([name, ...ends]) => [name, ...ends.map((point) => view.toScreen(point))]);
    const [[, [x0, y0], [x1, y1]], [, [x2, y2]]] = lines;
    const isLevel = Math.abs(x1 - x0) > Math.abs(y1 - y0);
    const isReversed = isLevel ? x1 < x0 : y1 < y0;
    const stride = Math.ceil((isLevel ? high : wide) / Math.hypot(x2 - x0, y2 - y0));
    const beyond = (0.6 * (isLevel ? wide : high)) / Math.hypot(x1 - x0, y1 - y0);
    const earlier = [...labels];
    for (const [name, ...ends] of lines.filter((_, n) => n % stride === 0)) {
      const [start, end] = isReversed ? ends.reverse() : ends;
      const at = entry(start.map((value, axis) => value + beyond * (value - end[axis])), end, inside);
      if (at && earlier.every(([, x, y]) => Math.abs(at[0] - x) >= wide || Math.abs(at[1] - y) >= high)) labels.push([name, ...at, wide, high]);
    }
  }
  return labels;
}
