import { follow } from "../api/feed.js";
import { get, learnTime, post } from "../api/http.js";
import { isMe } from "../api/identity.js";
import { accountsOf, learnNames } from "../api/names.js";
import { uiOf } from "../games/registry.js";
import { complain, toast } from "../ui/toasts.js";
import { Draft } from "./draft.js";

/** One game as the user may see it, kept current. It fires `change` after each look. */
export class Match extends EventTarget {
  /** @type {Json} */
  map = null;
  /** @type {Json} */
  options = null;
  /** @type {Standing[]} */
  standings = [];
  /** @type {TurnReport | null} */
  lastTurn = null;
  isLinked = true;
  /** @type {Promise<void>} */
  #looking = Promise.resolve();
  #isLookQueued = false;

  /** @param {string} id @param {AbortSignal} signal Ends with the page. */
  static async open(id, signal) {
    const path = `/games/${encodeURIComponent(id)}`;
    const [summary, view] = await Promise.all([get(path), get(`${path}/view`)]);
    const match = new Match(summary, view, await get(`/game-types/${summary.game_type}`), signal);
    await match.#take(summary, view);
    const refresh = () => match.refresh().catch(complain);
    const onLink = (/** @type {boolean} */ isUp) => {
      match.isLinked = isUp;
      if (isUp) refresh();
      else match.dispatchEvent(new Event("change"));
    };
    const onUpdate = (/** @type {Json} */ update) => {
      for (const text of alertsIn(update)) toast(text);
      refresh();
    };
    if (!match.isOver) follow(path, { signal, onUpdate, onLink });
    return match;
  }

  /** @param {Summary} summary @param {View} view @param {Offer} offer @param {AbortSignal} signal */
  constructor(summary, view, offer, signal) {
    super();
    this.summary = summary;
    this.view = view;
    this.offer = offer;
    this.signal = signal;
    this.path = `/games/${summary.id}`;
    this.ui = uiOf(summary.game_type);
    this.draft = new Draft(this);
  }

  get turnPath() {
    return `${this.path}/turns/${this.view.turn}`;
  }

  get isHost() {
    return isMe(this.summary.host);
  }

  get isOver() {
    return this.view.status === "finished" || this.view.status === "cancelled";
  }

  get office() {
    const held = this.summary.offices.find(({ name }) => name === this.view.office);
    // The API leaves out the powers that are at their defaults.
    return held && { sees_all: true, rules: true, votes: true, ...held };
  }

  /** The user's seat, if the turn takes orders from it. */
  get due() {
    return this.view.status === "playing"
      ? this.view.awaited.find(({ seat }) => seat === this.view.seat)
      : undefined;
  }

  /** Calls `render` now and after each change. @param {() => void} render */
  watch(render) {
    this.addEventListener("change", render);
    render();
  }

  /** @param {string} path Below the game's. @param {Json} [body] */
  async command(path, body) {
    const answer = await post(`${this.path}${path}`, body);
    await this.refresh();
    return answer;
  }

  /** A burst of updates costs two looks at most. */
  refresh() {
    if (this.#isLookQueued) return this.#looking;
    this.#isLookQueued = true;
    const look = async () => {
      this.#isLookQueued = false;
      const [summary, view] = await Promise.all([get(this.path), get(`${this.path}/view`)]);
      if (!this.signal.aborted) await this.#take(summary, view);
    };
    this.#looking = this.#looking.then(look, look);
    return this.#looking;
  }

  /** @param {Summary} summary @param {View} view */
  async #take(summary, view) {
    const hasStarted = view.state !== null;
    const isNewTurn = this.lastTurn?.turn !== view.turn - 1;
    const hasOptions = hasStarted && view.seat !== null && view.status !== "finished" && !view.live;
    const [map, options, standings, lastTurn] = await Promise.all([
      this.map ?? (hasStarted ? get(`${this.path}/map`) : null),
      hasOptions ? get(`${this.path}/options`).catch(unlessOver) : null,
      hasStarted ? get(`${this.path}/standings`) : { standings: [] },
      hasStarted && isNewTurn ? get(`${this.path}/turns/${view.turn - 1}`) : this.lastTurn,
      learnNames(accountsOf(summary)),
      isNewTurn && learnTime(),
    ]);
    Object.assign(this, { summary, view, map, options, standings: standings.standings, lastTurn });
    this.draft.follow();
    this.dispatchEvent(new Event("change"));
  }
}

/** What the players must be told, though no view shows it. @param {Json} update @returns {string[]} */
function alertsIn({ type, notices = [] }) {
  if (type === "audited") return ["An auditor has opened this game's log, with its secrets."];
  return notices.flatMap((/** @type {Json} */ { kind, reason }) =>
    kind === "restored" ? [reason] : [],
  );
}

/** The game can end between two requests. @param {Json} error */
function unlessOver(error) {
  if (error.code !== "game_over") throw error;
  return null;
}
