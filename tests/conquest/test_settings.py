import msgspec
import pytest
from msgspec.structs import replace

from tests.conquest.kit import draw_map
from warlog_engine import RefusalError
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.model import Distribution, Map, Territory
from warlog_games.conquest.read_settings import changed_settings
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.typed_settings import TypedSettings

MAP = replace(
    draw_map([1, 2, 3, 4], bonuses=[(1, [1, 2]), (1, [2, 3])]),
    distributions=(Distribution(1, "Unlisted"),),
)
WORLD = next(iter(CONQUEST.built_in_maps().values()))


def faults(typed, seats=3, game_map=MAP, preset=None):
    with pytest.raises(RefusalError) as refused:
        CONQUEST.read_settings(typed, game_map, seats, preset)
    assert refused.value.code == "invalid_settings"
    return [(fault.field, fault.rule) for fault in refused.value.faults]


def scenario(*slots, **rest):
    lands = [{"id": land, "armies": 1, "slot": slot} for land, slot in enumerate(slots, start=1)]
    return {"scenario": {"territories": lands, **rest}}


@pytest.mark.parametrize(
    ("typed", "field", "rule"),
    [
        ({"luck": 1}, "luck", "extra_forbidden"),
        ({"luck_percent": 101}, "luck_percent", "less_than_equal"),
        ({"luck_percent": 0.16}, "luck_percent", "int_type"),
        ({"cards": {"bomb": {"pieces": 0}}}, "cards.bomb.pieces", "greater_than_equal"),
        ({"cards": {"bomb": {"minimum_per_turn": 2}}}, "pieces_per_turn", "minimums_exceed_pieces"),
        ({"teams": 1}, "teams", "value_error"),
        ({"teams": [[0]]}, "teams", "value_error"),
        ({"distribution": "warlords"}, "distribution", "value_error"),
        ({"teams": [[1, 4]]}, "teams", "unknown_seat"),
        ({"teams": [[1, 2], [2]]}, "teams", "seat_listed_twice"),
        ({"teams": [[1, 2, 3]]}, "teams", "one_side"),
        ({"first_move_order": [1, 2]}, "first_move_order", "not_every_seat"),
        ({"bonus_values": [{"bonus": 9, "value": 1}]}, "bonus_values", "unknown_bonus"),
        ({"bonus_values": [{"bonus": 1, "value": 1}] * 2}, "bonus_values", "bonus_listed_twice"),
        ({"distribution": 9}, "distribution", "unknown_distribution"),
        ({"distribution": 1}, "distribution", "empty_distribution"),
        ({"distribution": "random_warlords"}, "distribution", "too_few_starts"),
        ({"local_deployments": True}, "local_deployments", "overlapping_bonuses"),
        (
            {"direct_boot_seconds": 2, "auto_boot_seconds": 1},
            "direct_boot_seconds",
            "direct_boot_after_auto_boot",
        ),
        (scenario(1, 2, 3, 3, 3), "scenario.territories", "unknown_territory"),
        (scenario(1, 2), "scenario.territories", "empty_slot"),
        (scenario(1, 2) | {"manual_picks": True}, "scenario.territories", "too_few_starts"),
        (scenario(1, 2, slots=[1, 2]), "scenario.slots", "not_every_seat"),
        (scenario(1, 2, slots=[1, 2, 2]), "scenario.slots", "slot_shared"),
    ],
)
def test_a_bad_setting_is_named_with_its_rule(typed, field, rule):
    assert faults(typed) == [(field, rule)]


def test_commerce_rules_out_local_deployments():
    typed = {"commerce": {}, "local_deployments": True, "bonus_values": [{"bonus": 1, "value": 0}]}

    assert faults(typed) == [("local_deployments", "local_deployments_with_commerce")]


@pytest.mark.parametrize("seats", [1, 41])
def test_a_game_has_2_to_40_seats(seats):
    assert faults({}, seats, WORLD) == [("seats", "seat_count")]


def test_a_map_that_is_only_a_drawing_is_refused():
    drawing = Map("Drawing", tuple(Territory(land, "", ()) for land in range(5)))

    assert faults({}, game_map=drawing) == [("map", "map_without_borders")]


def test_an_unknown_preset_is_refused():
    assert faults({}, preset="chess") == [("preset", "unknown_preset")]


def test_a_hosts_settings_are_laid_over_the_preset():
    typed = {"cards": {"blockade": None, "reinforcement": {"armies": 9}}}

    chosen = CONQUEST.read_settings(typed, WORLD, 2, "ladder-1v1").cards

    assert (chosen.blockade, chosen.reinforcement.armies) == (None, 9)
    assert chosen.reinforcement.minimum_per_turn == 1


def test_a_number_of_teams_deals_the_seats_in_turn():
    assert CONQUEST.read_settings({"teams": 2}, WORLD, 5).teams == ((1, 3, 5), (2, 4))


@pytest.mark.parametrize("preset", CONQUEST.presets())
def test_stored_settings_can_be_typed_again_as_they_are(preset):
    settings = CONQUEST.read_settings({}, WORLD, 4, preset)

    assert changed_settings(settings, {}, WORLD) == settings


def test_the_typed_and_the_stored_settings_have_the_same_fields():
    assert {"seats", *TypedSettings.model_fields} == set(Settings.__struct_fields__)


def test_every_shape_has_a_json_schema():
    schemas, _ = msgspec.json.schema_components(vars(CONQUEST.shapes).values())

    assert all(schemas)
    assert "luck_percent" in CONQUEST.settings_schema()["properties"]
