"""Provinces changing hands."""

from collections.abc import Iterable
from typing import Literal

from warlog_games.nations.events import ProvinceChanged
from warlog_games.nations.game import Game
from warlog_games.nations.state import Conquest, Province, State, Status, Territory

_Cause = Literal["captured", "liberated", "reverted", "released", "aim", "annexed", "ruling"]


def capture(game: Game, province: Province, nation: str, war: int) -> None:
    """A friend's land goes back to the friend."""
    if game.are_friends(nation, province.homeland):
        restore(game, [province], "liberated")
    else:
        occupy(game, province, nation, war, "captured")


def occupy(game: Game, province: Province, nation: str, war: int | None, cause: _Cause) -> None:
    assert province.homeland is not None
    status = province.conquest.status if province.conquest else province.status
    province.conquest = Conquest(game.day, province.homeland, status, war)
    province.controller, province.status = nation, "occupied"
    announce(game, province, cause)


def restore(game: Game, provinces: Iterable[Province], cause: _Cause) -> None:
    for province in provinces:
        if conquest := province.conquest:
            province.controller, province.status = conquest.taken_from, conquest.status
            province.conquest = None
            announce(game, province, cause)


def cede(
    game: Game, provinces: Iterable[Province], nation: str, status: Status, cause: _Cause
) -> None:
    for province in provinces:
        province.owner = province.controller = nation
        province.status, province.conquest = status, None
        announce(game, province, cause)
    settle_capitals(game.state)


def announce(game: Game, province: Province, cause: _Cause) -> None:
    game.events.append(
        ProvinceChanged(province.name, province.owner, province.controller, province.status, cause)
    )


def conquests_in(game: Game, war: int) -> list[Province]:
    return [each for each in game.state.provinces if each.conquest and each.conquest.war == war]


def provinces_of(game: Game, territory: Territory) -> list[Province]:
    held = game.held_by(territory.occupier)
    return [each for each in held if each.conquest and each.homeland == territory.nation]


def settle_capitals(state: State) -> None:
    """A nation whose capital is no longer its land takes its first province for one."""
    lands: dict[str | None, list[str]] = {}
    for province in state.provinces:
        lands.setdefault(province.homeland, []).append(province.name)
    for nation in state.nations:
        land = lands.get(nation.name, [])
        if nation.capital not in land:
            nation.capital = land[0] if land else None


def settle_territories(state: State) -> None:
    """A territory lasts, with its history, for as long as any of its provinces is held."""
    known = {(each.occupier, each.nation): each for each in state.territories}
    held = {
        (each.controller, each.conquest.taken_from)
        for each in state.provinces
        if each.conquest and each.controller
    }
    state.territories = [known.get(pair) or Territory(*pair) for pair in sorted(held)]
