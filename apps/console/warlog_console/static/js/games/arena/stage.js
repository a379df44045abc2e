// The arena from above. The world's y runs up the screen.

import { seatName } from "../../api/names.js";
import { pinned, viewport } from "../../board/viewport.js";
import { fill, svg } from "../../ui/dom.js";
import { symbolOf, tinted } from "../../ui/sides.js";

const USUAL_SIZE = 800;
const SIDES = new Map(
  Object.entries({ blue: 1, hunter: 2, green: 3, rabbit: 4, rogue: 5, purple: 6, red: 7 }),
);

/** @param {string} team */
export const sideOfTeam = (team) => SIDES.get(team) ?? 0;

/** @param {number[][]} corners */
const points = (corners) => corners.map(([x, y]) => `${x},${-y}`).join(" ");

/** @param {Json} solid */
function footprint([, shape, corners]) {
  if (shape === "face") return `M${points(corners)}Z`;
  const [along, across, , centre] = corners;
  const signs = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ];
  return `M${points(signs.map(([a, b]) => [0, 1].map((axis) => centre[axis] + a * along[axis] + b * across[axis])))}Z`;
}

/** @param {Json} area @param {Record<string, any>} attributes */
function slab({ position: [x, y], size: [long, broad], turns }, attributes) {
  const transform = `translate(${x} ${-y}) rotate(${-turns * 360})`;
  return svg("rect", {
    x: -long,
    y: -broad,
    width: 2 * long,
    height: 2 * broad,
    transform,
    ...attributes,
  });
}

/** @param {number[]} position @param {string} text */
const label = ([x, y], text, kind = "name", drop = 24) =>
  pinned(x, -y, svg("text", { class: kind, y: drop }, text));

/** @param {Json} tank @param {string} name */
function tankMark({ position, heading, team, flag }, name, isOwn = false) {
  const side = sideOfTeam(team);
  const hull = svg("polygon", {
    class: isOwn ? "tank own" : "tank",
    points: "12,0 -8,8 -4,0 -8,-8",
    transform: `rotate(${-heading})`,
    style: tinted(side),
  });
  return [
    pinned(position[0], -position[1], hull),
    label(position, `${symbolOf(side)} ${name}${flag ? ` ⚑${flag}` : ""}`),
  ];
}

/** @param {Json} shot */
function shotMark({ position, velocity, radius, to }) {
  if (radius) return svg("circle", { class: "shot", cx: position[0], cy: -position[1], r: radius });
  return svg("polyline", {
    class: "shot",
    points: points([position, to ?? [0, 1].map((axis) => position[axis] - velocity[axis] / 30)]),
  });
}

/** @param {Summary} summary @param {Json} frame */
function contacts(summary, { me, radar, sight, players, tanks = [], shots = [], flags = [] }) {
  const sensed = (/** @type {string} */ kind) => [
    ...(radar?.[kind] ?? []),
    ...(sight?.[kind] ?? []),
  ];
  const known = (/** @type {Json} */ tank) => ({
    ...players.find((/** @type {Json} */ { seat }) => seat === tank.seat),
    ...tank,
  });
  return [
    flags.map((/** @type {Json} */ { position, flag }) =>
      label(position, `⚑${flag ?? ""}`, "flag", 4),
    ),
    me?.antidote && label(me.antidote, "✚ antidote", "flag", 4),
    [...shots, ...sensed("shots")].map(shotMark),
    [...new Map(sensed("tanks").map((tank) => [tank.handle, tank])).values()].map((tank) =>
      tankMark(tank, tank.team),
    ),
    tanks.map((/** @type {Json} */ tank) => tankMark(known(tank), seatName(summary, tank.seat))),
    me && tankMark(known(me), "You", true),
  ];
}

/** @param {Json} frame */
function situation({ me, tick, tanks }) {
  const time = `${(tick / 20).toFixed(0)} s`;
  if (!me) return tanks ? time : `${time} · No tank of yours is in the arena.`;
  const ready = me.slots.filter((/** @type {number | null} */ wait) => wait === 0).length;
  const [x, y] = me.position.map(Math.round);
  return `${time} · at ${x}, ${y} · heading ${Math.round(me.heading)}° · ${ready} of ${me.slots.length} shots ready`;
}

/** @param {Setting} setting @returns {Stage} */
export function arenaStage({ summary, map }) {
  const size = Number(summary.settings.variables?._worldSize) || USUAL_SIZE;
  const square = (/** @type {number} */ side) => ({
    x: -side / 2,
    y: -side / 2,
    width: side,
    height: side,
  });
  const { element, canvas, caption, lookAt } = viewport(
    "The arena from above",
    square(size * 1.05),
    (unitsPerPixel) => canvas.style.setProperty("--label", String(unitsPerPixel)),
  );
  const moving = svg("g");
  canvas.tabIndex = 0;
  fill(
    canvas,
    svg("rect", { class: "ground", ...square(size) }),
    (map.solids ?? []).map((/** @type {Json} */ solid) =>
      svg("path", { class: "solid", d: footprint(solid) }),
    ),
    (map.bases ?? []).map((/** @type {Json} */ { team, area }) => [
      slab(area, { class: "base", style: tinted(sideOfTeam(team)) }),
      label(area.position, `${team} base`),
    ]),
    (map.teleporters ?? []).map((/** @type {Json} */ { opening }) =>
      slab(opening, { class: "teleporter" }),
    ),
    moving,
  );
  return {
    element,
    show(frame, { course, spot } = {}) {
      fill(
        moving,
        course && svg("polyline", { class: "course", points: points(course) }),
        contacts(summary, frame),
        spot && label(spot, "◎", "note", 4),
      );
      caption.textContent = situation(frame);
      if (frame.me) lookAt(frame.me.position[0], -frame.me.position[1]);
    },
  };
}
