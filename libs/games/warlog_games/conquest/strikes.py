"""One side's blow in a past battle, worked out again from its rolls."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, lgamma, log, sqrt

from warlog_engine import Minute, Roll
from warlog_games.conquest.arithmetic import half_up
from warlog_games.conquest.combat import KILL_SCALE, scaled_kills
from warlog_games.conquest.limits import MOST_DICE
from warlog_games.conquest.minutes import Fought
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.unit_combat import Strength

_DEVIATIONS = 12
"""Hits further than this from their mean are too rare to show in a float."""


@dataclass(frozen=True)
class Strike:
    strength: Strength
    percent: int
    hits: int
    scaled: int
    rounding_roll: int | None
    damage: int


def battles_in(minute: Minute, settings: Settings) -> Iterator[tuple[Fought, Strike, Strike]]:
    """With the attackers' strike and the defenders'. A mod's change can make a second battle."""
    rolls = iter(minute.rolls)
    for fought in (note for note in minute.notes if isinstance(note, Fought)):
        attackers, defenders = fought.outcome.sent, fought.outcome.defenders
        dealt = _strike(attackers.attack, settings.offense_kill_percent, settings, rolls)
        taken = _strike(defenders.defense, settings.defense_kill_percent, settings, rolls)
        yield fought, dealt, taken


def chances_of(strike: Strike, settings: Settings) -> dict[int, float]:
    """Of each damage that it could have done."""
    tries = min(int(strike.strength), MOST_DICE) if settings.luck_percent else 0
    chances: defaultdict[int, float] = defaultdict(float)
    for hits, chance in _binomial(tries, strike.percent / 100):
        scaled = scaled_kills(strike.strength, hits, strike.percent, settings.luck_percent)
        if settings.rounding == "straight":
            chances[half_up(scaled, KILL_SCALE)] += chance
        else:
            whole, part = divmod(scaled, KILL_SCALE)
            chances[whole] += chance * (1 - part / KILL_SCALE)
            chances[whole + 1] += chance * part / KILL_SCALE
    return chances


def _strike(strength: Strength, percent: int, settings: Settings, rolls: Iterator[Roll]) -> Strike:
    hits = next(rolls).value if settings.luck_percent else 0
    scaled = scaled_kills(strength, hits, percent, settings.luck_percent)
    if settings.rounding == "straight":
        return Strike(strength, percent, hits, scaled, None, half_up(scaled, KILL_SCALE))
    whole, part = divmod(scaled, KILL_SCALE)
    roll = next(rolls).value if part else None
    return Strike(strength, percent, hits, scaled, roll, whole + (roll is not None and roll < part))


def _binomial(tries: int, chance: float) -> Iterator[tuple[int, float]]:
    if not 0 < chance < 1:
        yield round(tries * chance), 1.0
        return
    mean, reach = tries * chance, _DEVIATIONS * (sqrt(tries * chance * (1 - chance)) + 1)
    for hits in range(max(0, int(mean - reach)), min(tries, int(mean + reach)) + 1):
        ways = lgamma(tries + 1) - lgamma(hits + 1) - lgamma(tries - hits + 1)
        yield hits, exp(ways + hits * log(chance) + (tries - hits) * log(1 - chance))
