import { complain } from "../ui/toasts.js";
import { ProblemError } from "./http.js";
import { identity } from "./identity.js";

const GAME_OVER = 1000;
const LONGEST_WAIT_MS = 10_000;

/** A refusal will only be repeated, unless it says that we were slow or the server busy. @param {number} code */
const isFinal = (code) =>
  code === GAME_OVER || (code >= 4400 && code < 4500 && ![4408, 4429].includes(code));

/**
 * Follows a feed until `signal` aborts, and resumes it from its cursor after a break.
 * @param {string} path
 * @param {{signal: AbortSignal, cursor?: string, onUpdate: (update: Json) => void, onLink?: (isUp: boolean) => void}} reader
 * @returns {(message: Json) => void} Sends on the socket, if it is open.
 */
export function follow(path, { signal, cursor, onUpdate, onLink }) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {Problem | undefined} */
  let problem;
  let waitMs = 250;

  /** @param {Json} message */
  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  function connect() {
    if (signal.aborted) return;
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/v1/feeds${path}`);
    socket.onopen = () => {
      if (signal.aborted) return socket?.close();
      send({ token: identity()?.token, cursor });
      onLink?.(true);
    };
    socket.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      problem = update.type?.startsWith("urn:warlog:problem") ? update : undefined;
      if (problem || signal.aborted) return;
      waitMs = 250;
      cursor = update.cursor ?? cursor;
      onUpdate(update);
    };
    socket.onclose = ({ code }) => {
      if (signal.aborted) return;
      if (isFinal(code)) return problem && complain(new ProblemError(problem));
      onLink?.(false);
      setTimeout(connect, waitMs);
      waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS);
    };
  }

  signal.addEventListener("abort", () => socket?.readyState === WebSocket.OPEN && socket.close());
  connect();
  return send;
}
