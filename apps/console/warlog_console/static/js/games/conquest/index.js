import { seatName } from "../../api/names.js";
import { board } from "../../board/board.js";
import { h, table } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";
import { conquestControls } from "./controls.js";
import { inPhaseOrder } from "./phases.js";
import { step } from "./steps.js";
import { wording } from "./wording.js";

/** @param {Summary} summary @param {Json} territory @returns {Look} */
function lookOf(summary, { owner, armies, commander, cities, units = [], structures = {} }) {
  if (owner === null) return { side: null, text: "", description: "hidden by fog" };
  const built = Object.entries(structures).map(([name, count]) => `${count} ${name}`);
  const facts = [
    owner ? seatName(summary, owner) : "neutral",
    armies === null ? "armies hidden" : counted(armies, "army", "armies"),
    commander && "the commander",
    cities && counted(cities, "city", "cities"),
    ...units.map((/** @type {Json} */ unit) => unit.name ?? unit.kind ?? "a special unit"),
    ...built,
  ];
  const marks = [
    commander && "♛",
    units.length && `♞${units.length}`,
    cities && `⌂${cities}`,
    built.length && "♜",
  ];
  return {
    side: owner,
    text: [String(armies ?? (owner ? "?" : "")), ...marks].filter(Boolean).join(" "),
    description: facts.filter(Boolean).join(", "),
  };
}

/** @param {{id: number, name: string}[]} things @returns {Choice[]} */
const byName = (things) =>
  things
    .toSorted((one, other) => one.name.localeCompare(other.name))
    .map(({ id, name }) => [id, name]);

/** @type {GameUi} */
export const conquest = {
  blurb: "Deploy and attack in secret. All orders resolve together.",
  usual: { seats: 4, preset: "free-for-all" },
  stage({ summary, map }) {
    const regions = map.territories.map((/** @type {Json} */ territory) => ({
      x: 0,
      y: 0,
      ...territory,
    }));
    const looksOf = (/** @type {Json} */ state) =>
      new Map(
        state.territories.map((/** @type {Json} */ each) => [each.id, lookOf(summary, each)]),
      );
    return board(
      { name: map.name, regions, width: map.width ?? 1, height: map.height ?? 1 },
      looksOf,
    );
  },
  controls: conquestControls,
  wording,
  sideOf: (seat, state) => {
    const team = state.players.find((/** @type {Json} */ player) => player.seat === seat)?.team;
    return { side: seat, role: team ? `team ${team}` : undefined };
  },
  suggestions({ map }) {
    const territory = byName(map.territories);
    return { territory, source: territory, target: territory, bonus: byName(map.bonuses ?? []) };
  },
  step,
  arrange: inPhaseOrder,
  details(state, { map, summary }) {
    const own = new Set(
      state.territories
        .filter((/** @type {Json} */ each) => state.seat && each.owner === state.seat)
        .map((/** @type {Json} */ each) => each.id),
    );
    const changed = new Map(
      summary.settings.bonus_values.map((/** @type {Json} */ each) => [each.bonus, each.value]),
    );
    const rows = (map.bonuses ?? []).map((/** @type {Json} */ { id, name, value, territories }) => [
      name,
      changed.get(id) ?? value,
      `${territories.filter((/** @type {number} */ each) => own.has(each)).length} of ${territories.length}`,
    ]);
    return [h("h3", {}, "Bonuses"), table(["Bonus", "Pays", "You hold"], rows)];
  },
};
