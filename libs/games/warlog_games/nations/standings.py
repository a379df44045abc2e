"""Who is ahead: by wars won less wars lost, then by provinces held."""

from collections import Counter
from typing import Literal

from warlog_engine import Standing
from warlog_games.nations.game import Game
from warlog_games.nations.state import STOCKS, Nation


def standings(game: Game) -> list[Standing]:
    state = game.state
    held = Counter(province.controller for province in state.provinces)
    units = Counter(unit.nation for unit in state.units)
    won, lost = Counter(state.winners), Counter(state.losers)
    seated = [nation for nation in state.nations if nation.seat in state.seats]
    scores = {each.name: (won[each.name] - lost[each.name], held[each.name]) for each in seated}
    ranked = [
        Standing(
            seat=nation.seat,
            rank=1 + sum(other > scores[nation.name] for other in scores.values()),
            result=_result(game, nation, scores[nation.name][0]),
            status=_status(game, nation, held[nation.name]),
            figures={
                "provinces": held[nation.name],
                "units": units[nation.name],
                "wars_won": won[nation.name],
                "wars_lost": lost[nation.name],
                **{stock: nation.stock(stock) for stock in STOCKS},
            },
        )
        for nation in seated
    ]
    spare = sorted(set(state.seats) - {nation.seat for nation in seated})
    result: Literal["drawn", "playing"] = "drawn" if state.finished else "playing"
    ranked += [Standing(seat, len(seated) + 1, result, "no_nation", {}) for seat in spare]
    return sorted(ranked, key=lambda standing: standing.rank)


def _result(game: Game, nation: Nation, record: int) -> Literal["playing", "won", "lost", "drawn"]:
    if nation.capital is None:
        return "lost"
    if not game.state.finished:
        return "playing"
    return "won" if record > 0 else "lost" if record < 0 else "drawn"


def _status(game: Game, nation: Nation, provinces_held: int) -> str:
    if nation.capital is None:
        return "landless"
    if game.wars_of(nation.name):
        return "at_war"
    if not provinces_held:
        return "occupied"
    return "puppet" if nation.overlord else "at_peace"
