import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, ConnectionError } from "warlog-client";
import { cutAfter, hangUp, json, problem, scriptedServer, text } from "./scripted-server.js";

const game = "g";
const ACCEPTED = { status: "accepted", game, request: "r" };
const PENDING = { ...ACCEPTED, status: "pending" };

test("a command goes again with the same key and entropy, and the next has its own", async (t) => {
  const failures = [hangUp, cutAfter('{"sta'), problem(503, "unavailable"), text(502, "<html>")];
  const { url, requests } = await scriptedServer(t, ...failures, json(200, ACCEPTED));
  const client = new Client(url);

  assert.deepEqual(await client.call("join_game", { game }), ACCEPTED);
  await client.call("join_game", { game });

  const sent = requests.map(({ headers, body }) => `${headers["idempotency-key"]} ${body}`);
  assert.match(sent[0] ?? "", /^[0-9a-f]{32} {"entropy":"[0-9a-f]{32}"}$/);
  assert.deepEqual(sent.slice(0, -1), Array(5).fill(sent[0]));
  assert.notEqual(requests[5]?.headers["idempotency-key"], requests[0]?.headers["idempotency-key"]);
});

test("a rate limit is waited out, unless Retry-After is beyond patience", async (t) => {
  const limited = (seconds: number) => problem(429, "rate_limited", { "Retry-After": seconds });
  const { url, requests } = await scriptedServer(t, limited(0), json(200, ACCEPTED), limited(61));
  const client = new Client(url);

  assert.deepEqual(await client.call("start_game", { game }), ACCEPTED);
  await assert.rejects(client.call("start_game", { game }), { code: "rate_limited" });
  assert.equal(requests.length, 3);
});

test("a 202 is followed to its verdict, which may be a refusal", async (t) => {
  const steps = [json(202, PENDING), json(202, PENDING), hangUp, problem(409, "game_full")];
  const { url, requests } = await scriptedServer(t, ...steps);

  await assert.rejects(new Client(`${url}/war/`).call("join_game", { game }), { status: 409 });

  const polls = Array(3).fill("/war/v1/games/g/requests/r");
  assert.deepEqual(
    requests.map((each) => each.url),
    ["/war/v1/games/g/join", ...polls],
  );
});

test("a link's new account follows its own 202", async (t) => {
  const link = { account: "a", token: "new", answer: PENDING };
  const { url, requests } = await scriptedServer(t, json(202, link), json(200, ACCEPTED));

  const accepted = await new Client(url).call("accept_link", { body: { code: "c" } });

  assert.deepEqual(accepted, { ...link, answer: ACCEPTED });
  assert.equal(requests[1]?.headers.authorization, "Bearer new");
});

test("with no patience left, a stored command is pending and a lost one throws", async (t) => {
  const { url } = await scriptedServer(t, json(202, PENDING), hangUp);
  const client = new Client(url, { patienceMs: 0 });

  assert.deepEqual(await client.call("start_game", { game }), PENDING);
  await assert.rejects(client.call("start_game", { game }), ConnectionError);
});

test("a request that would act twice is not sent again", async (t) => {
  const { url, requests } = await scriptedServer(t, hangUp);

  const advance = new Client(url).call("advance_local_clock", { body: { by_ms: 1 } });

  await assert.rejects(advance, ConnectionError);
  assert.equal(requests.length, 1);
});

test("a signal ends a request that the server never answers", async (t) => {
  const stop = new AbortController();
  const { url } = await scriptedServer(t, () => stop.abort());

  const reading = new Client(url).call("get_clock", {}, { signal: stop.signal });

  await assert.rejects(reading, { name: "AbortError" });
});

test("a 304 gives the body that came with the tag", async (t) => {
  const tagged = json(200, ["conquest"], { ETag: '"a"' });
  const { url, requests } = await scriptedServer(t, tagged, text(304, ""));
  const client = new Client(url);
  await client.call("list_game_types");

  assert.deepEqual(await client.call("list_game_types"), ["conquest"]);
  assert.equal(requests[1]?.headers["if-none-match"], '"a"');
});

test("a parameter cannot lead to another route", async (t) => {
  const { url, requests } = await scriptedServer(t, text(204, ""));
  const client = new Client(url);

  await client.call("delete_preset", { name: "a/b?c" });
  await assert.rejects(client.call("delete_preset", { name: ".." }), TypeError);

  assert.deepEqual(
    requests.map((each) => each.url),
    ["/v1/me/presets/a%2Fb%3Fc"],
  );
});
