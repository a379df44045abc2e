import { ProblemError, post } from "../api/http.js";
import { button, small } from "../ui/controls.js";
import { fill, h, hint, row, wide } from "../ui/dom.js";
import { complain, toast } from "../ui/toasts.js";
import { inWords, titled } from "../ui/words.js";
import { showValues, widgetElement } from "./widgets.js";

const GONE = new Set(["unknown_mod_session", "mod_session_full", "mod_session_ended"]);
const WAITING_POLL_MS = 1000;

/** An uploaded mod's user interface, which runs on the server. */
export class ModSession {
  element = h("div", { class: "mod-windows" });
  /** @type {ModScreen | null} */
  screen = null;
  /** @type {string | null} */
  #id = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #shape = "";
  #unanswered = 0;
  #wiring = {
    send: (/** @type {Json} */ gesture) => this.send(gesture).catch(complain),
    setters: new Map(),
  };

  /**
   * @param {string} name
   * @param {Json} opening What `POST /v1/mod-sessions` takes.
   * @param {{draft?: () => Json[] | undefined, onScreen?: (screen: ModScreen) => void}} owner
   */
  constructor(name, opening, owner = {}) {
    this.name = name;
    this.opening = opening;
    this.owner = owner;
  }

  /** Gestures are taken in the order in which they were made. @param {Json} gesture @returns {Promise<ModScreen>} */
  send(gesture) {
    this.#unanswered++;
    const answered = this.#queue
      .then(() => this.#exchange(gesture).finally(() => this.#unanswered--))
      .then((screen) => this.#show(screen));
    this.#queue = answered.catch(() => null);
    return answered;
  }

  /** @param {Json} gesture @returns {Promise<ModScreen>} */
  async #exchange(gesture) {
    const isFresh = !this.#id;
    if (isFresh) {
      const { id, screen } = await post("/mod-sessions", this.opening);
      this.#id = id;
      if (gesture.type === "refresh") return screen;
      this.#show(screen);
    }
    try {
      return await post(`/mod-sessions/${this.#id}/events`, {
        gesture,
        draft: this.owner.draft?.(),
      });
    } catch (error) {
      if (isFresh || !(error instanceof ProblemError && GONE.has(error.code))) throw error;
      this.#id = null;
      // The old session's widgets are gone with it.
      return this.#exchange(
        gesture.widget || gesture.question || gesture.type === "close"
          ? { type: "refresh" }
          : gesture,
      );
    }
  }

  /** @param {ModScreen} screen */
  #show(screen) {
    this.screen = screen;
    const { windows, questions, wants_click, waiting } = screen;
    // Redrawing between the press and the release of a button would lose the click.
    const shape = JSON.stringify([windows, questions, wants_click, waiting], (key, value) =>
      key === "value" ? undefined : value,
    );
    const isRedrawn = shape !== this.#shape;
    this.#shape = shape;
    if (isRedrawn) this.#draw(screen);
    const isTyping =
      this.element.contains(document.activeElement) &&
      document.activeElement instanceof HTMLInputElement;
    if (isRedrawn || (!this.#unanswered && !isTyping))
      for (const { root } of windows) showValues(root, this.#wiring);
    for (const alert of screen.alerts) toast(`${this.name}: ${alert}`);
    if (screen.failure) toast(`⚠ ${this.name} failed: ${inWords(screen.failure)}`, "bad");
    if (waiting.length)
      setTimeout(
        () => this.element.isConnected && this.#wiring.send({ type: "refresh" }),
        WAITING_POLL_MS,
      );
    this.owner.onScreen?.(screen);
    return screen;
  }

  /** @param {ModScreen} screen */
  #draw({ windows, questions, wants_click, waiting }) {
    const { send, setters } = this.#wiring;
    /** @param {string} title @param {Json} closing @param {Child} content */
    const card = (title, closing, content) =>
      h(
        "div",
        { class: "card stack", role: "group", "aria-label": title, tabindex: -1 },
        row(
          wide(h("strong", {}, title)),
          closing && small("✕", `Close ${title}`, () => send(closing)),
        ),
        content,
      );
    setters.clear();
    fill(
      this.element,
      questions.map(({ id, message, options }) =>
        card(`${this.name} asks`, { type: "choose", question: id }, [
          h("p", { class: "widget-label" }, message),
          row(
            options.map(({ text }, option) =>
              button(text, () => send({ type: "choose", question: id, option })),
            ),
          ),
        ]),
      ),
      wants_click.map((on) =>
        card(`${this.name}: choose a ${on} on the map`, { type: "click_map", on }, null),
      ),
      waiting.map(({ text }) => card(this.name, null, hint(text))),
      windows.map(({ id, kind, root }) =>
        card(
          `${this.name}: ${titled(kind)}`,
          kind !== "configure" && { type: "close", window: id },
          widgetElement(root, this.#wiring),
        ),
      ),
    );
  }
}
