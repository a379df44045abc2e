"""The exact chances of an imagined battle."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from warlog_engine import Fault, Record, refusal_of, validated
from warlog_games.conquest.arithmetic import half_up
from warlog_games.conquest.combat import KILL_SCALE, Force, all_but_one, losses, scaled_kills
from warlog_games.conquest.limits import LARGEST_STACK
from warlog_games.conquest.settings import Settings

MOST_ARMIES_WITH_LUCK = 1_000
_CODE = "invalid_question"


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    attackers: int = Field(ge=0, le=LARGEST_STACK)
    defenders: int = Field(ge=0, le=LARGEST_STACK)
    attacking_commander: bool = False
    defending_commander: bool = False


class Exact(Record):
    fraction: str
    """In lowest terms, such as `3/4` or `1`."""
    value: float


class Odds(Record):
    capture: Exact
    attacking_commander_dies: Exact
    defending_commander_dies: Exact
    attackers_killed: Exact
    defenders_killed: Exact
    """Both are expected numbers of armies."""


def odds(typed: Mapping[str, Any], settings: Settings) -> Odds:
    question = validated(Question, typed, _CODE)
    attackers = Force(question.attackers, question.attacking_commander)
    defenders = Force(question.defenders, question.defending_commander)
    if faults := list(_faults(attackers, defenders, settings)):
        raise refusal_of(_CODE, faults)

    # The two blows are independent, and only interact when each wipes out the other side.
    attacking = _Losses(attackers, defenders.strength, settings.defense_kill_percent, settings)
    defending = _Losses(defenders, attackers.strength, settings.offense_kill_percent, settings)
    both_fall = attacking.wiped_out * defending.wiped_out
    spared = defenders.without(all_but_one(defenders))
    return Odds(
        capture=_exact(defending.wiped_out - both_fall),
        attacking_commander_dies=_exact(attacking.commander),
        defending_commander_dies=_exact(defending.commander - both_fall * spared.commander),
        attackers_killed=_exact(attacking.armies),
        defenders_killed=_exact(defending.armies - both_fall * spared.armies),
    )


class _Losses:
    """What a force can expect to lose to one blow."""

    def __init__(self, force: Force, strength: int, kill_percent: int, settings: Settings) -> None:
        self._weights: Counter[Force] = Counter()
        for damage, weight in _damage_weights(strength, kill_percent, settings):
            self._weights[losses(force, damage)] += weight
        self.wiped_out = self._mean(lambda lost: lost == force)
        self.commander = self._mean(lambda lost: lost.commander)
        self.armies = self._mean(lambda lost: lost.armies)

    def _mean(self, measure: Callable[[Force], int]) -> Fraction:
        total = sum(measure(lost) * weight for lost, weight in self._weights.items())
        return Fraction(total, self._weights.total())


def _damage_weights(strength: int, percent: int, settings: Settings) -> Iterator[tuple[int, int]]:
    luck = settings.luck_percent
    for hits, weight in _hit_weights(strength if luck else 0, percent):
        scaled = scaled_kills(strength, hits, percent, luck)
        if settings.rounding == "straight":
            yield half_up(scaled, KILL_SCALE), weight
        else:
            whole, part = divmod(scaled, KILL_SCALE)
            yield whole, weight * (KILL_SCALE - part)
            yield whole + 1, weight * part


def _hit_weights(tries: int, percent: int) -> Iterator[tuple[int, int]]:
    """The binomial distribution, times 100 ** tries."""
    ways = 1
    for hits in range(tries + 1):
        yield hits, ways * percent**hits * (100 - percent) ** (tries - hits)
        ways = ways * (tries - hits) // (hits + 1)


def _faults(attackers: Force, defenders: Force, settings: Settings) -> Iterator[Fault]:
    if attackers.is_empty:
        yield Fault("no_attackers", "An attack needs an army or a commander.", field="attackers")
    for field, force in (("attackers", attackers), ("defenders", defenders)):
        if settings.luck_percent and force.armies > MOST_ARMIES_WITH_LUCK:
            message = f"With luck, odds are worked out for up to {MOST_ARMIES_WITH_LUCK} armies."
            yield Fault("too_many_armies", message, field=field)


def _exact(number: Fraction) -> Exact:
    return Exact(str(number), float(number))
