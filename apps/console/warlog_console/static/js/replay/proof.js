import { button, download, primary } from "../ui/controls.js";
import { h, hint, list, row, stack } from "../ui/dom.js";
import { capitalised, counted } from "../ui/words.js";

/** @typedef {import("./sources.js").Source} Source */

/** @param {Source} source */
export function verdictTag({ verification }) {
  if (!verification) return h("span", { class: "tag" }, "Not verified");
  return h(
    "span",
    { class: "tag good" },
    verification.trust === "trusted-key" ? "✓ Verified" : "✓ Self-consistent",
  );
}

/** @param {Source} source */
export function proofPanel({ verification, verify, log, summary }) {
  if (!verification) {
    return stack(
      hint(
        "This game is still running, so you see it under your own fog. Its log adds every seat's fog, the chart and the proof. While the game has secrets, only an auditor can open it.",
      ),
      verify && row(primary("Open and verify the log", verify)),
    );
  }
  const { trust, records, turns, finished, notes } = verification;
  return stack(
    h(
      "p",
      {},
      `Every outcome follows from the inputs: ${counted(records, "record")} in ${counted(turns, "turn")}${finished ? "" : ", of a game that is not over"}.`,
    ),
    h(
      "p",
      {},
      trust === "trusted-key"
        ? "This server's keys signed all of it."
        : "It is signed by a key that is not this server's. Anyone can make such a file.",
    ),
    notes.length > 0 && [
      h("h3", {}, "Taken on trust"),
      list(notes.map((note) => [capitalised(note)])),
    ],
    hint("For proof that does not rest on this server, run “warlog verify --deep” on the file."),
    log && row(button("Download the log", () => download(log, `${summary.id}.jsonl`))),
  );
}
