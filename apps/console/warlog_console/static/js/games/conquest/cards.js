import { seatName } from "../../api/names.js";
import { suggestionsFor } from "../../play/actions.js";
import { small } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h, hint, list, wide } from "../../ui/dom.js";
import { narrowed, schemaForm } from "../../ui/schema_form.js";
import { counted } from "../../ui/words.js";
import { cardName } from "./wording.js";

const WITHOUT_TARGET = ["order_priority", "order_delay"];

/** @param {Match} match @param {Json} option @returns {Suggestions} */
function legalTargets(match, { territories, destinations, seats, bonuses }) {
  const all = suggestionsFor(match);
  /** @param {Choice[]} choices @param {number[]} ids */
  const only = (choices, ids) =>
    ids.length ? choices.filter(([id]) => ids.includes(id)) : choices;
  /** @type {Choice[]} */
  const named = seats.map((/** @type {number} */ seat) => [seat, seatName(match.summary, seat)]);
  const territory = only(all.territory, territories);
  return {
    territory,
    source: territory,
    target: only(all.territory, destinations),
    bonus: only(all.bonus, bonuses),
    seat: named,
    seats: named,
  };
}

/** @param {Match} match @param {Mods} mods @param {Json} option @param {(order: Json) => unknown} draftOrder */
async function play(match, mods, option, draftOrder) {
  const { card, armies } = option;
  if (card === "reinforcement") return draftOrder({ type: card, armies });
  if (WITHOUT_TARGET.includes(card)) return draftOrder({ type: card });
  if (await mods.playCard(card)) return;
  const isCustom = card.includes("/");
  const schema = isCustom
    ? { properties: { territory: { type: "integer" }, payload: { type: "string" } } }
    : narrowed(match.offer.schemas.order, (tag) => tag === card);
  const field = schemaForm(schema, undefined, legalTargets(match, option));
  ask(cardName(match.summary, card), field.element, "Play card", () =>
    draftOrder({ ...(isCustom && { type: "custom_card", card }), ...field.read() }),
  );
}

/** @param {Match} match @param {Mods} mods @param {(order: Json) => unknown} draftOrder */
export function hand(match, mods, draftOrder) {
  const { options, draft, summary, view } = match;
  const lines = options.cards.map((/** @type {Json} */ option) => {
    const { card, armies, count } = option;
    const used = draft.orders.filter(
      (order) => (order.card ?? order.type) === card && (!armies || order.armies === armies),
    );
    const name = cardName(summary, card) + (armies ? ` +${armies}` : "");
    return [
      wide(`${name} × ${count - used.length}`),
      used.length < count && [
        small("Play", `Play ${name}`, () => play(match, mods, option, draftOrder)),
        small("Discard", `Discard ${name}`, () => draftOrder({ type: "discard", card, armies })),
      ],
    ];
  });
  const held =
    view.state.players.find((/** @type {Json} */ { seat }) => seat === view.seat)?.hand?.pieces ??
    {};
  const pieces = Object.entries(held)
    .filter(([, count]) => count)
    .map(([card, count]) => `${cardName(summary, card)} ${count}`);
  return (
    lines.length + pieces.length > 0 && [
      h("h3", {}, "Cards"),
      list(lines),
      pieces.length > 0 && hint(`Pieces: ${pieces.join(", ")}`),
      options.cards_to_use > 0 &&
        hint(`Play or discard at least ${counted(options.cards_to_use, "card")}.`),
    ]
  );
}
