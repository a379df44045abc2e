// A map of regions, as conquest, nations and campaign have. Arrow keys move between them.

import { fill, svg } from "../ui/dom.js";
import { colourOf, symbolOf } from "../ui/sides.js";
import { arrow, borders, fogPattern, nearestToward, spacingOf } from "./geometry.js";
import { pinned, viewport } from "./viewport.js";

const BADGE_ROOM_PX = 40;
const LEAST_ROOM_PX = 32;
const NAME_ROOM_PX = 52;
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Region} region @param {number} radius */
function shapeOf({ outline, x, y }, radius) {
  return outline ? svg("path", { d: outline }) : svg("circle", { cx: x, cy: y, r: radius });
}

/** @param {Region} region */
function badgeOf(region) {
  const plate = svg("rect", { y: -9, height: 18, rx: 9 });
  const text = svg("text", { y: 4 });
  const element = pinned(
    region.x,
    region.y,
    plate,
    text,
    svg("text", { class: "name", y: 21 }, region.name),
  );
  /** @param {Look} look */
  const paint = (look) => {
    const label = `${symbolOf(look.side)} ${look.text}`.trim();
    const width = label ? 10 + label.length * 7.4 : 0;
    text.textContent = label;
    plate.setAttribute("x", String(-width / 2));
    plate.setAttribute("width", String(width));
    element.style.setProperty("--side", colourOf(look.side));
  };
  return { element, paint };
}

/**
 * @param {{name: string, regions: Region[], width: number, height: number}} map
 * @param {(state: Json) => Map<RegionId, Look>} looksOf
 * @returns {Stage}
 */
export function board({ name, regions, width, height }, looksOf) {
  const spacing = spacingOf(regions);
  const radius = spacing * 0.36;
  const frame = { x: -radius, y: -radius, width: width + 2 * radius, height: height + 2 * radius };
  const { element, canvas, caption, lookAt, startAt } = viewport(
    `Map: ${name}`,
    frame,
    (unitsPerPixel) => {
      canvas.style.setProperty("--label", String(Math.min(unitsPerPixel, spacing / BADGE_ROOM_PX)));
      canvas.classList.toggle("crowded", spacing / unitsPerPixel < NAME_ROOM_PX);
    },
  );
  const drawn = new Map(
    regions.map((region) => [
      region.id,
      { region, shape: shapeOf(region, radius), badge: badgeOf(region), painted: "" },
    ]),
  );
  const marks = svg("g", { class: "marks" });
  const orders = svg("g", { class: "marks" });
  const all = [...drawn.values()];
  const badges = svg(
    "g",
    { class: "badges", "aria-hidden": "true" },
    all.map((each) => each.badge.element),
  );
  fill(
    canvas,
    fogPattern(spacing / 8),
    borders(regions, width),
    all.map((each) => each.shape),
    marks,
    badges,
    orders,
  );

  /** @type {Stage} */
  const stage = { element, show };
  let tabStop = all[0]?.shape;
  let isFirstShow = true;

  for (const { region, shape } of all) {
    const describe = () => fill(caption, shape.ariaLabel);
    shape.setAttribute("role", "button");
    shape.tabIndex = shape === tabStop ? 0 : -1;
    shape.onclick = (event) => stage.onPick?.(region.id, event.shiftKey);
    shape.onpointerenter = describe;
    shape.onfocus = () => {
      tabStop.tabIndex = -1;
      tabStop = shape;
      shape.tabIndex = 0;
      describe();
    };
    shape.onkeydown = (event) => {
      const next = DIRECTIONS[event.key] && nearestToward(regions, region, DIRECTIONS[event.key]);
      const picks = event.key === "Enter" || event.key === " ";
      if (picks || DIRECTIONS[event.key]) event.preventDefault();
      if (picks) stage.onPick?.(region.id, event.shiftKey);
      if (!next) return;
      drawn.get(next.id)?.shape.focus({ preventScroll: true });
      lookAt(next.x, next.y);
    };
  }

  /** @param {RegionId | null | undefined} id @param {string} kind */
  function outlined(id, kind) {
    const region = drawn.get(id ?? "")?.region;
    const shape = region && shapeOf(region, radius);
    shape?.setAttribute("class", kind);
    return shape;
  }

  /** @param {Json} state @param {Overlay} overlay */
  function show(state, { selected, lit = [], arrows = [], notes = new Map(), home } = {}) {
    const opening = isFirstShow && drawn.get(home ?? "")?.region;
    if (opening) startAt(opening.x, opening.y, spacing / LEAST_ROOM_PX);
    isFirstShow = false;
    const litIds = new Set(lit);
    for (const [id, look] of looksOf(state)) {
      const each = drawn.get(id);
      const mark = id === selected ? ", selected" : litIds.has(id) ? ", highlighted" : "";
      const painted = JSON.stringify([look, mark]);
      if (!each || each.painted === painted) continue;
      each.painted = painted;
      each.shape.setAttribute(
        "class",
        `region ${look.sea ? "sea" : look.side === null ? "hidden" : ""}`,
      );
      each.shape.style.setProperty("--side", colourOf(look.side));
      each.shape.ariaLabel = `${each.region.name}: ${look.description}${mark}`;
      each.badge.paint(look);
      if (each.shape === document.activeElement) fill(caption, each.shape.ariaLabel);
    }
    fill(
      marks,
      lit.map((id) => outlined(id, "lit")),
      outlined(selected, "selected"),
    );
    const drawnArrows = arrows.map(({ from, to, text }) => {
      const [start, end] = [drawn.get(from)?.region, drawn.get(to)?.region];
      return start && end && arrow(start, end, text, spacing, width);
    });
    const drawnNotes = [...notes].map(([id, text]) => {
      const region = drawn.get(id)?.region;
      return region && pinned(region.x, region.y, svg("text", { class: "note", y: -13 }, text));
    });
    fill(orders, drawnArrows, drawnNotes);
  }

  return stage;
}
