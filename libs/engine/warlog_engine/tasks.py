"""Carrying a step of the rules through: at once, or by way of the mods service."""

from typing import Literal

from msgspec import Raw

from warlog_engine.clock import elapsed_ms, is_ready
from warlog_engine.draft import Draft
from warlog_engine.game import Pending
from warlog_engine.keys import derive_step_key
from warlog_engine.steps import StepResult, run_step, starting_state
from warlog_engine.transcripts import (
    InvalidTranscriptError,
    ModsNeeded,
    PinnedHooks,
    TranscribedHooks,
)
from warlog_events import outcomes as facts
from warlog_events.inputs import ModFailure, Request, Transcript
from warlog_events.outcomes import Accepted, Change, Deferred, Task, Verdict
from warlog_events.record import NULL, Seat
from warlog_events.refusal import RefusalError

WAITING_STEP = "step"
"""Stands among the ids of failed requests for a step that nobody asked for."""

_NO_MODS = Transcript(request=0, state="")


def begin(
    draft: Draft,
    kind: Literal["prepare", "start", "act", "time_out", "resolve"],
    at_ms: int,
    seats: tuple[Seat, ...] = (),
    action: Raw = NULL,
    answers: Request | None = None,
) -> Verdict:
    game = draft.game
    dice_key = derive_step_key(draft.turn_key(), _dice_label(draft, kind, seats)).hex()
    task = Task(kind, at_ms, elapsed_ms(game, at_ms), dice_key, seats, action, answers)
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
    game = draft.game
    if is_ready(game) and not (game.pending or game.turn.stalled or draft.resolved_a_turn):
        begin(draft, "resolve", at_ms)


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
    may_pause = draft.game.terms.on_mod_failure == "pause" and pending.task.kind != "act"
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
            draft.record(facts.StepFailed())
        return
    verdict = draft.attempt(conclude, task.answers.id)
    if not isinstance(verdict, Accepted):
        draft.record(facts.ModsDropped())
    draft.record(facts.Answered(task.answers, verdict))


def _dice_label(draft: Draft, kind: str, seats: tuple[Seat, ...]) -> str:
    """Counts nothing that another seat could have done in secret."""
    game = draft.game
    match kind:
        case "start":
            # Turn 0's key was fixed before anyone had joined.
            return f"start {game.entropy}"
        case "act":
            return f"act {seats[0]} {game.turn.actions.get(seats[0], 0)}"
        case "time_out":
            return f"time_out {game.turn.expired_ms}"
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
    change = Change(result.state, result.events, result.prompt, data, transcript.failures)
    actor = task.seats[0] if task.kind == "act" else None
    match task.kind:
        case "prepare":
            draft.record(facts.Prepared(result.settings, data, transcript.failures))
        case "start" | "resolve":
            draft.record(_resolved(draft, change))
        case "act" | "time_out":
            draft.record(facts.Acted(change, actor))
    return Accepted(actor, result.reply, tuple(failure.mod for failure in transcript.failures))


def _resolved(draft: Draft, change: Change) -> facts.Resolved:
    game = draft.game
    turn, key, sealed = game.turn.number, draft.turn_key().hex(), game.created.sealed_seed
    if change.prompt is None:
        return facts.Resolved(turn, change, key, seed=draft.keys.seed(sealed).hex())
    return facts.Resolved(turn, change, key, draft.keys.key_hash(sealed, turn + 1, game.entropy))
