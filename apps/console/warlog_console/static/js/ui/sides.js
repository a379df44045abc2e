// A side always has a symbol beside its colour.

import { h } from "./dom.js";

const COLOURS = [
  "#5ab4f0",
  "#f08a4b",
  "#4fcf9b",
  "#e58ad0",
  "#ecdc5a",
  "#a79bff",
  "#ff7480",
  "#5fdde0",
  "#b4d95c",
  "#d3a77c",
];
const SYMBOLS = [..."●▲■◆★✚▼✖◐♣"];

/** @param {number | null} side */
export const colourOf = (side) => (side ? COLOURS[(side - 1) % COLOURS.length] : "#8793a1");

/** @param {number | null} side */
export function symbolOf(side) {
  if (!side) return "";
  const lap = Math.floor((side - 1) / SYMBOLS.length);
  return SYMBOLS[(side - 1) % SYMBOLS.length] + "′".repeat(lap);
}

/** @param {number | null} side */
export const tinted = (side) => ({ "--side": colourOf(side) });

/** @param {number} side @param {Child} name */
export const withSymbol = (side, name) =>
  h(
    "span",
    {},
    h("span", { class: "symbol", style: tinted(side), "aria-hidden": "true" }, symbolOf(side)),
    " ",
    name,
  );
