from itertools import combinations

from tests.conquest.maps import shapes
from warlog_events.record import encode
from warlog_games.conquest.maps.built_in import built_in_maps
from warlog_games.conquest.maps.reading import read_map
from warlog_games.conquest.maps.scene import Scene
from warlog_games.conquest.maps.world_regions import SEA_LINKS

WORLD = built_in_maps()["world"]


def test_the_world_is_the_default_map_and_is_built_once():
    assert next(iter(built_in_maps().values())) is WORLD


def test_the_world_uploads_unchanged_and_without_warnings():
    reading = read_map(encode(WORLD))

    assert (reading.map, reading.warnings) == (WORLD, ())
    assert reading.counts == {"territories": 56, "bonuses": 11, "borders": 113, "shapes": 56}


def test_no_territory_cuts_the_world_in_two():
    assert shapes.chokepoints(WORLD) == []


def test_each_bonus_is_connected_and_can_be_attacked_at_three_territories_or_more():
    neighbours = {each.id: set(each.neighbours) for each in WORLD.territories}
    for bonus in WORLD.bonuses:
        members = set(bonus.territories)

        assert shapes.is_connected(WORLD, members), bonus.name
        assert sum(bool(neighbours[each] - members) for each in members) >= 3, bonus.name


def test_shapes_do_not_overlap_and_hold_their_own_positions():
    assert shapes.most_shapes_on_one_spot(WORLD) == 1
    assert all(shapes.encloses(shapes.sides(each), each.x, each.y) for each in WORLD.territories)


def test_shapes_that_meet_even_at_a_corner_border_each_other():
    corners = {each.id: {start for start, _ in shapes.sides(each)} for each in WORLD.territories}

    meeting = {frozenset((a, b)) for a, b in combinations(corners, 2) if corners[a] & corners[b]}

    assert meeting <= shapes.bordering_pairs(WORLD)


def test_every_sea_link_is_drawn_and_those_over_the_pacific_leave_by_both_sides():
    strokes = list(Scene(WORLD).unseen_borders())

    halves = [each for each in strokes if min(each.start.real, each.end.real) < 0]

    assert len(halves) == 3
    assert len(strokes) == len(SEA_LINKS) + 3
