"""Moves, attacks and landings: one step for each unit at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from warlog_engine import Table
from warlog_games.nations import forces, land
from warlog_games.nations.battle import defenders_of, fight
from warlog_games.nations.events import UnitHalted
from warlog_games.nations.game import Game
from warlog_games.nations.modifiers import lacks_ammo
from warlog_games.nations.orders import Move, OrderError
from warlog_games.nations.state import Province, Unit


@dataclass
class _March:
    unit: Unit
    path: list[str]
    army: str | None = None
    order: Move | None = None
    """None for a landing that nobody had to order."""


class Marches:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._marches: dict[int, _March] = {}
        self._engaged: set[int] = set()

    def plan(self, nation: str, order: Move) -> None:
        """An army's stragglers stay where they are."""
        game, units = self._game, self._units(nation, order)
        for name in order.path:
            game.province(name)
        if order.army is not None and order.path:
            units = [each for each in units if _can_reach(game, each, order.path[0])] or units
        pace = min(game.unit_types[unit.type].moves for unit in units)
        if len(order.path) > pace:
            mover = "The army" if order.army else f"Unit {order.unit}"
            raise OrderError("too_far", f"{mover} moves at most {pace} a day.")
        for unit in units:
            if unit.id in self._marches:
                raise OrderError("ordered_twice", f"Unit {unit.id} already has a move today.")
            _check_path(game, unit, order.path)
        for unit in units:
            self._marches[unit.id] = _March(unit, list(order.path), order.army, order)

    def plan_landings(self) -> None:
        for unit in self._game.state.units:
            if unit.voyage and unit.id not in self._marches and _lands_unbidden(self._game, unit):
                self._marches[unit.id] = _March(unit, [unit.voyage.beach])

    def paths(self) -> list[tuple[Unit, list[str]]]:
        return [(march.unit, march.path) for march in self._marches.values()]

    def carry_out(self, nations: Sequence[str], table: Table) -> None:
        turn = {nation: place for place, nation in enumerate(nations)}
        marches = sorted(self._marches.values(), key=lambda march: turn[march.unit.nation])
        while marches := [march for march in marches if march.path]:
            for march in marches:
                table.clerk.take_up(self._game.nations[march.unit.nation].seat, march.order)
                self._step(march, table)
            self._keep_armies_together(marches)
        table.clerk.put_down()

    def _units(self, nation: str, order: Move) -> list[Unit]:
        if (order.unit is None) == (order.army is None):
            raise OrderError("unit_or_army", "A move names either a unit or an army.")
        if order.unit is not None:
            return self._game.own_units(nation, (order.unit,))
        if units := [unit for unit in self._game.units_of(nation) if unit.army == order.army]:
            return units
        raise OrderError("unknown_army", f'{nation} has no army called "{order.army}".')

    def _step(self, march: _March, table: Table) -> None:
        game, unit = self._game, march.unit
        if unit.id in self._engaged:
            return
        province = game.provinces[march.path.pop(0)]
        try:
            check_step(game, unit, province)
        except OrderError as error:
            game.events.append(UnitHalted(unit.nation, unit.id, unit.type, error.rule, str(error)))
            march.path.clear()
            return
        if unit.voyage:
            unit.voyage.beach = province.name
        war = game.war_between(unit.nation, province.controller)
        if war is None:
            forces.place(game, unit, province.name, "march")
            return
        if defenders := defenders_of(game, province, unit.nation):
            self._engaged.update(each.id for each in (unit, *defenders))
            if not fight(game, unit, province, defenders, table):
                return
        forces.place(game, unit, province.name, "advance")
        land.capture(game, province, unit.nation, war.id)
        self._expel_bystanders(province)

    def _expel_bystanders(self, province: Province) -> None:
        for unit in [each for each in self._game.state.units if each.province == province.name]:
            if not self._game.are_friends(unit.nation, province.controller):
                self._engaged.add(unit.id)
                forces.send_home(self._game, unit)

    def _keep_armies_together(self, marches: Sequence[_March]) -> None:
        engaged = [march for march in marches if march.unit.id in self._engaged]
        stopped = {(march.unit.nation, march.army) for march in engaged if march.army}
        for march in marches:
            if march.unit.id in self._engaged or (march.unit.nation, march.army) in stopped:
                march.path.clear()


