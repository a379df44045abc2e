import { byTemplates, inWords, spaced } from "../../ui/words.js";

/** @param {Json} fixture */
const battle = ({ kind, area, lines }) =>
  `${kind} battle at ${area}, ${lines.map((/** @type {Json} */ line) => `${line.side} ${line.power}`).join(" against ")}`;

/** @param {Json} change */
function why({ cause, name }) {
  const text = cause === "escorted" ? `with ${name}` : name || spaced(cause ?? "");
  return text && ` (${text})`;
}

const plainly = byTemplates({
  move: (o) => `${o.invade ? "Invade" : "Move to"} ${o.to}`,
  sail: (o) => `Sail to ${o.to}`,
  scout: (o) => `Scout ${o.area}`,
  enlist: (o) => `Enlist in ${o.clan}${o.name ? ` as ${o.name}` : ""}`,
  muster: (o) => `Muster ${o.units.join(", ")} at ${o.home}`,
  sign_up: (o) => `Fight at ${o.battle} for ${o.side}`,
  phase_opened: (e) => `Round ${e.round}: the ${e.phase} phase opens`,
  order_settled: (e) => `${words(e.order)}: ${spaced(e.result)}${e.reason ? ` (${e.reason})` : ""}`,
  scouted: (e) =>
    `Scouts ${e.area} and finds ${inWords(e.found.map((/** @type {Json} */ each) => each.unit_type)) || "nobody"}`,
  unit_changed: (e) => `${spaced(e.change)} at ${e.area}${why(e)}`,
  area_changed: (e) => `${e.area} goes to ${e.holder ?? e.side ?? "nobody"}`,
  battle_scheduled: (e) => `Ahead: ${battle(e.fixture)}`,
  battle_fought: (e) => `${e.winner ?? "Nobody"} wins the ${battle(e.fixture)}`,
  appointed: (e) => `${e.name} is ${e.role}${e.of ? ` of ${e.of}` : ""}`,
  announced: (e) => e.text,
  war_ended: (e) => (e.winner ? `${e.winner} wins the war` : "The war is drawn"),
});

/** What a unit or a fleet does, without naming it. @param {Json} record @returns {string} */
export const deed = (record) => plainly({ ...record, [record.unit ? "unit" : "fleet"]: null });

/** @param {Json} record @returns {string} */
export function words(record) {
  const actor = record.unit ?? record.fleet;
  return actor ? `${actor}: ${deed(record)}` : plainly(record);
}
