import { h } from "./dom.js";
import { complain } from "./toasts.js";

/**
 * A button that takes no second press while its work runs, and reports a failure.
 * @param {Child} label @param {() => unknown} act @param {Record<string, any>} attributes
 */
export function button(label, act, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await act();
    } catch (error) {
      complain(error);
    }
    element.ariaBusy = null;
  });
  return element;
}

/** @param {string} label @param {() => unknown} act @param {Record<string, any>} attributes */
export const primary = (label, act, attributes = {}) =>
  button(label, act, { class: "primary", ...attributes });

/** @param {string} text @param {string} label What a screen reader says. @param {() => unknown} act */
export const small = (text, label, act) =>
  button(text, act, { class: "small", "aria-label": label, title: label });

/** @param {Child} label @param {HTMLElement} input @param {string} [help] */
export function labelled(label, input, help) {
  const isTick = input instanceof HTMLInputElement && ["checkbox", "radio"].includes(input.type);
  const parts = isTick ? [input, label] : [label, input];
  if (typeof label === "string") input.ariaLabel = label;
  const named = h("label", { class: isTick ? "tick" : "field" }, parts);
  return h("div", { class: "field" }, named, help && h("small", {}, help));
}

/** @param {Choice[]} choices @param {Json} [initial] @param {Record<string, any>} attributes */
export function select(choices, initial, attributes = {}) {
  const options = choices.map(([value, label]) =>
    h("option", { selected: value === initial }, label),
  );
  const element = h("select", attributes, options);
  return { element, read: () => choices[element.selectedIndex]?.[0] };
}

/** @param {string} label @param {(files: File[]) => Promise<unknown>} take @param {Record<string, any>} attributes */
export function filePicker(label, take, attributes = {}) {
  const input = h("input", { type: "file", ...attributes });
  input.addEventListener("change", async () => {
    if (input.files?.length) await take([...input.files]).catch(complain);
    input.value = "";
  });
  return labelled(label, input);
}

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const address = URL.createObjectURL(content);
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
