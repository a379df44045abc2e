"""Conquest as the engine drives it."""

from collections.abc import Mapping, Sequence
from typing import Any

from warlog_engine import Dice, Fault, Rules, Seat, Standing, Step, Table, Viewer
from warlog_games.conquest import acting, resolution, set_up, viewing
from warlog_games.conquest.actions import Action
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.clock import prompt
from warlog_games.conquest.events import Event, Report
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Commitments
from warlog_games.conquest.hooks.set_up_calls import CreatedCall
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.odds import Odds, odds
from warlog_games.conquest.options import options
from warlog_games.conquest.order_checks import check_orders
from warlog_games.conquest.orders import Order
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.standings import standings
from warlog_games.conquest.state import State
from warlog_games.conquest.tactics.bot import choose_orders
from warlog_games.conquest.views import Options, View


class ConquestRules(Rules[Settings, State, Order]):
    def __init__(self, game_map: Map, settings: Settings) -> None:
        self.settings = settings
        self.atlas = Atlas(game_map, settings)
        self._sides = Sides(settings)

    def prepare(self, table: Table) -> Settings | None:
        if not table.hooks.handles(CreatedCall.hook):
            return None
        call = CreatedCall(self.atlas.map, self.settings)
        table.hooks.run(call)
        return call.settings

    def start(self, seats: Sequence[Seat], table: Table) -> Step[State]:
        game = self._game(set_up.empty_state(self.atlas, self.settings, seats))
        set_up.lay_out_board(game, table)
        if not self.settings.manual_picks:
            resolution.open_next_round(game)
        return _step(game)

    def check_orders(
        self, state: State, seat: Seat, orders: Sequence[Order], others: Commitments
    ) -> list[Fault]:
        return check_orders(self._game(state), seat, orders, others)

    def resolve(self, state: State, commitments: Commitments, table: Table) -> Step[State]:
        game = self._game(state)
        resolution.resolve(game, commitments, table)
        return _step(game)

    def act(self, state: State, seat: Seat, action: Action, table: Table) -> Step[State]:
        game = self._game(state)
        return _step(game, acting.act(game, seat, action, table))

    def time_out(self, state: State, late: Sequence[Seat], table: Table) -> Step[State] | None:
        if self.settings.missed_deadline == "miss_turn":
            return None
        game = self._game(state)
        acting.boot_late(game, late)
        return _step(game)

    def view(self, state: State, viewer: Viewer) -> View:
        return viewing.view(self._game(state), viewer)

    def report(self, events: Sequence[Event], viewer: Viewer) -> list[Report]:
        return viewing.report(events, viewer)

    def standings(self, state: State, viewer: Viewer) -> list[Standing]:
        return standings(self._game(state), viewer)

    def options(self, state: State, seat: Seat, others: Commitments) -> Options:
        return options(self._game(state), seat, others)

    def bot(self, view: View, options: Options, dice: Dice) -> list[Order]:
        return choose_orders(self.atlas, self.settings, view, options, dice)

    def odds(self, question: Mapping[str, Any]) -> Odds:
        return odds(question, self.settings)

    def hides_nothing(self) -> bool:
        return viewing.hides_nothing(self.settings)

    def _game(self, state: State) -> Game:
        return Game(self.atlas, self.settings, self._sides, state)


def _step(game: Game, reply: Any = None) -> Step[State]:
    return Step(game.state, game.events, prompt(game), reply)
