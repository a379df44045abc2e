/** A live game's socket, across broken connections. */

import type { Server } from "./connection.js";
import { ConnectionError, isPassing, ProblemError } from "./errors.js";
import type { In, OrderIn } from "./game-types.js";
import { Patience } from "./patience.js";
import type { ControlRefused, LiveFrame } from "./types.js";

/** As many as the server holds for a seat. */
const MAX_WAITING_CONTROLS = 16;
const GAME_OVER = 1000;

/** Read `frames` without pause: the game runs only while a player does. */
export class LiveSocket<G = unknown> {
  /** The latest controls that the server would not take. */
  refused: ControlRefused[] = [];
  readonly #server: Server;
  readonly #url: string;
  #socket: WebSocket | undefined;
  #number: number | undefined;
  #waiting: { number: number; control: unknown }[] = [];

  constructor(server: Server, path: string) {
    this.#server = server;
    this.#url = server.url.replace(/^http/, "ws") + path;
  }

  /** Returns the number that a frame's `control_number` reaches when it shows the control. */
  send(control: OrderIn<G>): number {
    if (this.#number === undefined) {
      throw new Error("read a frame first: it says where the seat's numbers go on");
    }
    const numbered = { number: ++this.#number, control };
    this.#waiting = [...this.#waiting, numbered].slice(-MAX_WAITING_CONTROLS);
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(numbered));
    return numbered.number;
  }

  /** Until the game is over. */
  async *frames({ signal }: { signal?: AbortSignal } = {}): AsyncGenerator<In<G, LiveFrame>, void> {
    let patience: Patience | undefined;
    while (true) {
      try {
        for await (const text of this.#messages(await this.#server.token(), signal)) {
          const frame = this.#read(text);
          if (!frame) continue;
          patience = undefined;
          yield frame as In<G, LiveFrame>;
        }
        return;
      } catch (error) {
        const hasExpired = !patience && error instanceof ProblemError && error.status === 401;
        patience ??= new Patience(this.#server.patienceMs, signal);
        if (!(isPassing(error) || hasExpired) || !(await patience.pause())) throw error;
      }
    }
  }

  async *#messages(token: string | undefined, signal?: AbortSignal): AsyncGenerator<string> {
    const socket = new WebSocket(this.#url);
    const unread: string[] = [];
    let closeCode: number | undefined;
    let notify = () => {};
    const wake = () => notify();
    const end = (code: number) => {
      closeCode ??= code;
      wake();
    };
    socket.onopen = () => {
      for (const each of [{ token }, ...this.#waiting]) socket.send(JSON.stringify(each));
    };
    socket.onmessage = ({ data }) => {
      unread.push(data);
      wake();
    };
    socket.onclose = ({ code }) => end(code);
    // Node sends no `close` after a failure to connect.
    socket.onerror = () => end(0);
    signal?.addEventListener("abort", wake);
    this.#socket = socket;
    try {
      while (true) {
        signal?.throwIfAborted();
        const text = unread.shift();
        if (text !== undefined) yield text;
        else if (closeCode === GAME_OVER) return;
        else if (closeCode !== undefined) throw new ConnectionError(this.#url);
        else await new Promise<void>((resolve) => (notify = resolve));
      }
    } finally {
      signal?.removeEventListener("abort", wake);
      if (closeCode === undefined) socket.close();
    }
  }

  #read(text: string): LiveFrame | undefined {
    const message = JSON.parse(text);
    if (message.type.startsWith("urn:")) throw new ProblemError(message);
    if (message.type === "control_refused") {
      this.refused = [...this.refused, message].slice(-MAX_WAITING_CONTROLS);
      this.#waiting = this.#waiting.filter(({ number }) => number !== message.number);
    }
    if (message.type !== "frame") return undefined;
    const frame: LiveFrame = message;
    this.#number = Math.max(this.#number ?? 0, frame.control_number);
    this.#waiting = this.#waiting.filter(({ number }) => number > frame.control_number);
    return frame;
  }
}
