"""Why each order of a turn had its result."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from warlog_engine.audit.hearings import HeardStep, hear
from warlog_engine.audit.history import after_each_turn, outcomes_of
from warlog_engine.audit.minutes import Item
from warlog_engine.catalog import Catalog, UnavailableError
from warlog_engine.clerk import Luck, Minute
from warlog_engine.dice import Roll
from warlog_engine.feed import turn_report
from warlog_engine.game import Game
from warlog_engine.game_type import REFEREE
from warlog_engine.mod_runner import rolls_of_mods
from warlog_engine.rulebook import Rulebook
from warlog_engine.scripting import Watch
from warlog_engine.told_audit import Entry, ExplainedStep, Explanation, ModDeed, RefusedRequest
from warlog_engine.verify import Verified
from warlog_events import outcomes as facts
from warlog_events.record import Seat

RollsOfMods = Mapping[tuple[int, str], list[Roll]]
"""By hook call and mod."""
RollAgain = Callable[[Game], RollsOfMods]
"""Runs the open step of a game that has uploaded mods."""

EVERY_TURN = range(1 << 62)

_NO_DOUBT = 1e-9
"""A variance this small is a certainty, or the rounding of one."""


def explained(
    data: bytes, turn: int | None, roll_again: RollAgain | None = None
) -> tuple[Verified, Explanation]:
    """By default the last turn. Raises `LogError`, or `RefusalError` if there is no such turn."""
    verified, steps = hear(data, EVERY_TURN if turn is None else (turn,))
    game = verified.game
    turn = game.last_resolved_turn if turn is None else turn
    outcomes = outcomes_of(verified, turn)
    steps = [step for step in steps if step.turn == turn]
    shown = [
        ExplainedStep(
            step.kind,
            step.labels,
            step.dice_key.hex(),
            [*_entries(verified, steps, at, roll_again)],
        )
        for at, step in enumerate(steps)
    ]
    key = next(fact.key for fact in outcomes[-1].facts if isinstance(fact, facts.Resolved))
    failures = turn_report(verified.book, game, turn, outcomes, REFEREE).mod_failures
    refused = list(_refused(verified, turn))
    shown = [step for step in shown if step.entries]
    return verified, Explanation(game.id, turn, game.rounds[turn], key, shown, refused, failures)


def narrowed(explanation: Explanation, seat: Seat, index: int | None) -> Explanation:
    """To one order or all that concerns a seat, with the orders that mods added in answer."""
    steps = [
        replace(step, entries=entries)
        for step in explanation.steps
        if (entries := list(_concerning(step.entries, seat, index)))
    ]
    refused = [each for each in explanation.refused if each.seat == seat and index is None]
    return replace(explanation, steps=steps, refused=refused)


def luck_in(verified: Verified, steps: Sequence[HeardStep]) -> Iterator[Luck]:
    for at, step in enumerate(steps):
        for item in step.items:
            yield from _luck(step, _minute(verified, steps, at, item))


def _entries(
    verified: Verified, steps: Sequence[HeardStep], at: int, roll_again: RollAgain | None
) -> Iterator[Entry]:
    step, deed_of = steps[at], verified.book.game_type.deed_of
    of_mods = _rolls_of_mods(verified.book, step.game, roll_again)
    for item in step.items:
        rolls = [*item.rolls, *(roll for call in item.calls for roll in of_mods.get(call, ()))]
        if item.order is None and not (item.has_acted or item.notes or rolls):
            continue
        minute = _minute(verified, steps, at, item)
        yield Entry(
            item.seat,
            item.index,
            item.order,
            item.added_by,
            sorted(item.concerns - {item.seat}),
            rolls,
            list(step.rules.explain(minute)),
            [ModDeed(mod, hook, deed_of(effect), effect) for mod, hook, effect in item.heard],
            list(minute.events),
            _luck(step, minute),
        )


def _rolls_of_mods(book: Rulebook, game: Game, roll_again: RollAgain | None) -> RollsOfMods:
    """This runs the mods, and uploaded ones never in this process."""
    if game.pending is None:
        return {}
    if game.terms.packages:
        return roll_again(game) if roll_again else {}
    try:
        return rolls_of_mods(
            Catalog(), Rulebook(book.game_type, book.stored_map), game, {}, Watch()
        )
    except UnavailableError:
        return {}


def _luck(step: HeardStep, minute: Minute) -> list[Luck]:
    return [each for each in step.rules.luck(minute) if each.variance > _NO_DOUBT]


def _minute(verified: Verified, steps: Sequence[HeardStep], at: int, item: Item) -> Minute:
    step = steps[at]
    events = list(step.rules.report([step.events[each] for each in item.events], REFEREE))
    later = partial(_later_events, verified, steps, at, max(item.events, default=len(step.events)))
    return Minute(item.seat, item.order, item.notes, item.rolls, events, later, item.was_reached)


def _later_events(
    verified: Verified, steps: Sequence[HeardStep], at: int, last: int
) -> Iterator[Any]:
    report, turn = partial(steps[at].rules.report, viewer=REFEREE), steps[at].turn
    yield from report(steps[at].events[last + 1 :])
    for step in steps[at + 1 :]:
        if step.turn == turn:
            yield from report(step.events)
    for later in range(turn + 1, verified.game.last_resolved_turn + 1):
        outcomes = outcomes_of(verified, later)
        yield from turn_report(verified.book, verified.game, later, outcomes, REFEREE).events


def _refused(verified: Verified, turn: int) -> Iterator[RefusedRequest]:
    then = after_each_turn(verified)[turn]
    for outcome in outcomes_of(verified, turn):
        answers = [(f.request, f.verdict) for f in outcome.facts if isinstance(f, facts.Answered)]
        for request, verdict in [(outcome.request, outcome.verdict), *answers]:
            seat = then.seat_of(request.account) if request else None
            if seat and outcome.turn == turn and isinstance(verdict, facts.Refused):
                yield RefusedRequest(
                    outcome.number, seat, verdict.code, verdict.detail, verdict.faults
                )


def _concerning(entries: Sequence[Entry], seat: Seat, index: int | None) -> Iterator[Entry]:
    follows_one = False
    for entry in entries:
        if index is None:
            is_wanted = seat in (entry.seat, *entry.concerns)
        else:
            is_wanted = (entry.seat, entry.index) == (seat, index)
        if entry.added_by is None:
            follows_one = is_wanted
        if is_wanted or follows_one:
            yield entry
