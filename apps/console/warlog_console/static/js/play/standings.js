import { isMe } from "../api/identity.js";
import { seatName } from "../api/names.js";
import { uiOf } from "../games/registry.js";
import { h, table } from "../ui/dom.js";
import { withSymbol } from "../ui/sides.js";
import { spaced, titled } from "../ui/words.js";

/** @param {Standing[]} standings */
export const figuresIn = (standings) => [
  ...new Set(standings.flatMap(({ figures }) => Object.keys(figures))),
];

/** @param {Setting} setting @param {Json} state @param {number} seat */
export function playerTag(setting, state, seat) {
  const { summary } = setting;
  const { side, role } = uiOf(summary.game_type).sideOf(seat, state, setting);
  const you = isMe(summary.seats[seat - 1]?.account) ? " (you)" : "";
  return withSymbol(side, [seatName(summary, seat), you, role && h("small", {}, ` ${role}`)]);
}

/** @param {Setting} setting @param {View} view @param {Standing[]} standings */
export function standingsTable(setting, view, standings, showsCommits = false) {
  const figures = figuresIn(standings);
  const statusOf = (/** @type {Standing} */ { seat, result, status }) => {
    const due = showsCommits && !view.live && view.awaited.find((each) => each.seat === seat);
    if (due) return due.committed ? "✓ committed" : "… thinking";
    return spaced(result === "playing" ? status : result);
  };
  const rows = standings.map((standing) => [
    standing.rank,
    [playerTag(setting, view.state, standing.seat), h("br"), h("small", {}, statusOf(standing))],
    ...figures.map((name) => standing.figures[name] ?? "?"),
  ]);
  return table(["#", "Player", ...figures.map(titled)], rows);
}
