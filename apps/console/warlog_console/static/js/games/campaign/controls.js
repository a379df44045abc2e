import { post } from "../../api/http.js";
import { button, labelled, select } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h, hint, list, row, wide } from "../../ui/dom.js";
import { toast } from "../../ui/toasts.js";
import { counted, faultText } from "../../ui/words.js";
import { deed } from "./wording.js";

/** @param {string[]} names */
const among = (names) => select(names.map((name) => [name, name]));

/** @param {Match} match */
function enlist({ options, map, draft }) {
  const clan = select(
    options.enlist.map((/** @type {string} */ name) => [name, `${name} (${map.clans[name].side})`]),
  );
  const name = h("input", { maxlength: 60 });
  ask(
    "Enlist",
    [labelled("Clan", clan.element), labelled("Character's name", name)],
    "Enlist",
    () => draft.put({ type: "enlist", clan: clan.read(), name: name.value.trim() || undefined }),
  );
}

/** @param {Match} match @param {Json} recruiting */
function muster({ draft }, { clan, count, units, homes }) {
  const kinds = Array.from({ length: count }, () => among(units));
  const home = among(homes);
  const fields = [
    kinds.map((kind, at) => labelled(`Unit ${at + 1}`, kind.element)),
    labelled("Home", home.element),
  ];
  ask(`Muster for ${clan}`, fields, "Muster", () =>
    draft.put({ type: "muster", units: kinds.map((kind) => kind.read()), home: home.read() }),
  );
}

/** @param {Match} match @param {string} title @param {Choice[]} orders */
function chooseOrder({ draft }, title, orders) {
  const order = select(orders);
  ask(title, labelled("Order", order.element), "Add order", () => draft.put({ ...order.read() }));
}

/** @param {Match} match */
function writeNote(match) {
  const text = h("textarea", { rows: 8, maxlength: 20000, value: "WAR\n" });
  const help = "One line for each unit, such as “1a: scout March, then move to March”.";
  ask("War note", labelled("Note", text, help), "Read the note", async () => {
    /** @type {OrderCheck} */
    const check = await post(`${match.path}/order-checks`, { text: text.value });
    if (!check.ok) throw new Error(check.faults.map(faultText).join("\n"));
    for (const warning of check.warnings) toast(faultText(warning));
    match.draft.set([...match.draft.orders, ...check.orders]);
  });
}

/** @param {Json} priced @returns {Choice} */
const withCost = ({ action, cost }) => [
  action,
  `${action.unit}: ${deed(action)} (${counted(cost, "point")})`,
];

/** @type {GameUi["controls"]} */
export function campaignControls(match, stage) {
  /** @type {RegionId | null} */
  let selected = null;

  const areaOf = (/** @type {Json} */ { unit, fleet }) =>
    [...match.view.state.units, ...match.view.state.fleets].find(({ id }) => id === (unit ?? fleet))
      ?.area;
  const aimOf = (/** @type {Json} */ order) => order.to ?? order.area ?? order.port;
  /** @returns {Choice[]} */
  const fleetOrders = () =>
    (match.options?.fleets ?? []).map((/** @type {Json} */ order) => [
      order,
      `${order.fleet}: ${deed(order)}`,
    ]);

  /** All that the forces in the selected area can aim at another. @returns {Choice[]} */
  function ordersFromHere() {
    const ofUnits = (match.options?.units ?? []).flatMap((/** @type {Json} */ { actions }) =>
      actions.map(withCost),
    );
    return [...ofUnits, ...fleetOrders()].filter(
      ([order]) => areaOf(order) === selected && aimOf(order) && aimOf(order) !== selected,
    );
  }

  stage.onPick = (id) => {
    const aimed = ordersFromHere().filter(([order]) => aimOf(order) === id);
    if (match.due && aimed.length) return chooseOrder(match, `${selected} → ${id}`, aimed);
    selected = id === selected ? null : id;
    match.dispatchEvent(new Event("change"));
  };

  function areaDetails() {
    const { units, sightings, fleets } = match.view.state;
    const here = [...units, ...sightings, ...fleets].filter(({ area }) => area === selected);
    const lines = here.map((each) => [
      wide(`${each.id ?? each.unit} ${each.unit_type ?? "fleet"}`),
      h(
        "small",
        {},
        each.clan ?? each.side,
        each.depletions > 0 && `, depleted ${each.depletions}`,
      ),
    ]);
    return [h("h2", {}, selected), lines.length ? list(lines) : hint("Nobody in sight.")];
  }

  function openChoices() {
    const {
      enlist: clans = [],
      muster: recruits = [],
      units = [],
      battles = [],
    } = match.options ?? {};
    const signUps = battles.flatMap((/** @type {string} */ battle) =>
      Object.keys(match.map.sides)
        .map((side) => ({ type: "sign_up", battle, side }))
        .map((order) => [order, deed(order)]),
    );
    return row(
      clans.length > 0 && button("Enlist…", () => enlist(match)),
      recruits.map((/** @type {Json} */ each) =>
        button(`Muster for ${each.clan}…`, () => muster(match, each)),
      ),
      units
        .filter((/** @type {Json} */ each) => each.actions.length)
        .map((/** @type {Json} */ { unit, points, actions }) =>
          button(`Order ${unit}…`, () =>
            chooseOrder(match, `${unit} has ${counted(points, "point")}`, actions.map(withCost)),
          ),
        ),
      fleetOrders().length > 0 &&
        button("Order a fleet…", () => chooseOrder(match, "Fleets", fleetOrders())),
      signUps.length > 0 &&
        button("Sign up to fight…", () => chooseOrder(match, "Battles", signUps)),
      button("Write a note…", () => writeNote(match)),
    );
  }

  return () => {
    const moves = match.draft.orders.filter((order) => order.to);
    const arrows = moves.map((order, at) => {
      const actor = order.unit ?? order.fleet;
      const before = moves.slice(0, at).findLast((each) => (each.unit ?? each.fleet) === actor);
      return { from: before?.to ?? areaOf(order), to: order.to, text: actor };
    });
    stage.show(match.view.state, {
      home: match.view.state.units[0]?.area,
      selected,
      arrows,
      lit: [...new Set(ordersFromHere().map(([order]) => aimOf(order)))],
    });
    return [
      match.due && [
        hint("Pick an area to see who is there, then a neighbour to send your forces."),
        openChoices(),
      ],
      selected !== null && areaDetails(),
    ];
  };
}
