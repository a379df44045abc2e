"""Where special units may go, and what moving and fighting do to them."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from warlog_games.conquest.game import Game
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.state import Owner
from warlog_games.conquest.units import Unit, Wounds


def among(units: Iterable[Unit], ids: Iterable[str]) -> tuple[Unit, ...]:
    wanted = set(ids)
    return tuple(unit for unit in units if unit.id in wanted)


def may_fly(unit: Unit, to_teammate: bool) -> bool:
    return unit.airlifts_to_teammate if to_teammate else unit.airlifts_to_self


def remove_units(game: Game, territory: TerritoryId, ids: Collection[str]) -> None:
    gone = set(ids)
    game.set_units(territory, (unit for unit in game.units(territory) if unit.id not in gone))


def march_units(
    game: Game, source: TerritoryId, target: TerritoryId, units: Iterable[Unit]
) -> None:
    """They go as they are now, with the wounds of the battle that they may just have fought."""
    going = among(game.units(source), (unit.id for unit in units))
    remove_units(game, source, [unit.id for unit in going])
    game.set_units(target, game.units(target) + going)


def give_units(game: Game, territory: TerritoryId, units: Iterable[Unit], owner: Owner) -> None:
    given, standing = {unit.id for unit in units}, game.units(territory)
    game.set_units(
        territory, (replace(unit, owner=owner) if unit.id in given else unit for unit in standing)
    )


def harm_units(game: Game, territory: TerritoryId, killed: Iterable[Unit], wounds: Wounds) -> None:
    dead, damage = {unit.id for unit in killed}, dict(wounds)
    survivors = (
        replace(unit, health=unit.health - damage[unit.id])
        if unit.health and unit.id in damage
        else unit
        for unit in game.units(territory)
        if unit.id not in dead
    )
    game.set_units(territory, survivors)
