"""One battle. Both sides strike at once, with the strength that they had before it."""

from fractions import Fraction
from typing import NamedTuple

from warlog_engine import Dice
from warlog_games.conquest.arithmetic import half_up
from warlog_games.conquest.limits import MOST_DICE
from warlog_games.conquest.settings import Settings

COMMANDER_STRENGTH = 7
KILL_SCALE = 100 * 100
"""Kills are worked out in this many parts of an army: a percentage of a percentage."""


class Force(NamedTuple):
    armies: int
    commander: bool = False

    @property
    def strength(self) -> int:
        return self.armies + COMMANDER_STRENGTH * self.commander

    @property
    def is_empty(self) -> bool:
        return not self.armies and not self.commander

    def without(self, losses: "Force") -> "Force":
        return Force(self.armies - losses.armies, self.commander and not losses.commander)


NO_FORCE = Force(0)


class Outcome(NamedTuple):
    """What a move or an airlift comes to, before it is carried out."""

    sent: Force
    is_attack: bool = False
    defenders: Force = NO_FORCE
    attackers_killed: Force = NO_FORCE
    defenders_killed: Force = NO_FORCE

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
    dealt = _kills(attackers.strength, settings.offense_kill_percent, settings, dice, purpose)
    taken = _kills(defenders.strength, settings.defense_kill_percent, settings, dice, purpose)
    attackers_killed, defenders_killed = losses(attackers, taken), losses(defenders, dealt)
    if attackers_killed == attackers and defenders_killed == defenders:
        defenders_killed = all_but_one(defenders)
    return Outcome(attackers, True, defenders, attackers_killed, defenders_killed)


def losses(force: Force, damage: int) -> Force:
    """Armies shield their commander, who dies of one full blow or not at all."""
    return Force(min(force.armies, damage), force.commander and damage >= force.strength)


def all_but_one(defenders: Force) -> Force:
    """When both sides are wiped out, the commander comes back, or else one defending army."""
    return Force(defenders.armies if defenders.commander else defenders.armies - 1)


def scaled_kills(strength: int, hits: int, kill_percent: int, luck_percent: int) -> int:
    """The expected kills, plus luck's share of how far the hits lie from those expected."""
    surprise = hits * 100 - min(strength, MOST_DICE) * kill_percent
    return strength * kill_percent * 100 + luck_percent * surprise


def _kills(strength: int, kill_percent: int, settings: Settings, dice: Dice, purpose: str) -> int:
    luck = settings.luck_percent
    hits = dice.hits(purpose, min(strength, MOST_DICE), Fraction(kill_percent, 100)) if luck else 0
    scaled = scaled_kills(strength, hits, kill_percent, luck)
    if settings.rounding == "straight":
        return half_up(scaled, KILL_SCALE)
    whole, part = divmod(scaled, KILL_SCALE)
    return whole + (part > 0 and dice.below(purpose, KILL_SCALE) < part)
