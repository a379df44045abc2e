import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conquest.maps import shapes
from warlog_engine import RefusalError
from warlog_events.record import encode
from warlog_games.conquest.maps.generator import generate_map
from warlog_games.conquest.maps.reading import read_map

maps = st.builds(generate_map, st.integers(2, 70), st.integers())


@pytest.mark.parametrize("size", [2, 3, 4, 7, 5000])
@pytest.mark.long(after=4)
def test_a_generated_map_has_the_size_asked_for_and_uploads_unchanged(size):
    game_map = generate_map(size, seed=1)

    reading = read_map(encode(game_map))

    assert (reading.map, reading.warnings) == (game_map, ())
    assert len({each.name for each in game_map.territories}) == size


@settings(max_examples=30)
@given(maps)
def test_shapes_share_a_side_exactly_where_there_is_a_border(game_map):
    assert shapes.pairs_sharing_a_side(game_map) == shapes.bordering_pairs(game_map)
    assert all(shapes.encloses(shapes.sides(each), each.x, each.y) for each in game_map.territories)


def test_shapes_do_not_overlap():
    assert shapes.most_shapes_on_one_spot(generate_map(40, seed=5)) == 1


@settings(max_examples=20)
@given(maps)
def test_no_territory_cuts_the_map_in_two(game_map):
    assert shapes.chokepoints(game_map) == []


@settings(max_examples=30)
@given(maps)
def test_bonuses_are_connected_and_hold_each_territory_once(game_map):
    members = sorted(member for bonus in game_map.bonuses for member in bonus.territories)

    assert members == [each.id for each in game_map.territories]
    assert all(shapes.is_connected(game_map, bonus.territories) for bonus in game_map.bonuses)


def test_a_bonus_that_is_larger_or_more_exposed_never_pays_less():
    game_map = generate_map(400, seed=4)
    neighbours = {each.id: set(each.neighbours) for each in game_map.territories}

    def burden(bonus):
        members = set(bonus.territories)
        return len(members) + sum(bool(neighbours[each] - members) for each in members)

    values = [bonus.value for bonus in sorted(game_map.bonuses, key=burden)]

    assert values == sorted(values)
    assert 1 <= values[0] < values[-1]


def test_another_seed_gives_another_map():
    assert len({generate_map(20, seed) for seed in (0, 1, -1, 10**5000)}) == 4


def test_maps_and_drawings_are_the_same_in_every_process():
    script = """
from warlog_games.conquest.maps import built_in, drawing, generator
print(drawing.draw_svg(generator.generate_map(50, 1)), built_in.built_in_maps()["world"])
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }

    assert len(outputs) == 1


@pytest.mark.parametrize("size", [-1, 0, 1, 20_001])
def test_a_size_outside_the_range_is_refused(size):
    with pytest.raises(RefusalError, match="from 2 to 20,000"):
        generate_map(size, seed=1)
