/** Each phase's name, and the types of order that run in it. */
const PHASES = Object.entries({
  picks: ["pick"],
  purchases: ["build_cities"],
  discards: ["discard"],
  order_priority: ["order_priority"],
  spying: ["spy", "reconnaissance", "surveillance"],
  reinforcements: ["reinforcement"],
  deploys: ["deploy"],
  bombs: ["bomb"],
  emergency_blockades: ["emergency_blockade"],
  airlifts: ["airlift"],
  gifts: ["gift"],
  moves: ["move", "order_delay"],
  blockades: ["blockade"],
  diplomacy: ["diplomacy"],
  sanctions: ["sanctions"],
});

/** A mod's order that names no phase stays behind the order before it. @param {Json[]} orders */
export function inPhaseOrder(orders) {
  let moment = 0;
  const timed = orders.map((order) => {
    const phase = PHASES.findIndex(
      ([name, types]) => name === order.in_phase || types.includes(order.type),
    );
    if (phase >= 0) moment = phase + Math.sign(order.phase_offset ?? 0) / 4;
    return { order, moment };
  });
  return timed.sort((one, other) => one.moment - other.moment).map(({ order }) => order);
}
