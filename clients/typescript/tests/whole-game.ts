// Plays a game to its end. In one turn it waits for stdin to end, so that pytest can kill servers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { Client, type Schemas, type Update } from "warlog-client";

const TURN_OF_THE_OUTAGE = 3;

interface Options {
  armies: number;
  sources: { territory: number; movable: number; targets: number[] }[];
}

const [url = "", feedUrl, folder] = process.argv.slice(2);
const [red, blue] = [await Client.guest(url, { feedUrl }), await Client.guest(url, { feedUrl })];
const body = { game_type: "conquest", map: "pentagram", seed: "typescript" };
const { game } = await red.call("create_game", { body });
for (const player of [red, blue]) await player.call("join_game", { game, body: { entropy: "" } });
await red.call("start_game", { game });

/** Each border territory attacks with all that it has, and the strongest gets the new armies. */
function advance({ armies, sources }: Options): object[] {
  const own = new Set(sources.map(({ territory }) => territory));
  const fronts = sources
    .map((source) => ({ ...source, target: source.targets.find((each) => !own.has(each)) }))
    .filter(({ target }) => target !== undefined)
    .sort((one, other) => other.movable - one.movable);
  const attacks = fronts.map(({ territory, target, movable }, place) => {
    return { type: "move", source: territory, target, armies: movable + (place ? 0 : armies) };
  });
  const deploy = { type: "deploy", territory: fronts[0]?.territory, armies };
  return [deploy, ...attacks.filter((attack) => attack.armies > 2)];
}

/** Spreads its armies thin and never attacks, so that the game is short. */
function squander({ armies, sources }: Options): object[] {
  const weakest = sources.toSorted((one, other) => one.movable - other.movable)[0];
  return [{ type: "deploy", territory: weakest?.territory, armies }];
}

async function play(player: Client, plan: (options: Options) => object[]) {
  const updates: Update[] = [];
  const receipts: Schemas["Answer"]["receipt"][] = [];
  for await (const update of player.updates(game, { cursor: "start" })) {
    updates.push(update);
    if (update.type !== "turn_resolved" || update.view.status !== "playing") continue;
    const { turn } = update.view;
    const orders = plan((await player.call("get_options", { game })) as Options);
    if (player === red && turn === TURN_OF_THE_OUTAGE) {
      console.log("about to commit");
      await once(process.stdin.resume(), "end");
    }
    const answer = await player.call("commit_orders", { game, turn, body: { orders } });
    assert.equal(answer.status, "accepted");
    receipts.push(answer.receipt);
  }
  const { account } = await player.call("get_identity");
  return { account, updates, receipts };
}

const players = await Promise.all([play(red, advance), play(blue, squander)]);
await writeFile(`${folder}/players.json`, JSON.stringify(players));
await writeFile(`${folder}/game.jsonl`, await (await red.call("export_game", { game })).text());
console.log(game);
