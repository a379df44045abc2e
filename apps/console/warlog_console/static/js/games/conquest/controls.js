// Giving orders by picking territories on the map.

import { button } from "../../ui/controls.js";
import { h, hint, row } from "../../ui/dom.js";
import { complain, toast } from "../../ui/toasts.js";
import { counted } from "../../ui/words.js";
import { hand } from "./cards.js";
import { askForMove } from "./moves.js";

const HINTS = {
  deploy: "Pick a territory of yours to add an army. With Shift, add all that are left.",
  move: "Pick a territory of yours, then a neighbour.",
  build: "Pick a territory of yours to build a city.",
};

/** @param {Json[]} orders */
const armiesIn = (orders) => orders.reduce((sum, order) => sum + order.armies, 0);

/** @param {Json[]} orders @returns {Overlay} */
function drawnOrders(orders) {
  const notes = new Map();
  orders.forEach((order, at) => {
    if (order.type === "pick") notes.set(order.territory, `Pick ${at + 1}`);
    if (order.type === "deploy") notes.set(order.territory, `+${order.armies}`);
  });
  const moves = orders.filter(({ type }) => type === "move" || type === "airlift");
  return {
    notes,
    arrows: moves.map((each) => ({
      from: each.source,
      to: each.target,
      text: each.percent ? `${each.percent}%` : String(each.armies ?? ""),
    })),
  };
}

/** @type {GameUi["controls"]} */
export function conquestControls(match, stage, mods) {
  const { draft, map } = match;
  /** @type {Map<RegionId, Json>} */
  const territories = new Map(map.territories.map((/** @type {Json} */ each) => [each.id, each]));
  /** @type {keyof typeof HINTS | null} Without one, armies are deployed first and then moved. */
  let chosenMode = null;
  /** @type {Json} */
  let source = null;
  let turn = match.view.turn;
  let picking = Promise.resolve();

  const redraw = () => match.dispatchEvent(new Event("change"));
  const income = () => match.options.armies + armiesIn(draft.ofType("reinforcement"));
  const undeployed = () => income() - armiesIn(draft.ofType("deploy"));
  const mode = () => chosenMode ?? (undeployed() > 0 ? "deploy" : "move");
  const isOwn = (/** @type {RegionId} */ id) =>
    match.options.sources.some((/** @type {Json} */ each) => each.territory === id);

  /** @param {Json} order @param {Json} [old] */
  async function draftOrder(order, old) {
    if (await mods.allowOrder(order)) draft.put(order, old);
  }

  /** @param {string} type @param {RegionId} territory @param {string} field @param {number} count */
  function addTo(type, territory, field, count) {
    const old = draft.ofType(type).find((order) => order.territory === territory);
    return draftOrder({ type, territory, [field]: (old ? (old[field] ?? 1) : 0) + count }, old);
  }

  /** @param {RegionId} territory */
  function pickStart(territory) {
    const old = draft.ofType("pick").find((order) => order.territory === territory);
    if (old) draft.drop(old);
    else if (match.options.pickable.includes(territory)) draft.put({ type: "pick", territory });
  }

  /** @param {RegionId} id */
  function pickForMove(id) {
    const isReached =
      match.options.multi_attack && draft.ofType("move").some(({ target }) => target === id);
    if (source?.neighbours.includes(id)) {
      askForMove(match, source, territories.get(id), draftOrder);
      source = null;
    } else source = source?.id !== id && (isOwn(id) || isReached) ? territories.get(id) : null;
    redraw();
  }

  /** @param {RegionId} id @param {boolean} isShifted */
  async function pick(id, isShifted) {
    const bonuses = (map.bonuses ?? []).filter((/** @type {Json} */ each) =>
      each.territories.includes(id),
    );
    const isTaken = await mods.takeClick(
      Number(id),
      bonuses.map((/** @type {Json} */ each) => [each.id, each.name]),
    );
    if (isTaken || !match.due || !match.options) return;
    if (match.options.phase === "picks") pickStart(id);
    else if (mode() === "move") pickForMove(id);
    else if (!isOwn(id)) toast("That territory is not yours.");
    else if (mode() === "build") await addTo("build_cities", id, "cities", 1);
    else if (undeployed() <= 0) toast("Every army is deployed.");
    else await addTo("deploy", id, "armies", isShifted ? undeployed() : 1);
  }

  stage.onPick = (id, isShifted) => {
    picking = picking.then(() => pick(id, isShifted)).catch(complain);
  };

  /** @param {keyof typeof HINTS} name @param {string} label */
  function modeButton(name, label) {
    const choose = () => {
      chosenMode = name === "deploy" && undeployed() > 0 ? null : name;
      source = null;
      redraw();
    };
    return button(label, choose, { "aria-pressed": String(mode() === name) });
  }

  function roundControls() {
    const { gold, sources, local_armies } = match.options;
    const bonusName = (/** @type {number} */ id) =>
      map.bonuses.find((/** @type {Json} */ each) => each.id === id).name;
    const last = draft.ofType("deploy").at(-1);
    return [
      row(
        modeButton("deploy", "Deploy"),
        modeButton("move", "Attack or move"),
        sources.some((/** @type {Json} */ each) => each.city_price !== null) &&
          modeButton("build", "Build"),
      ),
      hint(mode() === "move" && source ? `From ${source.name}: pick a neighbour.` : HINTS[mode()]),
      row(
        h(
          "strong",
          {},
          `${undeployed()} of ${counted(income(), "army", "armies")} left to deploy`,
          gold !== null && ` · ${gold} gold`,
        ),
        last &&
          undeployed() > 0 &&
          button(
            `Rest to ${territories.get(last.territory).name}`,
            () => addTo("deploy", last.territory, "armies", undeployed()),
            { class: "small" },
          ),
      ),
      local_armies.map((/** @type {Json} */ each) =>
        hint(`${each.armies} must go to ${bonusName(each.bonus)}.`),
      ),
      hand(match, mods, draftOrder),
    ];
  }

  return () => {
    const { options, view } = match;
    if (turn !== view.turn) [turn, chosenMode, source] = [view.turn, null, null];
    const lit = [...mods.highlighted, ...(source?.neighbours ?? options?.pickable ?? [])];
    stage.show(view.state, {
      ...drawnOrders(draft.orders),
      selected: source?.id,
      lit,
      home: options?.sources[0]?.territory,
    });
    if (!match.due || !options) return null;
    return options.phase === "picks"
      ? hint(
          `Pick starts among the outlined territories, the best first. You get up to ${options.starts}.`,
        )
      : roundControls();
  };
}
