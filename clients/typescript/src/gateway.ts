/** Requests that are retried through outages, and commands that are followed to their verdict. */

import { Connection, type Server } from "./connection.js";
import { isPassing, problemIn } from "./errors.js";
import { TaggedBodies } from "./etags.js";
import { routes } from "./generated/routes.js";
import { Patience, retryAfterMs } from "./patience.js";
import { type Outgoing, requestFor } from "./requests.js";
import type { Operation, Schemas } from "./types.js";

type Answer = Schemas["Answer"];

export interface CallOptions {
  /** The `Idempotency-Key`, for a command that you may repeat yourself. Random by default. */
  key?: string;
  signal?: AbortSignal;
}

interface Reply {
  response: Response;
  body: Blob;
}

export class Gateway {
  readonly #server: Server;
  readonly #adopt: (token: string) => void;
  readonly #tagged = new TaggedBodies();

  constructor(server: Server, adopt: (token: string) => void) {
    this.#adopt = adopt;
    this.#server = server;
  }

  async call(name: Operation, input: object, { key, signal }: CallOptions): Promise<unknown> {
    const { response, body } = await this.#send(requestFor(name, input, key), signal);
    if (routes[name].givesFile) return body;
    if (response.status === 204) return undefined;
    const output = JSON.parse(await body.text());
    // Only the new account may ask for the verdict.
    if (name === "accept_link" && output.token) this.#adopt(output.token);
    if (response.status !== 202) return output;
    return output.answer
      ? { ...output, answer: await this.verdict(output.answer, response, signal) }
      : this.verdict(output, response, signal);
  }

  /** Polls while the answer is pending. */
  async verdict(
    answer: Answer,
    response: Response | undefined,
    signal?: AbortSignal,
  ): Promise<Answer> {
    const patience = new Patience(this.#server.patienceMs, signal);
    while (answer.status === "pending" && (await patience.pause(retryAfterMs(response)))) {
      const poll = requestFor("get_request", { game: answer.game, request_id: answer.request });
      const reply = await this.#send(poll, signal);
      response = reply.response;
      answer = JSON.parse(await reply.body.text());
    }
    return answer;
  }

  async #send(request: Outgoing, signal?: AbortSignal): Promise<Reply> {
    const { method, path, body } = request;
    const known = method === "GET" ? this.#tagged.get(path) : undefined;
    const headers = { ...request.headers, ...(known && { "If-None-Match": known.tag }) };
    const patience = new Patience(this.#server.patienceMs, signal);
    while (true) {
      const connection = new Connection(this.#server.url + path, signal);
      let response: Response | undefined;
      try {
        response = await connection.open(await this.#server.token(), { method, headers, body });
        if (known && response.status === 304) return { response, body: known.body };
        if (!response.ok) throw await connection.wait(problemIn(response));
        return await this.#read(path, response, connection);
      } catch (error) {
        const mayRepeat = isPassing(error) && (request.isRepeatable || response?.status === 429);
        if (!mayRepeat || !(await patience.pause(retryAfterMs(response)))) throw error;
      } finally {
        connection.close();
      }
    }
  }

  async #read(path: string, response: Response, connection: Connection): Promise<Reply> {
    const chunks: BlobPart[] = [];
    for await (const chunk of connection.chunks(response)) chunks.push(chunk);
    const body = new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" });
    const tag = response.headers.get("ETag");
    if (tag) this.#tagged.keep(path, { tag, body });
    return { response, body };
  }
}
