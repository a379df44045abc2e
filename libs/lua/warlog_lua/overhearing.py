"""Reporting each `math.random` of a script."""

from collections.abc import Mapping
from itertools import count

from warlog_engine.dice import OpenDice, Roll

_FRACTIONS = 1 << 53


class Overhearing:
    def __init__(self, dice: OpenDice) -> None:
        self._report = dice.report
        self._counter = count()

    @staticmethod
    def modules(usual: Mapping[bytes, bytes]) -> Mapping[bytes, bytes]:
        """A module is swapped, so that a game's own scripts pay nothing for this."""
        return {**usual, b"chance": usual[b"overheard_chance"], b"unheard_chance": usual[b"chance"]}

    def rolled(self, value: float, one: float | None, other: float | None) -> None:
        bounds = [f"{bound:.15g}" for bound in (one, other) if bound is not None]
        call, counter = f"math.random({', '.join(bounds)})", next(self._counter)
        if bounds:
            self._report(Roll(call, counter, int(value)))
        else:
            self._report(Roll(call, counter, int(value * _FRACTIONS), below=_FRACTIONS))
