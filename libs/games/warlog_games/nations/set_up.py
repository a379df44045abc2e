"""Bringing a nation from a sheet into a game."""

from warlog_games.nations.game import Game
from warlog_games.nations.recruiting import call_up
from warlog_games.nations.settings import SUPPLIES
from warlog_games.nations.state import STOCKS, Nation
from warlog_games.nations.supply import usual_income


def enter(game: Game, nation: Nation) -> None:
    """Its ledger opens with its stocks. If the sheet lists no unit for it, it chooses its own."""
    for stock in STOCKS:
        opening = nation.stock(stock)
        setattr(nation, stock, 0)
        game.book(nation.name, stock, opening, "opening")
    if not game.units_of(nation.name):
        call_up(game, nation, by_day=game.day)
    fill_in_income(game, nation)


def fill_in_income(game: Game, nation: Nation) -> None:
    for supply in SUPPLIES:
        if supply not in nation.income:
            nation.income[supply] = usual_income(game, nation, supply)
