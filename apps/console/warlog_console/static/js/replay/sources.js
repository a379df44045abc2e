// Where a replay's turns come from: a verified log, or a running game under the user's own fog.

import { get, post } from "../api/http.js";
import { accountsOf, learnNames, seatName } from "../api/names.js";

/**
 * @typedef {{report: TurnReport, standings: Standing[]}} Turn
 * @typedef {Setting & {
 *   lastTurn: number,
 *   viewers: Choice[],
 *   turn: (number: number, viewer: string) => Promise<Turn>,
 *   history: Standing[][],
 *   verification: Replay["verification"],
 *   log?: Blob,
 *   verify?: () => Promise<void>,
 * }} Source
 */

/** @param {Blob} log @param {string} viewer */
async function wholeReplay(log, viewer) {
  /** @param {number} from @returns {Promise<Replay>} */
  const page = (from) => post(`/replays?from_turn=${from}${viewer && `&as=${viewer}`}`, log);
  const replay = await page(0);
  if (replay.error) {
    const { line, cause } = replay.error;
    throw new Error(`This log does not verify. ${line ? `Line ${line}: ` : ""}${cause}`);
  }
  while (replay.next_turn !== null) {
    const { turns, next_turn } = await page(replay.next_turn);
    Object.assign(replay, { turns: [...replay.turns, ...turns], next_turn });
  }
  return replay;
}

/** @param {Blob} log @returns {Promise<Source>} */
export async function logSource(log) {
  const unfogged = await wholeReplay(log, "");
  const { game: summary, map, turns, verification } = unfogged;
  if (!summary || !turns.length)
    throw new Error("This log verifies, but its game has not started.");
  await learnNames(accountsOf(summary));
  const replays = new Map([["", Promise.resolve(unfogged)]]);
  /** @type {Choice[]} */
  const seats = summary.seats
    .filter(({ account }) => account)
    .map(({ seat }) => [String(seat), seatName(summary, seat)]);
  return {
    summary,
    map,
    verification,
    log,
    lastTurn: turns.length - 1,
    viewers: [["", "No fog"], ...seats, ["spectator", "A spectator"]],
    history: turns.map(({ standings }) => standings),
    async turn(number, viewer) {
      const replay = replays.get(viewer) ?? wholeReplay(log, viewer);
      replays.set(viewer, replay);
      replay.catch(() => replays.delete(viewer));
      return (await replay).turns[number];
    },
  };
}

/** @param {Summary} summary @param {() => Promise<void>} verify @returns {Promise<Source>} */
export async function runningSource(summary, verify) {
  const [map] = await Promise.all([
    get(`/games/${summary.id}/map`),
    learnNames(accountsOf(summary)),
  ]);
  /** @type {Map<number, TurnReport>} */
  const reports = new Map();
  return {
    summary,
    map,
    verify,
    verification: null,
    lastTurn: summary.turn - 1,
    viewers: [["", "Your own eyes"]],
    history: [],
    async turn(number) {
      const report = reports.get(number) ?? (await get(`/games/${summary.id}/turns/${number}`));
      reports.set(number, report);
      return { report, standings: [] };
    },
  };
}
