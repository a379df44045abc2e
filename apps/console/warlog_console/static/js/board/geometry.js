import { svg } from "../ui/dom.js";
import { pinned } from "./viewport.js";

/** @typedef {{x: number, y: number}} Point */

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** The usual distance from a region to its nearest neighbour. @param {Region[]} regions */
export function spacingOf(regions) {
  const byId = new Map(regions.map((region) => [region.id, region]));
  const gaps = regions
    .map((region) =>
      Math.min(
        ...region.neighbours.map((id) => distance(region, byId.get(id) ?? region) || Infinity),
      ),
    )
    .filter(Number.isFinite)
    .sort((one, other) => one - other);
  return gaps[gaps.length >> 1] ?? 50;
}

/** On a map of a globe, the short way may lead off the side. @param {Region} from @param {Region} to @param {number} width */
function shortWay(from, to, width) {
  const wraps = from.outline && Math.abs(to.x - from.x) > width * 0.6;
  return wraps ? { x: to.x - Math.sign(to.x - from.x) * width, y: to.y } : to;
}

/** Shapes are drawn over these, so only crossings of open water show. @param {Region[]} regions @param {number} width */
export function borders(regions, width) {
  const byId = new Map(regions.map((region) => [region.id, region]));
  const lines = regions.flatMap((from) =>
    from.neighbours.map((id) => {
      const to = byId.get(id) ?? from;
      const end = shortWay(from, to, width);
      const isDrawnFromThere = end === to && to.id < from.id && to.neighbours.includes(from.id);
      return isDrawnFromThere ? "" : `M${from.x} ${from.y}L${end.x} ${end.y}`;
    }),
  );
  return svg("path", { class: "border", d: lines.join("") });
}

/** @param {number} size */
export function fogPattern(size) {
  const attributes = {
    id: "fog",
    width: size,
    height: size,
    patternUnits: "userSpaceOnUse",
    patternTransform: "rotate(45)",
  };
  return svg(
    "pattern",
    attributes,
    svg("rect", { width: size, height: size, fill: "#2b3848" }),
    svg("rect", { width: size / 3, height: size, fill: "#39485b" }),
  );
}

/** @param {Region} from @param {Region} to @param {string} text @param {number} spacing @param {number} width */
export function arrow(from, to, text, spacing, width) {
  const end = shortWay(from, to, width);
  const length = distance(from, end);
  const unit = Math.min(spacing, length) / 16;
  const [tail, tip] = [3 * unit, length - 3.5 * unit];
  const neck = tip - 3.5 * unit;
  const half = [
    [tail, 0.3 * unit],
    [neck, 0.7 * unit],
    [neck, 2 * unit],
  ];
  const points = [...half, [tip, 0], ...half.map(([x, y]) => [x, -y]).reverse()].join(" ");
  const degrees = (Math.atan2(end.y - from.y, end.x - from.x) * 180) / Math.PI;
  return [
    svg("polygon", {
      class: "arrow",
      points,
      transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    }),
    pinned((from.x + end.x) / 2, (from.y + end.y) / 2, svg("text", { class: "note", y: -7 }, text)),
  ];
}

/** @param {Region[]} regions @param {Region} from @param {[number, number]} direction */
export function nearestToward(regions, from, [dx, dy]) {
  const cost = (/** @type {Region} */ { x, y }) => {
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const aside = Math.abs((x - from.x) * dy - (y - from.y) * dx);
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  };
  const best = regions.reduce((one, other) => (cost(other) < cost(one) ? other : one), from);
  return best === from ? undefined : best;
}
