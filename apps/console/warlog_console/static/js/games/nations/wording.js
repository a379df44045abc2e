import { byTemplates, spaced } from "../../ui/words.js";

/** @param {Json} event */
const unit = ({ nation, unit_type, unit }) => `${nation}'s ${spaced(unit_type)} ${unit}`;

/** @param {Json} roll */
const rolled = (roll) => `${unit(roll)} rolls ${roll.die} for ${roll.total}`;

/** @param {Json} detail */
function particulars({ units, province, margin, war, occupied, day, mod, reason = "" }) {
  if (units) return `${units.length > 1 ? "units" : "unit"} ${units.join(", ")}`;
  if (province) return `by ${margin} in ${province}`;
  if (occupied) return `day ${day} in ${occupied}`;
  if (war) return day ? `day ${day} of war ${war}` : `war ${war} is over`;
  return mod ? `${mod}: ${reason}` : reason;
}

/** @param {Json} line */
function booked({ nation, stock, change, balance, cause, detail }) {
  const [name, scale] = stock === "stability_tenths" ? ["stability", 10] : [stock, 1];
  return `${nation}: ${name} ${change < 0 ? "" : "+"}${change / scale} to ${balance / scale} (${spaced(cause)}${detail ? `: ${particulars(detail)}` : ""})`;
}

/** @type {(record: Json) => string} */
export const words = byTemplates({
  move: (o) => `${o.army ?? `Unit ${o.unit}`} → ${o.path.join(" → ")}`,
  recruit: (o) => `Recruit ${o.unit_type} in ${o.province}`,
  muster: (o) => `Muster ${o.unit_type} in ${o.province}`,
  declare_war: (o) => `Declare war on ${o.target}, aim: ${o.aim_text || spaced(o.aim)}`,
  ledger: booked,
  battle: (e) =>
    `Battle of ${e.province}: ${rolled(e.attacker)}, ${rolled(e.defender)}. ${e.winner ? `The ${e.winner} wins` : "A tie"}`,
  day_ended: (e) => `Day ${e.day} ends`,
  order_void: (e) => `${e.nation}'s order “${words(e.order)}” is void: ${e.message}`,
  war_declared: (e) =>
    `${e.attacker} declares war on ${e.target}, aim: ${e.aim_text || spaced(e.aim)}`,
  war_joined: (e) => `${e.nation} joins the ${e.side} of war ${e.war}`,
  offered: (e) => `${e.by} offers ${spaced(e.kind)} to ${e.to}`,
  recruiting: (e) => `${unit(e)} trains in ${e.province} until day ${e.ready_day}`,
  invasion: (e) =>
    `${e.nation} sets out by ${e.by} for ${e.beach}, to land on day ${e.arrives_day}`,
  unit_fielded: (e) => `${unit(e)} is ready in ${e.province}`,
  unit_moved: (e) =>
    `${unit(e)}: ${e.how} from ${e.source ?? "the sea"} to ${e.target ?? "the sea"}`,
  unit_halted: (e) => `${unit(e)} halts: ${e.message}`,
  unit_removed: (e) => `${unit(e)} is lost: ${spaced(e.cause)}`,
  province: (e) => `${e.province} goes to ${e.controller ?? "nobody"} (${e.cause})`,
  announcement: (e) => `${e.mod}: ${e.text}`,
});
