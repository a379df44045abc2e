import { button } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";

const DRAG_PX = 6;
const STEP = 1.5;
const MOST_ZOOM = 200;

/**
 * A drawing that is panned by dragging, and zoomed by the wheel, a pinch, buttons or + and -.
 * @param {string} label
 * @param {{x: number, y: number, width: number, height: number}} frame
 * @param {(unitsPerPixel: number) => void} onZoom
 */
export function viewport(label, frame, onZoom) {
  const canvas = svg("svg", { role: "group", "aria-label": label });
  const caption = h("p", { class: "caption" });
  const home = { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2, zoom: 1 };
  const eye = { ...home };
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let draggedPx = 0;
  let scale = 1;
  /** @type {{x: number, y: number, scale: number} | null} */
  let start = null;

  function apply() {
    const { width, height } = canvas.getBoundingClientRect();
    if (!width || !height) return;
    const wholeScale = Math.max(frame.width / width, frame.height / height);
    if (start && start.scale < wholeScale) {
      Object.assign(eye, { x: start.x, y: start.y, zoom: wholeScale / start.scale });
    }
    start = null;
    scale = wholeScale / eye.zoom;
    eye.x = Math.min(Math.max(eye.x, frame.x), frame.x + frame.width);
    eye.y = Math.min(Math.max(eye.y, frame.y), frame.y + frame.height);
    const [across, down] = [width * scale, height * scale];
    canvas.setAttribute("viewBox", `${eye.x - across / 2} ${eye.y - down / 2} ${across} ${down}`);
    onZoom(scale);
  }

  /** @param {number} factor @param {{x: number, y: number}} [about] A point of the screen that stays put. */
  function zoom(factor, about) {
    const box = canvas.getBoundingClientRect();
    const zoomed = Math.min(Math.max(eye.zoom * factor, 1), MOST_ZOOM);
    const shift = scale * (1 - eye.zoom / zoomed);
    if (about) {
      eye.x += (about.x - box.x - box.width / 2) * shift;
      eye.y += (about.y - box.y - box.height / 2) * shift;
    }
    eye.zoom = zoomed;
    apply();
  }

  function reset() {
    Object.assign(eye, home);
    apply();
  }

  /** @param {PointerEvent} event */
  function drag({ pointerId, x, y, buttons }) {
    const before = pointers.get(pointerId);
    if (!before || !buttons) return;
    const other = [...pointers.values()].find((each) => each !== before);
    pointers.set(pointerId, { x, y });
    draggedPx += Math.hypot(x - before.x, y - before.y);
    if (draggedPx < DRAG_PX) return;
    canvas.setPointerCapture(pointerId);
    if (other) {
      const spread = Math.hypot(before.x - other.x, before.y - other.y) || 1;
      return zoom(Math.hypot(x - other.x, y - other.y) / spread, other);
    }
    eye.x -= (x - before.x) * scale;
    eye.y -= (y - before.y) * scale;
    apply();
  }

  canvas.addEventListener("pointerdown", ({ pointerId, x, y, isPrimary }) => {
    if (isPrimary) pointers.clear();
    pointers.set(pointerId, { x, y });
    draggedPx = 0;
  });
  canvas.addEventListener("pointermove", drag);
  canvas.addEventListener("pointerup", ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(STEP ** -Math.sign(event.deltaY), event);
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (ctrlKey || metaKey) return;
    if (key === "+" || key === "=") zoom(STEP);
    if (key === "-") zoom(1 / STEP);
    if (key === "0") reset();
  });
  new ResizeObserver(apply).observe(canvas);

  const buttons = h(
    "div",
    { class: "zoom" },
    button("+", () => zoom(STEP), { "aria-label": "Zoom in" }),
    button("−", () => zoom(1 / STEP), { "aria-label": "Zoom out" }),
    button("⌂", reset, { "aria-label": "Show the whole map" }),
  );
  return {
    element: h("div", { class: "stage" }, canvas, buttons, caption),
    canvas,
    caption,
    /** Opens there, if the whole map would be drawn smaller. @param {number} x @param {number} y @param {number} unitsPerPixel */
    startAt(x, y, unitsPerPixel) {
      start = { x, y, scale: unitsPerPixel };
      apply();
    },
    /** Follows a point, unless the whole map is in view. @param {number} x @param {number} y */
    lookAt(x, y) {
      if (eye.zoom === 1) return;
      Object.assign(eye, { x, y });
      apply();
    },
  };
}

/** Keeps its size on the screen as the map is zoomed. @param {number} x @param {number} y @param {Child[]} children */
export const pinned = (x, y, ...children) =>
  svg("g", { transform: `translate(${x} ${y})` }, svg("g", { class: "upright" }, children));
