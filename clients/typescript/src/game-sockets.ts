/** Games' feeds over WebSockets, which carry their seats' commands too. */

import type { Server } from "./connection.js";
import { isPassing, ProblemError } from "./errors.js";
import { type FeedOptions, STEADY_MS } from "./feeds.js";
import type { components } from "./generated/pushes.js";
import { Patience } from "./patience.js";
import { filledPath } from "./requests.js";
import { Socket } from "./socket.js";
import type { Operation, Schemas, Update } from "./types.js";

type Pushes = components["schemas"];
type Reply = Pushes["CommandAnswered"] | Pushes["CommandRefused"];

/** Twice as long as the server waits for a verdict. */
const REPLY_LIMIT_MS = 10_000;
const COMMANDS: Partial<Record<Operation, Pushes["command"]["type"]>> = {
  commit_orders: "commit",
  commit_note: "commit_note",
  withdraw_orders: "withdraw",
  take_action: "act",
};

export class GameSockets {
  readonly #server: Server;
  readonly #open = new Map<string, GameSocket>();

  constructor(server: Server) {
    this.#server = server;
  }

  async *updates(game: string, { cursor, signal }: FeedOptions): AsyncGenerator<Update, void> {
    const url = this.#server.url + filledPath("/v1/feeds/games/{game}", { game });
    let patience: Patience | undefined;
    while (true) {
      const shared = new GameSocket(url, { token: await this.#server.token(), cursor });
      const triedMs = performance.now();
      this.#open.set(game, shared);
      try {
        for await (const text of shared.socket.texts(signal)) {
          const push = JSON.parse(text);
          if (push.type.startsWith("urn:")) throw new ProblemError(push);
          cursor = push.cursor;
          patience = undefined;
          yield push;
        }
        return;
      } catch (error) {
        const isSteady = performance.now() - triedMs > STEADY_MS;
        // The token may have expired in mid-stream. If there is no newer one, the next try says so.
        const mayRenew =
          (!patience || isSteady) && error instanceof ProblemError && error.status === 401;
        if (!patience || isSteady) patience = new Patience(this.#server.patienceMs, signal);
        if (!(isPassing(error) || mayRenew) || !(await patience.pause())) throw error;
      } finally {
        if (this.#open.get(game) === shared) this.#open.delete(game);
      }
    }
  }

  /** Undefined if the command is to go by HTTP instead, under the same key. */
  async carry(name: Operation, input: object, key: string): Promise<Schemas["Answer"] | undefined> {
    const type = COMMANDS[name];
    const { game = "", body, ...parameters }: { game?: string; body?: object } = input;
    const reply =
      type && (await this.#open.get(game)?.ask(key, { ...parameters, ...body, type, key }));
    if (reply?.type !== "refusal") return reply?.answer;
    const error = new ProblemError(reply.problem);
    if (!isPassing(error)) throw error;
    return undefined;
  }
}

class GameSocket {
  readonly socket: Socket;
  readonly #waiting = new Map<string, (reply?: Reply) => void>();

  constructor(url: string, subscription: object) {
    this.socket = new Socket(url, {
      greeting: () => [subscription],
      takes: (text) => this.#takeReply(text),
      onEnd: () => this.#giveUp(),
    });
  }

  ask(key: string, command: object): Promise<Reply | undefined> | undefined {
    if (this.#waiting.has(key) || !this.socket.send(command)) return undefined;
    return new Promise((resolve) => {
      // A connection can die without notice, and the feed would then wait for ever too.
      const timer = setTimeout(() => this.socket.close(), REPLY_LIMIT_MS);
      this.#waiting.set(key, (reply) => {
        clearTimeout(timer);
        this.#waiting.delete(key);
        resolve(reply);
      });
    });
  }

  #takeReply(text: string): boolean {
    const reply: Reply | Update = JSON.parse(text);
    if (reply.type !== "answer" && reply.type !== "refusal") return false;
    if (reply.key === null) this.#giveUp();
    else this.#waiting.get(reply.key)?.(reply);
    return true;
  }

  #giveUp(): void {
    for (const settle of this.#waiting.values()) settle();
  }
}
