import gzip
import json

import pytest

from tests.conquest.maps import samples
from tests.conquest.maps.samples import changed, is_framed, read
from warlog_events.record import encode
from warlog_games.conquest.maps.model import Distribution


def names(game_map):
    return [game_map.name, *(each.name for each in game_map.territories + game_map.bonuses)]


@pytest.mark.parametrize("kind", samples.PLAYABLE)
def test_each_format_is_known_by_its_content_and_gives_the_same_board(kind):
    reading = read(samples.PLAYABLE[kind])

    assert reading.kind == kind
    assert {each.id: each.neighbours for each in reading.map.territories} == samples.BORDERS
    assert [(b.value, b.territories) for b in reading.map.bonuses] == [(3, (1, 2)), (-1, (3, 4))]
    assert [reading.counts[key] for key in ("territories", "bonuses", "borders")] == [4, 2, 4]
    assert not reading.warnings
    assert is_framed(reading.map)


@pytest.mark.parametrize("kind", ["warzone-json", "domination", "conquest", "warlog-json"])
def test_names_are_read_with_their_spaces_and_accents(kind):
    expected = ["Little Vale", "Åsby", "Brook End", "Côte", "Dune", "High Land", "Shore"]

    assert names(read(samples.PLAYABLE[kind]).map) == expected


@pytest.mark.parametrize("way", samples.SAVED_OTHERWISE)
@pytest.mark.parametrize("kind", samples.EVERY_KIND)
def test_the_way_a_file_was_saved_changes_nothing(kind, way):
    text = samples.EVERY_KIND[kind]

    assert read(samples.SAVED_OTHERWISE[way](text)).map == read(text).map


@pytest.mark.parametrize("kind", samples.EVERY_KIND)
def test_any_format_may_be_gzipped(kind):
    text = samples.EVERY_KIND[kind]

    assert read(gzip.compress(text.encode())) == read(text)


@pytest.mark.parametrize("kind", samples.PLAYABLE)
def test_letter_case_changes_only_the_names(kind):
    text = samples.PLAYABLE[kind]

    assert (
        encode(read(text.upper()).map).decode().lower() == encode(read(text).map).decode().lower()
    )


@pytest.mark.parametrize("kind", samples.EVERY_KIND)
def test_a_stored_map_reads_back_equal(kind):
    game_map = read(samples.EVERY_KIND[kind]).map

    again = read(encode(game_map))

    assert (again.kind, again.map) == ("warlog-json", game_map)


def test_a_conquest_map_may_refer_to_names_in_another_case_and_end_lines_with_a_comma():
    text = changed(samples.CONQUEST, "High Land,Brook End,Côte", " HIGH  land , brook end,CÔTE,")

    assert read(text).map == read(samples.CONQUEST).map


def test_a_conquest_map_may_have_tabs_for_commas():
    assert read(samples.CONQUEST.replace(",", "\t")).map == read(samples.CONQUEST).map


def test_a_domination_map_needs_no_colours_or_coordinates():
    text = "[continents]\nAll 2\n[countries]\n1 Up 1 ; north\n2 Down 1\n[borders]\n1 2\n2 1"

    game_map = read(text).map

    assert names(game_map) == ["Untitled map", "Up", "Down", "All"]
    assert len({(each.x, each.y) for each in game_map.territories}) == 2


def test_the_other_lines_of_a_challenge_game_are_passed_over():
    log = f"settings your_bot player1\n{samples.CHALLENGE_SETUP}setup_map wastelands 2\ngo 100\n"

    assert read(log.replace("2,3", "2 , 3")).map == read(samples.CHALLENGE_SETUP).map


def test_a_warzone_map_may_be_bare_or_inside_a_game_feed():
    bare = json.loads(samples.WARZONE)["map"]
    feed = {"id": "1", "name": "A game", "players": [], "map": bare, "turn0": {"orders": []}}

    assert read(json.dumps(bare)).map == read(json.dumps(feed)).map == read(samples.WARZONE).map


def test_warzone_ids_may_be_numbers_or_text_and_come_in_any_order():
    text = samples.warzone_json({"90000000": ["0", 5.0], 5: [90000000], " 0": ["90000000"] * 2})

    territories = read(text).map.territories

    assert [(each.id, each.neighbours) for each in territories] == [
        (0, (90_000_000,)),
        (5, (90_000_000,)),
        (90_000_000, (0, 5)),
    ]


def test_a_distribution_keeps_its_territories_when_the_export_has_them():
    modes = [
        {"id": "2", "name": "Listed", "territories": [{"id": "2"}, 0]},
        {"id": 1, "name": "Unlisted"},
        {"id": -1, "name": "Random warlords"},
    ]

    game_map = read(samples.warzone_json(samples.ring(3), distributionModes=modes)).map

    assert game_map.distributions == (
        Distribution(1, "Unlisted"),
        Distribution(2, "Listed", (0, 2)),
    )


def test_a_name_loses_control_characters_and_keeps_markup_as_text():
    text = changed(samples.WARZONE, "Dune", r"\u001b<b>Du\u0000ne\ud800</b>\n\u202e &amp;")

    assert read(text).map.territories[3].name == "<b>Dune</b> &amp;"


def test_a_log_captured_from_a_terminal_loses_its_colour_codes():
    coloured = samples.CHALLENGE_SETUP.replace("setup_map", "\x1b[1;32msetup_map\x1b[0m")

    assert read(coloured).map == read(samples.CHALLENGE_SETUP).map
