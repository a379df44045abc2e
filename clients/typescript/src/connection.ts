/** One try at a request. */

import { ConnectionError } from "./errors.js";

/** A feed's server writes every 15 s. */
const SILENCE_LIMIT_MS = 60_000;

export interface Server {
  url: string;
  patienceMs: number;
  token(): Promise<string | undefined>;
}

export class Connection {
  readonly #url: string;
  readonly #signal: AbortSignal | undefined;
  readonly #ending = new AbortController();

  constructor(url: string, signal: AbortSignal | undefined) {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", this.close);
    this.#url = url;
    this.#signal = signal;
  }

  open(token: string | undefined, init: RequestInit = {}): Promise<Response> {
    const request = new Request(this.#url, init);
    if (token) request.headers.set("Authorization", `Bearer ${token}`);
    return this.wait(fetch(request, { signal: this.#ending.signal }));
  }

  async *chunks(response: Response): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    const reader = response.body?.getReader();
    while (reader) {
      const { done, value } = await this.wait(reader.read());
      if (done) return;
      yield value;
    }
  }

  /** Gives up on a silent server, since a connection can die without notice. */
  async wait<T>(reading: Promise<T>): Promise<T> {
    const timer = setTimeout(this.close, SILENCE_LIMIT_MS);
    try {
      return await reading;
    } catch (cause) {
      this.#signal?.throwIfAborted();
      throw new ConnectionError(this.#url, cause);
    } finally {
      clearTimeout(timer);
    }
  }

  readonly close = (): void => {
    this.#signal?.removeEventListener("abort", this.close);
    this.#ending.abort();
  };
}
