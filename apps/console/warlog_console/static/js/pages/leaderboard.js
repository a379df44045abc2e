import { get } from "../api/http.js";
import { learnNames, nameOf } from "../api/names.js";
import { h, hint, row, table } from "../ui/dom.js";
import { titled } from "../ui/words.js";

/** @param {string} chosen */
export async function leaderboardPage(chosen) {
  const name = chosen || "conquest";
  /** @type {[string[], {ratings: Json[]}]} */
  const [types, { ratings }] = await Promise.all([
    get("/game-types"),
    get(`/game-types/${name}/leaderboard?limit=100`),
  ]);
  await learnNames(ratings.map(({ account }) => account));
  const rows = ratings.map(({ rank, account, rating, games, wins }) => [
    rank,
    nameOf(account),
    rating.toFixed(1),
    games,
    wins,
  ]);
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, `${titled(name)} ratings`),
    row(types.map((type) => h("a", { class: "button", href: `#/ratings/${type}` }, titled(type)))),
    rows.length
      ? table(["#", "Player", "Rating", "Games", "Wins"], rows)
      : hint("No rated game has finished yet. Games with bots are unrated."),
  );
}
