import { seatName } from "../../api/names.js";
import { byTemplates, counted, spaced, titled } from "../../ui/words.js";

/** @param {Summary} summary @param {string} card */
export const cardName = (summary, card) =>
  summary.settings.cards.custom?.[card]?.title ?? titled(card);

/** @param {Json[]} things */
const namesOf = (things) => new Map(things.map(({ id, name }) => [id, name]));

/** @param {Setting} setting */
export function wording({ summary, map }) {
  const [territories, bonuses] = [namesOf(map.territories), namesOf(map.bonuses ?? [])];
  const at = (/** @type {number | null} */ id) => territories.get(id) ?? "the fog";
  const who = (/** @type {number} */ seat) => (seat ? seatName(summary, seat) : "Nobody");
  const card = (/** @type {string} */ name) => cardName(summary, name);
  const force = (/** @type {Json} */ { armies = 0, percent, commander, units = [] }) =>
    [
      percent ? `${percent}%` : counted(armies, "army", "armies"),
      commander && "the commander",
      units.length && counted(units.length, "unit"),
    ]
      .filter(Boolean)
      .join(" and ");
  const onTerritory = (/** @type {Json} */ o) => `${card(o.type)} on ${at(o.territory)}`;
  const onSeat = (/** @type {Json} */ o) => `${card(o.type)} on ${who(o.seat)}`;
  const ofSeat = (/** @type {string} */ deed) => (/** @type {Json} */ e) =>
    `${who(e.seat)} ${deed}`;

  /** @type {(record: Json) => string} */
  const words = byTemplates({
    pick: (o) => `Pick ${at(o.territory)}`,
    deploy: (o) => `Deploy ${o.armies} to ${at(o.territory)}`,
    move: (o) =>
      `${at(o.source)} → ${at(o.target)}: ${force(o)}${o.mode?.endsWith("only") ? `, ${spaced(o.mode)}` : ""}`,
    build_cities: (o) => `Build ${counted(o.cities ?? 1, "city", "cities")} in ${at(o.territory)}`,
    discard: (o) => `Discard ${card(o.card)}`,
    reinforcement: (o) => `Reinforcement of ${o.armies}`,
    airlift: (o) => `Airlift ${force(o)} from ${at(o.source)} to ${at(o.target)}`,
    gift: (o) => `Give ${at(o.territory)} to ${who(o.seat)}`,
    surveillance: (o) => `Surveillance of ${bonuses.get(o.bonus)}`,
    diplomacy: (o) => `Diplomacy between ${o.seats.map(who).join(" and ")}`,
    reconnaissance: onTerritory,
    bomb: onTerritory,
    blockade: onTerritory,
    emergency_blockade: onTerritory,
    spy: onSeat,
    sanctions: onSeat,
    custom: (o) => o.message || "A mod's order",
    custom_card: (o) => o.message || card(o.card),

    board_set_up: () => "The board is set up",
    picked: (e) => `${who(e.seat)} picks ${e.territories.map(at).join(", ")}`,
    move_order_set: (e) => `Move order of round ${e.round}: ${e.seats.map(who).join(", ")}`,
    owner_changed: (e) =>
      e.owner ? `${who(e.owner)} holds ${at(e.territory)}` : `${at(e.territory)} turns neutral`,
    deployed: (e) => `${who(e.seat)} deploys ${e.armies} to ${at(e.territory)}`,
    cities_built: (e) =>
      `${who(e.seat)} builds ${counted(e.cities, "city", "cities")} in ${at(e.territory)}`,
    transferred: (e) => `${who(e.seat)} moves ${force(e)} from ${at(e.source)} to ${at(e.target)}`,
    attacked: (e) =>
      `${who(e.seat)} ${e.captured ? "captures" : "fails to take"} ${at(e.target)} from ${at(e.source)} with ${force(e)}, killing ${e.defenders_killed} and losing ${e.attackers_killed}`,
    armies_left: (e) => `${who(e.seat)} sends ${force(e)} from ${at(e.source)} into the fog`,
    airlifted: (e) => `${who(e.seat)} airlifts ${force(e)} from ${at(e.source)} to ${at(e.target)}`,
    bombed: (e) => `${who(e.seat)} bombs ${at(e.territory)}, killing ${e.armies_killed}`,
    blockaded: (e) => `${who(e.seat)} blockades ${at(e.territory)} with ${e.armies}`,
    gifted: (e) => `${who(e.seat)} gives ${at(e.territory)} to ${who(e.receiver)}`,
    territory_changed: (e) => `${at(e.territory)} now has ${force(e)}`,
    order_failed: (e) =>
      `An order of ${who(e.seat)} fails (${spaced(e.reason)}): ${words(e.order)}`,
    order_skipped: (e) => `${e.mod} skips “${words(e.order)}”: ${e.message}`,
    custom_order_ran: (e) => `${who(e.seat)}: ${words(e.order)}`,
    card_played: (e) => `${who(e.seat)} plays ${words(e.play)}`,
    card_expired: (e) => `${words(e.play)} wears off`,
    card_discarded: (e) => `${who(e.seat)} discards ${card(e.card)}`,
    hand_changed: (e) => `${who(e.seat)} gets ${counted(e.pieces, "piece")} of ${card(e.card)}`,
    gold_changed: (e) => `${who(e.seat)} now has ${e.gold} gold`,
    announced: (e) => `${e.mod}: ${e.message}`,
    seat_left: (e) => `${who(e.seat)} is out: ${e.status}`,
    commander_killed: ofSeat("loses the commander"),
    ai_took_over: ofSeat("is replaced by an AI"),
    returned_from_ai: ofSeat("is back"),
    surrender_offered: ofSeat("offers to surrender"),
    voted_to_end: ofSeat("votes to end the game"),
    turn_missed: ofSeat("misses the turn"),
    game_ended: (e) =>
      e.winners.length
        ? `The game is won by ${e.winners.map(who).join(", ")}`
        : "The game is drawn",
  });
  return words;
}
