// The list of drafted orders, and committing it.

import { get, post, put, remove } from "../api/http.js";
import { button, primary, small } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { fill, h, hint, list, row, stack, wide } from "../ui/dom.js";
import { schemaForm } from "../ui/schema_form.js";
import { toast } from "../ui/toasts.js";
import { counted, faultText } from "../ui/words.js";
import { actionButtons } from "./actions.js";

/** @param {OrderCheck} check */
const findings = ({ faults, warnings }) => [
  faults.map((fault) => h("p", { class: "bad" }, `⚠ ${faultText(fault)}`)),
  warnings.map((warning) => hint(`Note: ${faultText(warning)}`)),
];

/** @param {Match} match @param {Json} schema */
export function askForOrder(match, schema = match.offer.schemas.order) {
  const field = schemaForm(schema, undefined, match.ui.suggestions?.(match));
  ask("Add an order", field.element, "Add order", () => match.draft.put(field.read()));
}

/** @param {Match} match */
function drafted({ draft, ui, summary, map }) {
  const words = ui.wording({ summary, map });
  if (!draft.orders.length) return hint("No orders yet.");
  return list(
    draft.orders.map((order, at) => [
      h("span", { class: "quiet" }, at + 1),
      wide(words(order)),
      at > 0 && small("↑", `Earlier: ${words(order)}`, () => draft.raise(at)),
      small("✕", `Remove: ${words(order)}`, () => draft.drop(order)),
    ]),
  );
}

/** @param {Match} match */
function draftKeeping(match) {
  const save = async () => {
    await put(`${match.turnPath}/draft`, { orders: match.draft.orders });
    toast("Draft saved. It is played if you miss the deadline.");
  };
  const load = async () => match.draft.set((await get(`${match.turnPath}/draft`)).orders ?? []);
  return row(
    button("Other order…", () => askForOrder(match), { class: "small" }),
    button("Save draft", save, { class: "small" }),
    button("Load draft", load, { class: "small" }),
  );
}

/** @param {Match} match */
function whyNoOrders({ view }) {
  if (view.status === "finished") return "The game is over.";
  if (view.status === "paused") return "The game is paused.";
  return view.seat === null ? "You are watching this game." : "This turn takes no orders from you.";
}

/** @param {Match} match @param {Stage} stage @param {Mods} mods */
export function ordersPanel(match, stage, mods) {
  const controls = match.ui.controls(match, stage, mods);
  const element = stack();
  const verdict = h("div", { class: "stack", role: "alert" });
  /** @type {Json[] | null} */
  let checked = null;

  async function check() {
    checked = match.draft.orders;
    /** @type {OrderCheck} */
    const result = await post(`${match.path}/order-checks`, { orders: checked });
    fill(
      verdict,
      findings(result),
      result.ok && h("p", { class: "good" }, "✓ These orders are legal."),
    );
    return result.ok;
  }

  async function commit() {
    const { turnPath } = match;
    if (!(await mods.allowCommit()) || !(await check())) return;
    const orders = checked ?? [];
    await put(`${turnPath}/orders`, { orders });
    match.draft.committed(orders);
    fill(verdict);
    await match.refresh();
  }

  async function withdraw() {
    await remove(`${match.turnPath}/orders`);
    await match.refresh();
  }

  function committing() {
    const committed = match.view.orders;
    return [
      h("h3", {}, "Your orders"),
      drafted(match),
      verdict,
      committed && h("p", { class: "good" }, `✓ ${counted(committed.length, "order")} committed.`),
      committed && match.draft.isChanged && hint("Your changes since then are not committed."),
      row(
        primary(committed ? "Commit again" : "Commit orders", commit),
        committed ? button("Withdraw", withdraw) : button("Check", check),
        match.draft.orders.length > 0 && button("Clear", () => match.draft.set([])),
      ),
      draftKeeping(match),
    ];
  }

  match.watch(() => {
    if (checked !== match.draft.orders) fill(verdict);
    const rest = match.due ? !match.view.live && committing() : hint(whyNoOrders(match));
    fill(element, controls(), rest, actionButtons(match));
  });
  return element;
}
