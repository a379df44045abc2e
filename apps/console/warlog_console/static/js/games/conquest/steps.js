// A round event by event. The view after the round is the server's; those between are worked out here.

/** @param {Json} state @param {Json} event @returns {Overlay} */
export function step(state, event) {
  const find = (/** @type {number} */ id) =>
    state.territories.find((/** @type {Json} */ each) => each.id === id) ?? {};
  const [here, source, target] = [find(event.territory), find(event.source), find(event.target)];
  /** @param {Json} territory @param {number} change */
  const add = (territory, change) => {
    if (typeof territory.armies === "number")
      territory.armies = Math.max(0, territory.armies + change);
  };
  const march = () => {
    if (event.commander) [source.commander, target.commander] = [false, true];
    add(source, -event.armies);
  };
  switch (event.type) {
    case "deployed":
      add(here, event.armies);
      return { selected: event.territory, notes: new Map([[event.territory, `+${event.armies}`]]) };
    case "attacked":
      if (event.captured) {
        march();
        Object.assign(target, { owner: event.seat, armies: event.armies - event.attackers_killed });
      } else {
        add(source, -event.attackers_killed);
        add(target, -event.defenders_killed);
      }
      break;
    case "transferred":
    case "airlifted":
    case "armies_left":
      march();
      add(target, event.armies);
      break;
    case "bombed":
      add(here, -event.armies_killed);
      break;
    case "blockaded":
    case "territory_changed":
      here.armies = event.armies;
      break;
    case "cities_built":
      here.cities += event.cities;
      break;
    case "owner_changed":
      here.owner = event.owner;
      break;
  }
  const arrows =
    source.id !== undefined && target.id !== undefined
      ? [{ from: source.id, to: target.id, text: String(event.armies) }]
      : [];
  return { selected: event.target ?? event.territory ?? event.source, arrows };
}
