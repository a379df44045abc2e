"""The game's settings, into Lua and out of it."""

from typing import Any

import msgspec

from warlog_engine import Seat
from warlog_games.conquest.game import Game
from warlog_games.conquest.lua.card_settings import card_objects, read_cards
from warlog_games.conquest.lua.enums import GAME_FOG, MOVE_ORDERS, ROUNDINGS
from warlog_games.conquest.lua.fields import (
    Choice,
    Count,
    CountOrNone,
    Flag,
    OppositeFlag,
    SettingsField,
    Share,
)
from warlog_games.conquest.lua.given import Fields, as_written, counts, objects_in, within
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.settings import Scenario
from warlog_lua.values import Object

_LARGEST_BONUS = 1_000
_LARGEST_AMOUNT = 100_000
_LAST_SLOT = 1_000
_DISTRIBUTIONS = {"full": 0, "random_warlords": -1, "random_cities": -2}
_SCENARIO_DISTRIBUTION = -3

_FIELDS: dict[str, SettingsField] = {
    "FogLevel": Choice("fog", GAME_FOG),
    "AutomaticTerritoryDistribution": OppositeFlag("manual_picks"),
    "LimitDistributionTerritories": CountOrNone("starts_per_seat"),
    "InitialPlayerArmiesPerTerritory": Count("start_armies"),
    "InitialNeutralsInDistribution": Count("unpicked_armies"),
    "InitialNonDistributionArmies": Count("neutral_armies"),
    "NumberOfWastelands": Count("wastelands"),
    "WastelandSize": Count("wasteland_armies"),
    "MinimumArmyBonus": Count("base_income"),
    "BonusArmyPer": CountOrNone("territories_per_army"),
    "ArmyCap": Share("army_cap_percent", 1, 1_000_000, is_optional=True),
    "LocalDeployments": Flag("local_deployments"),
    "MoveOrder": Choice("move_order", MOVE_ORDERS),
    "OneArmyStandsGuard": Flag("one_army_stands_guard"),
    "MultiAttack": Flag("multi_attack"),
    "NoSplit": Flag("no_split"),
    "AllowPercentageAttacks": Flag("allow_percentages"),
    "AllowAttackOnly": Flag("allow_attack_only"),
    "AllowTransferOnly": Flag("allow_transfer_only"),
    "OffenseKillRate": Share("offense_kill_percent", 1, 100),
    "DefenseKillRate": Share("defense_kill_percent", 0, 100),
    "LuckModifier": Share("luck_percent", 0, 100),
    "RoundingMode": Choice("rounding", ROUNDINGS),
    "Commanders": Flag("commanders"),
    "NumberOfCardsToReceiveEachTurn": Count("pieces_per_turn", 0, 1_000),
    "MaxCardsHold": Count("hand_limit"),
    "CardPlayingsFogged": Flag("hide_card_plays"),
    "CardHoldingsAndReceivesFogged": Flag("hide_hands"),
    "AllowVacations": Flag("allow_vacations"),
    "InstantSurrender": Flag("instant_surrender"),
    "BootedPlayersTurnIntoAIs": Flag("ai_replaces_booted"),
    "SurrenderedPlayersTurnIntoAIs": Flag("ai_replaces_surrendered"),
    "TimesCanComeBackFromAI": Count("returns_from_ai", 0, 100),
    "AIsSurrenderWhenOneHumanRemains": Flag("ais_surrender_to_last_human"),
}
_FIXED: dict[str, bool | str] = {
    "Name": "",
    "PersonalMessage": "",
    "SinglePlayer": False,
    "MultiPlayer": True,
    "MapTestingGame": False,
    "RankedGame": False,
    "RealTimeGame": False,
    "IsCoinsGame": False,
    "IsTournamentLadderQuickmatchOrClanWar": False,
    "PrivateMessaging": True,
}
"""What we have no setting for. A script may write these, to no effect."""

LUA_TYPES = {
    **{name: field.lua_type for name, field in _FIELDS.items()},
    **dict.fromkeys(_FIXED, "any"),
    **dict.fromkeys(("Cards", "OverriddenBonuses"), "table"),
    **dict.fromkeys(("CommerceArmyCostMultiplier", "CommerceCityBaseCost"), "integer"),
    **dict.fromkeys(("DistributionModeID", "StartedBy", "MapID"), "integer"),
    "CommerceGame": "boolean",
    "CustomScenario": "CustomScenario",
}


