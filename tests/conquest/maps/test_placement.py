import json
import math
from itertools import combinations
from statistics import mean

import pytest

from tests.conquest.maps import samples
from tests.conquest.maps.samples import is_framed, read, warzone_json
from warlog_events.record import encode
from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.generator import generate_map


def with_coords(*coords):
    document = json.loads(samples.WARZONE)
    for territory, point in zip(document["map"]["territories"], coords, strict=True):
        territory["coords"] = point
    return read(json.dumps(document)).map


def points(game_map):
    return [(each.x, each.y) for each in game_map.territories]


@pytest.mark.parametrize("text", [samples.DOMINATION, samples.CONQUEST])
def test_an_authors_coordinates_are_kept(text):
    assert points(read(text).map) == [(40, 40), (140, 40), (90, 120), (90, 200)]


def test_negative_coordinates_are_shifted_into_the_frame():
    game_map = with_coords("-100,5", "0.2, 5", "-50,80", "-50,150")

    assert points(game_map) == [(30, 5), (130, 5), (80, 80), (80, 150)]


@pytest.mark.parametrize(
    "coords",
    [
        ("0,0", "0.01,0", "0,0.01", "0.01,0.01"),
        ("0,0", "1e9,0", "0,1e9", "-1e9,-1e9"),
        ("0,0", "0,0", "0,0", "0,0"),
        ("10,10", "200,10", None, ""),
    ],
    ids=["tiny", "huge", "never placed", "partly placed"],
)
def test_awkward_coordinates_still_give_each_territory_a_spot_of_its_own(coords):
    game_map = with_coords(*coords)

    assert len(set(points(game_map))) == 4
    assert is_framed(game_map)
    assert max(game_map.width, game_map.height) <= limits.SIDE
    assert read(encode(game_map)).map == game_map


@pytest.mark.parametrize("size", [60, 600])
def test_a_computed_layout_puts_neighbours_near_and_nobody_on_top_of_another(size):
    borders = {each.id: each.neighbours for each in generate_map(size, seed=3).territories}

    spots = dict(zip(borders, points(read(warzone_json(borders)).map), strict=True))

    gaps = [math.dist(*pair) for pair in combinations(spots.values(), 2)]
    lengths = [math.dist(spots[each], spots[near]) for each in borders for near in borders[each]]
    assert min(gaps) > 50
    assert mean(lengths) < mean(gaps) / 3


def test_a_star_is_laid_out_without_overlap():
    star = {0: range(1, 40)} | {each: [0] for each in range(1, 40)}

    spots = points(read(warzone_json(star)).map)

    assert min(math.dist(*pair) for pair in combinations(spots, 2)) > 30


def test_the_order_of_the_file_does_not_change_the_layout():
    borders = samples.ring(12)

    assert read(warzone_json(dict(reversed(borders.items())))) == read(warzone_json(borders))
