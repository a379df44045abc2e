import { faultText } from "../ui/words.js";
import { identity, randomText } from "./identity.js";

const RETRY_AFTER_MS = [300, 1000, 2000, 4000, 8000];
const PASSING = new Set([502, 503, 504]);
const POLL_EVERY_MS = 500;

let clockOffsetMs = 0;

/** Deadlines are by the server's clock, which a phone's may be far from. */
export const serverNow = () => Date.now() + clockOffsetMs;

export class ProblemError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    const faults = (problem.faults ?? []).map(faultText);
    const detail = problem.code === "missing_token" ? "Sign in to do this." : problem.detail;
    super(faults.length ? faults.join("\n") : detail);
    this.status = problem.status;
    this.code = problem.code;
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Retries under one key, so that a command is taken once. @param {string} address @param {RequestInit} request */
async function persistently(address, request) {
  for (const waitMs of RETRY_AFTER_MS) {
    const response = await fetch(address, request).catch(() => null);
    const isBriefLimit =
      response?.status === 429 && Number(response.headers.get("Retry-After") ?? Infinity) <= 5;
    if (response && !PASSING.has(response.status) && !isBriefLimit) return response;
    await pause(waitMs);
  }
  throw new Error("The server cannot be reached. Try again in a moment.");
}

/** @param {string} method @param {string} path @param {Json} [body] @param {string} [token] */
export async function send(method, path, body, token = identity()?.token) {
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const isFile = body instanceof Blob || body instanceof FormData;
  const sent = { ...headers, ...(method !== "GET" && { "Idempotency-Key": randomText() }) };
  let response = await persistently(`/v1${path}`, {
    method,
    headers: sent,
    body: isFile ? body : JSON.stringify(body),
  });
  const poll = response.headers.get("Location");
  while (response.status === 202 && poll) {
    await pause(POLL_EVERY_MS);
    response = await persistently(poll, { headers });
  }
  if (response.ok) return response;
  const unreadable = {
    status: response.status,
    code: "",
    detail: `The server answered ${response.status}.`,
  };
  throw new ProblemError(await response.json().catch(() => unreadable));
}

/** @param {string} method @returns {(path: string, body?: Json) => Promise<Json>} */
const json = (method) => async (path, body) => {
  const response = await send(method, path, body);
  return response.status === 204 ? null : response.json();
};

export const get = json("GET");
export const post = json("POST");
export const put = json("PUT");
export const remove = json("DELETE");

/** The `Date` header will not do: the games' clock can be ahead of it, in local mode. */
export async function learnTime() {
  clockOffsetMs = (await get("/clock")).now_ms - Date.now();
}
