"""Events and the changes that they make, into Lua and out of it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from warlog_games.conquest.fog_mods import FogLevel, FogMod
from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.effects import (
    CITY,
    CardChange,
    Change,
    EventOrder,
    GoldChange,
    IncomeChange,
    LiftFog,
    TerritoryChange,
)
from warlog_games.conquest.limits import LARGEST_COUNT, LARGEST_STACK
from warlog_games.conquest.lua.enums import GOLD, TERRITORY_FOG
from warlog_games.conquest.lua.forces import as_arriving, commander_with_id, read_units, unit_object
from warlog_games.conquest.lua.given import (
    Fields,
    counts,
    member_of,
    objects_in,
    texts_in,
    whole,
    within,
)
from warlog_games.conquest.lua.hints import hint_fields, read_hints
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.state import NEUTRAL, IncomeEntry, Owner
from warlog_lua.values import HostError, Object, entries, members

LONGEST_TEXT = 10_000

_FOG_LEVELS: dict[FogLevel, int] = {
    "visible": TERRITORY_FOG["Visible"],
    "owner_only": TERRITORY_FOG["OwnerOnly"],
    "fogged": TERRITORY_FOG["Fogged"],
}


def event_fields(event: EventOrder, game: Game, names: Names) -> dict[str, Any]:
    lists: defaultdict[str, list[Any]] = defaultdict(list)
    by_player: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    for change in event.changes:
        match change:
            case TerritoryChange():
                lists["TerritoryModifications"].append(_modification(change, names))
            case IncomeChange():
                lists["IncomeMods"].append(income_object(change, names))
            case FogMod():
                lists["FogModsOpt"].append(fog_object(change, game, names))
            case LiftFog():
                lists["RemoveFogModsOpt"].append(change.id)
            case GoldChange():
                _note_gold(by_player, change, names)
            case CardChange():
                _note_cards(by_player, change, game, names)
    told = (
        None if event.visible_to is None else [names.player_id(seat) for seat in event.visible_to]
    )
    always = {"Message": event.message, "TerritoryModifications": [], "IncomeMods": []}
    return {**always, "VisibleToOpt": told, **lists, **by_player, **hint_fields(event.hints)}


def income_object(change: IncomeChange | IncomeEntry, names: Names) -> Object:
    fields = {"Mod": change.add, "Message": change.message, "BonusID": change.bonus}
    return Object("IncomeMod", {"PlayerID": names.player_id(change.seat), **fields})


def fog_object(fog: FogMod, game: Game, names: Names) -> Object:
    held = [] if fog.land_of is None else game.territories_of(fog.land_of)
    fields = {
        "ID": fog.id,
        "Message": fog.message,
        "FogLevel": _FOG_LEVELS[fog.level],
        "Priority": fog.priority,
        "Territories": [*fog.territories, *held],
        "PlayersAffectedOpt": None if fog.seats is None else list(map(names.player_id, fog.seats)),
    }
    return Object("FogMod", fields)


def read_event(event: Fields, game: Game, names: Names) -> EventOrder:
    incomes = objects_in(event.get("IncomeMods"), "IncomeMods", "IncomeMod")
    fogs = objects_in(event.get("FogModsOpt"), "FogModsOpt", "FogMod")
    changes: tuple[Change, ...] = (
        *(LiftFog(fog) for fog in texts_in(event.get("RemoveFogModsOpt"))),
        *(read_fog(fog, names) for fog in fogs),
        *_read_modifications(event.get("TerritoryModifications"), game, names),
        *(_read_gold(event, names) if game.settings.commerce else ()),
        *(change for each in incomes if (change := read_income(each, names)).seat != NEUTRAL),
        *(change for change in _read_cards(event, names) if change.seat != NEUTRAL),
    )
    message = event.get("Message", "")[:LONGEST_TEXT]
    return EventOrder(
        message, changes, names.seats_among(event.get("VisibleToOpt")), read_hints(event)
    )


def read_income(income: Fields, names: Names) -> IncomeChange:
    return IncomeChange(
        names.owner_of(income.get("PlayerID")),
        within(income.get("Mod"), "an income mod's amount", -LARGEST_STACK, LARGEST_STACK),
        income.get("BonusID"),
        income.get("Message", "")[:LONGEST_TEXT],
    )


def read_fog(fog: Fields, names: Names) -> FogMod:
    level = fog.get("FogLevel")
    level = TERRITORY_FOG["Visible"] if level == TERRITORY_FOG["You"] else level
    return FogMod(
        fog["ID"],
        member_of(_FOG_LEVELS, level, "WL.StandingFogLevel"),
        within(fog.get("Priority", 0), "a fog mod's priority", -LARGEST_COUNT, LARGEST_COUNT),
        tuple(whole(each, "a fogged territory") for each in members(fog.get("Territories"))),
        seats=names.seats_among(fog.get("PlayersAffectedOpt")),
        message=fog.get("Message", "")[:LONGEST_TEXT],
    )


def read_structures(table: Any, names: Names, least: int = 0) -> dict[str, int]:
    listed = counts(table, "a number of structures", least, LARGEST_COUNT)
    return {names.structure_of(key): count for key, count in listed}


def read_gold(table: Any, least: int = 0) -> int | None:
    """From a table of amounts by the type of resource."""
    return dict(counts(table, "an amount of gold", least, LARGEST_COUNT)).get(GOLD)


def checked_territory(value: Any, game: Game) -> int:
    territory = whole(value, "a territory's id")
    if territory not in game.atlas.place:
        raise HostError(f"the map has no territory {territory}")
    return territory


def _modification(change: TerritoryChange, names: Names) -> Object:
    cities = {} if change.cities is None else {CITY: change.cities}

    def keyed(structures: dict[str, int]) -> dict[int | str, int] | None:
        return {names.structure_key(name): count for name, count in structures.items()} or None

    fields = {
        "TerritoryID": change.territory,
        "SetOwnerOpt": None if change.owner is None else names.player_id(change.owner),
        "SetArmiesTo": change.armies,
        "AddArmies": change.add_armies or None,
        "AddSpecialUnits": [unit_object(unit, names) for unit in change.add_units],
        "RemoveSpecialUnitsOpt": change.remove_units or None,
        "SetStructuresOpt": keyed(cities | change.structures),
        "AddStructuresOpt": keyed(change.add_structures),
    }
    return Object("TerritoryModification", fields)


def _note_gold(by_player: dict[str, dict[int, Any]], change: GoldChange, names: Names) -> None:
    player = names.player_id(change.seat)
    if change.gold is not None:
        by_player["SetResourceOpt"][player] = {GOLD: change.gold}
    if change.add:
        by_player["AddResourceOpt"].setdefault(player, {GOLD: 0})[GOLD] += change.add


def _note_cards(
    by_player: dict[str, dict[int, Any]], change: CardChange, game: Game, names: Names
) -> None:
    player, card_id = names.player_id(change.seat), names.card_id(change.card)
    rules = game.settings.cards.rules_of(change.card)
    assert rules
    if pieces := change.add_pieces + max(0, change.add_cards) * rules.pieces:
        added = by_player["AddCardPiecesOpt"].setdefault(player, {})
        added[card_id] = added.get(card_id, 0) + pieces
    if change.add_cards < 0:
        card, side = (change.card, change.armies), game.sides.side[change.seat]
        by_player["RemoveWholeCardsOpt"][player] = names.instance_id(card, side, 1)


def _read_modifications(table: Any, game: Game, names: Names) -> Iterator[TerritoryChange]:
    owners: dict[int, Owner] = {}
    for fields in objects_in(table, "TerritoryModifications", "TerritoryModification"):
        land = checked_territory(fields.get("TerritoryID"), game)
        owner = names.owner_of(fields["SetOwnerOpt"]) if "SetOwnerOpt" in fields else None
        owners[land] = owners.get(land, game.owner(land)) if owner is None else owner
        units = read_units(fields.get("AddSpecialUnits"), names)
        commander_comes, arriving = as_arriving(units, owners[land])
        leaving = texts_in(fields.get("RemoveSpecialUnitsOpt"))
        commander_goes = game.owner(land) in map(commander_with_id, leaving)
        armies = fields.get("SetArmiesTo")
        yield TerritoryChange(
            land,
            owner,
            None if armies is None else within(armies, "SetArmiesTo", 0, LARGEST_STACK),
            within(fields.get("AddArmies", 0), "AddArmies", -LARGEST_COUNT, LARGEST_COUNT),
            commander=commander_comes or (False if commander_goes else None),
            add_units=arriving,
            remove_units=tuple(unit for unit in leaving if not commander_with_id(unit)),
            structures=read_structures(fields.get("SetStructuresOpt"), names),
            add_structures=read_structures(fields.get("AddStructuresOpt"), names, -LARGEST_COUNT),
        )


def _read_gold(event: Fields, names: Names) -> Iterator[GoldChange]:
    for player, amounts in entries(event.get("SetResourceOpt")):
        if (seat := names.owner_of(player)) and (gold := read_gold(amounts)) is not None:
            yield GoldChange(seat, gold=gold)
    for player, amounts in entries(event.get("AddResourceOpt")):
        if (seat := names.owner_of(player)) and (gold := read_gold(amounts, -LARGEST_COUNT)):
            yield GoldChange(seat, gold)


def _read_cards(event: Fields, names: Names) -> Iterator[CardChange]:
    for player, instance in entries(event.get("RemoveWholeCardsOpt")):
        card, worth = names.card_in(instance)
        yield CardChange(names.owner_of(player), card, add_cards=-1, armies=worth)
    for player, pieces in entries(event.get("AddCardPiecesOpt")):
        for card_id, count in counts(pieces, "a number of pieces", -LARGEST_STACK, LARGEST_STACK):
            yield CardChange(names.owner_of(player), names.card_of(card_id), add_pieces=count)
