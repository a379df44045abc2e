"""What an outcome, or the approach of a deadline, means to one reader.

The reader is an account, or None for the public. Each is told only what their view shows.
"""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from warlog_engine import clock
from warlog_engine import told_notifications as told
from warlog_engine.game import Game
from warlog_engine.offices import sees_as_judge, sees_ruling, viewer_of
from warlog_engine.rulebook import Rulebook
from warlog_engine.seating import members
from warlog_engine.told_notifications import Notification
from warlog_engine.views import standings_of, status_of
from warlog_events.docket import StoredQuestion
from warlog_events.outcomes import Advanced, Committed, Due, Outcome, TicksOpened

SHORTEST_TOLD_TURN_MS = 10_000
"""News of a shorter turn, such as one of a live match, would be stale on arrival."""


class _About(TypedDict):
    game: str
    game_type: str
    turn: int
    at_ms: int


def about(game: Game, turn: int, at_ms: int) -> _About:
    return _About(game=game.id, game_type=game.terms.game_type, turn=turn, at_ms=at_ms)


def may_be_news(outcome: Outcome) -> bool:
    """False for the most frequent outcomes, which need no look at the game."""
    return not all(isinstance(fact, Committed | Advanced | TicksOpened) for fact in outcome.facts)


def news_between(
    book: Rulebook, before: Game, after: Game, reader: str | None, at_ms: int
) -> Iterator[Notification]:
    if before.finished or reader not in (None, *members(before), *members(after)):
        return
    then, now = about(before, before.turn.number, at_ms), about(after, after.turn.number, at_ms)
    yield from _seat_news(before, after, reader, then)
    viewer = viewer_of(after, reader)
    for ruling in after.court.rulings[len(before.court.rulings) :]:
        if sees_ruling(after, viewer, ruling):
            yield told.RulingMade(ruling.id, ruling.reason, **then)
    if after.finished:
        yield told.GameEnded(standings_of(book, after, viewer).standings, **now)
        return
    yield from _progress(before, after, then, now)
    due, was_due = _own_due(after, reader), _own_due(before, reader)
    is_new_turn = after.turn.number > before.turn.number
    if due and after.prompt and (is_new_turn or not was_due) and not _is_brief(after):
        deadline_ms = clock.on_the_clock(after, clock.limit_of(after, due))
        yield told.YourTurn(due.seat, after.prompt.round, after.prompt.phase, deadline_ms, **now)
    known = {question.id for question in _to_decide(before, reader)}
    for question in _to_decide(after, reader):
        if question.id not in known:
            yield told.QuestionAsked(question.id, question.text, **now)


def reminder_times_ms(game: Game, leads_ms: Sequence[int]) -> set[int]:
    """None falls before the open turn began."""
    if game.finished or game.in_recess:
        return set()
    deadlines_ms = {*_deadlines_ms(game).values(), *(each.due_ms for each in game.court.questions)}
    times_ms = {each - lead_ms for each in deadlines_ms if each for lead_ms in leads_ms}
    return {each for each in times_ms if each > game.turn.opened_ms}


def reminder(game: Game, reader: str | None, deadline_ms: int, at_ms: int) -> Notification | None:
    if game.finished or game.in_recess:
        return None
    seats = [
        seat
        for seat, own_ms in _deadlines_ms(game).items()
        if own_ms == deadline_ms and reader in (None, game.accounts.get(seat))
    ]
    questions = [each.id for each in _to_decide(game, reader) if each.due_ms == deadline_ms]
    if not (seats or questions):
        return None
    return told.DeadlineNear(deadline_ms, seats, questions, **about(game, game.turn.number, at_ms))


def _seat_news(
    before: Game, after: Game, reader: str | None, then: _About
) -> Iterator[Notification]:
    if reader is not None and reader in after.lobby.invited.keys() - before.lobby.invited:
        yield told.YouAreInvited(after.created.host, **then)
    for seat, account in before.accounts.items():
        if account not in after.accounts.values():
            yield told.PlayerLeft(seat, account, **then)
    for seat, account in after.accounts.items():
        if account not in (*before.accounts.values(), reader):
            yield told.PlayerJoined(seat, account, **then)
    for seat, account in after.court.offers.items():
        if account == reader != before.court.offers.get(seat):
            yield told.SeatOffered(seat, **then)


def _progress(before: Game, after: Game, then: _About, now: _About) -> Iterator[Notification]:
    was_paused, is_paused = (status_of(each) == "paused" for each in (before, after))
    if after.lobby.cancelled and not before.lobby.cancelled:
        yield told.GameCalledOff(**then)
    if was_paused and not is_paused:
        yield told.GameResumed(**then)
    if before.turn.number == 0 < after.turn.number:
        yield told.GameStarted(**now)
    elif after.turn.number > before.turn.number and not _is_brief(after):
        yield told.TurnEnded(**then)
    if is_paused and not was_paused:
        yield told.GamePaused(**now)


def _is_brief(game: Game) -> bool:
    if game.live is not None:
        return True
    limits_ms = [clock.limit_of(game, due) for due in (game.prompt.awaited if game.prompt else ())]
    return all(
        each is not None and each < SHORTEST_TOLD_TURN_MS
        for each in limits_ms or [clock.next_limit_ms(game)]
    )


def _own_due(game: Game, reader: str | None) -> Due | None:
    due = clock.due_of(game, seat) if (seat := game.seat_of(reader)) else None
    return None if due is None or due.bot else due


def _deadlines_ms(game: Game) -> dict[int, int | None]:
    return {
        due.seat: clock.on_the_clock(game, clock.limit_of(game, due))
        for due in clock.outstanding(game)
        if not due.bot
    }


def _to_decide(game: Game, reader: str | None) -> list[StoredQuestion]:
    viewer = viewer_of(game, reader)
    return [
        question
        for question in game.court.questions
        if viewer.office in question.offices and sees_as_judge(game, viewer, question)
    ]
