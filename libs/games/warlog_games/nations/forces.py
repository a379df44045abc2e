"""Putting units on the map, taking them off, and sending them home."""

from typing import Literal

from warlog_games.nations.events import Death, UnitFielded, UnitMoved, UnitRemoved
from warlog_games.nations.game import Game
from warlog_games.nations.orders import OrderError
from warlog_games.nations.state import Unit


def next_id(game: Game) -> int:
    game.state.last_unit += 1
    return game.state.last_unit


def field(game: Game, unit: Unit) -> None:
    assert unit.province is not None
    game.state.units.append(unit)
    sort_by_age(game.state.units)
    game.events.append(UnitFielded(unit.nation, unit.id, unit.type, unit.province))


def sort_by_age(units: list[Unit]) -> None:
    units.sort(key=lambda unit: (unit.fielded_day, unit.id))


def place(
    game: Game,
    unit: Unit,
    province: str,
    how: Literal["march", "advance", "retreat", "pushed", "home"],
) -> None:
    game.events.append(UnitMoved(unit.nation, unit.id, unit.type, unit.province, province, how))
    unit.province, unit.voyage = province, None


def remove(
    game: Game, unit: Unit, cause: Death | Literal["disbanded", "no_home", "ruling"]
) -> None:
    game.state.units.remove(unit)
    game.events.append(UnitRemoved(unit.nation, unit.id, unit.type, cause))
    # A disbanded unit counts too, or a nation could dodge defeat by sending its army home.
    for war in game.wars_of(unit.nation) if cause != "ruling" else ():
        war.units_lost[unit.nation] = war.units_lost.get(unit.nation, 0) + 1


def home_of(game: Game, nation: str) -> str | None:
    """The capital; failing that its own land, and then any land that it holds."""
    capital = game.nations[nation].capital
    if capital is not None and game.provinces[capital].controller == nation:
        return capital
    held = game.held_by(nation)
    return min(held, key=lambda province: province.homeland != nation).name if held else None


def send_home(game: Game, unit: Unit) -> None:
    home = home_of(game, unit.nation)
    if home is None:
        remove(game, unit, "no_home")
    elif home != unit.province:
        place(game, unit, home, "home")


def send_strays_home(game: Game) -> None:
    """After land or loyalties have changed, no unit stays where it is not welcome."""
    for unit in list(game.state.units):
        if unit.province is None:
            continue
        if not game.are_friends(unit.nation, game.provinces[unit.province].controller):
            send_home(game, unit)


def is_enemy_land(game: Game, nation: str, province: str) -> bool:
    return game.war_between(nation, game.provinces[province].homeland) is not None


def is_abroad(game: Game, unit: Unit) -> bool:
    return unit.province is None or is_enemy_land(game, unit.nation, unit.province)


def room_abroad(game: Game, nation: str) -> int:
    """A recruit who is bound for the enemy's land has a place kept."""
    abroad = sum(is_abroad(game, unit) for unit in game.units_of(nation))
    bound = sum(
        recruit.nation == nation and is_enemy_land(game, nation, recruit.province)
        for recruit in game.state.recruits
    )
    return max(0, _most_abroad(game, nation) - abroad - bound)


def require_room_abroad(game: Game, nation: str, units: int) -> None:
    if units > room_abroad(game, nation):
        most = _most_abroad(game, nation)
        raise OrderError("too_many_abroad", f"{nation} may have {most} units abroad at once.")


def _most_abroad(game: Game, nation: str) -> int:
    return game.settings.army.units_abroad.of(game.nations[nation].size)
