import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "warlog-client";
import { cutAfter, problem, scriptedServer, text } from "./scripted-server.js";

const END = "event: end\ndata: {}\n\n";
const push = (cursor: string) => `id: ${cursor}\ndata: {"cursor": "${cursor}"}\n\n`;
const ending = (status: number, code: string) =>
  `event: problem\ndata: ${JSON.stringify({ status, code, detail: "" })}\n\n`;

async function cursorsOf(client: Client): Promise<string[]> {
  const cursors = [];
  for await (const { cursor } of client.updates("g")) cursors.push(cursor);
  return cursors;
}

test("a feed resumes after its last whole push, however it broke", async (t) => {
  const { url, requests } = await scriptedServer(
    t,
    text(200, `retry: 1000\n\n${push("1")}:\n\n${push("2").slice(0, -1)}`),
    cutAfter(push("2").slice(0, 20)),
    problem(503, "unavailable"),
    text(200, push("2") + ending(408, "too_slow")),
    text(200, push("3") + END),
  );

  assert.deepEqual(await cursorsOf(new Client(url)), ["1", "2", "3"]);
  const queries = requests.map((each) => each.url?.split("?")[1]);
  assert.deepEqual(queries, [undefined, "cursor=1", "cursor=1", "cursor=1", "cursor=2"]);
});

test("a feed goes on with a renewed token", async (t) => {
  const expiry = text(200, push("1") + ending(401, "invalid_token"));
  const { url, requests } = await scriptedServer(t, expiry, text(204, ""));

  assert.deepEqual(await cursorsOf(new Client(url, { token: () => `t${requests.length}` })), ["1"]);
  assert.deepEqual(
    requests.map(({ headers }) => headers.authorization),
    ["Bearer t0", "Bearer t1"],
  );
});

test("a feed that is refused throws, and is not opened again", async (t) => {
  const { url, requests } = await scriptedServer(t, problem(401, "invalid_token"));

  await assert.rejects(cursorsOf(new Client(url)), { name: "ProblemError", code: "invalid_token" });
  assert.equal(requests.length, 1);
});
