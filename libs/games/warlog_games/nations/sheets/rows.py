"""A world as the rows of its stats sheet."""

from collections.abc import Iterator
from decimal import Decimal

from warlog_games.nations import wars
from warlog_games.nations.game import Game
from warlog_games.nations.settings import SUPPLIES, Ration
from warlog_games.nations.sheets.nation_rows import RATINGS

Value = str | int | Decimal
"""A decimal is a percentage."""
Values = dict[str, Value]


def rows_of(game: Game) -> dict[str, dict[str, Values]]:
    """By tab, and then by the words that name the row."""
    return {
        "nations": dict(_nations(game)),
        "provinces": dict(_provinces(game)),
        "units": dict(_units(game)),
        "wars": dict(_wars(game)),
        "occupations": dict(_occupations(game)),
        "unit_types": dict(_unit_types(game)),
    }


def shown(value: Value) -> str:
    return f"{value}%" if isinstance(value, Decimal) else str(value)


def _nations(game: Game) -> Iterator[tuple[str, Values]]:
    for nation in game.state.nations:
        row: Values = {
            "name": nation.name,
            "size": nation.size.replace("_", " "),
            "stability": Decimal(nation.stability_tenths) / 10,
            "capital": nation.capital or "",
            **{supply: nation.stock(supply) for supply in SUPPLIES},
            **{f"{supply}_income": nation.income.get(supply, "") for supply in SUPPLIES},
            **{name: getattr(nation, name) for name in ("ships", "planes", *RATINGS)},
            "press_freedom": nation.press_freedom,
            "allies": "; ".join(nation.allies),
            "far_from": "; ".join(nation.far_from),
            "overlord": nation.overlord or "",
        }
        yield nation.name, row


def _provinces(game: Game) -> Iterator[tuple[str, Values]]:
    for province in game.state.provinces:
        row: Values = {
            "name": province.name,
            "owner": province.owner or "",
            "controller": (province.controller != province.owner and province.controller) or "",
            "status": province.status,
            "neighbours": "; ".join(province.neighbours),
            "coastal": _yes_or_no(province.coastal),
            "base": _yes_or_no(province.base),
            "days_held": game.day - province.conquest.day if province.conquest else "",
        }
        yield f"Province {province.name}", row


def _units(game: Game) -> Iterator[tuple[str, Values]]:
    for unit in game.state.units:
        voyage = unit.voyage
        row: Values = {
            "id": unit.id,
            "nation": unit.nation,
            "type": unit.type,
            "province": voyage.beach if voyage else unit.province or "",
            "count": 1,
            "army": unit.army or "",
            "days_in_field": max(0, game.day - 1 - unit.fielded_day),
            "crossing": voyage.by if voyage else "",
            "days_to_go": max(0, voyage.arrives_day - game.day) if voyage else "",
        }
        yield f"Unit {unit.id}", row


def _wars(game: Game) -> Iterator[tuple[str, Values]]:
    for war in game.state.wars:
        row: Values = {
            "attackers": "; ".join(war.attackers),
            "defenders": "; ".join(war.defenders),
            "aim": war.aim_text if war.aim == "other" else war.aim.replace("_", " "),
            "day": wars.day_of(game, war),
            "defender_losses": war.units_lost.get(war.defenders[0], 0),
        }
        yield f"War {war.id}", row


def _occupations(game: Game) -> Iterator[tuple[str, Values]]:
    for territory in game.state.territories:
        row: Values = {
            "occupier": territory.occupier,
            "nation": territory.nation,
            "days_held": territory.days_held,
            "oppressed": _yes_or_no(territory.oppressed),
            "days_oppressed": territory.days_oppressed,
        }
        yield f"The occupation of {territory.nation} by {territory.occupier}", row


def _unit_types(game: Game) -> Iterator[tuple[str, Values]]:
    for name, unit_type in game.unit_types.items():
        row: Values = {
            "name": name,
            "moves": unit_type.moves,
            "bp": unit_type.bp,
            "eco_when_killed": unit_type.eco_when_killed,
            "eco": _ration(unit_type.eco),
            "food": _ration(unit_type.food),
            "fuel": _ration(unit_type.fuel),
            "ammo_per_attack": unit_type.ammo_per_attack,
            "recruit_days": unit_type.recruit_days or "",
        }
        yield f"Unit type {name}", row


def _ration(ration: Ration | None) -> str:
    return f"{ration.amount} per {ration.every_days} days" if ration else "none"


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"
