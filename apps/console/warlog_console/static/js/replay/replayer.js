import { uiOf } from "../games/registry.js";
import { rulingText } from "../play/docket.js";
import { figuresIn, standingsTable } from "../play/standings.js";
import { button, labelled, select } from "../ui/controls.js";
import { fill, h, hint, list, stack, wide } from "../ui/dom.js";
import { tabs } from "../ui/tabs.js";
import { complain } from "../ui/toasts.js";
import { titled, titleOf } from "../ui/words.js";
import { chart } from "./chart.js";
import { proofPanel, verdictTag } from "./proof.js";

const PLAY_EVERY_MS = 700;
const EVENTS_LISTED = 200;

/** @param {import("./sources.js").Source} source @param {AbortSignal} signal */
export async function replayer(source, signal) {
  const ui = uiOf(source.summary.game_type);
  const stage = ui.stage(source);
  const words = ui.wording(source);
  const slider = h("input", {
    type: "range",
    class: "grow",
    min: 0,
    max: source.lastTurn,
    "aria-label": "Turn",
  });
  const viewer = select(source.viewers, "", { "aria-label": "Seen by" });
  const figure = select(figuresIn(source.history.flat()).map((name) => [name, titled(name)]));
  const position = h("span", { class: "tag", role: "status" });
  const [events, figures] = [stack(), stack()];
  /** `step` counts the turn's events that have happened. */
  let at = { turn: 0, step: 0, steps: 0 };
  let latestAsk = 0;
  let playing = 0;

  /** @param {TurnReport} report @param {number} step */
  function listEvents(report, step) {
    const first = Math.floor(Math.max(0, step - 1) / EVENTS_LISTED) * EVENTS_LISTED;
    const lines = report.events.slice(first, first + EVENTS_LISTED).map((event, index) =>
      h(
        "li",
        {},
        button(words(event), () => go(report.turn, first + index + 1), {
          "aria-current": first + index + 1 === step && "step",
        }),
      ),
    );
    fill(
      events,
      lines.length
        ? h("ol", { class: "events" }, lines)
        : hint("Nothing could be seen to happen in this turn."),
      report.rulings.length > 0 && [
        h("h3", {}, "Rulings"),
        list(report.rulings.map((ruling) => [rulingText(ruling)])),
      ],
    );
    // On a phone the page itself would scroll, and take the map out of view.
    const panel = events.parentElement;
    if (panel && panel.scrollHeight > panel.clientHeight)
      events.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {import("./sources.js").Turn} turn */
  function showStandings({ report, standings }) {
    const sideOf = (/** @type {number} */ seat) => ui.sideOf(seat, report.view.state, source).side;
    fill(
      figures,
      figure.read() && [
        labelled("Chart of", figure.element),
        chart(source.history, figure.read(), report.turn, sideOf),
      ],
      standings.length
        ? standingsTable(source, report.view, standings)
        : hint("Past standings come from the game's log. See Proof."),
    );
  }

  /** @param {number} number @param {number} wanted Past the last event, the turn's end. */
  async function go(number, wanted = Infinity) {
    const ask = ++latestAsk;
    const [turn, before] = await Promise.all([
      source.turn(number, viewer.read()),
      source.turn(Math.max(0, number - 1), viewer.read()),
    ]);
    if (ask !== latestAsk) return;
    const { report } = turn;
    const steps = number ? report.events.length : 0;
    const step = Math.min(wanted, steps + 1);
    at = { turn: number, step, steps };
    if (step > steps) stage.show(report.view.state);
    else {
      const state = structuredClone(before.report.view.state);
      const overlays = report.events.slice(0, step).map((event) => ui.step?.(state, event));
      stage.show(state, overlays.at(-1));
    }
    slider.value = String(number);
    position.textContent = `Turn ${number} of ${source.lastTurn}${step > steps ? "" : ` · step ${step} of ${steps}`}`;
    listEvents(report, step > steps ? 0 : step);
    showStandings(turn);
  }

  const isAtEnd = () => at.turn === source.lastTurn && at.step > at.steps;
  const forward = () =>
    at.step <= at.steps ? go(at.turn, at.step + 1) : isAtEnd() || go(at.turn + 1, 1);
  const back = () => (at.step > 1 ? go(at.turn, at.step - 1) : at.turn > 0 && go(at.turn - 1));

  function togglePlaying() {
    clearInterval(playing);
    const tick = () =>
      isAtEnd() || signal.aborted || !play.isConnected
        ? togglePlaying()
        : Promise.resolve(forward()).catch(complain);
    playing = playing ? 0 : setInterval(tick, PLAY_EVERY_MS);
    play.textContent = playing ? "Pause" : "Play";
  }

  const play = button("Play", togglePlaying, { class: "primary" });
  slider.oninput = () => go(slider.valueAsNumber).catch(complain);
  viewer.element.onchange = () => go(at.turn).catch(complain);
  figure.element.onchange = () => go(at.turn, at.step).catch(complain);
  await go(0);

  const transport = h(
    "div",
    { class: "row transport" },
    button("◂", back, { "aria-label": "Previous step" }),
    play,
    button("▸", forward, { "aria-label": "Next step" }),
    slider,
  );
  return h(
    "div",
    { class: "table-top" },
    h(
      "header",
      { class: "row" },
      h("h1", {}, `Replay: ${titleOf(source.summary)}`),
      position,
      verdictTag(source),
      wide(),
      h("label", { class: "row" }, "Seen by", viewer.element),
    ),
    h("section", {}, stage.element, transport),
    tabs([
      ["Events", events],
      ["Standings", figures],
      ["Proof", proofPanel(source)],
    ]).element,
  );
}
