"""Conquest as the engine drives it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from warlog_engine import (
    Dice,
    Fault,
    Luck,
    Minute,
    Prompt,
    Rules,
    Seat,
    Standing,
    Step,
    Table,
    Viewer,
    Working,
)
from warlog_games.conquest import acting, clock, resolution, set_up, viewing
from warlog_games.conquest.actions import Action
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.events import Event, Report
from warlog_games.conquest.explaining import Explainer
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Commitments
from warlog_games.conquest.hooks.set_up_calls import CreatedCall
from warlog_games.conquest.luck import luck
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
        game = self._game(set_up.empty_state(self.atlas, self.settings, seats, table.bots))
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

    def fork(self, state: State, prompt: Prompt, table: Table) -> Step[State]:
        for player in state.players:
            is_bot = player.seat in table.bots
            player.ai, player.bot = is_bot or (player.ai and not player.bot), is_bot
            player.vacation = None
        return _step(self._game(state))

    def view(self, state: State, viewer: Viewer) -> View:
        return viewing.view(self._game(state), viewer)

    def report(self, events: Sequence[Event], viewer: Viewer) -> list[Report]:
        return viewing.report(events, viewer)

    def teammates(self, state: State | None, seat: Seat) -> Sequence[Seat]:
        return next((team for team in self.settings.teams if seat in team), ())

    def standings(self, state: State, viewer: Viewer) -> list[Standing]:
        return standings(self._game(state), viewer)

    def options(self, state: State, seat: Seat, others: Commitments) -> Options:
        return options(self._game(state), seat, others)

    def bot(self, view: View, options: Options, dice: Dice) -> list[Order]:
        return choose_orders(self.atlas, self.settings, view, options, dice)

    def odds(self, question: Mapping[str, Any]) -> Odds:
        return odds(question, self.settings)

    def teams(self) -> dict[Seat, str]:
        return {seat: str(number) for seat, number in self._sides.team.items()}

    def explain(self, minute: Minute) -> Iterator[Working]:
        return self._explainer.explain(minute)

    def luck(self, minute: Minute) -> Iterator[Luck]:
        return luck(minute, self.settings, self._sides)

    def hides_nothing(self) -> bool:
        return viewing.hides_nothing(self.settings)

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self.atlas.map, self.settings)

    def _game(self, state: State) -> Game:
        return Game(self.atlas, self.settings, self._sides, state)


def _step(game: Game, reply: Any = None) -> Step[State]:
    return Step(game.state, game.events, clock.prompt(game), reply)
