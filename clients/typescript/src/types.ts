/** What callers see of the generated types. */

import type { KnownCode } from "./generated/codes.js";
import type { components as Http, operations } from "./generated/http.js";
import type { components as Pushes } from "./generated/pushes.js";
import type { routes } from "./generated/routes.js";

/** The bodies of requests and answers by name, such as `Schemas["GameView"]`. */
export type Schemas = Http["schemas"];
export type Update = Pushes["schemas"]["push_game"];
export type ChatUpdate = Pushes["schemas"]["push_chat"];
export type AccountUpdate = Pushes["schemas"]["push_account"];
export type LiveFrame = Pushes["schemas"]["LiveFrame"];
export type ControlRefused = Pushes["schemas"]["ControlRefused"];
export type WebhookPayload = Pushes["schemas"]["WebhookPayload"];

/** A game type, or a later release, may have others. */
export type ProblemCode = KnownCode | (string & {});

/** A route's `operationId`. */
export type Operation = keyof operations;

/** The parameters of a route's path and query, and its `body`. */
export type Input<Name extends Operation> = Given<operations[Name]["parameters"]["path"]> &
  Given<operations[Name]["parameters"]["query"]> &
  BodyOf<operations[Name]>;

export type Output<Name extends Operation> = (typeof routes)[Name]["givesFile"] extends true
  ? Blob
  : JsonOf<SuccessOf<operations[Name]["responses"]>>;

type Given<Parameters> = [Parameters] extends [undefined] ? unknown : NonNullable<Parameters>;

type BodyOf<Route> = Route extends { requestBody: { content: infer Content } }
  ? { body: AnyOf<Content> }
  : Route extends { requestBody?: undefined }
    ? { body?: never }
    : Route extends { requestBody?: { content: infer Content } }
      ? { body?: AnyOf<Content> }
      : never;

type AnyOf<Content> = {
  [Type in keyof Content]: Type extends "multipart/form-data" ? FormData : Content[Type];
}[keyof Content];

type SuccessOf<Responses> = Responses[keyof Responses & (200 | 201 | 202 | 204)];

type JsonOf<Response> = Response extends { content: { "application/json": infer Body } }
  ? Body
  : undefined;
