// The judges' queue, and their rulings as each viewer may read them.

import { get } from "../api/http.js";
import { nameOf } from "../api/names.js";
import { clock } from "../ui/clock.js";
import { button, labelled, primary, select, small } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { fill, h, hint, list, row, stack, wide } from "../ui/dom.js";
import { narrowed, schemaForm } from "../ui/schema_form.js";
import { complain } from "../ui/toasts.js";
import { inWords, titled } from "../ui/words.js";
import { suggestionsFor } from "./actions.js";
import { appoint } from "./lobby.js";

const TURNS_SHOWN = 30;

/** @param {Match} match @param {string} title @param {string} route @param {Child} content @param {() => Json} body */
function askWithReason(match, title, route, content, body) {
  const reason = h("textarea", { required: true, maxlength: 2000 });
  ask(
    title,
    [content, labelled("Reason", reason, "It goes into the log, under your account.")],
    "Confirm",
    () => match.command(`/turns/${match.view.turn}/${route}`, { ...body(), reason: reason.value }),
  );
}

/** @param {Match} match @param {Json} [initial] */
const decisionForm = (match, initial) =>
  schemaForm(
    narrowed(match.offer.schemas.decision, (tag) => tag !== "revise"),
    initial,
    suggestionsFor(match),
  );

/** @param {Match} match @param {Question} question */
function answer(match, { id, text, choices, by_vote, default: unanswered }) {
  const field = choices.length
    ? select(choices.map((choice) => [choice, inWords(choice)]))
    : decisionForm(match, unanswered);
  const content = [
    h("p", {}, text),
    choices.length ? labelled("Decision", field.element) : field.element,
  ];
  askWithReason(match, by_vote ? "Vote" : "Rule", by_vote ? "votes" : "rulings", content, () => ({
    question: id,
    decision: field.read(),
  }));
}

/** @param {Match} match @param {Ruling} [overturned] */
function adjust(match, overturned) {
  const field = decisionForm(match, overturned?.decision);
  const title = overturned ? "Overturn a ruling" : "Adjust the game";
  askWithReason(match, title, "rulings", field.element, () => ({
    decision: field.read(),
    overturns: overturned?.id,
  }));
}

/** @param {Match} match @param {Question} question */
function questionCard(match, question) {
  const { office } = match;
  const hasPower = question.by_vote ? office?.votes || office?.breaks_ties : office?.rules;
  const isTheirs = !question.offices.length || question.offices.includes(office?.name ?? "");
  return h(
    "div",
    { class: "card stack" },
    row(h("span", { class: "tag" }, titled(question.kind)), clock(question.deadline_ms)),
    h("p", {}, question.text),
    question.details && hint(inWords(question.details)),
    question.votes.map(({ judge, decision }) =>
      hint(`${nameOf(judge)} voted: ${inWords(decision)}`),
    ),
    hint(`If nobody answers: ${inWords(question.default)}`),
    hasPower &&
      isTheirs &&
      row(primary(question.by_vote ? "Vote…" : "Rule…", () => answer(match, question))),
  );
}

/** @param {Ruling} ruling */
export function rulingText({ turn, judge, how, reason, decision, question_text, overturned_by }) {
  const author = judge ? nameOf(judge) : how === "voted" ? "by vote" : "by default";
  return wide(
    question_text && h("p", {}, question_text),
    h("strong", {}, inWords(decision), overturned_by && " (overturned)"),
    hint(`Turn ${turn}, ${author}`, reason && `: ${reason}`),
  );
}

/** @param {Match} match */
function powers(match) {
  const route = match.view.status === "paused" ? "resume" : "pause";
  const pausing = () => askWithReason(match, `${titled(route)} the game`, route, null, () => ({}));
  return row(
    match.office?.rules && [
      button("Adjust…", () => adjust(match)),
      button(`${titled(route)}…`, pausing),
    ],
    match.isHost && button("Appoint…", () => appoint(match)),
  );
}

/** @param {Match} match */
export function docketPanel(match) {
  const [queue, past] = [stack(), stack()];
  /** @type {View | undefined} */
  let shown;

  async function showRulings() {
    const { view } = match;
    /** @type {{rulings: Ruling[]}} */
    const { rulings } = await get(
      `${match.path}/docket?from_turn=${Math.max(0, view.turn - TURNS_SHOWN)}`,
    );
    if (view !== shown) return;
    const mayOverturn = match.office?.overturns && !match.isOver;
    const lines = rulings
      .toReversed()
      .map((ruling) => [
        rulingText(ruling),
        mayOverturn &&
          !ruling.overturned_by &&
          small("Overturn…", "Overturn this ruling", () => adjust(match, ruling)),
      ]);
    fill(past, h("h3", {}, "Recent rulings"), lines.length ? list(lines) : hint("None."));
  }

  match.watch(() => {
    if (shown === match.view) return;
    shown = match.view;
    const cards = shown.questions.map((question) => questionCard(match, question));
    fill(
      queue,
      h("h3", {}, "Open questions"),
      cards.length ? cards : hint("No question is waiting."),
      !match.isOver && powers(match),
    );
    showRulings().catch(complain);
  });
  return stack(queue, past);
}
