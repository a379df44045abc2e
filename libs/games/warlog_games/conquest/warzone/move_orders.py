"""Working out the move order, which only the XML states, from the order in which orders ran."""

from collections import Counter
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from warlog_engine import Seat
from warlog_games.conquest.orders import Deploy, Move, OrderDelay, OrderPriority
from warlog_games.conquest.warzone.recording import RecordedTurn, Recording

_Pair = tuple[Seat, Seat]
"""The first goes before the second."""


def first_of_cycle(recording: Recording) -> list[Seat]:
    """Later turns settle what the first leaves open."""
    pairs = (
        pair[::-1] if number % 2 else pair
        for number, turn in enumerate(recording.turns)
        for pair in _precedences(turn)
    )
    return recording.first_move_order or _in_order(recording.seats, pairs)


def priorities_for(turn: RecordedTurn, seats: int) -> list[tuple[Seat, int]]:
    """How many more Order Priority cards each seat needs for the turn to run as Warzone drew it."""
    played = _priority_cards(turn)
    drawn = dict.fromkeys(turn.move_order or _in_order(seats, _precedences(turn)))
    last_first = sorted(drawn, key=lambda seat: -played[seat])[::-1]
    needed, least = [], 0
    for seat in last_first:
        needed.append((seat, max(0, least - played[seat])))
        least = max(least, played[seat]) + 1
    return needed


def _priority_cards(turn: RecordedTurn) -> Counter[Seat]:
    return Counter(ran.seat for ran in turn.ran() if isinstance(ran.order, OrderPriority))


def _precedences(turn: RecordedTurn) -> Iterator[_Pair]:
    """Each phase opens with one order of every seat, in the move order."""
    played = _priority_cards(turn)
    delayed = {ran.seat for ran in turn.ran() if isinstance(ran.order, OrderDelay)}
    deployers = (ran.seat for ran in turn.ran() if isinstance(ran.order, Deploy))
    movers = (ran.seat for ran in turn.ran() if isinstance(ran.order, Move))
    for seats in (deployers, (seat for seat in movers if seat not in delayed)):
        for one, other in combinations(dict.fromkeys(seats), 2):
            if played[one] == played[other]:
                yield one, other


def _in_order(seats: int, pairs: Iterable[_Pair]) -> list[Seat]:
    """The earliest evidence counts. The replay reports whatever contradicts it."""
    earlier: dict[Seat, list[Seat]] = {seat: [] for seat in range(1, seats + 1)}
    for one, other in dict.fromkeys(pairs):
        if other not in earlier[one]:
            earlier[other].append(one)
    try:
        return list(TopologicalSorter(earlier).static_order())
    except CycleError:
        return sorted(earlier, key=lambda seat: len(earlier[seat]))
