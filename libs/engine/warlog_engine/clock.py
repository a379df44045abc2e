"""Whom a turn waits for, and until when. Times come from the log, never from a clock."""

from collections.abc import Iterable

from warlog_engine.game import Game
from warlog_events.inputs import Deadline
from warlog_events.outcomes import Due
from warlog_events.record import Seat

ON_REQUEST = ("act", "rule", "join")
"""The steps that somebody can set off at will."""


def due_of(game: Game, seat: Seat) -> Due | None:
    awaited = game.prompt.awaited if game.prompt else ()
    return next((due for due in awaited if due.seat == seat), None)


def outstanding(game: Game) -> list[Due]:
    """The seats that have neither committed nor run out of time."""
    if game.live is not None:
        return []
    turn = game.turn
    return [
        due
        for due in (game.prompt.awaited if game.prompt else ())
        if due.seat not in turn.commitments
        and ((limit_ms := limit_of(game, due)) is None or limit_ms > turn.expired_ms)
    ]


def limit_of(game: Game, due: Due) -> int | None:
    return _earliest(due.limit_ms, game.calendar_limit_ms)


def late_at(game: Game, limit_ms: int) -> list[Due]:
    return [due for due in outstanding(game) if limit_of(game, due) == limit_ms]


def is_ready(game: Game) -> bool:
    if game.prompt is None or game.in_recess or _held_until(game) is not None:
        return False
    return not (outstanding(game) or any(each.holds_turn for each in game.court.questions))


def next_limit_ms(game: Game) -> int | None:
    """The earliest limit still to come. A turn with nobody to wait for is due at once."""
    if is_ready(game):
        return 0
    return _earliest(*(limit_of(game, due) for due in outstanding(game)), _held_until(game))


def on_the_clock(game: Game, limit_ms: int | None) -> int | None:
    return None if limit_ms is None or game.in_recess else _zero_ms(game) + limit_ms


def elapsed_ms(game: Game, at_ms: int) -> int:
    stopped_ms = game.court.recess_since_ms
    return max(0, (at_ms if stopped_ms is None else stopped_ms) - _zero_ms(game))


def turn_deadline_ms(game: Game) -> int | None:
    return on_the_clock(game, next_limit_ms(game))


def question_deadline_ms(game: Game) -> int | None:
    return None if game.in_recess else _earliest(*(each.due_ms for each in game.court.questions))


def downtime_ms(game: Game, outages: Iterable[tuple[int, int]]) -> int:
    """By how much the open turn is to be extended in all, for the times when no gateway was up.

    A deadline on the calendar stays where it is, unless it fell in an outage.
    """
    opened_ms = game.turn.opened_ms
    since = [(max(start, opened_ms), end) for start, end in outages if end > opened_ms]
    if game.calendar_limit_ms is None:
        return sum(end - start for start, end in since)
    ends_ms = _zero_ms(game) + game.calendar_limit_ms
    missed_ms = sum(end - start for start, end in since if start < ends_ms < end)
    return game.turn.extension_ms + missed_ms


def mods_deadline_ms(game: Game) -> int | None:
    if game.pending is None or game.paused:
        return None
    return game.pending.since_ms + game.terms.mod_timeout_ms


def alarm_ms(game: Game) -> int | None:
    """When the game next needs a `Deadline` input."""
    if game.pending is None:
        turn_ms = None if game.turn.stalled else turn_deadline_ms(game)
        return _earliest(turn_ms, question_deadline_ms(game))
    # A stream of mod messages must not hold the turn's deadline off: it queues up among them.
    deadline_is_queued = any(isinstance(queued.command, Deadline) for queued in game.queue)
    is_on_request = game.pending.task.kind in ON_REQUEST
    turn_runs_on = is_on_request and not deadline_is_queued and outstanding(game)
    return _earliest(mods_deadline_ms(game), turn_deadline_ms(game) if turn_runs_on else None)


def idle_bots(game: Game) -> list[Seat]:
    return [] if game.in_recess else [due.seat for due in outstanding(game) if due.bot]


def jobs(game: Game) -> set[tuple[int, ...]]:
    """What the game wants of the mods service: a request's transcript, or bot seats' orders."""
    if game.pending is not None:
        return set() if game.paused else {(game.pending.request,)}
    return {(game.turn.number, seat) for seat in idle_bots(game)}


def takes_ticks(game: Game) -> bool:
    """Whether a live turn is ready for its next batch."""
    is_held_up = game.pending is not None or game.in_recess
    return game.live is not None and not is_held_up and _held_until(game) is not None


def _held_until(game: Game) -> int | None:
    if (live := game.live) is not None:
        ticking = game.ticking
        is_played = ticking.tick >= live.ticks or (
            ticking.batches and ticking.batches[-1].closes_turn
        )
        return None if is_played or live.limit_ms <= game.turn.expired_ms else live.limit_ms
    if (prompt := game.prompt) is None:
        return None
    holds = (prompt.stays_open_ms, game.calendar_limit_ms if prompt.waits_for_end else None)
    return _earliest(*(each for each in holds if each is not None and each > game.turn.expired_ms))


def _zero_ms(game: Game) -> int:
    return game.turn.opened_ms + game.turn.extension_ms + game.turn.paused_ms


def _earliest(*times_ms: int | None) -> int | None:
    return min((each for each in times_ms if each is not None), default=None)
