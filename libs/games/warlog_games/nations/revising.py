"""Laying an imported sheet's records over a running world."""

from collections.abc import Iterable
from copy import deepcopy
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from warlog_events.record import digest, encode
from warlog_games.nations import forces, land, recruiting, set_up
from warlog_games.nations.decisions import Revise
from warlog_games.nations.events import Detail
from warlog_games.nations.game import Game
from warlog_games.nations.integrity import flaws
from warlog_games.nations.orders import OrderError
from warlog_games.nations.state import STOCKS, State

T = TypeVar("T")


def basis_of(state: State) -> str:
    """Who has joined makes no difference to a sheet."""
    return digest(encode(replace(state, seats=[])))


def revise(game: Game, given: Revise, reason: str) -> None:
    if given.basis not in (None, basis_of(game.state)):
        raise OrderError("stale_preview", "The world has changed since. Preview the sheet again.")
    state, before, revision = game.state, game.nations, deepcopy(given)
    removed = set(revision.removed_units)
    kept = [unit for unit in state.units if unit.id not in removed]
    state.nations = _laid_over(state.nations, revision.nations, "name")
    state.provinces = _laid_over(state.provinces, revision.provinces, "name")
    state.units = _laid_over(kept, revision.units, "id")
    state.wars = _laid_over(state.wars, revision.wars, "id")
    state.territories = _laid_over(state.territories, revision.territories, "occupier", "nation")
    state.unit_types |= revision.unit_types
    state.last_unit = max([state.last_unit, *(unit.id for unit in state.units)])
    state.last_war = max([state.last_war, *(war.id for war in state.wars)])
    forces.sort_by_age(state.units)
    land.settle_capitals(state)
    if flaw := next(flaws(state, game.settings.unit_types), None):
        raise OrderError("invalid_world", flaw)
    game.reindex()

    for nation in [game.nations[name] for name in dict.fromkeys(n.name for n in revision.nations)]:
        if nation.name not in before:
            set_up.enter(game, nation)
            continue
        if before[nation.name].capital is None and not game.units_of(nation.name):
            recruiting.call_up(game, nation, by_day=game.day)
        set_up.fill_in_income(game, nation)
        for stock in STOCKS:
            wanted, held = nation.stock(stock), before[nation.name].stock(stock)
            setattr(nation, stock, held)
            game.book(nation.name, stock, wanted - held, "ruling", Detail(reason=reason))


def _laid_over(old: Iterable[T], new: Iterable[T], *key_fields: str) -> list[T]:
    key = attrgetter(*key_fields)
    return list({key(record): record for record in (*old, *new)}.values())
