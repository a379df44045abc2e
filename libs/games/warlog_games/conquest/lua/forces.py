"""Armies and special units, into Lua and out of it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from warlog_games.conquest.combat import Force
from warlog_games.conquest.limits import LARGEST_COUNT, MOST_SEATS
from warlog_games.conquest.lua.given import Fields, an_object, objects_in, within
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.state import Owner
from warlog_games.conquest.units import COMMANDER_COMBAT_ORDER, Unit
from warlog_lua.values import TYPE, Object

BUILT_IN_UNITS: dict[str, list[dict[str, int]]] = {
    "Commander": [{"CombatOrder": COMMANDER_COMBAT_ORDER}],
    "Boss1": [{"CombatOrder": 4000, "Power": 400, "Health": 400}],
    "Boss2": [
        {"CombatOrder": 4001, "Power": power, "Stage": stage}
        for stage, power in enumerate((20, 60, 300), start=1)
    ],
    "Boss3": [
        {"CombatOrder": 4002, "Power": power, "Stage": stage}
        for stage, power in enumerate((100, 90, 80), start=1)
    ],
    "Boss4": [{"CombatOrder": 4004, "Power": 400, "Health": 400}],
}
"""The fields of each at each of its stages."""

_CUSTOM = "CustomSpecialUnit"
_UNIT_CLASSES = (_CUSTOM, *BUILT_IN_UNITS)
_LARGEST_FACTOR = 1_000
_LONGEST_NAME = 1_000
_COUNTS = {
    "AttackPower": ("attack", -LARGEST_COUNT),
    "DefensePower": ("defense", -LARGEST_COUNT),
    "CombatOrder": ("combat_order", -LARGEST_COUNT),
    "Health": ("health", 0),
    "DamageToKill": ("damage_to_kill", 0),
    "DamageAbsorbedWhenAttacked": ("damage_absorbed", 0),
}
_FACTORS = {"AttackPowerPercentage": "attack_factor", "DefensePowerPercentage": "defense_factor"}
_FLAGS = {
    "CanBeAirliftedToSelf": "airlifts_to_self",
    "CanBeAirliftedToTeammate": "airlifts_to_teammate",
    "CanBeTransferredToTeammate": "transfers_to_teammate",
    "CanBeGiftedWithGiftCard": "can_be_gifted",
    "IsVisibleToAllPlayers": "visible_to_all",
    "IncludeABeforeName": "takes_article",
}
_TEXTS = {"Name": "name", "ImageFilename": "image", "TextOverHeadOpt": "label"}
_COMMANDER_IDS = {seat: f"00000000-0000-0000-0000-{seat:012x}" for seat in range(1, MOST_SEATS + 1)}
_COMMANDERS = {unit_id: seat for seat, unit_id in _COMMANDER_IDS.items()}


def _custom_fields(unit: Unit) -> dict[str, Any]:
    named = {name: field for name, (field, _) in _COUNTS.items()} | _FACTORS | _FLAGS | _TEXTS
    fields = {name: getattr(unit, field) for name, field in named.items()}
    return fields | {"TextOverHeadOpt": unit.label or None, "ModData": unit.data or None}


BLANK_UNIT = _custom_fields(Unit("", 0))


def commander_with_id(unit_id: Any) -> Owner | None:
    """The seat, if this is the id of the commander that the game's settings gave it."""
    return _COMMANDERS.get(unit_id)


def unit_object(unit: Unit, names: Names) -> Object:
    common = {
        "ID": unit.id,
        "OwnerID": names.player_id(unit.owner),
        "CombatOrder": unit.combat_order,
    }
    if unit.kind == "custom":
        return Object(_CUSTOM, _custom_fields(unit) | common | {"ModID": names.mod_id(unit.mod)})
    figures = {"Power": unit.attack, "Health": unit.health, "Stage": unit.stage or None}
    return Object(unit.kind.title(), common if unit.kind == "commander" else common | figures)


def armies_object(force: Force, owner: Owner, names: Names) -> Object:
    units = [unit_object(unit, names) for unit in force.units]
    if force.commander:
        commander = Unit(
            _COMMANDER_IDS[owner], owner, kind="commander", combat_order=COMMANDER_COMBAT_ORDER
        )
        units.insert(0, unit_object(commander, names))
    return Object("Armies", {"NumArmies": force.armies, "SpecialUnits": units})


def read_force(armies: Any, what: str, names: Names) -> Force:
    """Any seat's own commander counts as the force's."""
    armies = an_object(armies, what, "Armies")
    units = read_units(armies["SpecialUnits"], names)
    others = tuple(unit for unit in units if not commander_with_id(unit.id))
    return Force(
        within(armies["NumArmies"], what, 0, LARGEST_COUNT), len(others) < len(units), others
    )


def read_units(table: Any, names: Names) -> list[Unit]:
    listed = objects_in(table, "the special units", *_UNIT_CLASSES)
    return [_read_unit(fields, names) for fields in listed]


def as_arriving(units: Iterable[Unit], owner: Owner) -> tuple[bool, tuple[Unit, ...]]:
    """Whether the owner's commander is among them, and the rest.

    The rules keep a seat's commander on its land, so elsewhere a double stands in for it.
    """
    arriving = list(units)
    rest = tuple(
        replace(unit, id=f"double-{unit.id}") if commander_with_id(unit.id) else unit
        for unit in arriving
        if commander_with_id(unit.id) != owner
    )
    return len(rest) < len(arriving), rest


def _read_unit(fields: Fields, names: Names) -> Unit:
    common = {"id": fields["ID"], "owner": names.owner_of(fields.get("OwnerID"))}
    if fields[TYPE] == "Commander":
        return Unit(**common, kind="commander", combat_order=COMMANDER_COMBAT_ORDER)
    if fields[TYPE] != _CUSTOM:
        return _read_boss(fields, common)
    read: dict[str, Any] = {
        field: within(fields[name], name, least, LARGEST_COUNT)
        for name, (field, least) in _COUNTS.items()
        if name in fields
    }
    for name, field in _FACTORS.items():
        read[field] = float(max(0, min(fields[name], _LARGEST_FACTOR)))
    read |= {field: fields[name] for name, field in _FLAGS.items()}
    read |= {field: fields.get(name, "")[:_LONGEST_NAME] for name, field in _TEXTS.items()}
    mod = names.mod_of(fields.get("ModID"))
    return Unit(**common, **read, data=fields.get("ModData", ""), mod=mod)


def _read_boss(fields: Fields, common: dict[str, Any]) -> Unit:
    power = fields["Power"]
    return Unit(
        **common,
        kind=fields[TYPE].lower(),
        attack=power,
        defense=power,
        combat_order=fields["CombatOrder"],
        health=fields.get("Health"),
        damage_to_kill=power,
        damage_absorbed=power,
        visible_to_all=fields[TYPE] != "Boss3",
        stage=within(fields.get("Stage", 0), "Stage", 0, LARGEST_COUNT),
    )