def steps_from(game: Game, unit: Unit) -> list[str]:
    """A unit that lies offshore can land anywhere on that nation's coast."""
    if unit.province is not None:
        return game.provinces[unit.province].neighbours
    assert unit.voyage is not None
    shore = game.provinces[unit.voyage.beach].homeland
    if unit.voyage.arrives_day > game.day or shore is None:
        return []
    return [province.name for province in game.land_of(shore) if province.coastal]


def check_step(game: Game, unit: Unit, province: Province) -> None:
    nation = unit.nation
    if "fuel" in unit.short_since:
        raise OrderError("no_fuel", f"Unit {unit.id} has no fuel, and cannot move.")
    _check_entry(game, nation, province)
    if forces.is_enemy_land(game, nation, province.name) and not forces.is_abroad(game, unit):
        game.require_stability(nation, "an attack abroad")
        forces.require_room_abroad(game, nation, 1)
    if not game.war_between(nation, province.controller):
        return
    if not _has_a_way_in(game, unit, province):
        message = f"Neither {nation} nor an ally that borders it borders {province.homeland} here."
        raise OrderError("no_border", message)
    if lacks_ammo(game, unit) and defenders_of(game, province, nation):
        raise OrderError("no_ammo", f"Unit {unit.id} has no ammunition, and cannot attack.")


def _check_entry(game: Game, nation: str, province: Province) -> None:
    if game.war_between(nation, province.controller):
        if province.homeland != nation:
            game.require_stability(nation, "an attack abroad")
    elif not game.are_friends(nation, province.controller):
        holder = province.controller or "nobody"
        message = f"{province.name} is held by {holder}, who is neither a friend nor an enemy."
        raise OrderError("neutral_land", message)


def _check_path(game: Game, unit: Unit, path: Sequence[str]) -> None:
    """What can be known before anything has moved."""
    if not path:
        return
    if unit.voyage and unit.voyage.arrives_day > game.day:
        message = f"Unit {unit.id} is on its way until day {unit.voyage.arrives_day}."
        raise OrderError("on_its_way", message)
    source, steps = unit.province or "the water", steps_from(game, unit)
    for name in path:
        if name not in steps:
            raise OrderError("not_adjacent", f"{name} cannot be reached from {source} in a step.")
        _check_entry(game, unit.nation, game.provinces[name])
        source, steps = name, game.provinces[name].neighbours
    check_step(game, unit, game.provinces[path[0]])


def _can_reach(game: Game, unit: Unit, province: str) -> bool:
    return province in steps_from(game, unit)


def _lands_unbidden(game: Game, unit: Unit) -> bool:
    assert unit.voyage is not None
    holder = game.provinces[unit.voyage.beach].controller
    is_open = game.are_friends(unit.nation, holder) or game.war_between(unit.nation, holder)
    return bool(is_open) and unit.voyage.arrives_day <= game.day and not unit.voyage.repelled


def _has_a_way_in(game: Game, unit: Unit, province: Province) -> bool:
    """Only an attack from another nation's own land needs a border."""
    if unit.province is None or game.are_friends(unit.nation, province.homeland):
        return True
    source = game.provinces[unit.province]
    if source.controller == unit.nation or source.conquest:
        return True
    held = game.held_by(unit.nation)
    has_landed = any(each.homeland == province.homeland for each in held)
    bordered = {game.provinces[name].controller for each in held for name in each.neighbours}
    return has_landed or source.controller in bordered or province.controller in bordered
