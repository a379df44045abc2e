/** Reading a feed across broken connections. */

import { Connection, type Server } from "./connection.js";
import { ConnectionError, isPassing, ProblemError, problemIn } from "./errors.js";
import { eventsIn } from "./event-stream.js";
import { Patience, retryAfterMs } from "./patience.js";
import { filledPath } from "./requests.js";

export interface FeedOptions {
  /** That of the last push that you handled, or `"start"` for all there is. */
  cursor?: string;
  signal?: AbortSignal;
}

/** A feed that stayed open this long has a fresh claim on our patience, even if it was quiet. */
export const STEADY_MS = 5000;

export async function* follow<Push extends { cursor: string }>(
  server: Server,
  template: string,
  parameters: object,
  { cursor, signal }: FeedOptions,
): AsyncGenerator<Push, void> {
  let patience: Patience | undefined;
  while (true) {
    const url = server.url + filledPath(template, { ...parameters, cursor });
    const connection = new Connection(url, signal);
    let response: Response | undefined;
    let openedMs = Number.POSITIVE_INFINITY;
    try {
      response = await connection.open(await server.token());
      if (response.status === 204) return;
      if (!response.ok) throw await connection.wait(problemIn(response));
      openedMs = performance.now();
      for await (const { name, data } of eventsIn(connection.chunks(response))) {
        signal?.throwIfAborted();
        if (name === "end") return;
        if (name === "problem") throw new ProblemError(JSON.parse(data));
        if (name !== "message") continue;
        const push: Push = JSON.parse(data);
        cursor = push.cursor;
        patience = undefined;
        yield push;
      }
      throw new ConnectionError(url);
    } catch (error) {
      // The token has expired in mid-stream. If there is no newer one, the next try says so.
      const hasExpired = response?.ok && error instanceof ProblemError && error.status === 401;
      if (!patience || performance.now() - openedMs > STEADY_MS) {
        patience = new Patience(server.patienceMs, signal);
      }
      const mayResume = isPassing(error) || hasExpired;
      if (!mayResume || !(await patience.pause(retryAfterMs(response)))) throw error;
    } finally {
      connection.close();
    }
  }
}
