"""What a battle takes under one game's settings."""

from math import ceil, sqrt

from warlog_games.conquest.arithmetic import percent_of
from warlog_games.conquest.combat import Force
from warlog_games.conquest.settings import Settings


def toughness(force: Force) -> int:
    """Enough damage to kill all of it, in whatever order it stands."""
    total = force.strength
    for unit in force.units:
        total += (
            unit.health
            if unit.health is not None
            else max(unit.damage_to_kill, unit.damage_absorbed)
        )
    return total


class Forces:
    def __init__(self, settings: Settings) -> None:
        self._offense = settings.offense_kill_percent
        self._defense = settings.defense_kill_percent
        self._luck = settings.luck_percent / 100
        self._rounds_straight = settings.rounding == "straight"

    def kills(self, attackers: int) -> int:
        return percent_of(attackers, self._offense)

    def losses(self, defenders: int) -> int:
        """What an attack on these defenders costs, however many take part."""
        return percent_of(defenders, self._defense)

    def to_capture(self, defenders: int) -> int:
        """Certain without luck, and likely with it."""
        kills = 100 * (defenders + self._swing(defenders)) - 50 * self._rounds_straight
        survivors = 1 if self._rounds_straight else 2
        to_survive = min(defenders + 1, self.losses(defenders) + survivors)
        return max(ceil(kills / self._offense), to_survive)

    def to_hold(self, attackers: int) -> int:
        kills = self.kills(attackers)
        return kills + self._swing(kills) + 1

    def _swing(self, kills: int) -> int:
        """About one standard deviation of a roll that should kill this many."""
        return round(self._luck * sqrt(kills * (100 - self._offense) / 100))
