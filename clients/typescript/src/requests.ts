/** From an operation's input to what goes on the wire. */

import { routes } from "./generated/routes.js";
import type { Operation } from "./types.js";

export interface Outgoing {
  method: string;
  /** With the query. */
  path: string;
  headers: Record<string, string>;
  body?: BodyInit;
  /** Whether sending it twice does no more than sending it once. */
  isRepeatable: boolean;
}

/** These take no key, and act each time. */
const UNREPEATABLE: Operation[] = ["create_api_key", "advance_local_clock", "test_webhook"];
/** Entropy from the players keeps the operator from choosing the dice. */
const JOINS: Operation[] = ["join_game", "accept_link"];

export function requestFor(name: Operation, input: object, key?: string): Outgoing {
  const route = routes[name];
  const { body: given, ...parameters }: { body?: object } = input;
  const body = JOINS.includes(name) ? withEntropy(given) : given;
  const request: Outgoing = {
    method: route.method,
    path: filledPath(route.path, parameters),
    headers: route.takesKey ? { "Idempotency-Key": key ?? randomHex() } : {},
    isRepeatable: route.takesKey || !UNREPEATABLE.includes(name),
  };
  if (body instanceof FormData) {
    request.body = body;
  } else if (body instanceof Blob || body instanceof Uint8Array) {
    request.body = body as BodyInit;
    request.headers["Content-Type"] = route.fileType ?? "application/octet-stream";
  } else if (body !== undefined) {
    request.body = JSON.stringify(body);
    request.headers["Content-Type"] = "application/json";
  }
  return request;
}

/** Parameters that the template does not name go into the query. */
export function filledPath(template: string, parameters: Record<string, unknown>): string {
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => segment(name, parameters[name]));
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(parameters)) {
    if (template.includes(`{${name}}`)) continue;
    for (const value of [values ?? []].flat()) query.append(name, String(value));
  }
  return String(query) ? `${path}?${query}` : path;
}

function segment(name: string, value: unknown): string {
  const text = String(value ?? "");
  // `fetch` resolves dots, escaped or not, and so would call another route.
  if (["", ".", ".."].includes(text)) throw new TypeError(`${name} cannot be "${text}"`);
  return encodeURIComponent(text);
}

function withEntropy(body: { entropy?: string } = {}): object {
  return { ...body, entropy: body.entropy ?? randomHex() };
}

export function randomHex(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
