import { get } from "../api/http.js";
import { isMe } from "../api/identity.js";
import { learnNames, nameOf } from "../api/names.js";
import { uiOf } from "../games/registry.js";
import { button } from "../ui/controls.js";
import { fill, h, hint, row, stack } from "../ui/dom.js";
import { counted, momentOf, titled, titleOf } from "../ui/words.js";

const REFRESH_EVERY_MS = 5000;
const PAGE_SIZE = 12;

/** @param {GameCard} game */
function tile(game) {
  const isMyTurn = game.players.some(
    ({ seat, account }) => isMe(account) && game.awaited.includes(seat),
  );
  const seats =
    game.status === "lobby"
      ? `${game.free_seats} of ${counted(game.seats, "seat")} free`
      : counted(game.seats - game.free_seats, "player");
  return h(
    "a",
    { class: "card stack", href: `#/games/${game.id}` },
    h("strong", {}, titleOf(game)),
    h("small", {}, `${titled(game.game_type)} · ${seats} · hosted by ${nameOf(game.host)}`),
    row(
      h("span", { class: "tag" }, momentOf({ ...game, phase: null })),
      isMyTurn && h("span", { class: "tag urgent" }, "Your turn"),
    ),
  );
}

/** @param {string} title @param {string} path @param {AbortSignal} signal */
async function shelf(title, path, signal) {
  const element = stack();
  let pages = 1;

  async function load() {
    /** @type {GameCard[]} */
    const games = [];
    let next = null;
    for (let read = 0; read < pages && (next || !read); read++) {
      const page = await get(`${path}&limit=${PAGE_SIZE}${next ? `&cursor=${next}` : ""}`);
      games.push(...page.games);
      next = page.next;
    }
    await learnNames(games.map(({ host }) => host));
    const more = () => {
      pages++;
      return load();
    };
    fill(
      element,
      h("h2", {}, title),
      games.length ? h("div", { class: "tiles" }, games.map(tile)) : hint("None just now."),
      next && row(button("Show more", more)),
    );
  }

  await load();
  // A list that cannot be refreshed stays as it is until the next try.
  const timer = setInterval(
    () => (signal.aborted ? clearInterval(timer) : document.hidden || load().catch(() => null)),
    REFRESH_EVERY_MS,
  );
  return element;
}

/** @param {string} _name @param {AbortSignal} signal */
export async function homePage(_name, signal) {
  const [types, ...shelves] = await Promise.all([
    get("/game-types"),
    shelf("Your games", "/me/games?list=all", signal),
    shelf("Open to join", "/games?list=open", signal),
    shelf("Being played", "/games?list=playing", signal),
    shelf("Finished", "/games?list=finished", signal),
  ]);
  const starters = types.map((/** @type {string} */ name) =>
    h(
      "a",
      { class: "card stack", href: `#/new/${name}` },
      h("h2", {}, titled(name)),
      hint(uiOf(name).blurb),
    ),
  );
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, "Start a game"),
    h("div", { class: "tiles" }, starters),
    shelves,
  );
}
