"""The games that Warzone's own server adjudicated."""

import random
import re
from itertools import pairwise

import pytest

from tests.shared_data import SHARED
from warlog_engine import RefusalError
from warlog_engine.verify import verify
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.generator import generate_map
from warlog_games.conquest.warzone.importing import import_game

GAMES = sorted(SHARED.glob("data/warzone/games/*.txt"))
FIGURES = {
    "armies sent": r'(?<= aa=")\d+',
    "attackers killed": r'(?<= aak=")\d+',
    "defenders killed": r'(?<= dak=")\d+',
    "attack or transfer": r'(?<= ia=")\d+',
    "success": r'(?<= is=")\d+',
    "armies deployed": r'do="\d+" a="(\d+)',
    "armies on a board": r' o="\d+" a="(\d+)',
    "owner on a board": r' o="(1\d)"',
}


@pytest.fixture(scope="module")
def world(shared):
    return CONQUEST.read_map((shared / "data/warzone/maps/json/world-42.json").read_bytes()).map


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_our_rules_reproduce_the_game_and_its_log_verifies(path, world):
    result = import_game(path.read_bytes(), world)

    assert (result.mismatches, result.unchecked) == ([], [])
    assert verify(result.log).game.finished


@pytest.mark.parametrize("figure", FIGURES)
def test_one_doctored_figure_is_a_mismatch(figure, world):
    rng = random.Random(figure)
    for path in rng.sample(GAMES, 5):
        text = path.read_text()
        found = rng.choice(list(re.finditer(FIGURES[figure], text)))
        start, end = found.span(found.lastindex or 0)
        doctored = f"{text[:start]}{int(text[start:end]) ^ 1}{text[end:]}"

        assert import_game(doctored.encode(), world).mismatches, (path.name, start)


def test_two_players_orders_that_change_places_are_a_mismatch(world):
    rng = random.Random("swaps")
    for path in rng.sample(GAMES, 15):
        text = path.read_text()
        listed = pairwise(re.finditer(r'<r __tk="\d" pid="(\d+)".*?</r>', text))
        a, b = rng.choice([(a, b) for a, b in listed if a.end() == b.start() and a[1] != b[1]])
        doctored = text[: a.start()] + b[0] + a[0] + text[b.end() :]

        assert import_game(doctored.encode(), world).mismatches, (path.name, a.start())


def test_another_map_with_the_same_ids_is_refused(shared):
    with pytest.raises(RefusalError, match="not played on this map"):
        import_game(GAMES[0].read_bytes(), generate_map(42, seed=1))
