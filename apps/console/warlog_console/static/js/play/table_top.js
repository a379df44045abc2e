// A game in progress: the map beside its tabs.

import { GameMods } from "../mods/game_mods.js";
import { clock } from "../ui/clock.js";
import { button } from "../ui/controls.js";
import { fill, h, wide } from "../ui/dom.js";
import { tabs } from "../ui/tabs.js";
import { momentOf, titleOf } from "../ui/words.js";
import { docketPanel } from "./docket.js";
import { ordersPanel } from "./orders.js";
import { newsPanel, playersPanel } from "./overview.js";
import { playerTag } from "./standings.js";

/** @param {Match} match */
function headline(match) {
  const { view, due, summary } = match;
  const winners = match.standings.filter(({ result }) => result === "won");
  const resume = (/** @type {boolean} */ skip_failed) =>
    match.command(`/turns/${view.turn}/resume`, { skip_failed });
  return [
    h("h1", {}, titleOf(summary)),
    h("span", { class: "tag" }, momentOf(view)),
    !view.live && clock(due?.deadline_ms ?? view.deadline_ms),
    due && !due.committed && !view.live && h("span", { class: "tag urgent" }, "Your turn"),
    winners.map(({ seat }) =>
      h("span", { class: "tag" }, "Won: ", playerTag(match, view.state, seat)),
    ),
    !match.isLinked && h("span", { class: "tag urgent" }, "Reconnecting…"),
    view.status === "paused" &&
      match.isHost &&
      summary.mods.length > 0 && [
        button("Resume", () => resume(false), { class: "small" }),
        button("Resume without the failed mod", () => resume(true), { class: "small" }),
      ],
    wide(),
    view.seat !== null && playerTag(match, view.state, view.seat),
    h("a", { class: "button small", href: `#/games/${summary.id}/replay` }, "Replay"),
  ];
}

/** @param {Match} match @param {HTMLElement} chat */
export function tableTop(match, chat) {
  const stage = match.ui.stage(match);
  const mods = new GameMods(match);
  const header = h("header", { class: "row" });
  /** @type {[string, HTMLElement][]} */
  const pages = [
    ["Orders", ordersPanel(match, stage, mods)],
    ["Players", playersPanel(match)],
    ["News", newsPanel(match)],
    ["Chat", chat],
  ];
  if (match.summary.mods.length) pages.push(["Mods", mods.panel]);
  if (match.summary.offices.length) {
    const isOnlyJudge = match.office && match.view.seat === null;
    pages.splice(isOnlyJudge ? 0 : pages.length, 0, ["Docket", docketPanel(match)]);
  }
  const side = tabs(pages);
  match.watch(() => {
    fill(header, headline(match));
    side.count("Docket", match.view.questions.length);
  });
  const element = h(
    "div",
    { class: "table-top" },
    header,
    h("section", {}, stage.element, mods.windows),
    side.element,
  );
  return { element, count: side.count };
}
