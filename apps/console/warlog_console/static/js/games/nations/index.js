import { board } from "../../board/board.js";
import { layOut } from "../../board/layout.js";
import { h, table } from "../../ui/dom.js";
import { withSymbol } from "../../ui/sides.js";
import { counted, spaced } from "../../ui/words.js";
import { nationsControls } from "./controls.js";
import { words } from "./wording.js";

/** @param {Json} state @returns {Map<RegionId, Look>} */
function looksOf({ world }) {
  const seats = new Map(world.nations.map((/** @type {Json} */ { name, seat }) => [name, seat]));
  const capitals = new Set(world.nations.map((/** @type {Json} */ { capital }) => capital));
  return new Map(
    world.provinces.map((/** @type {Json} */ { name, controller, status }) => {
      const units = (world.units ?? []).filter(
        (/** @type {Json} */ { province }) => province === name,
      );
      const facts = [
        controller ?? "out of play",
        status !== "core" && status,
        capitals.has(name) && "capital",
        counted(units.length, "unit"),
      ];
      const text = [units.length, capitals.has(name) && "♜"].filter(Boolean).join(" ");
      return [
        name,
        { side: seats.get(controller) ?? 0, text, description: facts.filter(Boolean).join(", ") },
      ];
    }),
  );
}

/** @param {Json} map */
function geographyOf({ start, shapes = {}, width, height }) {
  if (!width)
    return layOut(
      new Map(start.provinces.map((/** @type {Json} */ each) => [each.name, each.neighbours])),
    );
  const regions = start.provinces.map((/** @type {Json} */ { name, neighbours }) => ({
    id: name,
    name,
    neighbours,
    x: 0,
    y: 0,
    ...shapes[name],
  }));
  return { regions, width, height };
}

/** @param {Json[]} things @returns {Choice[]} */
const named = (things) =>
  things
    .map(({ name }) => name)
    .sort()
    .map((name) => [name, name]);

/** @param {Json} war */
const warText = ({ attackers, defenders }) =>
  `${attackers.join(", ")} against ${defenders.join(", ")}`;

/** @type {GameUi} */
export const nations = {
  blurb: "A day-by-day war between countries, with a judge.",
  usual: { seats: 6, preset: "no-clock" },
  stage: ({ map }) => board({ name: map.name, ...geographyOf(map) }, looksOf),
  controls: nationsControls,
  wording: () => words,
  sideOf: (seat, { world }) => ({
    side: seat,
    role: world.nations.find((/** @type {Json} */ each) => each.seat === seat)?.name,
  }),
  suggestions({ view, options }) {
    const { nations, provinces, units = [], wars = [] } = view.state.world;
    const [nation, province] = [named(nations), named(provinces)];
    const unit = units
      .filter((/** @type {Json} */ each) => view.office || each.nation === options?.nation)
      .map((/** @type {Json} */ each) => [
        each.id,
        `${each.type} ${each.id}, ${each.province ?? "at sea"}`,
      ]);
    return {
      nation,
      target: nation,
      other: nation,
      controller: nation,
      province,
      path: province,
      beach: province,
      unit,
      units: unit,
      unit_type: Object.keys(view.state.unit_types).map((name) => [name, name]),
      war: wars.map((/** @type {Json} */ war) => [war.id, warText(war)]),
    };
  },
  step({ world }, event) {
    const unit = world.units?.find((/** @type {Json} */ { id }) => id === event.unit) ?? {};
    if (event.type === "unit_moved") unit.province = event.target;
    if (event.type === "unit_removed") unit.province = null;
    if (event.type === "unit_fielded")
      world.units = [...(world.units ?? []), { id: event.unit, province: event.province }];
    if (event.type === "province") {
      const province =
        world.provinces.find((/** @type {Json} */ { name }) => name === event.province) ?? {};
      Object.assign(province, { controller: event.controller, status: event.status });
    }
    return {
      selected: event.province ?? event.beach,
      arrows: event.source ? [{ from: event.source, to: event.target, text: "" }] : [],
    };
  },
  details: ({ world: { nations, wars = [] } }) => [
    h("h3", {}, "Stocks"),
    table(
      ["Nation", "ECO", "FD", "F", "AMMO", "S"],
      nations.map((/** @type {Json} */ each) => [
        withSymbol(each.seat, each.name),
        each.eco,
        each.food,
        each.fuel,
        each.ammo,
        each.stability_tenths / 10,
      ]),
    ),
    wars.length > 0 && [
      h("h3", {}, "Wars"),
      table(
        ["Between", "Aim"],
        wars.map((/** @type {Json} */ war) => [warText(war), war.aim_text || spaced(war.aim)]),
      ),
    ],
  ],
};
