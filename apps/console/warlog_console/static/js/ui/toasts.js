import { h } from "./dom.js";

const SHOWN_MS = 7000;

export const toasts = h("div", { class: "toasts", role: "status" });

/** @param {string} text */
export function toast(text, kind = "") {
  const element = toasts.appendChild(h("p", { class: kind }, text));
  setTimeout(() => element.remove(), SHOWN_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export function complain(error) {
  // These are mistakes of ours, not refusals.
  if (error instanceof TypeError || error instanceof ReferenceError) console.error(error);
  toast(`⚠ ${messageOf(error)}`, "bad");
}
