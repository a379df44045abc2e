import { follow } from "../api/feed.js";
import { get, post, put, remove } from "../api/http.js";
import { isMe } from "../api/identity.js";
import { accountsOf, learnNames, nameOf } from "../api/names.js";
import { button, labelled, select, small } from "../ui/controls.js";
import { form } from "../ui/dialogs.js";
import { fill, h, hint, row, stack, wide } from "../ui/dom.js";
import { complain } from "../ui/toasts.js";

/** @param {Match} match @param {string[]} channels @returns {Choice[]} */
function audiences({ summary }, channels) {
  const bots = summary.seats.filter(({ bot }) => bot).map(({ account }) => account);
  const others = [...new Set(accountsOf(summary))].flatMap((each) =>
    each && !isMe(each) && !bots.includes(each) ? [each] : [],
  );
  return channels.flatMap(
    (channel) =>
      /** @type {Choice[]} */ (
        channel === "private"
          ? others.map((account) => [`${channel} ${account}`, `Only ${nameOf(account)}`])
          : [[channel, channel === "team" ? "My team" : "Everybody"]]
      ),
  );
}

/** @param {Match} match @param {(unread: number) => void} onUnread */
export function chatPanel(match, onUnread) {
  const path = `${match.path}/chat`;
  const log = h("div", {
    class: "stack messages",
    role: "log",
    "aria-label": "Messages",
    tabindex: 0,
  });
  const text = h("input", { maxlength: 2000, required: true, autocomplete: "off" });
  const addressing = stack();
  const mutes = row();
  let audience = select([]);
  /** @type {{messages: ChatMessage[], earlier: string | null, cursor: string, channels: string[], muted: string[]}} */
  let page;
  let unread = 0;
  let company = "";

  const composer = form([addressing, labelled("Message", text)], "Send", async () => {
    const [channel, ...to] = audience.read().split(" ");
    await post(path, { text: text.value, channel, to });
    text.value = "";
  });
  const element = stack(log, composer, mutes);

  /** @param {ChatMessage} message */
  function line({ id, author, at_ms, channel, to, text }) {
    const time = new Date(at_ms).toLocaleTimeString([], { timeStyle: "short" });
    const whom =
      channel === "private"
        ? ` to ${to.map(nameOf).join(", ")}`
        : channel === "team"
          ? " to the team"
          : "";
    const tool = isMe(author)
      ? small("Erase", "Erase this message", () => remove(`${path}/messages/${id}`))
      : small("Mute", `Mute ${nameOf(author)}`, () => put(`${path}/mutes/${author}`));
    return h(
      "div",
      {},
      row(wide(h("strong", {}, nameOf(author)), h("small", {}, `${whom} · ${time}`)), tool),
      h("p", {}, text),
    );
  }

  async function showEarlier() {
    const older = await get(`${path}?${new URLSearchParams({ before: page.earlier ?? "" })}`);
    page = { ...page, messages: [...older.messages, ...page.messages], earlier: older.earlier };
    await render(false);
  }

  async function render(scrollsDown = true) {
    await learnNames(page.messages.map(({ author }) => author));
    fill(
      log,
      page.earlier && button("Earlier messages", showEarlier),
      page.messages.length ? page.messages.map(line) : hint("No messages yet."),
    );
    fill(
      mutes,
      page.muted.map((account) =>
        button(`Unmute ${nameOf(account)}`, () => remove(`${path}/mutes/${account}`), {
          class: "small",
        }),
      ),
    );
    if (scrollsDown) log.scrollTop = log.scrollHeight;
  }

  async function load() {
    page = await get(path);
    audience = select(audiences(match, page.channels), audience.read());
    fill(addressing, labelled("To", audience.element));
    composer.hidden = !page.channels.length;
    await render();
  }

  /** @param {Json} update */
  async function take({ type, message, message_id }) {
    if (type === "chat_muted" || type === "chat_silenced") return load();
    page.messages = page.messages.filter(({ id }) => id !== (message?.id ?? message_id));
    if (type === "chat_posted") page.messages.push(message);
    if (type === "chat_posted" && !element.offsetParent) onUnread(++unread);
    await render();
  }

  element.addEventListener("shown", () => {
    unread = 0;
    onUnread(0);
    log.scrollTop = log.scrollHeight;
  });
  match.watch(() => {
    // Who is in the game decides who may be written to.
    const now = accountsOf(match.summary).join();
    if (now === company) return;
    const isFirst = !company;
    company = now;
    const listen = () =>
      follow(path, {
        signal: match.signal,
        cursor: page.cursor,
        onUpdate: (update) => take(update).catch(complain),
      });
    load()
      .then(() => isFirst && listen())
      .catch(complain);
  });
  return element;
}
