import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    NEUTRAL,
    RED,
    LiveGame,
    draw_map,
    given_live,
    held,
    neutral,
)
from tests.conquest.mods.meddling import armies_on, counted, tanks, units_on
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.spawnbarriers import Spawnbarriers

ROW = {
    "peru": held(RED, 3),
    "brazil": neutral(10),
    "egypt": neutral(2),
    "india": neutral(2),
    "siam": neutral(2),
    "japan": neutral(2),
    "alaska": held(BLUE, 3),
    "quebec": held(BLUE, 3),
    "in_a_row": True,
}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [3, 5, 2, 2, 2, 5, 3, 3]),
        ({"radius": 2, "armies": 0}, [3, 0, 0, 2, 0, 0, 3, 3]),
        ({"radius": 3}, [3, 5, 5, 5, 5, 5, 3, 3]),
    ],
)
def test_neutrals_near_a_start_are_set_to_the_size(settings, expected):
    assert armies_on(given_live([(Spawnbarriers, settings)], **ROW), *range(1, 9)) == expected


def test_special_units_in_the_barrier_stay():
    game = given_live([tanks(brazil=NEUTRAL), Spawnbarriers], **ROW)

    assert (game.at(BRAZIL), units_on(game, BRAZIL)) == (neutral(5), [("brazil", NEUTRAL)])


def test_each_territory_is_visited_once_however_many_paths_lead_to_it(monkeypatch):
    reads = counted(monkeypatch, "neighbours")

    LiveGame(CONQUEST, draw_map(range(40)), mods=[(Spawnbarriers, {"radius": 3})])

    assert reads == {"neighbours": 40}
