import { board } from "../../board/board.js";
import { layOut } from "../../board/layout.js";
import { h, table } from "../../ui/dom.js";
import { withSymbol } from "../../ui/sides.js";
import { counted } from "../../ui/words.js";
import { campaignControls } from "./controls.js";
import { words } from "./wording.js";

/** @param {Json} guide @param {string | null | undefined} side */
const sideNumber = (guide, side) => Object.keys(guide.sides).indexOf(side ?? "") + 1;

/** @param {Json} guide @param {Json} state @returns {Map<RegionId, Look>} */
function looksOf(guide, { areas, units, fleets, sightings }) {
  return new Map(
    [...Object.keys(guide.areas), ...Object.keys(guide.seas ?? {})].map((name) => {
      const count = (/** @type {Json[]} */ things) =>
        things.filter(({ area }) => area === name).length;
      const [forces, ships] = [count(units) + count(sightings), count(fleets)];
      const { side, holder, contested_by } = areas[name] ?? {};
      const terrain = guide.areas[name]?.terrain;
      const facts = [
        terrain ? `${terrain}, ${holder ?? side ?? "neutral"}` : "sea",
        contested_by && `contested by ${contested_by}`,
        forces && counted(forces, "unit"),
        ships && counted(ships, "fleet"),
      ];
      const text = [forces, ships && `⚓${ships}`].filter(Boolean).join(" ");
      return [
        name,
        {
          side: sideNumber(guide, side),
          sea: !terrain,
          text,
          description: facts.filter(Boolean).join(", "),
        },
      ];
    }),
  );
}

/** @param {string[]} names @returns {Choice[]} */
const choices = (names) => names.toSorted().map((name) => [name, name]);

/** @type {GameUi} */
export const campaign = {
  blurb: "A weekly war of clans, with sieges, fleets and ambushes.",
  usual: { seats: 8, preset: "unjudged" },
  stage({ map }) {
    const borders = new Map(
      Object.entries({ ...map.areas, ...map.seas }).map(([name, place]) => [
        name,
        place.borders ?? [],
      ]),
    );
    return board({ name: map.title, ...layOut(borders) }, (state) => looksOf(map, state));
  },
  controls: campaignControls,
  wording: () => words,
  sideOf(seat, state, { map }) {
    const clans = Object.keys(
      state.players.find((/** @type {Json} */ each) => each.seat === seat)?.characters ?? {},
    );
    return { side: sideNumber(map, map.clans[clans[0]]?.side), role: clans.join(", ") };
  },
  suggestions({ map, view: { state } }) {
    const area = choices(Object.keys(map.areas));
    const side = choices(Object.keys(map.sides));
    const unit = state.units.map((/** @type {Json} */ each) => [
      each.id,
      `${each.id} ${each.unit_type}, ${each.area}`,
    ]);
    return {
      area,
      home: area,
      port: area,
      side,
      points: side,
      winner: side,
      unit,
      escort: unit,
      to: choices(Object.keys({ ...map.areas, ...map.seas })),
      clan: choices(Object.keys(map.clans)),
      fleet: choices(state.fleets.map((/** @type {Json} */ { id }) => id)),
      battle: choices(state.schedule.map((/** @type {Json} */ { battle }) => battle)),
    };
  },
  step(state, event) {
    const { order } = event;
    const mover =
      event.result === "done" &&
      order.type === "move" &&
      state.units.find((/** @type {Json} */ { id }) => id === order.unit);
    const arrows = mover ? [{ from: mover.area, to: order.to, text: mover.id }] : [];
    if (mover) mover.area = order.to;
    if (event.type === "area_changed")
      state.areas[event.area] = { side: event.side, holder: event.holder };
    return { selected: event.area ?? event.fixture?.area, arrows };
  },
  details: ({ areas }, { map }) => [
    h("h3", {}, "Sides"),
    table(
      ["Side", "Areas"],
      Object.keys(map.sides).map((name) => [
        withSymbol(sideNumber(map, name), name),
        Object.values(areas).filter(({ side }) => side === name).length,
      ]),
    ),
  ],
};
