import { askForOrder } from "../../play/orders.js";
import { button, labelled, select } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h, hint, list, row, wide } from "../../ui/dom.js";
import { narrowed } from "../../ui/schema_form.js";
import { counted, percent } from "../../ui/words.js";

const DIPLOMACY = [
  "declare_war",
  "join_war",
  "offer_alliance",
  "leave_alliance",
  "offer_peace",
  "surrender",
  "oppress",
  "release",
  "annex",
];

/** @type {GameUi["controls"]} */
export function nationsControls(match, stage) {
  const { draft } = match;
  /** @type {RegionId | null} */
  let selected = null;

  /** The user's units in the selected province, each with its first steps. @returns {Json[]} */
  function unitsHere() {
    const { units = [], recruits = [] } = match.view.state.world;
    const here = new Map(
      [...units, ...recruits]
        .filter(({ province }) => selected && province === selected)
        .map((unit) => [unit.id, unit]),
    );
    return (match.options?.units ?? [])
      .filter((/** @type {Json} */ { unit }) => here.has(unit))
      .map((/** @type {Json} */ each) => ({ ...each, type: here.get(each.unit).type }));
  }

  /** @param {RegionId} target @param {Json[]} units */
  function askWhoMarches(target, units) {
    const ticks = units.map(() => h("input", { type: "checkbox", checked: true }));
    const fields = units.map(({ unit, type }, at) => {
      const attack = match.options.attacks.find(
        (/** @type {Json} */ each) => each.unit === unit && each.province === target,
      );
      return labelled(
        `${type} ${unit}${attack ? `: ${percent(attack.odds.win.value)} to win` : ""}`,
        ticks[at],
      );
    });
    ask(`${selected} → ${target}`, fields, "March", () => {
      const marching = units.filter((_, at) => ticks[at].checked).map(({ unit }) => unit);
      const others = draft.orders.filter(
        (order) => order.type !== "move" || !marching.includes(order.unit),
      );
      selected = null;
      draft.set([...others, ...marching.map((unit) => ({ type: "move", unit, path: [target] }))]);
    });
  }

  /** @param {"muster" | "recruit"} type */
  const placesLeft = (type) => (match.options?.[`${type}s`] ?? 0) - draft.ofType(type).length;

  /** @param {"muster" | "recruit"} type @param {string} verb */
  function raiseButton(type, verb) {
    const [province, most] = [selected, placesLeft(type)];
    return (
      most > 0 &&
      button(`${verb} here…`, () => {
        const kind = select(Object.keys(match.options.training_days).map((name) => [name, name]));
        const count = h("input", { type: "number", min: 1, max: most, required: true, value: 1 });
        const order = () => ({ type, unit_type: kind.read(), province });
        ask(
          `${verb} in ${province}`,
          [labelled("Unit type", kind.element), labelled("Units", count)],
          verb,
          () => draft.set([...draft.orders, ...Array.from({ length: count.valueAsNumber }, order)]),
        );
      })
    );
  }

  stage.onPick = (id) => {
    const able = unitsHere().filter(({ steps }) => steps.includes(id));
    if (match.due && able.length) return askWhoMarches(id, able);
    selected = id === selected ? null : id;
    match.dispatchEvent(new Event("change"));
  };

  function provinceDetails() {
    const { provinces, units = [] } = match.view.state.world;
    const isOwn =
      match.due &&
      provinces.some(
        (/** @type {Json} */ each) =>
          each.name === selected && each.controller === match.options?.nation,
      );
    const here = units.filter((/** @type {Json} */ { province }) => province === selected);
    return [
      h("h2", {}, selected),
      list(
        here.map((/** @type {Json} */ unit) => [
          wide(`${unit.nation}'s ${unit.type} ${unit.id}`),
          unit.army,
        ]),
      ),
      isOwn && row(raiseButton("muster", "Muster"), raiseButton("recruit", "Recruit")),
    ];
  }

  return () => {
    const { options, view, offer } = match;
    const places = new Map(
      (view.state.world.units ?? []).map((/** @type {Json} */ unit) => [unit.id, unit.province]),
    );
    const arrows = draft.ofType("move").flatMap(({ unit, path }) =>
      path.map((/** @type {string} */ to, /** @type {number} */ at) => ({
        from: path[at - 1] ?? places.get(unit),
        to,
        text: "",
      })),
    );
    const notes = new Map();
    for (const { province } of [...draft.ofType("muster"), ...draft.ofType("recruit")]) {
      notes.set(province, `+${Number(notes.get(province) ?? 0) + 1}`);
    }
    stage.show(view.state, {
      selected,
      arrows,
      notes,
      lit: [...new Set(unitsHere().flatMap(({ steps }) => steps))],
    });
    const diplomacy = () =>
      askForOrder(
        match,
        narrowed(offer.schemas.order, (tag) => DIPLOMACY.includes(tag)),
      );
    return [
      match.due && [
        hint("Pick a province to recruit there, or then a neighbour to march."),
        placesLeft("muster") > 0 &&
          h("strong", {}, `${counted(placesLeft("muster"), "starting unit")} left to muster`),
        options?.shortages.map((/** @type {Json} */ { message }) => hint(`⚠ ${message}`)),
        row(button("War and peace…", diplomacy)),
      ],
      selected !== null && provinceDetails(),
    ];
  };
}
