import { post, remove } from "../api/http.js";
import { isMe, randomText } from "../api/identity.js";
import { nameOf, seatName } from "../api/names.js";
import { button, labelled, primary, select, small } from "../ui/controls.js";
import { ask, tell } from "../ui/dialogs.js";
import { fill, h, hint, list, row, wide } from "../ui/dom.js";
import { titled, titleOf } from "../ui/words.js";

/** @param {Match} match @param {SeatHolder} holder */
function seatLine(match, { seat, account, bot, team }) {
  const { isHost, view, summary } = match;
  const sit = () =>
    view.seat
      ? match.command("/seat-changes", { seat })
      : match.command("/join", { seat, entropy: randomText() });
  const free = () =>
    bot ? remove(`${match.path}/bots/${seat}`) : match.command("/kick", { account });
  return [
    h("span", { class: "tag" }, seat),
    wide(
      account ? seatName(summary, seat) : h("span", { class: "quiet" }, "Free"),
      isMe(account) && " (you)",
      team && h("small", {}, ` team ${team}`),
    ),
    !account && small("Sit here", `Take seat ${seat}`, sit),
    !account &&
      isHost &&
      small("Add bot", `Add a bot to seat ${seat}`, () => match.command("/bots", { seat })),
    isMe(account) && small("Leave", "Leave your seat", () => match.command("/leave")),
    account && !isMe(account) && isHost && small("Remove", `Free seat ${seat}`, free),
  ];
}

/** @param {Match} match */
async function shareLink(match) {
  const uses = Math.max(1, match.summary.seats.filter(({ account }) => !account).length);
  const { code } = await post(`${match.path}/invitation-links`, { uses });
  const link = h("input", {
    readonly: true,
    value: `${location.origin}/#/invitations/${encodeURIComponent(code)}`,
  });
  tell(
    "Invite players",
    labelled("Invitation link", link, "Whoever has it can take a free seat, for a week."),
  );
  link.select();
}

/** @param {Match} match */
export function appoint(match) {
  const account = h("input", { required: true });
  const office = select([
    ...match.summary.offices.map(({ name }) => /** @type {Choice} */ ([name, titled(name)])),
    [null, "None: dismiss"],
  ]);
  const fields = [
    labelled("Account", account, "Each user finds theirs under their name."),
    labelled("Office", office.element),
  ];
  ask("Appoint a judge", fields, "Appoint", () =>
    match.command("/appointments", { account: account.value.trim(), office: office.read() }),
  );
}

/** @param {Match} match */
function hostsButtons(match) {
  const cancel = () =>
    ask("Call the game off", hint("This cannot be undone."), "Call it off", () =>
      match.command("/cancel"),
    );
  return row(
    primary("Start the game", () => match.command("/start")),
    button("Invite players", () => shareLink(match)),
    match.summary.offices.length > 0 && button("Appoint a judge", () => appoint(match)),
    button("Call off", cancel),
  );
}

/** @param {Match} match @param {HTMLElement} chat */
export function lobby(match, chat) {
  const seats = h("div", { class: "card stack" });
  match.watch(() => {
    const { summary, view } = match;
    if (view.status !== "lobby") return fill(seats, hint("The host has called this game off."));
    const isInvited = summary.invitations.some(({ account }) => isMe(account));
    fill(
      seats,
      h("h2", {}, "Seats"),
      list(summary.seats.map((holder) => seatLine(match, holder))),
      summary.judges.map(({ account, office }) => hint(`${titled(office)}: ${nameOf(account)}`)),
      match.isHost
        ? hostsButtons(match)
        : hint(`Waiting for ${nameOf(summary.host)} to start the game.`),
      isInvited && row(button("Decline the invitation", () => match.command("/decline"))),
    );
  });
  const { game_type, mods, private: isPrivate } = match.summary;
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, titleOf(match.summary)),
    row(
      [
        titled(game_type),
        isPrivate ? "Private" : "Open",
        ...mods.map(({ name }) => `Mod: ${name}`),
      ].map((text) => h("span", { class: "tag" }, text)),
    ),
    seats,
    h("div", { class: "card stack" }, h("h2", {}, "Chat"), chat),
  );
}
