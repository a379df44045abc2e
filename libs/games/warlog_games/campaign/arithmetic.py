"""The sums of depletions and margins."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from warlog_games.campaign.settings import Settings


def half_up(value: Fraction) -> int:
    return floor(value + Fraction(1, 2))


def depleted(full: int, depletions: int, settings: Settings) -> int:
    return half_up(Fraction(full * max(0, 100 - depletions * settings.depletion_percent), 100))


def margin(winner: int, loser: int, settings: Settings) -> Fraction:
    if winner == loser:
        return Fraction(0)
    if settings.as_printed:
        return Fraction(loser, winner)
    return min(Fraction(winner - loser, loser), Fraction(1)) if loser else Fraction(1)


def dealt(depletions: int, room: Sequence[int], at_a_time: int = 1) -> list[int]:
    """Round and round, from the first. None takes more than it has room for."""
    taken = [0] * len(room)
    left = min(depletions, sum(room))
    while left:
        for place, most in enumerate(room):
            share = min(at_a_time, left, most - taken[place])
            taken[place] += share
            left -= share
    return taken
