export { Client, type ClientOptions, type GameFeedOptions } from "./client.js";
export { ConnectionError, ProblemError } from "./errors.js";
export type { FeedOptions } from "./feeds.js";
export type { GameType, GameTypes, In, InputIn, OutputIn } from "./game-types.js";
export type { CallOptions } from "./gateway.js";
export type { LiveSocket } from "./live.js";
export type * from "./types.js";
