import { post } from "../api/http.js";
import { identity, randomText, remember } from "../api/identity.js";
import { learnNames, nameOf, rename } from "../api/names.js";
import { labelled } from "../ui/controls.js";
import { form } from "../ui/dialogs.js";
import { h, hint } from "../ui/dom.js";
import { titleOf } from "../ui/words.js";
import { nameInput } from "./account.js";

/** @param {string} code */
export async function invitationPage(code) {
  /** @type {{game: GameCard}} */
  const { game } = await post("/invitation-links/preview", { code });
  await learnNames([game.host]);
  const name = nameInput();
  const accept = async () => {
    const { account, token } = await post("/invitation-links/accept", {
      code,
      entropy: randomText(),
    });
    if (token) {
      remember({ account, token });
      await rename(account, name.value);
    }
    location.replace(`#/games/${game.id}`);
  };
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, titleOf(game)),
    hint(`${nameOf(game.host)} invites you to a game of ${game.game_type}.`),
    form(!identity() && labelled("Your name", name), "Take a seat", accept),
  );
}
