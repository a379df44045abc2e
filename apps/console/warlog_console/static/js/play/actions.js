// Actions take effect at once: surrendering, voting to end, raising a dispute.

import { get, ProblemError } from "../api/http.js";
import { isMe } from "../api/identity.js";
import { seatName } from "../api/names.js";
import { button } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { h, hint, row } from "../ui/dom.js";
import { narrowed, schemaForm, tagsOf } from "../ui/schema_form.js";
import { titled } from "../ui/words.js";

const LIVE_TRIES = 4;

/** @param {Match} match @returns {Suggestions} */
export function suggestionsFor(match) {
  /** @type {Choice[]} */
  const seats = match.summary.seats
    .filter(({ account }) => account)
    .sort((one, other) => Number(isMe(one.account)) - Number(isMe(other.account)))
    .map(({ seat }) => [seat, seatName(match.summary, seat)]);
  return { seat: seats, seats, ...match.ui.suggestions?.(match) };
}

/** @param {Match} match @param {Json} action */
export async function act(match, action) {
  // A live game's turns last seconds, and which of them an action falls in is all one to the user.
  for (let tries = match.view.live ? LIVE_TRIES : 1; ; tries--) {
    const { turn } = match.view.live ? await get(`${match.path}/view`) : match.view;
    try {
      return await match.command(`/turns/${turn}/actions`, { action });
    } catch (error) {
      if (tries === 1 || !(error instanceof ProblemError && error.code === "stale_turn"))
        throw error;
    }
  }
}

/** @param {Match} match @param {string} type */
function askForAction(match, type) {
  const schema = narrowed(match.offer.schemas.action, (tag) => tag === type);
  const field = schemaForm(schema, undefined, suggestionsFor(match));
  ask(titled(type), [hint("This takes effect at once."), field.element], "Confirm", () =>
    act(match, field.read()),
  );
}

/** @param {Match} match */
export function actionButtons(match) {
  if (match.view.seat === null || match.view.status !== "playing") return null;
  /** @type {string[]} */
  const open = match.options?.actions ?? tagsOf(match.offer.schemas.action);
  const types = open.filter((type) => type !== "mod_message");
  const buttons = types.map((type) =>
    button(titled(type), () => askForAction(match, type), { class: "small" }),
  );
  return types.length > 0 && [h("h3", {}, "At once"), row(buttons)];
}
