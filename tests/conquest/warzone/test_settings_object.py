import json

import pytest
from msgspec.structs import replace

from warlog_engine import RefusalError
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.model import Distribution
from warlog_games.conquest.warzone.settings import from_warzone

WORLD = CONQUEST.built_in_maps()["world"]


def read(typed, game_map=WORLD, seats=2, preset=None):
    return CONQUEST.read_settings(typed, game_map, seats, preset)


def fault(typed, **where):
    with pytest.raises(RefusalError) as refused:
        read(typed, **where)
    return refused.value.faults[0]


@pytest.fixture
def lobby(shared):
    return json.loads((shared / "data/warzone/settings/nine-player-lobby.json").read_bytes())


def test_a_real_object_is_accepted_as_it_is(lobby):
    starts = Distribution(1, "Starts", tuple(land.id for land in WORLD.territories[:30]))

    settings = read(lobby, replace(WORLD, distributions=(starts,)), seats=9)

    assert (settings.distribution, settings.starts_per_seat, settings.start_armies) == (1, 3, 8)
    assert (settings.auto_boot_seconds, settings.initial_bank_seconds) == (172_800, 28_800)
    assert (settings.cards.reinforcement.per_mille, settings.cards.sanctions.percent) == (100, 60)
    assert (settings.cards.blockade.multiply_percent, settings.cards.bomb) == (400, None)


def test_a_distribution_that_the_map_lacks_names_the_field_and_the_way_out(lobby):
    refused = fault(lobby)

    assert refused.field == "DistributionMode"
    assert '"distribution"' in refused.message
    assert read(lobby | {"distribution": "full"}).distribution == "full"


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"Fog": "ModerateFog"}, {"fog": "dense"}),
        ({"LuckModifier": 0.16}, {"luck_percent": 16}),
        ({"LuckModifier": "0.07000000029802322"}, {"luck_percent": 7}),
        ({"MultiAttack": "True"}, {"multi_attack": True}),
        ({"DistributionMode": -1}, {"distribution": "random_warlords"}),
        ({"TerritoryLimit": "none"}, {"starts_per_seat": None}),
        ({"TerritoryLimit": "3"}, {"starts_per_seat": 3}),
        ({"ArmyCap": 2.5}, {"army_cap_percent": 250}),
        (
            {"ArmyCap": "null", "BonusArmyPer": 0},
            {"army_cap_percent": None, "territories_per_army": None},
        ),
        (
            {"AutoBoot": 0.5, "DirectBoot": "none"},
            {"auto_boot_seconds": 30, "direct_boot_seconds": None},
        ),
        (
            {"OverriddenBonuses": [{"bonusID": 3, "value": -2}]},
            {"bonus_values": [{"bonus": 3, "value": -2}]},
        ),
        (
            {"AbandonCard": {"MultiplyAmount": 2.5}, "EmergencyBlockadeCard": "none"},
            {"cards": {"emergency_blockade": {"multiply_percent": 250, "weight": 1}}},
        ),
        (
            {"BombCard": {"Weight": 0.25}, "GiftCard": {"Weight": 1.5}},
            {"cards": {"bomb": {"weight": 1}, "gift": {"weight": 6}}},
        ),
        ({"Pace": "RealTime", "Map": 5, "Mods": []}, {}),
    ],
)
def test_each_field_becomes_our_setting(theirs, ours):
    assert from_warzone(theirs) == ours


def test_the_object_may_be_bare_wrapped_or_inside_a_whole_feed():
    bare = {"MultiAttack": True}
    whole = {"id": "1", "players": [], "map": {}, "settings": bare}

    assert read(bare) == read({"settings": bare}) == read(whole) == read({"multi_attack": True})


def test_our_names_are_laid_over_warzones():
    theirs = {"Fog": "Foggy", "BombCard": {"NumPieces": 3, "InitialPieces": 1}}
    ours = {"fog": "none", "cards": {"bomb": {"pieces": 9}}}

    for settings in (read(theirs | ours), read({"settings": theirs} | ours)):
        bomb = settings.cards.bomb
        assert (settings.fog, bomb.pieces, bomb.initial_pieces) == ("none", 9, 1)


def test_warzones_fields_are_laid_over_a_preset():
    settings = read({"GiftCard": "none"}, seats=4, preset="teams")

    assert (len(settings.teams), settings.cards.gift) == (2, None)


@pytest.mark.parametrize(
    ("theirs", "field", "way_out"),
    [
        ({"Commerce": {"CityCost": 5}}, "Commerce", '"commerce"'),
        ({"CustomScenario": {"Slots": 2}}, "CustomScenario", '"scenario"'),
        ({"Mods": [{"id": 12}]}, "Mods", "Make it []"),
        ({"Fog": "Foggy", "Weather": True}, "Weather", "Remove it"),
        ({"BombCard": {"Radius": 2}}, "BombCard.Radius", "Remove it"),
        ({"BombCard": 3}, "BombCard", '"cards.bomb"'),
        ({"Fog": "Pea soup"}, "Fog", "NoFog, LightFog"),
        ({"LuckModifier": 0.165}, "LuckModifier", '"luck_percent"'),
        ({"OffensiveKillRate": 150}, "OffensiveKillRate", '"offense_kill_percent"'),
        ({"SpyCard": {"NumPieces": 0}}, "SpyCard.NumPieces", '"cards.spy.pieces"'),
    ],
)
def test_what_cannot_be_carried_over_is_refused_under_warzones_name(theirs, field, way_out):
    refused = fault(theirs)

    assert refused.field == field
    assert way_out in refused.message


def test_our_setting_is_the_way_out_of_an_unknown_one():
    assert (
        read({"Commerce": {"CityCost": 9}, "commerce": {"city_price": 9}}).commerce.city_price == 9
    )


def test_a_fault_in_an_override_keeps_our_name():
    assert fault({"LuckModifier": 0.5, "luck_percent": 200}).field == "luck_percent"
