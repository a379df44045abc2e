// The tabs about the game as a whole: who plays it, and what has happened.

import { send } from "../api/http.js";
import { isMe, randomText } from "../api/identity.js";
import { button, download, primary } from "../ui/controls.js";
import { tell } from "../ui/dialogs.js";
import { fill, h, hint, list, row, stack } from "../ui/dom.js";
import { inWords, titled } from "../ui/words.js";
import { standingsTable } from "./standings.js";

const MOST_EVENTS = 300;

/** @param {Match} match */
function lateJoin(match) {
  const { seats, takes_late_joins } = match.summary;
  const offered = seats.find((holder) => isMe(holder.offered_to));
  const isFree =
    takes_late_joins && seats.some(({ account }) => !account) && !match.office?.sees_all;
  const join = () => match.command("/join", { seat: offered?.seat, entropy: randomText() });
  return (
    match.view.seat === null && !match.isOver && (offered || isFree) && primary("Take a seat", join)
  );
}

/** @param {Match} match */
export function playersPanel(match) {
  const element = stack();
  const showSettings = () =>
    tell(
      "Settings",
      list(
        Object.entries(match.summary.settings).map(([name, value]) => [
          `${titled(name)}: ${inWords(value)}`,
        ]),
      ),
    );
  match.watch(() =>
    fill(
      element,
      standingsTable(match, match.view, match.standings, true),
      row(lateJoin(match), button("Game settings", showSettings, { class: "small" })),
      match.ui.details?.(match.view.state, match),
    ),
  );
  return element;
}

/** @param {Match} match @param {Offer["documents"][number]} document */
function documentButton(match, { name, formats: [format] }) {
  const open = async () => {
    const response = await send("GET", `${match.path}/documents/${name}`);
    if (format === "md") tell(titled(name), h("pre", { tabindex: 0 }, await response.text()));
    else download(await response.blob(), `${name}.${format}`);
  };
  return button(titled(name), open, { class: "small" });
}

/** @param {Match} match */
export function newsPanel(match) {
  const element = stack();
  const words = match.ui.wording(match);
  match.watch(() => {
    const { events = [], mod_failures = [] } = match.lastTurn ?? {};
    fill(
      element,
      row(match.offer.documents.map((document) => documentButton(match, document))),
      h("h3", {}, "Last turn"),
      mod_failures.map((failure) =>
        h("p", { class: "bad" }, `⚠ A mod failed: ${inWords(failure)}`),
      ),
      events.length
        ? list(events.slice(0, MOST_EVENTS).map((event) => [words(event)]))
        : hint("Nothing that you could see."),
      events.length > MOST_EVENTS &&
        hint(`The replay has the other ${events.length - MOST_EVENTS}.`),
    );
  });
  return element;
}
