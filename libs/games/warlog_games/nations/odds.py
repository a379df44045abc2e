"""The exact chances of a battle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from warlog_engine import Fault, Record, refusal_of, validated
from warlog_games.nations.battle import defeat_by, defenders_of
from warlog_games.nations.events import Modifier
from warlog_games.nations.game import Game
from warlog_games.nations.modifiers import attack_modifiers, defence_modifiers, penalties, total
from warlog_games.nations.names import unknown
from warlog_games.nations.settings import BattleSettings, Fate, Settings, Supply, UnitType
from warlog_games.nations.state import Province, Unit

_CODE = "invalid_question"


class Chance(Record):
    fraction: str
    """In lowest terms, such as `9/20`."""
    value: float


class Outcome(Record):
    loser: Literal["attacker", "defender"]
    from_margin: int
    fate: Fate
    eco: int
    chance: Chance


class Odds(Record):
    attacker: tuple[Modifier, ...]
    defender: tuple[Modifier, ...]
    win: Chance
    tie: Chance
    loss: Chance
    outcomes: tuple[Outcome, ...]


class Attack(Record):
    """An attack on the province as it is defended now, before any mod has had its say."""

    unit: int
    province: str
    defender: int
    odds: Odds


class _Side(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    unit_type: str | None = None
    bonus: int = Field(default=0, ge=-1_000, le=1_000)
    short_of: frozenset[Supply] = frozenset()


class _Question(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    attacker: _Side = _Side()
    defender: _Side = _Side()


def odds_of(attack: Sequence[Modifier], defence: Sequence[Modifier], rules: BattleSettings) -> Odds:
    lead, die = total(attack) - total(defence), rules.die
    ways: Counter[tuple[bool, int]] = Counter()
    for difference in range(1 - die, die):
        if defeat := defeat_by(abs(difference + lead), rules):
            ways[difference + lead > 0, defeat.margin] += die - abs(difference)

    def chance(count: int) -> Chance:
        return Chance(str(Fraction(count, die * die)), count / (die * die))

    outcomes = tuple(
        Outcome("defender" if won else "attacker", row.margin, row.fate, row.eco, chance(count))
        for won in (True, False)
        for row in rules.defeats
        if (count := ways[won, row.margin])
    )
    wins = sum(count for (won, _), count in ways.items() if won)
    ties, losses = die * die - ways.total(), ways.total() - wins
    return Odds(tuple(attack), tuple(defence), chance(wins), chance(ties), chance(losses), outcomes)


def attack_on(game: Game, unit: Unit, province: Province) -> Attack | None:
    """None where there would be no battle."""
    if not game.war_between(unit.nation, province.controller):
        return None
    if not (defenders := defenders_of(game, province, unit.nation)):
        return None
    attack = attack_modifiers(game, unit, province, defenders[0].nation)
    odds = odds_of(attack, defence_modifiers(game, defenders[0]), game.settings.battle)
    return Attack(unit.id, province.name, defenders[0].id, odds)


def imagined_odds(
    typed: Mapping[str, Any], settings: Settings, unit_types: Mapping[str, UnitType]
) -> Odds:
    question = validated(_Question, typed, _CODE)

    def modifiers(side: _Side, name: str) -> list[Modifier]:
        own = [Modifier("bonus", side.bonus)] if side.bonus else []
        if side.unit_type is not None:
            if side.unit_type not in unit_types:
                message = unknown("unit type", side.unit_type[:50], unit_types)
                raise refusal_of(_CODE, [Fault("unknown", message, field=f"{name}.unit_type")])
            own.insert(0, Modifier("unit_type", unit_types[side.unit_type].bp, side.unit_type))
        return [*own, *penalties(side.short_of, name == "defender", settings)]

    attack = modifiers(question.attacker, "attacker")
    return odds_of(attack, modifiers(question.defender, "defender"), settings.battle)
