import { svg } from "../ui/dom.js";
import { symbolOf, tinted } from "../ui/sides.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [350, 190, 38, 14, 12, 22];
const SYMBOLS_ON_A_LINE = 5;

/**
 * One figure of the standings, turn by turn. Each line carries its side's symbol.
 * @param {Standing[][]} history @param {string} figure @param {number} now @param {(seat: number) => number} sideOf
 */
export function chart(history, figure, now, sideOf) {
  const readings = history.flatMap((standings, turn) =>
    standings
      .filter(({ figures }) => figure in figures)
      .map(({ seat, figures }) => ({ seat, turn, value: figures[figure] })),
  );
  const least = readings.reduce((low, { value }) => Math.min(low, value), 0);
  const most = readings.reduce((high, { value }) => Math.max(high, value), least + 1);
  const last = Math.max(1, history.length - 1);
  const x = (/** @type {number} */ turn) => LEFT + (turn / last) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ value) =>
    HEIGHT - BOTTOM - ((value - least) / (most - least)) * (HEIGHT - TOP - BOTTOM);
  const ticks = (/** @type {number} */ from, /** @type {number} */ to) => [
    ...new Set([from, Math.round((from + to) / 2), to]),
  ];
  const every = Math.ceil(last / SYMBOLS_ON_A_LINE);
  const lines = [...new Set(readings.map(({ seat }) => seat))].map((seat) => {
    const own = readings.filter((reading) => reading.seat === seat);
    const marked = own.filter(({ turn }) => turn === last || (turn + seat) % every === 0);
    return svg(
      "g",
      { style: tinted(sideOf(seat)) },
      svg("polyline", { points: own.map(({ turn, value }) => `${x(turn)},${y(value)}`).join(" ") }),
      marked.map(({ turn, value }) =>
        svg(
          "text",
          { x: x(turn), y: y(value) + 4, "text-anchor": "middle" },
          symbolOf(sideOf(seat)),
        ),
      ),
    );
  });
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Chart of ${figure} by turn`,
    },
    ticks(least, most).map((value) => [
      svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(value), y2: y(value) }),
      svg("text", { x: LEFT - 8, y: y(value) + 4, "text-anchor": "end" }, value),
    ]),
    ticks(0, last).map((turn) =>
      svg("text", { x: x(turn), y: HEIGHT - 4, "text-anchor": "middle" }, turn),
    ),
    svg("line", { class: "now", x1: x(now), x2: x(now), y1: TOP, y2: HEIGHT - BOTTOM }),
    lines,
  );
}
