// Asking what a move sends.

import { post } from "../../api/http.js";
import { labelled, select } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h, hint } from "../../ui/dom.js";
import { percent, titled } from "../../ui/words.js";

/** What is left to send, if the drafted orders go as planned. @param {Match} match @param {number} territory @param {Json} [except] */
export function armiesFree({ options, draft }, territory, except) {
  let armies =
    options.sources.find((/** @type {Json} */ each) => each.territory === territory)?.movable ?? 0;
  for (const order of draft.orders.filter((each) => each !== except)) {
    if (order.type === "deploy" && order.territory === territory) armies += order.armies;
    if (order.type === "move" && order.target === territory && options.multi_attack)
      armies += order.armies ?? 0;
    if (order.source === territory) armies -= order.armies ?? 0;
  }
  return Math.max(0, armies);
}

/** @param {Match} match @param {Json} defender @param {HTMLInputElement} armies */
function oddsLine(match, defender, armies) {
  const line = h("p", { class: "quiet", role: "status" });
  const update = async () => {
    const attackers = armies.valueAsNumber;
    if (!(attackers >= 1 && Number.isInteger(attackers))) return;
    const question = {
      attackers,
      defenders: defender.armies,
      defending_commander: Boolean(defender.commander),
      defending_units: defender.units,
    };
    const text = await post(`${match.path}/odds`, question).then(
      ({ capture }) =>
        `${attackers} against the ${defender.armies} there now: ${percent(capture.value)} to capture.`,
      (error) => `No odds: ${error.message}`,
    );
    if (attackers === armies.valueAsNumber) line.textContent = text;
  };
  armies.addEventListener("input", update);
  update();
  return line;
}

/** @param {Match} match @param {Json} from @param {Json} to @param {(order: Json, old?: Json) => unknown} draftOrder */
export function askForMove(match, from, to, draftOrder) {
  const { options, draft, view } = match;
  const old = draft
    .ofType("move")
    .find(({ source, target }) => source === from.id && target === to.id);
  const source = options.sources.find((/** @type {Json} */ each) => each.territory === from.id);
  const defender = view.state.territories.find((/** @type {Json} */ each) => each.id === to.id);
  const free = armiesFree(match, from.id, old);
  const armies = h("input", {
    type: "number",
    min: 0,
    required: true,
    value: old?.percent ?? old?.armies ?? Math.max(free, 1),
  });
  const inPercent = h("input", { type: "checkbox", checked: Boolean(old?.percent) });
  const commander = h("input", { type: "checkbox", checked: old?.commander });
  const mode = select(
    options.move_modes.map((/** @type {string} */ each) => [each, titled(each)]),
    old?.mode,
  );
  /** @type {{unit: Json, tick: HTMLInputElement}[]} */
  const units = (source?.units ?? []).map((/** @type {Json} */ unit) => ({
    unit,
    tick: h("input", { type: "checkbox", checked: old?.units?.includes(unit.id) }),
  }));
  const isAttack = defender.owner !== view.seat;
  const fields = [
    labelled("Armies", armies, `${free} can move.`),
    options.percentages && labelled("As a percentage", inPercent),
    source?.commander && labelled("With the commander", commander),
    units.map(({ unit, tick }) =>
      labelled(`With ${unit.name ?? unit.kind ?? "a special unit"}`, tick),
    ),
    options.move_modes.length > 1 && labelled("Mode", mode.element),
    isAttack &&
      (defender.armies === null
        ? hint("The defenders are hidden.")
        : oddsLine(match, defender, armies)),
  ];
  ask(`${from.name} → ${to.name}`, fields, isAttack ? "Attack" : "Transfer", () =>
    draftOrder(
      {
        type: "move",
        source: from.id,
        target: to.id,
        mode: mode.read(),
        commander: commander.checked,
        [inPercent.checked ? "percent" : "armies"]: armies.valueAsNumber,
        units: units.filter(({ tick }) => tick.checked).map(({ unit }) => unit.id),
      },
      old,
    ),
  );
  armies.select();
}
