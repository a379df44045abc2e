/** The orders that the user is putting together. They outlive a reload, but not their turn. */
export class Draft {
  /** @type {Json[]} */
  orders = [];
  /** Whether they were changed since they were last committed. */
  isChanged = false;
  #moment = "";
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  get #key() {
    return `warlog.draft.${this.#match.summary.id}`;
  }

  /** Starts afresh when the turn or the seat has changed. */
  follow() {
    const { turn, seat, orders } = this.#match.view;
    if (this.#moment === `${turn} ${seat}`) return;
    this.#moment = `${turn} ${seat}`;
    const kept = JSON.parse(localStorage.getItem(this.#key) ?? "null");
    const isCurrent = kept?.moment === this.#moment;
    this.orders = isCurrent ? kept.orders : (orders ?? []);
    this.isChanged = isCurrent;
    if (!isCurrent) localStorage.removeItem(this.#key);
  }

  /** @param {Json[]} orders */
  set(orders) {
    this.orders = this.#match.ui.arrange?.(orders) ?? orders;
    this.isChanged = true;
    localStorage.setItem(this.#key, JSON.stringify({ moment: this.#moment, orders: this.orders }));
    this.#match.dispatchEvent(new Event("change"));
  }

  /** The server holds these now. @param {Json[]} orders */
  committed(orders) {
    if (orders !== this.orders) return;
    this.isChanged = false;
    localStorage.removeItem(this.#key);
  }

  /** @param {Json} order @param {Json} [old] An order whose place it takes. */
  put(order, old) {
    this.set(
      this.orders.includes(old)
        ? this.orders.map((each) => (each === old ? order : each))
        : [...this.orders, order],
    );
  }

  /** @param {Json} order */
  drop(order) {
    this.set(this.orders.filter((each) => each !== order));
  }

  /** @param {number} at */
  raise(at) {
    this.set(this.orders.toSpliced(at - 1, 2, this.orders[at], this.orders[at - 1]));
  }

  /** @param {string} type */
  ofType(type) {
    return this.orders.filter((order) => order.type === type);
  }
}
