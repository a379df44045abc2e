import { get } from "../api/http.js";
import { identity } from "../api/identity.js";
import { act, suggestionsFor } from "../play/actions.js";
import { button, labelled, select } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { fill, h, hint, row, stack } from "../ui/dom.js";
import { schemaForm } from "../ui/schema_form.js";
import { complain, toast } from "../ui/toasts.js";
import { inWords, titled } from "../ui/words.js";
import { ModSession } from "./session.js";

/** A game's mods: their menus and messages, and their say in what the user does. */
export class GameMods {
  panel = stack();
  windows = h("div", { class: "mod-windows" });
  /** @type {Map<string, {session: ModSession, hooks: string[], description: string}>} */
  #uploaded = new Map();
  #match;
  #loaded;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    // A session belongs to an account.
    const uploaded = identity() ? match.summary.mods.filter((mod) => mod.package) : [];
    this.#loaded = Promise.all(uploaded.map((mod) => this.#load(mod))).catch(complain);
    let seen = JSON.stringify([match.view.state, match.view.mods]);
    match.watch(() => {
      this.#render();
      const now = match.summary.mods.length
        ? JSON.stringify([match.view.state, match.view.mods])
        : seen;
      if (now === seen) return;
      seen = now;
      for (const session of this.#sessions) session.send({ type: "refresh" }).catch(complain);
    });
  }

  get #sessions() {
    return [...this.#uploaded.values()].map(({ session }) => session);
  }

  get highlighted() {
    return this.#sessions.flatMap(({ screen }) => screen?.highlighted ?? []);
  }

  /** @param {ModInGame} mod */
  async #load({ name, package: hash }) {
    const match = this.#match;
    const { hooks, description } = await get(`/game-types/${match.summary.game_type}/mods/${hash}`);
    const session = new ModSession(
      name,
      { type: "game", game: match.summary.id, mod: name },
      {
        draft: () => (match.due ? match.draft.orders : undefined),
        onScreen: ({ draft }) =>
          draft ? match.draft.set(draft) : match.dispatchEvent(new Event("change")),
      },
    );
    this.#uploaded.set(name, { session, hooks, description });
    this.windows.append(session.element);
    if (hooks.some((/** @type {string} */ hook) => hook.startsWith("Client_")))
      await session.send({ type: "refresh" });
  }

  /** @param {string} hook @param {Json} gesture */
  async #allAllow(hook, gesture) {
    await this.#loaded;
    for (const { session, hooks } of this.#uploaded.values()) {
      if (hooks.includes(hook) && (await session.send(gesture)).vetoed) return false;
    }
    return true;
  }

  allowCommit() {
    return this.#allAllow("Client_GameCommit", { type: "commit" });
  }

  /** @param {Json} order */
  allowOrder(order) {
    return this.#allAllow("Client_GameOrderCreated", { type: "draft_order", order });
  }

  /** Whether a mod keeps this click. @param {number} territory @param {Choice[]} bonuses Those that hold it. */
  async takeClick(territory, bonuses) {
    for (const session of this.#sessions) {
      const wanted = session.screen?.wants_click ?? [];
      if (wanted.includes("territory")) {
        if ((await session.send({ type: "click_map", on: "territory", id: territory })).vetoed)
          return true;
      } else if (wanted.includes("bonus") && bonuses.length) {
        const bonus = select(bonuses);
        ask(session.name, labelled("Bonus", bonus.element), "Choose", () =>
          session.send({ type: "click_map", on: "bonus", id: bonus.read() }),
        );
        return true;
      }
    }
    return false;
  }

  /** Whether the card is an uploaded mod's, which then leads the play. @param {string} card */
  async playCard(card) {
    const session = this.#sessions.find(({ name }) => card.startsWith(`${name}/`));
    await session?.send({ type: "play_card", card });
    return Boolean(session);
  }

  #render() {
    fill(
      this.panel,
      this.#match.summary.mods.map((mod) =>
        h(
          "div",
          { class: "card stack" },
          h("h2", {}, mod.name),
          mod.package ? this.#menus(mod) : this.#forms(mod),
        ),
      ),
    );
  }

  /** @param {ModInGame} mod */
  #menus({ name }) {
    const mod = this.#uploaded.get(name);
    if (!mod) return hint("Loading…");
    const open = async (/** @type {string} */ window) => {
      await mod.session.send({ type: "open", window });
      /** @type {HTMLElement | null} */ (mod.session.element.lastElementChild)?.focus();
    };
    const offers = mod.session.screen?.offers ?? [];
    return [
      hint(mod.description),
      row(offers.map((window) => button(titled(window), () => open(window)))),
    ];
  }

  /** A built-in mod describes its messages and orders as schemas. @param {ModInGame} mod */
  #forms({ name, settings }) {
    const match = this.#match;
    const offer = match.offer.mods.find((each) => each.name === name);
    /** @param {string} verb @param {Json} schema @param {(payload: Json) => unknown} submit */
    const formButton = (verb, schema, submit) =>
      schema &&
      button(`${verb}…`, () => {
        const field = schemaForm(schema, undefined, suggestionsFor(match));
        ask(name, field.element, verb, () => submit(field.read()));
      });
    const send = async (/** @type {Json} */ payload) => {
      const { reply } = await act(match, { type: "mod_message", mod: name, payload });
      toast(`${name}: ${inWords(reply ?? {}) || "done"}`);
    };
    const order = (/** @type {Json} */ payload) =>
      match.draft.put({ type: "custom", mod: name, payload, message: inWords(payload) });
    const facts = {
      Settings: settings,
      "Known to all": match.view.mods[name]?.public,
      "Known to you": match.view.mods[name]?.own,
    };
    return [
      hint(offer?.description),
      Object.entries(facts).map(
        ([label, value]) =>
          inWords(value ?? {}) && h("p", {}, h("strong", {}, `${label}: `), inWords(value)),
      ),
      row(
        match.view.seat !== null &&
          !match.isOver &&
          formButton("Send message", offer?.message_schema, send),
        match.due && formButton("Add order", offer?.order_schema, order),
      ),
    ];
  }
}
