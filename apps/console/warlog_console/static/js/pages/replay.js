import { get, send } from "../api/http.js";
import { replayer } from "../replay/replayer.js";
import { logSource, runningSource } from "../replay/sources.js";
import { filePicker } from "../ui/controls.js";
import { fill, h, hint } from "../ui/dom.js";

/** @param {string} id @param {AbortSignal} signal */
export async function gameReplayPage(id, signal) {
  /** @type {Summary} */
  const summary = await get(`/games/${id}`);
  if (summary.status === "lobby" || summary.status === "cancelled")
    throw new Error("This game has not started.");
  const page = h("div");
  const showLog = async () => {
    const log = await (await send("GET", `/games/${id}/export`)).blob();
    fill(page, await replayer(await logSource(log), signal));
  };
  if (summary.status === "finished") await showLog();
  else fill(page, await replayer(await runningSource(summary, showLog), signal));
  return page;
}

/** @param {string} _name @param {AbortSignal} signal */
export async function logFilePage(_name, signal) {
  const verdict = h("p", { role: "alert" });
  const page = h("div");
  const open = async (/** @type {File[]} */ [file]) => {
    fill(verdict, "Verifying…");
    try {
      fill(page, await replayer(await logSource(file), signal));
    } catch (error) {
      fill(
        verdict,
        h("span", { class: "bad" }, `✕ ${error instanceof Error ? error.message : error}`),
      );
    }
  };
  fill(
    page,
    h(
      "div",
      { class: "page narrow stack" },
      h("h1", {}, "Replay a log"),
      hint(
        "Open a game's export, from this server or another. Every turn and die is worked out again, and nothing is stored.",
      ),
      h("div", { class: "card" }, filePicker("Log file", open)),
      verdict,
    ),
  );
  return page;
}
