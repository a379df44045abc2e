// Never run: the compiler checks that these calls are typed as they should be.

import type { Client, GameTypes } from "warlog-client";

type UntypedIn<Shapes> = {
  [Name in keyof Shapes]: unknown extends Shapes[Name] ? Name : never;
}[keyof Shapes];
type Untyped = { [G in keyof GameTypes]: UntypedIn<GameTypes[G]> }[keyof GameTypes];
export const untyped: never[] = [] as Untyped[];

export async function conquest(client: Client, game: string): Promise<number[]> {
  const me = client.playing("conquest");
  const at = { game, turn: 1 };
  await me.call("create_game", { body: { game_type: "conquest", settings: { luck_percent: 0 } } });
  // @ts-expect-error: no such setting
  await me.call("create_game", { body: { game_type: "conquest", settings: { luck: 0 } } });
  // @ts-expect-error: another game type
  await me.call("create_game", { body: { game_type: "arena" } });
  // @ts-expect-error: a deployment needs armies
  await me.call("commit_orders", { ...at, body: { orders: [{ type: "deploy", territory: 1 }] } });
  // @ts-expect-error: no such action
  await me.call("take_action", { ...at, body: { action: { type: "abdicate" } } });
  await client.call("commit_orders", { ...at, body: { orders: [{ type: "anything" }] } });

  const { state } = await me.call("get_view", { game });
  // @ts-expect-error: a lobby has no state
  state.territories;
  const numbers = state?.territories.map(({ id }) => id) ?? [];
  for await (const update of me.updates(game)) {
    for (const event of update.type === "turn_resolved" ? update.events : []) {
      if (event.type === "attacked") numbers.push(event.target);
      // @ts-expect-error: an event of another game type
      if (event.type === "ledger") break;
    }
  }
  return numbers;
}

export async function nations(client: Client, game: string): Promise<(number | undefined)[]> {
  const me = client.playing("nations");
  const at = { game, turn: 1 };
  await me.call("make_ruling", { ...at, body: { decision: { type: "approve" }, reason: "Fair." } });
  // @ts-expect-error: no such decision
  await me.call("make_ruling", { ...at, body: { decision: { type: "shrug" }, reason: "Fair." } });
  const { events } = await me.call("get_turn", at);
  return events.map((event) => (event.type === "ledger" ? event.detail?.units?.[0] : undefined));
}

export async function arena(client: Client, game: string): Promise<number | undefined> {
  const socket = client.playing("arena").live(game);
  // @ts-expect-error: no control
  socket.send("forward");
  for await (const frame of socket.frames()) return frame.state?.tick;
  return undefined;
}