def settings_object(game: Game, names: Names, host_seat: Seat | None, writable: bool) -> Object:
    settings, commerce, scenario = game.settings, game.settings.commerce, game.settings.scenario
    mode = settings.distribution
    mode = mode if isinstance(mode, int) else _DISTRIBUTIONS[mode]
    fields = {
        **_FIXED,
        **{name: field.shown(getattr(settings, field.name)) for name, field in _FIELDS.items()},
        "MapID": 0,
        # Scripts give the host's powers to this player, and few expect there to be none.
        "StartedBy": names.player_id(host_seat or min(game.players)),
        "Cards": card_objects(settings.cards, names, writable),
        "OverriddenBonuses": {each.bonus: each.value for each in settings.bonus_values},
        "DistributionModeID": _SCENARIO_DISTRIBUTION if scenario else mode,
        "CustomScenario": scenario and _scenario_object(scenario, game, writable),
        "CommerceGame": commerce is not None,
        "CommerceArmyCostMultiplier": commerce and commerce.armies_per_price_step,
        "CommerceCityBaseCost": commerce and commerce.city_price,
    }
    return Object("GameSettings", fields, writable)


def read_changes(fields: Fields, game: Game, names: Names) -> dict[str, Any]:
    """What differs from the game's settings, as a host would type it."""
    settings = game.settings
    typed: dict[str, Any] = {}
    for name, field in _FIELDS.items():
        with as_written(fields, name) as value:
            typed[field.name] = field.read(value, name)
    with as_written(fields, "OverriddenBonuses") as table:
        values = counts(table, "a bonus", -_LARGEST_BONUS, _LARGEST_BONUS)
    typed["bonus_values"] = [
        {"bonus": bonus, "value": value} for bonus, value in values if bonus in game.atlas.bonuses
    ]
    with as_written(fields, "Cards") as table:
        typed["cards"] = read_cards(table, settings.cards, names)
    typed["commerce"] = _read_commerce(fields) if fields.get("CommerceGame") else None
    if (mode := fields.get("DistributionModeID", 0)) != _SCENARIO_DISTRIBUTION:
        typed["distribution"] = next((k for k, n in _DISTRIBUTIONS.items() if n == mode), mode)
    with as_written(fields, "CustomScenario") as scenario:
        typed["scenario"] = scenario and _read_scenario(scenario, settings.scenario)

    cards = [*typed["cards"]["custom"].values(), *typed["cards"].values()]
    minimums = sum(card.get("minimum_per_turn", 0) for card in cards if card)
    typed["pieces_per_turn"] = max(typed["pieces_per_turn"], minimums)
    before = msgspec.json.decode(msgspec.json.encode(settings))
    return {name: value for name, value in typed.items() if value != before[name]}


def _read_commerce(fields: Fields) -> dict[str, Any]:
    step, price = "CommerceArmyCostMultiplier", "CommerceCityBaseCost"
    return {
        "armies_per_price_step": within(fields.get(step, 0), step, 0, _LARGEST_AMOUNT),
        "city_price": within(fields[price], price, 1, _LARGEST_AMOUNT) if price in fields else None,
    }


def _scenario_object(scenario: Scenario, game: Game, writable: bool) -> Object:
    listed = {entry.id: entry for entry in scenario.territories}
    territories = {}
    for land in game.atlas.ids:
        entry = listed.get(land)
        fields = {
            "TerritoryID": land,
            "InitialArmies": entry.armies if entry else game.settings.neutral_armies,
            "Slot": entry.slot if entry else None,
            "SpecialUnits": (),
        }
        territories[land] = Object("CustomScenarioTerritory", fields, writable)
    slots = sorted({entry.slot for entry in scenario.territories if entry.slot is not None})
    return Object("CustomScenario", {"SlotsAvailable": slots, "Territories": territories}, writable)


def _read_scenario(scenario: Fields, before: Scenario | None) -> dict[str, Any]:
    homes = {(e.id, e.slot) for e in (before.territories if before else ()) if e.commander}
    territories = []
    for entry in objects_in(scenario.get("Territories"), "a scenario", "CustomScenarioTerritory"):
        slot = within(entry["Slot"], "a slot", 0, _LAST_SLOT) if "Slot" in entry else None
        armies = within(entry.get("InitialArmies", 0), "InitialArmies", 0, _LARGEST_AMOUNT)
        land = entry["TerritoryID"]
        territories.append(
            {"id": land, "armies": armies, "slot": slot, "commander": (land, slot) in homes}
        )
    return {"territories": territories}
