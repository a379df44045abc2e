"""One battle. Both sides strike at once, with the strength that they had before it."""

from fractions import Fraction

from msgspec import Struct

from warlog_engine import Dice
from warlog_games.conquest.arithmetic import half_up
from warlog_games.conquest.limits import MOST_DICE
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.unit_combat import Blow, Strength, multiplied
from warlog_games.conquest.units import COMMANDER_STRENGTH, Unit, Wounds, as_placed

KILL_SCALE = 100 * 100
"""Kills are worked out in this many parts of an army: a percentage of a percentage."""
_CHANCES = [Fraction(percent, 100) for percent in range(101)]
_COMMANDER = as_placed(Unit("", 0, kind="commander"))
"""Stands for a seat's own commander in a line of units. No real unit has an empty id."""


class Force(Struct, frozen=True):
    armies: int
    commander: bool = False
    units: tuple[Unit, ...] = ()

    @property
    def strength(self) -> int:
        """Without the units."""
        return self.armies + COMMANDER_STRENGTH * self.commander

    @property
    def attack(self) -> Strength:
        if not self.units:
            return self.strength
        total = self.strength + sum(unit.attack for unit in self.units)
        return multiplied(total, (unit.attack_factor for unit in self.units))

    @property
    def defense(self) -> Strength:
        if not self.units:
            return self.strength
        total = self.strength + sum(unit.defense for unit in self.units)
        return multiplied(total, (unit.defense_factor for unit in self.units))

    @property
    def is_empty(self) -> bool:
        return not (self.armies or self.commander or self.units)

    def without(self, losses: "Force") -> "Force":
        units = self.units
        if losses.units:
            lost = {unit.id for unit in losses.units}
            units = tuple(unit for unit in units if unit.id not in lost)
        return Force(self.armies - losses.armies, self.commander and not losses.commander, units)


NO_FORCE = Force(0)


class Outcome(Struct, frozen=True):
    """What a move or an airlift comes to, before it is carried out."""

    sent: Force
    is_attack: bool = False
    defenders: Force = NO_FORCE
    attackers_killed: Force = NO_FORCE
    defenders_killed: Force = NO_FORCE
    wounds: Wounds = ()

    @property
    def captured(self) -> bool:
        return (
            self.is_attack
            and self.defenders_killed == self.defenders
            and self.attackers_killed != self.sent
        )


def fight(
    attackers: Force, defenders: Force, settings: Settings, dice: Dice, purpose: str
) -> Outcome:
    dealt = _kills(attackers.attack, settings.offense_kill_percent, settings, dice, purpose)
    taken = _kills(defenders.defense, settings.defense_kill_percent, settings, dice, purpose)
    if attackers.units or defenders.units:
        return _exchange_with_units(attackers, defenders, dealt, taken)
    attackers_killed, defenders_killed = losses(attackers, taken), losses(defenders, dealt)
    if attackers_killed == attackers and defenders_killed == defenders:
        defenders_killed = all_but_one(defenders)
    return Outcome(attackers, True, defenders, attackers_killed, defenders_killed)


def losses(force: Force, damage: int) -> Force:
    """Armies shield their commander, who dies of one full blow."""
    if force.units:
        return _struck(force, damage)[0]
    return Force(min(force.armies, damage), force.commander and damage >= force.strength)


def all_but_one(defenders: Force) -> Force:
    """When both sides are wiped out, the last defender to fall comes back."""
    front, rear = _line(defenders)
    if not rear and defenders.armies:
        return defenders.without(Force(1))
    last = (rear or front)[-1] if rear or front else _COMMANDER
    return defenders.without(Force(0, last is _COMMANDER, (last,)))


def _exchange_with_units(attackers: Force, defenders: Force, dealt: int, taken: int) -> Outcome:
    attackers_killed, attackers_wounds = _struck(attackers, taken)
    defenders_killed, defenders_wounds = _struck(defenders, dealt)
    if attackers_killed == attackers and defenders_killed == defenders:
        defenders_killed = all_but_one(defenders)
        spared = defenders.without(defenders_killed).units
        defenders_wounds = tuple(
            (unit.id, unit.health - 1) for unit in spared if unit.health and unit.health > 1
        )
    wounds = attackers_wounds + defenders_wounds
    return Outcome(attackers, True, defenders, attackers_killed, defenders_killed, wounds)


def _struck(force: Force, damage: int) -> tuple[Force, Wounds]:
    front, rear = _line(force)
    blow = Blow(damage)
    blow.hit_units(front)
    armies = blow.hit_armies(force.armies)
    blow.hit_units(rear)
    units = tuple(unit for unit in force.units if unit.id in blow.killed)
    return Force(armies, _COMMANDER.id in blow.killed, units), tuple(blow.wounds)


def _line(force: Force) -> tuple[list[Unit], list[Unit]]:
    """Those who take damage before the armies, and those who do after them."""
    line = [_COMMANDER] * force.commander + [*force.units]
    line.sort(key=lambda unit: unit.combat_order)
    in_front = sum(unit.combat_order < 0 for unit in line)
    return line[:in_front], line[in_front:]


def scaled_kills(strength: Strength, hits: int, kill_percent: int, luck_percent: int) -> int:
    """The expected kills, plus luck's share of how far the hits lie from those expected."""
    surprise = hits * 100 - min(int(strength), MOST_DICE) * kill_percent
    return int(strength * kill_percent * 100) + luck_percent * surprise


def _kills(
    strength: Strength, kill_percent: int, settings: Settings, dice: Dice, purpose: str
) -> int:
    luck = settings.luck_percent
    hits = dice.hits(purpose, min(int(strength), MOST_DICE), _CHANCES[kill_percent]) if luck else 0
    scaled = scaled_kills(strength, hits, kill_percent, luck)
    if settings.rounding == "straight":
        return half_up(scaled, KILL_SCALE)
    whole, part = divmod(scaled, KILL_SCALE)
    return whole + (part > 0 and dice.below(purpose, KILL_SCALE) < part)
