"""A day, in order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from warlog_engine import Dice, Fault, Table
from warlog_games.nations import (
    diplomacy,
    forces,
    invasions,
    land,
    limits,
    occupation,
    orders,
    recruiting,
    supply,
    wars,
)
from warlog_games.nations.events import DayEnded, OrderVoided
from warlog_games.nations.game import Game
from warlog_games.nations.hooks import DayEndCall, DayStartCall, OrderCall
from warlog_games.nations.marches import Marches
from warlog_games.nations.orders import Order, OrderError
from warlog_games.nations.state import Nation, Unit

_Handlers = Mapping[type, Callable[[Game, str, Any], object]]

_DIPLOMACY: _Handlers = {
    orders.DeclareWar: diplomacy.declare,
    orders.OfferAlliance: diplomacy.offer_alliance,
    orders.LeaveAlliance: diplomacy.leave_alliance,
    orders.OfferPeace: diplomacy.offer_peace,
    orders.Surrender: diplomacy.surrender,
}
_LOGISTICS: _Handlers = {
    orders.Train: recruiting.train,
    orders.Disband: recruiting.disband,
    orders.FormArmy: recruiting.form_army,
    orders.Invade: invasions.launch,
    orders.Recall: invasions.recall,
}
_REHEARSAL_KEY = bytes(32)


class Rehearsal(NamedTuple):
    faults: list[Fault]
    paths: list[tuple[Unit, list[str]]]


class _Day:
    def __init__(self, game: Game, given: Mapping[str, Sequence[Order]], table: Table) -> None:
        self._game, self._given, self._table = game, given, table
        self.marches = Marches(game)
        self.faults: list[Fault] = []

    def open(self) -> None:
        """All that comes before the first step of a march."""
        game = self._game
        self._obey(_DIPLOMACY)
        self._obey({orders.JoinWar: diplomacy.join})
        forces.send_strays_home(game)
        self._obey({orders.Muster: recruiting.muster})
        for nation in game.state.nations:
            recruiting.muster_the_rest(game, nation)
        recruiting.field_recruits(game)
        self._obey(_LOGISTICS)
        self._obey({orders.Move: lambda _, nation, order: self.marches.plan(nation, order)})
        self.marches.plan_landings()

    def fight(self) -> None:
        self.marches.carry_out(turn_order(self._game), self._table)

    def govern(self) -> None:
        land.settle_territories(self._game.state)
        annex = partial(occupation.propose_annexation, dice=self._table.dice)
        self._obey(
            {
                orders.Oppress: occupation.oppress,
                orders.Release: occupation.release,
                orders.Annex: annex,
            }
        )

    def _obey(self, handlers: _Handlers) -> None:
        for nation in turn_order(self._game):
            for index, order in enumerate(self._given.get(nation, ())):
                if handler := handlers.get(type(order)):
                    self._table.clerk.take_up(self._game.nations[nation].seat, order)
                    with self._void_on_error(nation, index, order):
                        self._ask_mods(nation, order)
                        handler(self._game, nation, order)
        self._table.clerk.put_down()

    def _ask_mods(self, nation: str, order: Order) -> None:
        call = OrderCall(self._game, nation, order)
        self._table.hooks.run(call)
        if call.objection is not None:
            raise OrderError("forbidden", call.objection)

    @contextmanager
    def _void_on_error(self, nation: str, index: int, order: Order) -> Iterator[None]:
        try:
            yield
        except OrderError as error:
            self._game.events.append(OrderVoided(nation, order, error.rule, str(error)))
            self.faults.append(Fault(error.rule, str(error), index))


def turn_order(game: Game) -> list[str]:
    names = list(game.nations)
    first = (game.day - 1) % len(names)
    return names[first:] + names[:first]


def play_day(game: Game, given: Mapping[str, Sequence[Order]], table: Table) -> None:
    state, day = game.state, _Day(game, given, table)
    table.clerk.follow(game.events)
    table.hooks.run(DayStartCall(game))
    day.open()
    day.fight()
    keep_armies(game, state.nations)
    day.govern()
    wear_down(game)
    table.hooks.run(DayEndCall(game))
    wars.withdraw_the_unstable(game)
    wars.check_endings(game)
    land.settle_territories(state)
    diplomacy.lapse_offers(game)
    game.events.append(DayEnded(game.day))
    is_settled = state.wars_ended > 0 and not game.matters and not table.open_questions
    state.finished = game.day >= (game.settings.last_day or limits.DAY) or (
        game.settings.ends_with_first_war and is_settled
    )
    state.day += 1


def keep_armies(game: Game, nations: Sequence[Nation]) -> None:
    for nation in nations:
        supply.collect_income(game, nation)
        supply.serve_units(game, nation)


def wear_down(game: Game) -> None:
    for territory in game.state.territories:
        occupation.charge(game, territory)
    for war in game.state.wars:
        wars.exhaust(game, war)


def rehearse(game: Game, nation: str, given: Sequence[Order]) -> Rehearsal:
    """Try one nation's orders, short of marching, as if nobody else gave any. Pass a copy."""
    if len(given) > limits.ORDERS:
        message = f"A day has room for {limits.ORDERS} orders."
        return Rehearsal([Fault("too_many_orders", message)], [])
    day = _Day(game, {nation: given}, Table(Dice(_REHEARSAL_KEY)))
    day.open()
    day.govern()
    return Rehearsal(sorted(day.faults, key=lambda fault: fault.index or 0), day.marches.paths())
