"""Crossings by sea and air."""

from warlog_games.nations import forces
from warlog_games.nations.events import InvasionLaunched
from warlog_games.nations.game import Game
from warlog_games.nations.orders import Invade, OrderError, Recall
from warlog_games.nations.state import Voyage


def crossing_days(game: Game, nation: str, province: str) -> int:
    rules = game.settings.invasion
    is_far = game.provinces[province].homeland in game.nations[nation].far_from
    return rules.far_days if is_far else rules.days


def launch(game: Game, nation: str, order: Invade) -> None:
    """Open to a nation at peace, and to one that ferries troops to its own or a friend's coast."""
    units, beach = game.own_units(nation, order.units), game.province(order.beach)
    invader = game.nations[nation]
    if not (invader.ships if order.by == "sea" else invader.planes):
        craft = "ships" if order.by == "sea" else "planes"
        raise OrderError(f"no_{craft}", f"{nation} has no {craft}.")
    if not beach.coastal or beach.homeland is None:
        raise OrderError("not_a_beach", f"{beach.name} is not on a nation's coast.")
    if beach.homeland != nation:
        game.require_stability(nation, "an invasion")
    for unit in units:
        if unit.voyage:
            raise OrderError("on_its_way", f"Unit {unit.id} has already left.")
        if "fuel" in unit.short_since:
            raise OrderError("no_fuel", f"Unit {unit.id} has no fuel, and cannot move.")
    forces.require_room_abroad(game, nation, sum(not forces.is_abroad(game, u) for u in units))

    arrives_day = game.day + crossing_days(game, nation, beach.name)
    for unit in units:
        unit.voyage = Voyage(order.by, beach.name, game.day, arrives_day, source=unit.province)
        unit.province = None
    numbers = tuple(unit.id for unit in units)
    game.events.append(InvasionLaunched(nation, numbers, order.by, beach.name, arrives_day))


def recall(game: Game, nation: str, order: Recall) -> None:
    """To where each embarked, or else a day's round trip would carry any unit to the capital."""
    units = game.own_units(nation, order.units)
    for unit in units:
        if not unit.voyage:
            raise OrderError("not_at_sea", f"Unit {unit.id} is on land.")
    for unit in units:
        source = unit.voyage and unit.voyage.source
        if source and game.are_friends(nation, game.provinces[source].controller):
            forces.place(game, unit, source, "home")
        else:
            forces.send_home(game, unit)


def reschedule(game: Game, nation: str) -> None:
    """After a judge has changed who is far from whom."""
    for unit in game.units_of(nation):
        if (voyage := unit.voyage) and voyage.arrives_day >= game.day:
            voyage.arrives_day = voyage.left_day + crossing_days(game, nation, voyage.beach)
