"""Carrying out a judge's decision."""

from decimal import Decimal

from warlog_engine import Ruling
from warlog_games.nations import decisions, forces, invasions, land, limits, questions, wars
from warlog_games.nations.decisions import Adjust, Adjustment, Answer, EndWar, PlaceUnit
from warlog_games.nations.events import Detail
from warlog_games.nations.game import Game
from warlog_games.nations.orders import OrderError
from warlog_games.nations.revising import revise
from warlog_games.nations.settings import SUPPLIES, tenths
from warlog_games.nations.state import Unit


def apply(game: Game, ruling: Ruling) -> None:
    if not isinstance(ruling.decision, Answer):
        _adjust(game, ruling.decision, ruling.reason)
    elif ruling.question is None:
        raise OrderError("no_question", "This decision answers a question. Say which.")
    else:
        questions.answer(game, ruling.question, ruling.decision)
    forces.send_strays_home(game)
    land.settle_territories(game.state)


def _adjust(game: Game, decision: Adjustment, reason: str) -> None:
    match decision:
        case decisions.Adjust():
            _book(game, decision, Detail(reason=reason))
        case decisions.SetDistance(nation, other, far):
            _set_distance(game, nation, other, far)
        case decisions.SetControl(province, controller):
            _set_control(game, province, controller)
        case decisions.PlaceUnit():
            _place_unit(game, decision)
        case decisions.RemoveUnit(number):
            _remove_unit(game, number)
        case decisions.EndWar():
            _end_war(game, decision)
        case decisions.EndWorld():
            game.state.finished = True
        case decisions.Revise():
            revise(game, decision, reason)


def _book(game: Game, decision: Adjust, detail: Detail) -> None:
    nation, stability = game.nation(decision.nation).name, Decimal(str(decision.stability))
    if tenths(stability) != stability * 10:
        raise OrderError("not_in_tenths", "Stability is kept in tenths, such as 0.5.")
    for supply in SUPPLIES:
        game.book(nation, supply, getattr(decision, supply), "ruling", detail)
    game.book(nation, "stability_tenths", tenths(stability), "ruling", detail)


def _set_distance(game: Game, one: str, other: str, is_far: bool) -> None:
    if game.nation(one) is game.nation(other):
        raise OrderError("same_nation", "Name two different nations.")
    for nation, remote in ((game.nations[one], other), (game.nations[other], one)):
        others = set(nation.far_from) - {remote}
        nation.far_from = sorted(others | {remote} if is_far else others)
        invasions.reschedule(game, nation.name)


def _set_control(game: Game, name: str, controller: str) -> None:
    province, nation = game.province(name), game.nation(controller).name
    if province.homeland is None:
        land.cede(game, [province], nation, "core", "ruling")
    elif province.homeland == nation:
        land.restore(game, [province], "ruling")
    elif province.controller != nation:
        war = game.war_between(nation, province.homeland)
        land.occupy(game, province, nation, war.id if war else None, "ruling")


def _place_unit(game: Game, decision: PlaceUnit) -> None:
    nation, province = game.nation(decision.nation).name, game.province(decision.province)
    game.unit_type(decision.unit_type)
    if not game.are_friends(nation, province.controller):
        raise OrderError("not_held", f"Neither {nation} nor a friend holds {province.name}.")
    if len(game.state.units) >= limits.UNITS:
        raise OrderError("too_many_units", f"A world has room for {limits.UNITS:,} units.")
    unit = Unit(forces.next_id(game), nation, decision.unit_type, province.name, game.day - 1)
    forces.field(game, unit)


def _remove_unit(game: Game, number: int) -> None:
    unit = next((unit for unit in game.state.units if unit.id == number), None)
    if unit is None:
        raise OrderError("unknown_unit", f"There is no unit {number}.")
    forces.remove(game, unit, "ruling")


def _end_war(game: Game, decision: EndWar) -> None:
    war = game.war(decision.war)
    if decision.outcome == "attackers_win":
        wars.end_in_victory(game, war, "ruling")
    elif decision.outcome == "defenders_win":
        for nation in list(war.attackers):
            wars.leave(game, war, nation, "ruling")
    else:
        wars.end_in_peace(game, war, "ruling", decision.outcome == "peace_with_conquests")
