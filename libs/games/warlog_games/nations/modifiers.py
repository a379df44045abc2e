"""Each bonus and penalty of a battle, by name."""

from collections.abc import Collection, Iterator
from typing import Literal

from warlog_games.nations.events import Modifier
from warlog_games.nations.game import Game
from warlog_games.nations.settings import INFANTRY, InvasionSettings, Settings, Supply
from warlog_games.nations.state import Nation, Province, Unit

Front = Literal["beach", "border"]


def attack_modifiers(game: Game, unit: Unit, province: Province, enemy: str) -> list[Modifier]:
    own = _own_modifiers(game, unit, is_attacked=False)
    front = _front(game, unit, province)
    if front is None:
        return own
    invader, defender = game.nations[unit.nation], game.nations[enemy]
    return own + invasion_bonuses(invader, defender, front, game.settings.invasion)


def defence_modifiers(game: Game, unit: Unit) -> list[Modifier]:
    return _own_modifiers(game, unit, is_attacked=True)


def total(modifiers: Collection[Modifier]) -> int:
    return sum(modifier.bp for modifier in modifiers)


def lacks_ammo(game: Game, unit: Unit) -> bool:
    needed = game.unit_types[unit.type].ammo_per_attack
    return game.settings.ammo and game.nations[unit.nation].ammo < needed


def invasion_bonuses(
    invader: Nation, enemy: Nation, front: Front, rules: InvasionSettings
) -> list[Modifier]:
    def leads(own: int, theirs: int) -> bool:
        return own - theirs >= rules.rating_lead

    if front == "beach":
        first = Modifier("command_of_the_sea", rules.command_of_the_sea_bp)
        commands = invader.ships - enemy.ships >= rules.extra_ships
        commands &= leads(invader.navy, enemy.navy)
    else:
        first = Modifier("air_superiority", rules.air_superiority_bp)
        commands = invader.planes - enemy.planes >= rules.extra_planes
        commands &= leads(invader.air_force, enemy.air_force)
    is_seasoned = leads(invader.experience, enemy.experience)
    rows = [
        (first, commands),
        (Modifier("better_armor", rules.better_armor_bp), leads(invader.armor, enemy.armor)),
        (Modifier("better_guns", rules.better_guns_bp), leads(invader.guns, enemy.guns)),
        (Modifier("trained_troops", rules.trained_troops_bp), is_seasoned),
    ]
    return [bonus for bonus, holds in rows if holds][: rules.most_bonuses]


def penalties(
    short_of: Collection[Supply], is_attacked: bool, settings: Settings
) -> Iterator[Modifier]:
    rules = settings.supply
    if is_attacked and "food" in short_of:
        yield Modifier("no_food", -rules.no_food_bp)
    if is_attacked and "fuel" in short_of:
        yield Modifier("no_fuel", -rules.no_fuel_bp)
    if "eco" in short_of:
        yield Modifier("no_money", -rules.no_money_bp)
    if is_attacked and "ammo" in short_of:
        yield Modifier("no_ammo", -rules.no_ammo_bp)


def _own_modifiers(game: Game, unit: Unit, is_attacked: bool) -> list[Modifier]:
    settings, nation = game.settings, game.nations[unit.nation]
    modifiers = [Modifier("unit_type", game.unit_types[unit.type].bp, unit.type)]
    weakest = min(nation.armor, nation.guns, nation.training, nation.experience)
    if (
        settings.soldier_stats
        and unit.type == INFANTRY
        and weakest >= settings.battle.soldier_rating
    ):
        modifiers.append(Modifier("soldier_stats", settings.battle.soldier_bp))
    short_of: list[Supply] = [*unit.short_since]
    if lacks_ammo(game, unit):
        short_of.append("ammo")
    return [*modifiers, *penalties(short_of, is_attacked, settings)]


def _front(game: Game, unit: Unit, province: Province) -> Front | None:
    """Borders are those of peacetime, so the bonuses do not follow the front inland."""
    if game.are_friends(unit.nation, province.homeland):
        return None
    if unit.province is None:
        return "beach"
    nearby = (game.provinces[name].homeland for name in (unit.province, *province.neighbours))
    return "border" if any(game.are_friends(unit.nation, each) for each in nearby) else None
