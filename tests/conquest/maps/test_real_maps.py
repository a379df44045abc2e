from functools import cache
from xml.etree import ElementTree

import pytest

from tests.conquest.maps.samples import SAVED_OTHERWISE, is_framed
from tests.shared_data import SHARED
from warlog_events.record import encode
from warlog_events.text import read_text
from warlog_games.conquest.maps.drawing import draw_svg
from warlog_games.conquest.maps.graph import is_playable
from warlog_games.conquest.maps.reading import read_map

MAPS = SHARED / "data" / "warzone" / "maps"
FILES = sorted(path.relative_to(MAPS).as_posix() for path in MAPS.glob("*/*"))

pytestmark = pytest.mark.usefixtures("shared")


@cache
def reading_of(name):
    return read_map((MAPS / name).read_bytes())


@pytest.mark.parametrize("name", FILES)
def test_a_real_map_loads_is_drawn_and_reads_back_equal(name):
    game_map = reading_of(name).map

    drawn = ElementTree.fromstring(draw_svg(game_map)).findall(".//*[@id]")

    assert is_framed(game_map)
    assert is_playable(game_map) != name.startswith("svg/")
    assert len(drawn) == len(game_map.territories)
    assert read_map(encode(game_map)).map == game_map


@pytest.mark.parametrize("name", [name for name in FILES if name.endswith((".map", ".txt"))])
def test_a_real_map_is_the_same_however_it_is_saved(name):
    text = read_text((MAPS / name).read_bytes())

    assert {read_map(save(text)).map for save in SAVED_OTHERWISE.values()} == {reading_of(name).map}


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("json/medium-earth.json", {"territories": 131, "borders": 274, "bonuses": 27}),
        ("ai-challenge/world-setup.txt", {"territories": 42, "borders": 82, "bonuses": 6}),
        ("svg/shatteredplains.svg.gz", {"shapes": 1387}),
        ("svg/vengeance_pact_simplified.svg.gz", {"shapes": 2926}),
    ],
)
def test_real_maps_have_their_known_counts(name, counts):
    assert counts.items() <= reading_of(name).counts.items()


def test_the_one_way_borders_of_the_arctic_map_are_kept_and_reported():
    rules = [fault.rule for fault in reading_of("domination/artic.map").warnings]

    assert rules == ["one_way_border"] * 10 + ["dead_end"]
