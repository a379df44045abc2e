import { seatName } from "../../api/names.js";
import { byTemplates, inWords, spaced } from "../../ui/words.js";
import { drivingControls } from "./driving.js";
import { planningControls } from "./planning.js";
import { arenaStage, sideOfTeam } from "./stage.js";

/** @param {Setting} setting */
function wording({ summary }) {
  const who = (/** @type {number | null} */ seat) => (seat ? seatName(summary, seat) : "Somebody");
  const ofEvent = byTemplates({
    game_start: () => "The match starts",
    player_join: (e) => `${who(e.seat)} joins as ${e.team}`,
    spawned: (e) => `${who(e.seat)} spawns`,
    shot_fired: (e) => `${who(e.seat)} fires`,
    player_died: (e) =>
      `${who(e.seat)} dies (${spaced(e.cause)})${e.killer && e.killer !== e.seat ? `, killed by ${who(e.killer)}` : ""}`,
    flag_grabbed: (e) => `${who(e.seat)} takes the flag ${e.flag}`,
    flag_dropped: (e) => `${who(e.seat)} drops the flag ${e.flag}`,
    rejected: (e) => `Cannot ${e.control}: ${spaced(e.reason)}`,
  });
  return (/** @type {Json} */ { tick = 0, ...record }) =>
    `Tick ${tick}: ${record.type ? ofEvent(record) : controlText(record)}`;
}

/** @param {Json} control */
function controlText({ speed, turn, fire, ...rest }) {
  const parts = [
    speed && (speed > 0 ? "forward" : "back"),
    turn && (turn > 0 ? "left" : "right"),
    fire && "fire",
    inWords(rest),
  ];
  return parts.filter(Boolean).join(", ") || "wait";
}

/** @type {GameUi} */
export const arena = {
  blurb: "Tanks, shots and flags, live or in planned turns.",
  usual: { seats: 4, preset: "live" },
  stage: arenaStage,
  controls: (match, stage) =>
    (match.summary.settings.live ? drivingControls : planningControls)(match, stage),
  wording,
  sideOf(seat, state) {
    const team = state.players.find((/** @type {Json} */ player) => player.seat === seat)?.team;
    return { side: sideOfTeam(team), role: team };
  },
  step: (_state, event) => ({ spot: event.position }),
};
