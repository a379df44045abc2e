"""Carrying a step of the rules through: at once, or by way of the mods service."""

from collections.abc import Callable

from msgspec import Raw
from msgspec.structs import replace

from warlog_engine import rulings
from warlog_engine.amendments import amended, settings_in
from warlog_engine.clock import ON_REQUEST, elapsed_ms, is_ready
from warlog_engine.draft import Draft
from warlog_engine.game import Game, Pending
from warlog_engine.keys import derive_step_key
from warlog_engine.steps import StepResult, run_step, starting_state
from warlog_engine.transcripts import (
    InvalidTranscriptError,
    ModsNeeded,
    PinnedHooks,
    TranscribedHooks,
)
from warlog_events import outcomes as facts
from warlog_events.docket import StoredQuestion, StoredRuling
from warlog_events.inputs import ModFailure, Request, Transcript
from warlog_events.outcomes import Accepted, Change, Deferred, Task, TaskKind, Verdict
from warlog_events.record import NULL, Seat, decode, embed
from warlog_events.refusal import RefusalError

WAITING_STEP = "step"
"""Stands among the ids of failed requests for a step that nobody asked for."""

_NO_MODS = Transcript(request=0, state="")
_NO_EVENTS = embed([])
_MOST_DEFAULTS_AT_ONCE = 16
"""Each stores the whole state. The timer comes back at once for the rest."""


def begin(
    draft: Draft,
    kind: TaskKind,
    at_ms: int,
    seats: tuple[Seat, ...] = (),
    action: Raw = NULL,
    answers: Request | None = None,
    *,
    ruling: StoredRuling | None = None,
    joiner: facts.Joined | None = None,
    paused_ms: int = 0,
) -> Verdict:
    game = draft.game
    label = f"rule {ruling.id}" if ruling else dice_label(game, kind, seats)
    dice_key = derive_step_key(draft.turn_key(), label).hex()
    open_ms = elapsed_ms(game, at_ms)
    task = Task(kind, at_ms, open_ms, dice_key, seats, action, answers, ruling, joiner, paused_ms)
    try:
        result = run_step(draft.book, game, task, PinnedHooks(game.terms.mods))
    except ModsNeeded:
        draft.record(facts.ModsRequested(task, starting_state(game)))
        return Deferred()
    except RefusalError as refusal:
        raise _passed_on(refusal, task) from None
    return _conclude(draft, task, result, _NO_MODS)


def resolve_if_ready(draft: Draft, at_ms: int) -> None:
    """One turn an outcome at most: that bounds the work, and lets an export end on any turn."""

    def may_resolve() -> bool:
        game = draft.game
        return is_ready(game) and not (game.pending or game.turn.stalled or draft.resolved_a_turn)

    def ends_with_turn(question: StoredQuestion) -> bool:
        return question.due_ms is None and question.turn <= draft.game.turn.number

    _close_questions(draft, at_ms, lambda question: ends_with_turn(question) and may_resolve())
    if may_resolve() and not any(map(ends_with_turn, draft.game.court.questions)):
        begin(draft, "resolve", at_ms)


def close_overdue_questions(draft: Draft, at_ms: int, due_ms: int) -> None:
    _close_questions(draft, at_ms, lambda each: each.due_ms is not None and each.due_ms <= due_ms)


def _close_questions(draft: Draft, at_ms: int, is_due: Callable[[StoredQuestion], bool]) -> None:
    for _ in range(_MOST_DEFAULTS_AT_ONCE):
        question = next(filter(is_due, draft.game.court.questions), None)
        if question is None or draft.game.pending is not None:
            return
        _close(draft, at_ms, question)


def _close(draft: Draft, at_ms: int, question: StoredQuestion) -> None:
    ruling = rulings.at_deadline(draft.game, question, at_ms)
    verdict = draft.attempt(lambda: begin(draft, "rule", at_ms, ruling=ruling))
    if not isinstance(verdict, Accepted | Deferred):
        draft.record(facts.Lapsed(question.id))


def take_transcript(draft: Draft, pending: Pending, transcript: Transcript) -> None:
    result = None
    try:
        result = _play_back(draft, pending.task, transcript)
    except MemoryError:
        raise
    except Exception as error:
        if not (isinstance(error, RefusalError) and pending.task.answers):
            # A library's own wording could change, and this text is in the chain.
            ours = isinstance(error, InvalidTranscriptError)
            problem = str(error) if ours else "the rules cannot apply it"
            transcript = without_mods(draft, pending, f"the transcript is invalid: {problem}")
    follow_policy(draft, pending, transcript, result)


def without_mods(draft: Draft, pending: Pending, error: str) -> Transcript:
    failures = tuple(ModFailure(pin.name, error) for pin in draft.game.terms.mods)
    return Transcript(pending.request, pending.state, failures=failures)


def follow_policy(
    draft: Draft, pending: Pending, transcript: Transcript, result: StepResult | None = None
) -> None:
    # No player may pause a game by sending a mod something that it chokes on.
    may_pause = draft.game.terms.on_mod_failure == "pause" and pending.task.kind not in ON_REQUEST
    if transcript.failures and may_pause:
        draft.record(facts.Paused(transcript))
    else:
        finish(draft, pending.task, transcript, result)


