import { chatPanel } from "../play/chat.js";
import { lobby } from "../play/lobby.js";
import { Match } from "../play/match.js";
import { tableTop } from "../play/table_top.js";
import { fill, h } from "../ui/dom.js";

/** @param {string} id @param {AbortSignal} signal */
export async function gamePage(id, signal) {
  const match = await Match.open(id, signal);
  const page = h("div");
  /** @type {ReturnType<typeof tableTop> | undefined} */
  let table;
  const chat = chatPanel(match, (unread) => table?.count("Chat", unread));
  if (match.view.state === null) fill(page, lobby(match, chat));
  match.watch(() => {
    if (table || match.view.state === null) return;
    table = tableTop(match, chat);
    fill(page, table.element);
  });
  return page;
}
