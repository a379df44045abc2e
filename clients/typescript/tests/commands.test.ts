import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { Client } from "warlog-client";

const { GATEWAY_URL: url = "", NOTIFIER_URL: feedUrl } = process.env;

/** A game in which the client's feed is open, and a count of its HTTP requests from then on. */
async function seated(t: TestContext) {
  const guest = async () => (await Client.guest(url, { feedUrl })).playing("conquest");
  const [me, rival] = await Promise.all([guest(), guest()]);
  const { game } = await me.call("create_game", { body: { game_type: "conquest" } });
  for (const player of [me, rival]) await player.call("join_game", { game });
  await me.call("start_game", { game });
  const { sources = [], armies = 0 } = await me.call("get_options", { game });
  const deploy = { type: "deploy", territory: sources[0]?.territory ?? 0, armies } as const;
  const updates = me.updates(game, { carryCommands: true });
  t.after(() => updates.return());
  await updates.next();
  const fetches = t.mock.method(globalThis, "fetch").mock;
  return { me, at: { game, turn: 1 }, deploy, updates, fetches };
}

test("commands and their refusals travel over the feed's socket", async (t) => {
  const { me, at, deploy, updates, fetches } = await seated(t);

  const illegal = me.call("commit_orders", { ...at, body: { orders: [deploy, deploy] } });
  await assert.rejects(illegal, { code: "orders_refused" });
  const answers = [
    await me.call("commit_orders", { ...at, body: { orders: [deploy] } }),
    await me.call("withdraw_orders", at),
    await me.call("take_action", { ...at, body: { action: { type: "surrender" } } }),
  ];

  const told = [];
  for await (const { type } of updates) told.push(type);
  assert.ok(answers.every(({ status, receipt }) => status === "accepted" && receipt));
  assert.deepEqual(told.slice(0, 2), ["committed", "withdrew"]);
  assert.equal(fetches.callCount(), 0);
});

test("a command whose socket breaks goes by HTTP, counts once, and the feed resumes", async (t) => {
  const { me, at, deploy, updates, fetches } = await seated(t);
  const { send } = WebSocket.prototype;
  function sendAndBreak(this: WebSocket, text: string) {
    send.call(this, text);
    this.close();
  }
  t.mock.method(WebSocket.prototype, "send", sendAndBreak, { times: 1 });

  await me.call("commit_orders", { ...at, body: { orders: [deploy] } });
  assert.equal(fetches.callCount(), 1);
  await me.call("withdraw_orders", at);

  const told = [await updates.next(), await updates.next()].map(({ value }) => value?.type);
  assert.deepEqual(told, ["committed", "withdrew"]);
});
