/** One account's connection to a server. */

import type { Server } from "./connection.js";
import { type FeedOptions, follow } from "./feeds.js";
import { GameSockets } from "./game-sockets.js";
import type { GameType, In, InputIn, OutputIn } from "./game-types.js";
import { type CallOptions, Gateway } from "./gateway.js";
import { LiveSocket } from "./live.js";
import { filledPath, randomHex } from "./requests.js";
import type { AccountUpdate, ChatUpdate, Input, Operation, Update } from "./types.js";

export interface ClientOptions {
  /** A token or an API key. A function is asked before each try, so that it can renew one. */
  token?: string | (() => string | Promise<string>);
  /** The notifier's address, if it is not the gateway's. */
  feedUrl?: string;
  /** How long to keep trying through an outage: 60,000 by default. */
  patienceMs?: number;
}

export interface GameFeedOptions extends FeedOptions {
  /** Read over a WebSocket, which this client's commits and actions in the game then share. */
  carryCommands?: boolean;
}

type Arguments<G, Name extends Operation> =
  Record<never, never> extends Input<Name>
    ? [input?: InputIn<G, Name>, options?: CallOptions]
    : [input: InputIn<G, Name>, options?: CallOptions];

export class Client<G = unknown> {
  token: ClientOptions["token"];
  readonly #gateway: Gateway;
  readonly #notifier: Server;
  readonly #sockets: GameSockets;

  constructor(url: string, { token, feedUrl = url, patienceMs = 60_000 }: ClientOptions = {}) {
    const serverAt = (address: string): Server => ({
      url: new URL(address).href.replace(/\/+$/, ""),
      patienceMs,
      token: async () => (typeof this.token === "function" ? this.token() : this.token),
    });
    this.token = token;
    this.#gateway = new Gateway(serverAt(url), (issued) => {
      this.token = issued;
    });
    this.#notifier = serverAt(feedUrl);
    this.#sockets = new GameSockets(this.#notifier);
  }

  /** A new account on a server in local mode. */
  static async guest(url: string, options: Omit<ClientOptions, "token"> = {}): Promise<Client> {
    const client = new Client(url, options);
    client.token = (await client.call("create_guest_token")).token;
    return client;
  }

  /** The same client, with the types of one game type. Nothing checks that a game is of that type. */
  playing<Type extends GameType>(_gameType: Type): Client<Type> {
    return this as Client<unknown> as Client<Type>;
  }

  /**
   * Calls any route by its `operationId`, and throws `ProblemError` if it is refused.
   *
   * A command waits for its verdict. Its answer is `pending` only if patience ran out first: it is
   * then stored, and `get_request` asks again.
   */
  async call<Name extends Operation>(
    name: Name,
    ...[input, options = {}]: Arguments<G, Name>
  ): Promise<OutputIn<G, Name>> {
    const { key = randomHex(), signal } = options;
    signal?.throwIfAborted();
    const carried = await this.#sockets.carry(name, input ?? {}, key);
    const output = carried
      ? this.#gateway.verdict(carried, undefined, signal)
      : this.#gateway.call(name, input ?? {}, { key, signal });
    return (await output) as OutputIn<G, Name>;
  }

  /** Each update once, after `cursor` or from the open turn's start, until the game ends. */
  updates(game: string, options: GameFeedOptions = {}): AsyncGenerator<In<G, Update>, void> {
    const updates = options.carryCommands
      ? this.#sockets.updates(game, options)
      : follow<Update>(this.#notifier, "/v1/feeds/games/{game}", { game }, options);
    return updates as AsyncGenerator<In<G, Update>, void>;
  }

  /** What the account may see of a game's chat. Without a cursor, `subscribed` comes first. */
  chatUpdates(game: string, options: FeedOptions = {}): AsyncGenerator<ChatUpdate, void> {
    return follow(this.#notifier, "/v1/feeds/games/{game}/chat", { game }, options);
  }

  /** News from all of the account's games. Without a cursor, `subscribed` comes first. */
  notifications(options: FeedOptions = {}): AsyncGenerator<AccountUpdate, void> {
    return follow(this.#notifier, "/v1/feeds/me", {}, options);
  }

  /** Frames and controls of a game that is played tick by tick. */
  live(game: string): LiveSocket<G> {
    return new LiveSocket(this.#notifier, filledPath("/v1/feeds/games/{game}/live", { game }));
  }
}
