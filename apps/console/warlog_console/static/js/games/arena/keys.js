/** @typedef {"forward" | "back" | "left" | "right" | "fire" | "jump" | "drop" | "lock" | "wait"} Command */

export const FULL = 1000;

/** By the key's place, so that W, A, S and D lie alike on every layout. @type {Record<string, Command>} */
const KEYS = {
  ArrowUp: "forward",
  KeyW: "forward",
  ArrowDown: "back",
  KeyS: "back",
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  Space: "fire",
  KeyJ: "jump",
  KeyX: "drop",
  KeyL: "lock",
  Period: "wait",
};

/** The buttons for a touch screen, row by row. @type {[Command, string][]} */
export const PAD = [
  ["jump", "Jump (J)"],
  ["forward", "↑ Forward"],
  ["fire", "Fire (␣)"],
  ["left", "← Left"],
  ["back", "↓ Back"],
  ["right", "Right →"],
  ["drop", "Drop (X)"],
  ["wait", "Wait (.)"],
  ["lock", "Lock (L)"],
];

/** @param {KeyboardEvent} event */
export const commandOf = (event) => KEYS[event.code];

/**
 * Takes the keys that nothing else on the page has a use for.
 * @param {Match} match @param {(command: Command, event: KeyboardEvent) => void} onPress
 */
export function listenForKeys(match, onPress) {
  addEventListener(
    "keydown",
    (event) => {
      const command = commandOf(event);
      const takers = `input, textarea, select, dialog, [role=tab]${command === "fire" ? ", button, a" : ""}`;
      const isTaken = event.target instanceof Element && event.target.closest(takers);
      if (!command || isTaken || !match.due || event.ctrlKey || event.metaKey || event.altKey)
        return;
      event.preventDefault();
      onPress(command, event);
    },
    { signal: match.signal },
  );
}
