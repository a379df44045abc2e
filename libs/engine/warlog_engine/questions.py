"""Questions and rulings, from the rules' values to the log's and back."""

from collections.abc import Collection
from typing import Any

from msgspec import DecodeError, Raw

from warlog_engine.game import Game
from warlog_engine.game_type import Step
from warlog_engine.judging import Question, Ruling
from warlog_engine.rulebook import Rulebook
from warlog_events.docket import StoredQuestion, StoredRuling
from warlog_events.outcomes import Prompt, Task
from warlog_events.record import Seat, decode, embed
from warlog_events.refusal import Fault, RefusalError

MAX_OPEN_QUESTIONS = 1000

_LONGEST_MESSAGE = 200


def still_open(game: Game, task: Task) -> tuple[StoredQuestion, ...]:
    """All but the one that the task answers."""
    ruling = task.ruling
    if ruling is None or ruling.question is None or ruling.overturns is not None:
        return game.court.questions
    return game.court.without_question(ruling.question.id).questions


def open_after(
    book: Rulebook, game: Game, task: Task, step: Step[Any]
) -> tuple[StoredQuestion, ...]:
    if step.prompt is None:
        return ()
    by_id = {each.id: each for each in still_open(game, task) if each.id not in step.drops}
    for question in step.asks:
        if question.id not in by_id:
            by_id[question.id] = _stored(book, game, task, question, step.prompt)
    if len(by_id) > MAX_OPEN_QUESTIONS:
        raise RefusalError("docket_full", "Too many questions are waiting for the judges.")
    return tuple(by_id.values())


def question_of(book: Rulebook, stored: StoredQuestion) -> Question:
    return Question(
        stored.id,
        stored.kind,
        stored.text,
        book.decision(stored.default),
        [book.decision(choice) for choice in stored.choices],
        decode(stored.details, object),
        due_at_ms=stored.due_ms,
        holds_turn=stored.holds_turn,
        by_vote=stored.by_vote,
        offices=stored.offices,
        seen_by=stored.seen_by,
    )


def ruling_of(book: Rulebook, game: Game, stored: StoredRuling, *, in_full: bool = True) -> Ruling:
    question = stored.question
    ballots = question.ballots if question and stored.how != "ruled" else ()
    first = game.court.ruling(stored.overturns) if stored.overturns and in_full else None
    return Ruling(
        stored.id,
        book.decision(stored.decision),
        stored.reason,
        stored.how,
        stored.judge,
        stored.office,
        question_of(book, question) if question else None,
        {ballot.judge: book.decision(ballot.decision) for ballot in ballots},
        ruling_of(book, game, first, in_full=False) if first else None,
    )


def normal_decision(book: Rulebook, typed: Raw) -> Raw:
    """In its one spelling, so that equal decisions are equal bytes."""
    try:
        return embed(book.decision(typed))
    except DecodeError as error:
        fault = Fault("malformed", str(error)[:_LONGEST_MESSAGE])
        raise RefusalError("ruling_refused", fault.message, [fault]) from None


def sorted_seats(seats: Collection[Seat] | None) -> tuple[Seat, ...] | None:
    return None if seats is None else tuple(sorted(set(seats)))


def _stored(
    book: Rulebook, game: Game, task: Task, question: Question, prompt: Prompt
) -> StoredQuestion:
    due_ms = _due_ms(game, task, question, prompt)
    on_calendar = question.limit_ms is None and due_ms is not None
    if question.holds_turn and due_ms is None:
        raise ValueError(f"the question {question.id!r} holds the turn, and has no deadline")
    if question.by_vote and not question.choices:
        raise ValueError(f"the question {question.id!r} goes to a vote, and has no choices")
    # What a default asks waits a turn, or a chain of defaults could keep a turn from resolving.
    is_default = task.ruling is not None and task.ruling.how == "default"
    return StoredQuestion(
        question.id,
        question.kind,
        question.text,
        _checked(book, question.default),
        _deciding_offices(game, question),
        game.turn.number + (task.kind in ("start", "resolve") or is_default),
        due_ms,
        on_calendar,
        tuple(_checked(book, choice) for choice in question.choices),
        embed(question.details),
        question.holds_turn,
        question.by_vote,
        sorted_seats(question.seen_by),
    )


def _due_ms(game: Game, task: Task, question: Question, prompt: Prompt) -> int | None:
    if question.limit_ms is not None:
        # Resuming adds the whole of a pause, so this clock starts where the others stopped.
        stopped_ms = game.court.recess_since_ms
        return (task.at_ms if stopped_ms is None else stopped_ms) + question.limit_ms
    due_ms = question.due_at_ms
    if due_ms is None and question.holds_turn:
        due_ms = prompt.ends_at_ms
    is_turns_end = task.kind != "resolve" and due_ms == prompt.ends_at_ms == game.ends_at_ms
    if due_ms is not None and is_turns_end:
        # The rules name the turn's end as they set it, and it may have moved since.
        return due_ms + game.turn.calendar_delay_ms + game.turn.extension_ms
    return due_ms


def _checked(book: Rulebook, decision: Any) -> Raw:
    """One that could not be read back would break every view of the game."""
    return embed(book.decision(embed(decision)))


def _deciding_offices(game: Game, question: Question) -> tuple[str, ...]:
    offices = game.terms.offices
    if unknown := sorted(set(question.offices) - {each.name for each in offices}):
        raise ValueError(f"there is no office {unknown[0]!r}")
    if question.offices:
        return tuple(question.offices)
    if question.by_vote:
        return tuple(each.name for each in offices if each.votes or each.breaks_ties)
    return tuple(each.name for each in offices if each.rules)
