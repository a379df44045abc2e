"""The exact chances of an imagined battle."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import msgspec
from pydantic import BaseModel, ConfigDict, Field

from warlog_engine import Fault, Record, refusal_of, validated
from warlog_games.conquest.arithmetic import half_up
from warlog_games.conquest.combat import KILL_SCALE, Force, all_but_one, losses, scaled_kills
from warlog_games.conquest.limits import LARGEST_STACK
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.unit_combat import Strength
from warlog_games.conquest.units import COMMANDER_STRENGTH, Unit, as_placed

MOST_ARMIES_WITH_LUCK = 1_000
MOST_UNITS_A_SIDE = 100
_CODE = "invalid_question"


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    attackers: int = Field(ge=0, le=LARGEST_STACK)
    defenders: int = Field(ge=0, le=LARGEST_STACK)
    attacking_commander: bool = False
    defending_commander: bool = False
    attacking_units: list[dict[str, Any]] = Field(default=[], max_length=MOST_UNITS_A_SIDE)
    defending_units: list[dict[str, Any]] = Field(default=[], max_length=MOST_UNITS_A_SIDE)
    """Both as a view shows them."""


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
    unit_dies: dict[str, Exact] = {}
    """By the unit's id."""


def odds(typed: Mapping[str, Any], settings: Settings) -> Odds:
    question = validated(Question, typed, _CODE)
    attacking_units = _read_units(question.attacking_units, "attacking_units")
    defending_units = _read_units(question.defending_units, "defending_units")
    attackers = Force(question.attackers, question.attacking_commander, attacking_units)
    defenders = Force(question.defenders, question.defending_commander, defending_units)
    if faults := list(_faults(attackers, defenders, settings)):
        raise refusal_of(_CODE, faults)

    # The two blows are independent, and only interact when each wipes out the other side.
    attacking = _Losses(attackers, defenders.defense, settings.defense_kill_percent, settings)
    defending = _Losses(defenders, attackers.attack, settings.offense_kill_percent, settings)
    both_fall = attacking.wiped_out * defending.wiped_out
    spared = defenders.without(all_but_one(defenders))
    deaths = attacking.units | defending.units
    for unit in spared.units:
        deaths[unit.id] -= both_fall
    return Odds(
        capture=_exact(defending.wiped_out - both_fall),
        attacking_commander_dies=_exact(attacking.commander),
        defending_commander_dies=_exact(defending.commander - both_fall * spared.commander),
        attackers_killed=_exact(attacking.armies),
        defenders_killed=_exact(defending.armies - both_fall * spared.armies),
        unit_dies={unit: _exact(chance) for unit, chance in deaths.items()},
    )


def _read_units(typed: list[dict[str, Any]], field: str) -> tuple[Unit, ...]:
    try:
        return tuple(map(as_placed, msgspec.convert(typed, list[Unit])))
    except msgspec.ValidationError as error:
        raise refusal_of(_CODE, [Fault("invalid_unit", str(error), field=field)]) from None


class _Losses:
    """What a force can expect to lose to one blow."""

    def __init__(self, force: Force, strength: Strength, percent: int, settings: Settings) -> None:
        self._weights: Counter[Force] = Counter()
        for damage, weight in _damage_weights(strength, percent, settings):
            self._weights[losses(force, damage)] += weight
        self.wiped_out = self._mean(lambda lost: lost == force)
        self.commander = self._mean(lambda lost: lost.commander)
        self.armies = self._mean(lambda lost: lost.armies)
        deaths: Counter[str] = Counter()
        for lost, weight in self._weights.items():
            deaths.update({unit.id: weight for unit in lost.units})
        total = self._weights.total()
        self.units = {unit.id: Fraction(deaths[unit.id], total) for unit in force.units}

    def _mean(self, measure: Callable[[Force], int]) -> Fraction:
        total = sum(measure(lost) * weight for lost, weight in self._weights.items())
        return Fraction(total, self._weights.total())


def _damage_weights(
    strength: Strength, percent: int, settings: Settings
) -> Iterator[tuple[int, int]]:
    luck = settings.luck_percent
    for hits, weight in _hit_weights(int(strength) if luck else 0, percent):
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
        message = "An attack needs an army, a commander or a unit."
        yield Fault("no_attackers", message, field="attackers")
    ids = [unit.id for unit in attackers.units + defenders.units]
    if len(set(ids)) < len(ids):
        yield Fault("unit_listed_twice", "Each unit needs an id of its own.")
    sides = ("attackers", attackers, attackers.attack), ("defenders", defenders, defenders.defense)
    for field, force, strength in sides if settings.luck_percent else ():
        as_armies = strength - COMMANDER_STRENGTH * force.commander
        if force.armies > MOST_ARMIES_WITH_LUCK or as_armies > MOST_ARMIES_WITH_LUCK:
            message = f"With luck, odds are worked out for up to {MOST_ARMIES_WITH_LUCK} armies."
            yield Fault("too_many_armies", message, field=field)


def _exact(number: Fraction) -> Exact:
    return Exact(str(number), float(number))
