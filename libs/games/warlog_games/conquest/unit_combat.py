"""What special units add to a side's strength, and how they take damage."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from warlog_games.conquest.units import Unit

Strength = int | Fraction

_FACTOR_SCALE = 1_000_000
"""A factor counts to six decimal places, so 1.1 is eleven tenths and not the float next to it."""
_GREATEST_STRENGTH = Fraction(10**18)


def multiplied(total: int, factors: Iterable[float]) -> Strength:
    scaled = [round(factor * _FACTOR_SCALE) for factor in factors if factor != 1]
    if not scaled:
        return max(0, total)
    strength = Fraction(max(0, total) * prod(scaled), _FACTOR_SCALE ** len(scaled))
    return min(strength, _GREATEST_STRENGTH)


class Blow:
    """One side's damage on its way down the other side's line."""

    def __init__(self, damage: int) -> None:
        self.killed: set[str] = set()
        self.wounds: list[tuple[str, int]] = []
        self._left = damage
        self._is_through = damage > 0
        """Whether nobody has survived it so far. Then even what takes no damage to kill dies."""

    def hit_armies(self, armies: int) -> int:
        killed = min(armies, self._left)
        self._left -= killed
        self._is_through &= killed == armies
        return killed

    def hit_units(self, units: Iterable[Unit]) -> None:
        for unit in units:
            if self._left or self._is_through:
                self._hit(unit)

    def _hit(self, unit: Unit) -> None:
        if self._left >= (unit.damage_to_kill if unit.health is None else unit.health):
            self.killed.add(unit.id)
        else:
            self._is_through = False
            if unit.health and self._left:
                self.wounds.append((unit.id, self._left))
        absorbed = unit.damage_absorbed if unit.health is None else unit.health
        self._left = max(0, self._left - absorbed)
