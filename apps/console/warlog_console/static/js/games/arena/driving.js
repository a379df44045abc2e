// A live match: keys that are held become controls, and each frame is drawn as it comes.

import { follow } from "../../api/feed.js";
import { fill, h, hint, list } from "../../ui/dom.js";
import { toast } from "../../ui/toasts.js";
import { commandOf, FULL, listenForKeys, PAD } from "./keys.js";

/** @typedef {import("./keys.js").Command} Command */

const NEWSWORTHY = ["player_died", "flag_grabbed", "captured", "rabbit_chosen"];
const NEWS_KEPT = 6;

/** @param {Match} match @param {Stage} stage */
export function drivingControls(match, stage) {
  const words = match.ui.wording(match);
  const news = h("div", { role: "log" });
  /** @type {Set<Command>} */
  const held = new Set();
  /** @type {string[]} */
  let lines = [];
  /** @type {Json} */
  let latest = null;
  let number = 0;
  let isDrawQueued = false;

  const draw = () => {
    isDrawQueued = false;
    stage.show(latest && !match.isOver ? latest : match.view.state);
  };

  /** @param {Json} update */
  function onUpdate(update) {
    if (update.type === "control_refused") toast(update.detail);
    if (update.type !== "frame" || !update.state) return;
    const hasRespawned = update.state.me && !latest?.me;
    latest = update.state;
    number = Math.max(number, update.control_number);
    if (hasRespawned && match.due) steer();
    const fresh = update.events
      .filter((/** @type {Json} */ { type }) => NEWSWORTHY.includes(type))
      .map(words);
    lines = [...fresh.reverse(), ...lines].slice(0, NEWS_KEPT);
    if (fresh.length) fill(news, list(lines.map((line) => [line])));
    if (!isDrawQueued) requestAnimationFrame(draw);
    isDrawQueued = true;
  }

  const sendRaw = match.isOver
    ? () => {}
    : follow(`${match.path}/live`, { signal: match.signal, onUpdate });
  const send = (/** @type {Json} */ control) => latest && sendRaw({ number: ++number, control });

  function steer() {
    const axis = (/** @type {Command} */ plus, /** @type {Command} */ minus) =>
      FULL * (Number(held.has(plus)) - Number(held.has(minus)));
    send({ speed: axis("forward", "back"), turn: axis("left", "right") });
  }

  /** @param {Command} command */
  function press(command) {
    if (held.has(command)) return;
    held.add(command);
    if (command === "fire") send({ fire: number + 1 });
    else if (["jump", "drop", "lock"].includes(command)) send({ [command]: true });
    else steer();
  }

  /** @param {Command} command */
  const release = (command) => held.delete(command) && steer();

  listenForKeys(match, press);
  addEventListener("keyup", (event) => release(commandOf(event)), { signal: match.signal });
  addEventListener("blur", () => [...held].map(release), { signal: match.signal });
  const pad = h(
    "div",
    { class: "pad" },
    PAD.map(([command, label]) => {
      const onpointerup = () => release(command);
      // Without the focus, the space bar goes on firing after a button was used.
      const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
      const handlers = {
        onpointerdown: () => press(command),
        onpointerup,
        onpointerleave: onpointerup,
        onmousedown,
      };
      return command === "wait"
        ? h("span")
        : h("button", { type: "button", tabindex: -1, ...handlers }, label);
    }),
  );
  return () => {
    draw();
    return [
      match.due && [
        hint(
          "Hold the arrow keys, or W, A, S and D, to drive. Space fires. Zoom in to follow your tank.",
        ),
        pad,
      ],
      news,
    ];
  };
}
