/** A live game's socket, across broken connections. */

import type { Server } from "./connection.js";
import { isPassing, ProblemError } from "./errors.js";
import type { In, OrderIn } from "./game-types.js";
import { Patience } from "./patience.js";
import { Socket } from "./socket.js";
import type { ControlRefused, LiveFrame } from "./types.js";

/** As many as the server holds for a seat. */
const MAX_WAITING_CONTROLS = 16;

/** Read `frames` without pause: the game runs only while a player does. */
export class LiveSocket<G = unknown> {
  /** The latest controls that the server would not take. */
  refused: ControlRefused[] = [];
  readonly #server: Server;
  readonly #url: string;
  #socket: Socket | undefined;
  #number: number | undefined;
  #waiting: { number: number; control: unknown }[] = [];

  constructor(server: Server, path: string) {
    this.#server = server;
    this.#url = server.url + path;
  }

  /** Returns the number that a frame's `control_number` reaches when it shows the control. */
  send(control: OrderIn<G>): number {
    if (this.#number === undefined) {
      throw new Error("read a frame first: it says where the seat's numbers go on");
    }
    const numbered = { number: ++this.#number, control };
    this.#waiting = [...this.#waiting, numbered].slice(-MAX_WAITING_CONTROLS);
    this.#socket?.send(numbered);
    return numbered.number;
  }

  /** Until the game is over. */
  async *frames({ signal }: { signal?: AbortSignal } = {}): AsyncGenerator<In<G, LiveFrame>, void> {
    let patience: Patience | undefined;
    while (true) {
      try {
        const token = await this.#server.token();
        this.#socket = new Socket(this.#url, { greeting: () => [{ token }, ...this.#waiting] });
        for await (const text of this.#socket.texts(signal)) {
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
