"""Nations as the engine drives it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from warlog_engine import (
    Advice,
    Commitment,
    Dice,
    DocumentFormat,
    DocumentSource,
    Due,
    Fault,
    ImportReading,
    Luck,
    Minute,
    Prompt,
    Question,
    RefusalError,
    Rules,
    Ruling,
    Seat,
    Standing,
    Step,
    Table,
    Viewer,
    Working,
)
from warlog_games.nations import bot, day, explaining, options, rulings, set_up
from warlog_games.nations.decisions import Decision
from warlog_games.nations.events import Event
from warlog_games.nations.game import Game
from warlog_games.nations.odds import Odds, imagined_odds
from warlog_games.nations.options import Options
from warlog_games.nations.orders import Order, OrderError
from warlog_games.nations.questions import question_on
from warlog_games.nations.reports.documents import render
from warlog_games.nations.settings import Settings
from warlog_games.nations.sheets.importing import read_import
from warlog_games.nations.standings import standings
from warlog_games.nations.state import State, World
from warlog_games.nations.view import View, view

_Commitments = Mapping[Seat, Commitment[Order]]
_IDLE_DAY_MS = 86_400_000


class NationsRules(Rules[Settings, State, Order]):
    def __init__(self, world: World, settings: Settings) -> None:
        self.world = world
        self.settings = settings

    def start(self, seats: Sequence[Seat], table: Table) -> Step[State]:
        game = self._game(self.world.start.copy())
        game.state.seats = list(seats)
        for nation in game.state.nations:
            set_up.enter(game, nation)
        return _step(game, table)

    def join(self, state: State, seat: Seat, table: Table) -> Step[State]:
        state.seats = sorted({*state.seats, seat})
        return _step(self._game(state), table)

    def check_orders(
        self, state: State, seat: Seat, orders: Sequence[Order], others: _Commitments
    ) -> list[Fault]:
        if (nation := _nation_at(state, seat)) is None:
            return [Fault("no_nation", "This seat has no nation yet.")]
        return day.rehearse(self._game(state.copy()), nation, orders).faults

    def resolve(self, state: State, commitments: _Commitments, table: Table) -> Step[State]:
        game = self._game(state)
        seated = [nation for nation in state.nations if nation.seat in commitments]
        day.play_day(game, {each.name: commitments[each.seat].orders for each in seated}, table)
        return _step(game, table)

    def rule(self, state: State, ruling: Ruling, table: Table) -> Step[State]:
        game = self._game(state)
        try:
            rulings.apply(game, ruling)
        except OrderError as error:
            fault = Fault(error.rule, str(error))
            raise RefusalError("ruling_refused", fault.message, [fault]) from None
        return _step(game, table)

    def fork(self, state: State, prompt: Prompt, table: Table) -> Step[State]:
        return _step(self._game(state), table)

    def view(self, state: State, viewer: Viewer) -> View:
        return view(self._game(state))

    def report(self, events: Sequence[Event], viewer: Viewer) -> Sequence[Event]:
        return events

    def teammates(self, state: State | None, seat: Seat) -> list[Seat]:
        if state is None or (own := _nation_at(state, seat)) is None:
            return []
        game = self._game(state)
        allies = (each for each in state.nations if game.are_allied(own, each.name))
        return [ally.seat for ally in allies if not game.war_between(own, ally.name)]

    def standings(self, state: State, viewer: Viewer) -> list[Standing]:
        return standings(self._game(state))

    def options(self, state: State, seat: Seat, others: _Commitments) -> Options:
        nation = _nation_at(state, seat)
        return options.options(self._game(state), nation) if nation else Options(None)

    def advise(self, state: State, seat: Seat, orders: Sequence[Order]) -> Advice:
        nation = _nation_at(state, seat)
        return options.advise(self._game(state), nation, orders) if nation else Advice()

    def bot(self, view: View, options: Options, dice: Dice) -> list[Order]:
        return bot.choose_orders(self._game(view.world), options, dice)

    def judge_bot(self, view: View, question: Question, dice: Dice) -> tuple[Decision, str]:
        return bot.judge(question)

    def odds(self, question: Mapping[str, Any]) -> Odds:
        return imagined_odds(question, self.settings, self._game(self.world.start).unit_types)

    def read_import(
        self, state: State, data: bytes, companion: bytes | None, options: Mapping[str, Any]
    ) -> ImportReading:
        return read_import(self._game(state), data, companion, options)

    def render(self, name: str, file_format: DocumentFormat, source: DocumentSource) -> Any:
        return render(self.world.name, self._game(source.view.world), name, file_format, source)

    def explain(self, minute: Minute) -> Iterator[Working]:
        return explaining.explain(minute, self.settings)

    def luck(self, minute: Minute) -> Iterator[Luck]:
        return explaining.luck(minute, self.settings)

    def hides_nothing(self) -> bool:
        return True

    def _game(self, state: State) -> Game:
        return Game(self.settings, state)


def _nation_at(state: State, seat: Seat) -> str | None:
    return next((nation.name for nation in state.nations if nation.seat == seat), None)


def _step(game: Game, table: Table) -> Step[State]:
    if game.state.finished:
        return Step(game.state, game.events, None)
    raised = {each.id: each for each in (question_on(game, matter) for matter in game.matters)}
    asks = [question for question in raised.values() if question.id not in table.open_questions]
    prompt = _prompt(game.state, table.next_settings or game.settings)
    return Step(game.state, game.events, prompt, asks=asks)


def _prompt(state: State, settings: Settings) -> Prompt:
    day_ms = settings.day_seconds and settings.day_seconds * 1000
    playing = [each for each in state.nations if each.seat in state.seats and each.capital]
    awaited = tuple(Due(nation.seat, day_ms) for nation in playing)
    if not awaited:
        # With nobody to wait for, the days would otherwise race by.
        return Prompt(state.day, "day", (), day_ms or _IDLE_DAY_MS)
    return Prompt(state.day, "day", awaited, None if settings.day_ends_early else day_ms)
