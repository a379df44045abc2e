"""What a nation may order today, and what it should know first."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from warlog_engine import Advice, Fault, Record
from warlog_games.nations import day, diplomacy, forces, marches, occupation, recruiting
from warlog_games.nations.forecast import Shortage, shortages
from warlog_games.nations.game import Game
from warlog_games.nations.modifiers import lacks_ammo
from warlog_games.nations.odds import Attack, attack_on
from warlog_games.nations.orders import JoinWar, Order, OrderError
from warlog_games.nations.state import Unit


class UnitOptions(Record):
    unit: int
    moves: int
    steps: tuple[str, ...]
    """Where its first step can go."""


class Options(Record, forbid_unknown_fields=False, omit_defaults=False):
    nation: str | None
    """None for a seat that has no nation yet."""
    musters: int = 0
    recruits: int = 0
    training_days: dict[str, int] = {}
    room_abroad: int = 0
    can_declare_on: tuple[str, ...] = ()
    can_join: tuple[JoinWar, ...] = ()
    can_annex: tuple[str, ...] = ()
    units: tuple[UnitOptions, ...] = ()
    attacks: tuple[Attack, ...] = ()
    shortages: tuple[Shortage, ...] = ()


class Forecast(Record, omit_defaults=False):
    attacks: tuple[Attack, ...]
    shortages: tuple[Shortage, ...]


def options(game: Game, nation: str) -> Options:
    today = game.copy()
    recruiting.field_recruits(today)
    units, state = today.units_of(nation), today.state
    steps = {unit.id: _steps(today, unit) for unit in units}
    attacks = (attack_on(today, u, today.provinces[at]) for u in units for at in steps[u.id])
    sides = [(JoinWar(war.id, "attackers"), JoinWar(war.id, "defenders")) for war in state.wars]
    held = [each for each in state.territories if each.occupier == nation]
    return Options(
        nation,
        today.nations[nation].musters,
        recruiting.free_places(today, nation),
        {name: recruiting.training_days(today, each) for name, each in today.unit_types.items()},
        forces.room_abroad(today, nation),
        tuple(n for n in today.nations if _passes(diplomacy.check_declaration, today, nation, n)),
        tuple(j for js in sides for j in js if _passes(diplomacy.check_joining, today, nation, j)),
        tuple(each.nation for each in held if _passes(occupation.check_annexation, today, each)),
        tuple(UnitOptions(u.id, today.unit_types[u.type].moves, steps[u.id]) for u in units),
        tuple(attack for attack in attacks if attack),
        tuple(shortages(game, nation)),
    )


def advise(game: Game, nation: str, given: Sequence[Order]) -> Advice:
    """The odds of the first battle on each path, and the shortages once the orders are given."""
    today = game.copy()
    rehearsal = day.rehearse(today, nation, given)
    attacks: list[Attack] = []
    warnings: list[Fault] = []
    for unit, path in rehearsal.paths:
        if unit.nation != nation or not (attack := _first_attack(today, unit, path)):
            continue
        if lacks_ammo(today, unit):
            message = f"Unit {unit.id} will have no ammunition left for {attack.province}."
            warnings.append(Fault("short_of_ammo", message))
            continue
        attacks.append(attack)
        today.book(nation, "ammo", -today.unit_types[unit.type].ammo_per_attack, "attack")
    short = shortages(today, nation)
    warnings += [Fault(f"short_of_{each.what}", each.message) for each in short]
    return Advice(warnings, Forecast(tuple(attacks), tuple(short)))


def _first_attack(game: Game, unit: Unit, path: Sequence[str]) -> Attack | None:
    for name in path:
        if attack := attack_on(game, unit, game.provinces[name]):
            return attack
        unit = replace(unit, province=name, voyage=None)
    return None


def _steps(game: Game, unit: Unit) -> tuple[str, ...]:
    nearby = marches.steps_from(game, unit) if game.unit_types[unit.type].moves else []
    return tuple(at for at in nearby if _passes(marches.check_step, game, unit, game.provinces[at]))


def _passes(check: Callable[..., object], *arguments: Any) -> bool:
    try:
        check(*arguments)
    except OrderError:
        return False
    return True
