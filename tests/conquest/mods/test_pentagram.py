from tests.conquest.hooks.samples import FRONT
from tests.conquest.kit import BLUE, RED, LiveGame, given_live, refusal
from tests.conquest.maps import shapes
from warlog_events.record import encode
from warlog_games.conquest.events import Attacked, Transferred
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.built_in import built_in_maps
from warlog_games.conquest.maps.reading import read_map
from warlog_games.conquest.mods.pentagram import Pentagram
from warlog_games.conquest.orders import Move

STARS = built_in_maps()["pentagram"]


def open_targets(source, also_held=()):
    stacks = [{"id": land, "armies": 30, "slot": RED} for land in (source, *also_held)]
    scenario = {"territories": [*stacks, {"id": 55, "armies": 30, "slot": BLUE}]}
    game = LiveGame(
        CONQUEST, STARS, {"scenario": scenario, "base_income": 0}, mods=[(Pentagram, {})]
    )
    (targets,) = [land.neighbours for land in STARS.territories if land.id == source]
    told = game.when(red=[Move(source, target, 1) for target in targets])
    return [move.target for move in told.of(Attacked, Transferred)]


def test_a_corner_leads_to_the_centre_and_to_the_corners_1_and_3_before_it():
    assert open_targets(14) == [10, 11, 13]
    assert open_targets(21) == [20, 23, 25]


def test_the_centre_leads_to_every_corner():
    assert open_targets(10) == [11, 12, 13, 14, 15]


def test_transfers_go_the_same_way_round():
    assert open_targets(14, also_held=[12, 13]) == [10, 11, 13]


def test_four_territories_of_a_star_open_the_stars_1_and_3_after_it():
    assert open_targets(14, also_held=[10, 11, 12]) == [10, 11, 13, 24, 44]
    assert open_targets(40, also_held=[41, 42, 43]) == [20, 41, 42, 43, 44, 45, 50]


def test_another_map_is_refused_when_the_game_is_created():
    assert refusal(given_live, [Pentagram], **FRONT) == "wrong_map"


def test_the_map_uploads_unchanged_and_its_shapes_do_not_overlap():
    reading = read_map(encode(STARS))

    assert (reading.map, reading.warnings) == (STARS, ())
    assert reading.counts == {"territories": 30, "bonuses": 5, "borders": 135, "shapes": 30}
    assert shapes.most_shapes_on_one_spot(STARS) == 1
    assert all(shapes.encloses(shapes.sides(each), each.x, each.y) for each in STARS.territories)
