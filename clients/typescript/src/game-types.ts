/** Filling in what the API leaves to a game type: its orders, views, events and the rest. */

import type { components } from "./generated/games.js";
import type { Input, Operation, Output } from "./types.js";

/** The shapes of each installed game type, such as `GameTypes["conquest"]["order"]`. */
export type GameTypes = components["schemas"]["GameTypes"];
export type GameType = keyof GameTypes;

/** A body or a push in a game of type `G`. For any other `G` it stays as it is. */
export type In<G, Value> = G extends GameType ? Filled<Value, FieldsOf<GameTypes[G]>> : Value;

export type InputIn<G, Name extends Operation> = G extends GameType
  ? Name extends "create_game" | "save_preset"
    ? WithBody<Input<Name>, { game_type: G; settings?: GameTypes[G]["settings"] }>
    : In<G, Input<Name>>
  : Input<Name>;

export type OutputIn<G, Name extends Operation> = G extends GameType
  ? Name extends keyof AnswersOf<G>
    ? AnswersOf<G>[Name]
    : In<G, Output<Name>>
  : Output<Name>;

export type OrderIn<G> = G extends GameType ? GameTypes[G]["order"] : unknown;

interface AnswersOf<G extends GameType> {
  get_options: GameTypes[G]["options"];
  get_map: GameTypes[G]["map"];
}

/** By the names under which the API carries them. */
interface FieldsOf<Shapes extends GameTypes[GameType]> {
  state: Shapes["view"];
  map: Shapes["map"];
  events: Shapes["report"][];
  orders: Shapes["order"][];
  draft: Shapes["order"][];
  action: Shapes["action"];
  decision: Shapes["decision"];
  choices: Shapes["decision"][];
}

/** A field is filled in only where it has room: a `map` that is a name stays one. */
type Filled<Value, Fields> = Value extends Blob | Uint8Array | FormData
  ? Value
  : {
      [Key in keyof Value]: Key extends keyof Fields
        ? [Fields[Key]] extends [Value[Key]]
          ? Fields[Key] | NullIn<Value[Key], Key>
          : Value[Key]
        : unknown extends Value[Key]
          ? Value[Key]
          : Filled<Value[Key], Fields>;
    };

/** A lobby has no state, and a log that was refused no map. */
type NullIn<Declared, Key> = Key extends "state" | "map" ? null : Extract<Declared, null>;

type WithBody<Given, Fields> = Given extends { body: infer Body }
  ? Omit<Given, "body"> & { body: Omit<Body, keyof Fields> & Fields }
  : never;
