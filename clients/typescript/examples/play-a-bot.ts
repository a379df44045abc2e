import { Client } from "warlog-client";

const [url = "http://127.0.0.1:8080", feedUrl] = process.argv.slice(2);
const me = (await Client.guest(url, { feedUrl })).playing("conquest");

const { game } = await me.call("create_game", { body: { game_type: "conquest", bots: [2] } });
await me.call("join_game", { game });
await me.call("start_game", { game });

for await (const update of me.updates(game)) {
  if (update.type !== "turn_resolved" || update.view.status !== "playing") continue;
  const { turn } = update.view;
  if (turn === 3) {
    await me.call("take_action", { game, turn, body: { action: { type: "surrender" } } });
    continue;
  }
  const { sources = [], armies = 0 } = await me.call("get_options", { game });
  const orders = sources
    .slice(0, 1)
    .map(({ territory }) => ({ type: "deploy" as const, territory, armies }));
  await me.call("commit_orders", { game, turn, body: { orders } });
}

const { standings } = await me.call("get_standings", { game });
for (const { seat, result } of standings) console.log(`seat ${seat} ${result}`);
