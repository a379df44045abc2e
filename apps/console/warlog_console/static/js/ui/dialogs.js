import { button } from "./controls.js";
import { h, row } from "./dom.js";
import { messageOf } from "./toasts.js";

/**
 * A form that shows why it was refused, and stays as it was typed.
 * @param {Child} content @param {string} verb @param {() => unknown} submit @param {Child} [otherButtons]
 */
export function form(content, verb, submit, otherButtons) {
  const refusal = h("p", { class: "bad", role: "alert", hidden: true });
  const confirm = h("button", { class: "primary" }, verb);
  const element = h("form", { class: "stack" }, content, refusal, row(confirm, otherButtons));
  // The browser cannot point at a bad field inside a closed section.
  element.addEventListener(
    "invalid",
    (event) => {
      for (const section of element.querySelectorAll("details")) {
        section.open ||= section.contains(/** @type {Node} */ (event.target));
      }
    },
    true,
  );
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (confirm.ariaBusy) return;
    confirm.ariaBusy = "true";
    refusal.hidden = true;
    try {
      await submit();
    } catch (error) {
      refusal.textContent = `⚠ ${messageOf(error)}`;
      refusal.hidden = false;
    }
    confirm.ariaBusy = null;
  });
  return element;
}

/** @param {string} title @param {Child} content */
function open(title, content) {
  const body = h("div", { class: "stack" }, h("h2", {}, title), content);
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, body);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} title @param {Child} content @param {string} verb @param {() => unknown} submit */
export function ask(title, content, verb, submit) {
  const finish = async () => {
    await submit();
    dialog.close();
  };
  const dialog = open(
    title,
    form(
      content,
      verb,
      finish,
      button("Cancel", () => dialog.close()),
    ),
  );
  return dialog;
}

/** @param {string} title @param {Child} content */
export function tell(title, content) {
  const dialog = open(title, [content, row(button("Close", () => dialog.close()))]);
  return dialog;
}
