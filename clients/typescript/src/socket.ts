/** One WebSocket connection, read as a stream of texts. */

import { ConnectionError } from "./errors.js";

const GAME_OVER = 1000;

export interface Listener {
  /** The messages to send once the connection is open. */
  greeting(): object[];
  /** Sees each text as it arrives, and keeps it from the reader by returning true. */
  takes?(text: string): boolean;
  onEnd?(): void;
}

export class Socket {
  readonly #url: string;
  readonly #socket: WebSocket;
  readonly #listener: Listener;
  readonly #unread: string[] = [];
  #closeCode: number | undefined;
  #notify = () => {};

  /** `url` may be an HTTP address. */
  constructor(url: string, listener: Listener) {
    this.#url = url.replace(/^http/, "ws");
    this.#listener = listener;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onopen = () => {
      for (const message of listener.greeting()) this.send(message);
    };
    this.#socket.onmessage = ({ data }) => {
      if (!listener.takes?.(data)) this.#unread.push(data);
      this.#notify();
    };
    this.#socket.onclose = ({ code }) => this.#end(code);
    // Node sends no `close` after a failure to connect.
    this.#socket.onerror = () => this.#end(0);
  }

  /** False if the connection is not open. */
  send(message: object): boolean {
    const isOpen = this.#closeCode === undefined && this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  close(): void {
    if (this.#closeCode !== undefined) return;
    this.#end(0);
    this.#socket.close();
  }

  /** Ends when the game does. Any other end throws `ConnectionError`. */
  async *texts(signal?: AbortSignal): AsyncGenerator<string, void> {
    const wake = () => this.#notify();
    signal?.addEventListener("abort", wake);
    try {
      while (true) {
        signal?.throwIfAborted();
        const text = this.#unread.shift();
        if (text !== undefined) yield text;
        else if (this.#closeCode === GAME_OVER) return;
        else if (this.#closeCode !== undefined) throw new ConnectionError(this.#url);
        else await new Promise<void>((resolve) => (this.#notify = resolve));
      }
    } finally {
      signal?.removeEventListener("abort", wake);
      this.close();
    }
  }

  #end(code: number): void {
    this.#closeCode ??= code;
    this.#listener.onEnd?.();
    this.#notify();
  }
}
