/** Waiting between tries, for a limited time. */

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

export class Patience {
  readonly #untilMs: number;
  readonly #signal: AbortSignal | undefined;
  #pauseMs = FIRST_PAUSE_MS;

  constructor(limitMs: number, signal?: AbortSignal) {
    this.#untilMs = performance.now() + limitMs;
    this.#signal = signal;
  }

  /** False, at once, if the time would be up before the server wants to be asked again. */
  async pause(retryAfterMs = 0): Promise<boolean> {
    this.#signal?.throwIfAborted();
    if (performance.now() + retryAfterMs >= this.#untilMs) return false;
    // Uneven pauses keep a restarted server's clients from all coming back at once.
    await sleep(retryAfterMs + this.#pauseMs * (0.5 + Math.random() / 2), this.#signal);
    this.#signal?.throwIfAborted();
    this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
    return true;
  }
}

/** Warlog sends seconds, and a proxy may send a date. */
export function retryAfterMs(response: Response | undefined): number {
  const header = response?.headers.get("Retry-After") ?? "";
  const waitMs = /^\d+$/.test(header) ? 1000 * Number(header) : Date.parse(header) - Date.now();
  return Math.max(waitMs || 0, 0);
}

function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);

    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
  });
}
