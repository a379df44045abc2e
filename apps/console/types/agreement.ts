// Fails to compile when api.d.ts claims a field that the API lacks, or another type for one.
// `make lint` generates the API's types first.

import type { components } from "../../../clients/typescript/src/generated/http.js";

type Api = components["schemas"];

/** The paths at which what the console reads is not what is served. */
type Stale<Read, Served, Path extends string> = unknown extends Read
  ? never
  : unknown extends Served
    ? never
    : Served extends readonly (infer Item)[]
      ? NonNullable<Read> extends (infer ReadItem)[]
        ? Stale<ReadItem, Item, Path>
        : Path
      : Served extends object
        ? StaleFields<NonNullable<Read>, Served, Path>
        : Served extends Read | Absent<Read>
          ? never
          : Path;

/** The server leaves out a field that has its default, so an optional one is never null. */
type Absent<Read> = undefined extends Read ? null | undefined : undefined;

/** A tree is checked at its root, since its children are of the same type. */
type StaleFields<Read, Served, Path extends string> = {
  [Key in Exclude<keyof Read & string, "children">]-?: Key extends keyof Served
    ? Stale<Read[Key], Served[Key], `${Path}.${Key}`>
    : `${Path}.${Key}`;
}[Exclude<keyof Read & string, "children">];

interface Pairs {
  Problem: Problem;
  GameTypeOffer: Offer;
  GameSummary: Summary;
  GameCard: GameCard;
  GameView: View;
  TurnReport: TurnReport;
  OrderCheck: OrderCheck;
  ChatMessage: ChatMessage;
  Replay: Replay;
  Screen: ModScreen;
}

type AllStale = { [Name in keyof Pairs]: Stale<Pairs[Name], Api[Name], Name> }[keyof Pairs];

export const stale: never[] = [] as AllStale[];
