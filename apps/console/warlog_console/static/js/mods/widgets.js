// A Lua mod's tree of widgets as elements.

import { labelled } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @typedef {{send: (gesture: Json) => unknown, setters: Map<string, (value: Json) => void>}} Wiring */

/** Mods choose colours for another background, so they only tint ours. @param {string | undefined} colour */
const readable = (colour) =>
  colour && /^#[0-9a-f]{6}$/i.test(colour) ? `color-mix(in srgb, ${colour} 55%, white)` : "";

/** @param {Widget} widget @param {Wiring} wiring */
function tick({ id, type, text, group, interactable }, { send, setters }) {
  const input = h("input", {
    type: type === "check_box" ? "checkbox" : "radio",
    name: group,
    disabled: interactable === false,
  });
  input.onchange = () => send({ type: "edit", widget: id, value: input.checked });
  setters.set(id, (value) => {
    input.checked = Boolean(value);
  });
  return labelled(text ?? "", input);
}

/** @param {Widget} widget @param {Wiring} wiring @param {string} label */
function textInput({ id, placeholder, character_limit, interactable }, { send, setters }, label) {
  const input = h("input", {
    placeholder,
    maxlength: character_limit || null,
    disabled: interactable === false,
    "aria-label": label || placeholder,
  });
  input.onchange = () => send({ type: "edit", widget: id, value: input.value });
  setters.set(id, (value) => {
    input.value = value ?? "";
  });
  return input;
}

/** @param {Widget} widget @param {Wiring} wiring @param {string} label */
function numberInput(
  { id, whole_numbers, slider_min, slider_max, interactable },
  { send, setters },
  label,
) {
  const shared = { step: whole_numbers === false ? "any" : 1, disabled: interactable === false };
  const box = h("input", { type: "number", "aria-label": label, ...shared });
  const slider = h("input", {
    type: "range",
    min: slider_min,
    max: slider_max,
    "aria-hidden": "true",
    tabindex: -1,
    ...shared,
  });
  const set = (/** @type {Json} */ value) => {
    box.value = value ?? 0;
    slider.value = box.value;
  };
  slider.oninput = () => set(slider.value);
  box.onchange = slider.onchange = () =>
    send({ type: "edit", widget: id, value: Number(box.value) });
  setters.set(id, set);
  return h("div", { class: "row" }, box, slider);
}

/** @param {Widget} widget @param {Wiring} wiring @param {string} label The text before it, which names an input. @returns {HTMLElement} */
function bare(widget, wiring, label) {
  const { id, type, text, children = [] } = widget;
  if (type === "label")
    return h("p", { class: "widget-label", style: { color: readable(widget.color) } }, text);
  if (type === "check_box" || type === "radio_button") return tick(widget, wiring);
  if (type === "text_input") return textInput(widget, wiring, label);
  if (type === "number_input") return numberInput(widget, wiring, label);
  if (type === "button") {
    const style = { "border-color": readable(widget.color), color: readable(widget.text_color) };
    const onclick = () => wiring.send({ type: "click", widget: id });
    return h(
      "button",
      { type: "button", disabled: widget.interactable === false, style, onclick },
      text,
    );
  }
  const parts = children.map((child, at) =>
    widgetElement(child, wiring, children[at - 1]?.text ?? label),
  );
  return h("div", { class: type === "horizontal" ? "row" : "stack", hidden: !parts.length }, parts);
}

/** @param {Widget} widget @param {Wiring} wiring */
export function widgetElement(widget, wiring, label = "") {
  const element = bare(widget, wiring, label);
  if (widget.flexible_width) element.style.flexGrow = String(widget.flexible_width);
  if ((widget.preferred_width ?? 0) > 0)
    element.style.width = `min(${widget.preferred_width}px, 100%)`;
  if (widget.center) element.style.alignItems = "center";
  return element;
}

/** @param {Widget} widget @param {Wiring} wiring */
export function showValues({ id, value, children = [] }, wiring) {
  wiring.setters.get(id)?.(value);
  for (const child of children) showValues(child, wiring);
}