def finish(
    draft: Draft, task: Task, transcript: Transcript, result: StepResult | None = None
) -> None:
    """Record the step that was waiting. `result` saves playing the transcript back again."""

    def conclude() -> Verdict:
        try:
            return _conclude(draft, task, result or _play_back(draft, task, transcript), transcript)
        except RefusalError as refusal:
            raise _passed_on(refusal, task) from None

    if task.answers is None:
        if not isinstance(draft.attempt(conclude, WAITING_STEP), Accepted):
            _give_up(draft, task)
        return
    verdict = draft.attempt(conclude, task.answers.id)
    if not isinstance(verdict, Accepted):
        draft.record(facts.ModsDropped())
    draft.record(facts.Answered(task.answers, verdict))


def _give_up(draft: Draft, task: Task) -> None:
    if task.ruling is not None and task.ruling.question is not None:
        draft.record(facts.ModsDropped())
        draft.record(facts.Lapsed(task.ruling.question.id))
    else:
        draft.record(facts.StepFailed())


def dice_label(game: Game, kind: str, seats: tuple[Seat, ...]) -> str:
    """Counts nothing that another seat could have done in secret."""
    match kind:
        case "start":
            # Turn 0's key was fixed before anyone had joined.
            return f"start {game.entropy}"
        case "act":
            return f"act {seats[0]} {game.turn.actions.get(seats[0], 0)}"
        case "time_out":
            return f"time_out {game.turn.expired_ms}"
        case "join":
            return f"join {seats[0]}"
        case "resume":
            return f"resume {game.turn.paused_ms}"
        case _:
            return kind


def _passed_on(refusal: RefusalError, task: Task) -> Exception:
    """A refusal from a step that nobody asked for is a fault of the rules, and may hold secrets."""
    return refusal if task.answers else ValueError(f"{task.kind} was refused: {refusal.detail}")


def _play_back(draft: Draft, task: Task, transcript: Transcript) -> StepResult:
    hooks = TranscribedHooks(draft.book, draft.game, transcript)
    result = run_step(draft.book, draft.game, task, hooks)
    hooks.check_used_up()
    return result


def _conclude(draft: Draft, task: Task, result: StepResult, transcript: Transcript) -> Verdict:
    data = {**draft.game.mod_data, **transcript.data}
    failures = transcript.failures
    change = Change(result.state, result.events, result.prompt, data, failures, result.questions)
    change = _after_ticks(draft, change)
    actor = task.seats[0] if task.kind in ("act", "join") else None
    if task.joiner is not None:
        draft.record(task.joiner)
    if result.setting_changes != NULL:
        _amend(draft, task, result.setting_changes)
    match task.kind:
        case "prepare":
            draft.record(facts.Prepared(result.settings, data, transcript.failures))
        case "start" | "resolve":
            draft.record(_resolved(draft, change))
        case "act" | "time_out" | "join" | "resume":
            draft.record(facts.Acted(change, actor))
        case "rule":
            _record_ruling(draft, task, change)
    failed_mods = tuple(failure.mod for failure in failures)
    return Accepted(actor, result.reply, failed_mods, task.ruling.id if task.ruling else None)


def _after_ticks(draft: Draft, change: Change) -> Change:
    """A step in a live turn also tells what happened in the ticks since the last."""
    if not (batches := draft.game.ticking.batches):
        return change
    events = [*draft.book.ticks.so_far(draft.game).events, *decode(change.events, list[Raw])]
    failures = [failure for batch in batches for failure in batch.failures]
    return replace(change, events=embed(events), failures=(*failures, *change.failures))


def _amend(draft: Draft, task: Task, changes: Raw) -> None:
    game, ruling = draft.game, task.ruling
    from_turn = game.turn.number + 1
    amended(draft.book, game, settings_in(draft.book, game, from_turn), changes)
    is_public = ruling is not None and ruling.seen_by is None
    reason = f"By ruling {ruling.id}." if ruling and is_public else "By the rules of the game."
    draft.record(facts.Amended(None, reason, from_turn, changes))


def _record_ruling(draft: Draft, task: Task, change: Change) -> None:
    assert task.ruling is not None, "a task of this kind holds its ruling"
    if change.prompt is not None:
        draft.record(facts.Ruled(task.ruling, change))
        return
    if draft.resolved_a_turn:
        raise RefusalError("stale_turn", "A turn has just resolved. Rule again in the open one.")
    # The ruling ends the game, and with it the open turn.
    draft.record(facts.Ruled(task.ruling, replace(change, prompt=draft.game.prompt)))
    draft.record(_resolved(draft, replace(change, events=_NO_EVENTS, failures=())))


def _resolved(draft: Draft, change: Change) -> facts.Resolved:
    game = draft.game
    turn, key, sealed = game.turn.number, draft.turn_key().hex(), game.created.sealed_seed
    if change.prompt is None:
        return facts.Resolved(turn, change, key, seed=draft.keys.seed(sealed).hex())
    next_key_hash = draft.keys.key_hash(sealed, turn + 1, game.entropy)
    settings = settings_in(draft.book, game, turn + 1)
    changed = NULL if settings == game.settings else settings
    return facts.Resolved(turn, change, key, next_key_hash, settings=changed)
