"""What the dice did for each seat."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from warlog_engine import Luck, Minute, Seat
from warlog_games.conquest.combat import Force, losses
from warlog_games.conquest.events import Attacked, MoveOrderSet
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.state import NEUTRAL
from warlog_games.conquest.strikes import battles_in, chances_of


def luck(minute: Minute, settings: Settings, sides: Sides) -> Iterator[Luck]:
    for event in minute.events:
        if isinstance(event, Attacked):
            yield from _of_battle(minute, event.seat, settings)
        was_drawn = any(roll.purpose == "move order" for roll in minute.rolls)
        if isinstance(event, MoveOrderSet) and was_drawn:
            sizes = Counter(sides.side[seat] for seat in event.seats)
            for seat in event.seats:
                chance = 1 / (len(sizes) * sizes[sides.side[seat]])
                yield Luck.of_chance(seat, "first moves", seat == event.seats[0], chance)


def _of_battle(minute: Minute, attacker: Seat, settings: Settings) -> Iterator[Luck]:
    for fought, dealt, taken in list(battles_in(minute, settings))[-1:]:
        outcome, defender = fought.outcome, fought.defender
        could_deal, could_take = chances_of(dealt, settings), chances_of(taken, settings)
        killed = _killed(outcome.defenders, dealt.damage, could_deal)
        lost = _killed(outcome.sent, taken.damage, could_take)
        captures = _wipes(outcome.defenders, could_deal) * (1 - _wipes(outcome.sent, could_take))
        won = Luck.of_chance(attacker, "battles won", outcome.captured, captures)
        yield from (*_exchange(attacker, killed, lost), won)
        if defender != NEUTRAL:
            yield from _exchange(defender, lost, killed)
            yield replace(won, seat=defender, actual=1 - won.actual, expected=1 - won.expected)


_Tally = tuple[int, float, float]
"""What came about, its mean and its variance."""


def _exchange(seat: Seat, killed: _Tally, lost: _Tally) -> tuple[Luck, Luck]:
    return Luck(seat, "armies killed", *killed), Luck(seat, "armies lost", *lost, False)


def _killed(force: Force, damage: int, chances: Mapping[int, float]) -> _Tally:
    possible = [(losses(force, each).armies, chance) for each, chance in chances.items()]
    mean = sum(armies * chance for armies, chance in possible) / sum(chances.values())
    variance = sum((armies - mean) ** 2 * chance for armies, chance in possible)
    return losses(force, damage).armies, mean, variance


def _wipes(force: Force, chances: Mapping[int, float]) -> float:
    return sum(chance for damage, chance in chances.items() if losses(force, damage) == force)
