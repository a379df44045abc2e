// Steers in a live match, and again after pytest has killed the notifier and closed stdin.

import { once } from "node:events";
import { Client } from "warlog-client";

const [url = "", feedUrl] = process.argv.slice(2);
const me = await Client.guest(url, { feedUrl });
const body = { game_type: "arena", preset: "live", bots: [2] };
const { game } = await me.call("create_game", { body });
await me.call("join_game", { game });
await me.call("start_game", { game });

const socket = me.live(game);
let sent = 0;
for await (const { control_number: shown } of socket.frames()) {
  if (shown < sent) continue;
  console.log(`shown ${shown}`);
  if (shown === 2) break;
  if (shown === 1) await once(process.stdin.resume(), "end");
  sent = socket.send({ speed: 1000 });
}
