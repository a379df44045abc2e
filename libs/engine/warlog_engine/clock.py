"""Whom a turn waits for, and until when. Times come from the log, never from a clock."""

from warlog_engine.game import Game
from warlog_events.inputs import Deadline
from warlog_events.outcomes import Due
from warlog_events.record import Seat


def due_of(game: Game, seat: Seat) -> Due | None:
    awaited = game.prompt.awaited if game.prompt else ()
    return next((due for due in awaited if due.seat == seat), None)


def outstanding(game: Game) -> list[Due]:
    """The seats that have neither committed nor run out of time."""
    turn = game.turn
    return [
        due
        for due in (game.prompt.awaited if game.prompt else ())
        if due.seat not in turn.commitments
        and (due.limit_ms is None or due.limit_ms > turn.expired_ms)
    ]


def is_ready(game: Game) -> bool:
    return game.prompt is not None and _held_until(game) is None and not outstanding(game)


def next_limit_ms(game: Game) -> int | None:
    """The earliest limit still to come. A turn with nobody to wait for is due at once."""
    if is_ready(game):
        return 0
    limits = [due.limit_ms for due in outstanding(game)] + [_held_until(game)]
    return min((limit for limit in limits if limit is not None), default=None)


def on_the_clock(game: Game, limit_ms: int | None) -> int | None:
    return None if limit_ms is None else game.turn.opened_ms + game.turn.extension_ms + limit_ms


def elapsed_ms(game: Game, at_ms: int) -> int:
    return max(0, at_ms - game.turn.opened_ms - game.turn.extension_ms)


def turn_deadline_ms(game: Game) -> int | None:
    return on_the_clock(game, next_limit_ms(game))


def mods_deadline_ms(game: Game) -> int | None:
    if game.pending is None or game.paused:
        return None
    return game.pending.since_ms + game.terms.mod_timeout_ms


def alarm_ms(game: Game) -> int | None:
    """When the game next needs a `Deadline` input."""
    if game.pending is None:
        return None if game.turn.stalled else turn_deadline_ms(game)
    # A stream of mod messages must not hold the turn's deadline off: it queues up among them.
    deadline_is_queued = any(isinstance(queued.command, Deadline) for queued in game.queue)
    turn_runs_on = game.pending.task.kind == "act" and not deadline_is_queued and outstanding(game)
    alarms = [mods_deadline_ms(game), turn_deadline_ms(game) if turn_runs_on else None]
    return min((alarm for alarm in alarms if alarm is not None), default=None)


def idle_bots(game: Game) -> list[Seat]:
    return [due.seat for due in outstanding(game) if due.bot]


def jobs(game: Game) -> set[tuple[int, ...]]:
    """What the game wants of the mods service: a request's transcript, or bot seats' orders."""
    if game.pending is not None:
        return set() if game.paused else {(game.pending.request,)}
    return {(game.turn.number, seat) for seat in idle_bots(game)}


def _held_until(game: Game) -> int | None:
    held_ms = game.prompt.stays_open_ms if game.prompt else None
    return held_ms if held_ms is not None and held_ms > game.turn.expired_ms else None
