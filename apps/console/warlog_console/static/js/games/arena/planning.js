// A planned turn: each key adds a stretch to the plan.

import { button } from "../../ui/controls.js";
import { h, hint } from "../../ui/dom.js";
import { toast } from "../../ui/toasts.js";
import { FULL, listenForKeys, PAD } from "./keys.js";

const STRETCH_TICKS = 10;
const TICK_S = 0.05;
/** @type {Record<string, Json>} */
const MOTIONS = {
  forward: { speed: FULL },
  back: { speed: -FULL / 2 },
  left: { turn: FULL },
  right: { turn: -FULL },
  wait: {},
};

/** Where the plan leads over open ground. @param {Match} match */
function courseOf({ view, draft, options, summary }) {
  const { me } = view.state;
  if (!me || !options) return undefined;
  const variables = { ...summary.settings.variables, ...view.state.variables };
  const [topSpeed, topTurn] = [
    Number(variables._tankSpeed) || 25,
    Number(variables._tankAngVel) || Math.PI / 4,
  ];
  let [x, y] = me.position;
  let heading = (me.heading * Math.PI) / 180;
  const held = { speed: 0, turn: 0 };
  return Array.from({ length: options.ticks }, (_, tick) => {
    Object.assign(held, ...draft.orders.filter((control) => (control.tick ?? 0) === tick));
    heading += (held.turn / FULL) * topTurn * TICK_S;
    x += Math.cos(heading) * (held.speed / FULL) * topSpeed * TICK_S;
    y += Math.sin(heading) * (held.speed / FULL) * topSpeed * TICK_S;
    return [x, y];
  });
}

/** @param {Match} match @param {Stage} stage */
export function planningControls(match, stage) {
  const { draft } = match;

  /** A plan ends with a halt, which is where the next stretch begins. @param {import("./keys.js").Command} command */
  function extend(command) {
    const last = draft.orders.at(-1);
    const tick = last?.tick ?? 0;
    const isHalt = last && last.speed === 0 && last.turn === 0 && Object.keys(last).length <= 3;
    const before = isHalt ? draft.orders.slice(0, -1) : draft.orders;
    const halt = { tick, speed: 0, turn: 0 };
    if (last && !isHalt && (last.speed || last.turn) && tick + STRETCH_TICKS >= match.options.ticks)
      return toast("The turn is full.");
    if (!MOTIONS[command])
      return draft.set([
        ...before,
        { tick, [command]: command === "fire" ? before.length + 1 : true },
        halt,
      ]);
    const end = tick + STRETCH_TICKS;
    draft.set([
      ...before,
      { ...halt, ...MOTIONS[command] },
      ...(end < match.options.ticks ? [{ ...halt, tick: end }] : []),
    ]);
  }

  listenForKeys(match, extend);
  const pad = h(
    "div",
    { class: "pad" },
    PAD.map(([command, label]) => button(label, () => extend(command))),
  );
  return () => {
    stage.show(match.view.state, { course: courseOf(match) });
    return (
      match.due && [
        hint(
          "Each arrow key adds half a second to your plan, and Space fires. The dashed line leaves walls and flags out.",
        ),
        pad,
      ]
    );
  };
}
