// Against the real services, whose addresses pytest gives.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, ProblemError } from "warlog-client";

const { GATEWAY_URL: url = "", NOTIFIER_URL: feedUrl } = process.env;
const me = await Client.guest(url, { feedUrl });

async function startedGame(game_type: string, preset?: string): Promise<string> {
  const { game } = await me.call("create_game", { body: { game_type, preset, bots: [2] } });
  await me.call("join_game", { game });
  await me.call("start_game", { game });
  return game;
}

test("a refused order list names each bad order, and has a receipt", async () => {
  const game = await startedGame("conquest");
  const orders = [{ type: "deploy", territory: 9999, armies: 5 }];

  const error = await me.call("commit_orders", { game, turn: 1, body: { orders } }).catch((e) => e);

  assert.ok(error instanceof ProblemError);
  assert.deepEqual([error.status, error.code, error.faults[0]?.index], [422, "orders_refused", 0]);
  assert.ok(error.receipt);
});

test("what the server would refuse for its shape does not compile", async () => {
  // @ts-expect-error: `game_type` is missing.
  await assert.rejects(me.call("create_game", { body: {} }), { status: 400 });
  // @ts-expect-error: there is no such list.
  await assert.rejects(me.call("list_games", { list: "mine" }), { status: 400 });
  // @ts-expect-error: `game` is missing.
  await assert.rejects(me.call("get_view"), TypeError);
});

test("a link makes an account, which chats and is notified", async () => {
  const { game } = await me.call("create_game", { body: { game_type: "conquest", private: true } });
  const { code } = await me.call("issue_link", { game });
  const friend = new Client(url, { feedUrl });
  const { account } = await friend.call("accept_link", { body: { code } });
  const feeds = [friend.chatUpdates(game), friend.notifications()] as const;
  for (const feed of feeds) assert.equal((await feed.next()).value?.type, "subscribed");

  const message = await me.call("post_chat_message", { game, body: { text: "Привет 🙂" } });
  await friend.call("set_profile", { body: { name: "North" } });

  const { value: posted } = await feeds[0].next();
  assert.deepEqual(posted?.type === "chat_posted" && posted.message, message);
  assert.equal((await feeds[1].next()).value?.type, "notified");
  const profiles = await me.call("list_profiles", { account: ["nobody", account] });
  assert.deepEqual(
    profiles.map(({ name }) => name),
    ["North"],
  );
  for (const feed of feeds) await feed.return();
});

test("a file goes as bytes or in a form", async () => {
  const name = "conquest";
  const map = new Blob([JSON.stringify(await me.call("preview_map", { name, map_name: "world" }))]);
  const form = new FormData();
  form.set("map", map);

  const fromBytes = await me.call("upload_map", { name, body: map });

  assert.equal(fromBytes.counts.territories, 56);
  assert.deepEqual(await me.call("upload_map", { name, body: form }), fromBytes);
});

test("a live control shows in a frame, and one that cannot act is refused", async () => {
  const socket = me.live(await startedGame("arena", "live"));
  let steering: number | undefined;

  for await (const frame of socket.frames()) {
    if (steering === undefined) {
      socket.send({ speed: "fast" });
      steering = socket.send({ speed: 1000 });
    }
    if (frame.control_number === steering && socket.refused.length > 0) break;
  }

  assert.deepEqual(
    socket.refused.map(({ number, code }) => [number, code]),
    [[1, "invalid_control"]],
  );
  assert.equal(steering, 2);
});
