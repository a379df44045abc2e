import pytest

from tests.conquest.hooks.samples import FRONT, INVASION
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    INDIA,
    PERU,
    RED,
    LiveGame,
    cards,
    given_live,
    held,
    refusal,
)
from tests.conquest.mods.meddling import skipped
from warlog_engine import RefusalError
from warlog_games.conquest.events import Attacked
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.model import Map, Territory
from warlog_games.conquest.mods.one_way_connections import OneWayConnections
from warlog_games.conquest.orders import Airlift, Move


def closing(source, target):
    return OneWayConnections, {"closed": [{"source": source, "target": target}]}


def test_an_attack_in_a_closed_direction_is_skipped_and_the_way_back_is_open():
    game = given_live([closing("LAND 1", "land 2")], **FRONT)

    told = game.when(red=[INVASION], blue=[Move(BRAZIL, PERU, 2)])

    assert (skipped(told), [each.seat for each in told.of(Attacked)]) == ([INVASION], [BLUE])


def test_transfers_are_stopped_but_airlifts_are_not():
    game = given_live([closing("Land 1", "Land 4")], **FRONT, cards=cards("airlift"))

    game.when(red=[Airlift(PERU, INDIA, 2), Move(PERU, INDIA, 3)])

    assert game.at(INDIA) == held(RED, 3)


def test_a_name_may_hold_a_comma():
    lands = Territory(1, "Washington, D.C.", (2,)), Territory(2, "Virginia", (1,))
    scenario = {"territories": [{"id": seat, "armies": 9, "slot": seat} for seat in (RED, BLUE)]}
    game = LiveGame(
        CONQUEST,
        Map("Potomac", lands, ()),
        {"scenario": scenario, "base_income": 0},
        mods=[closing("Washington, D.C.", "Virginia")],
    )

    assert skipped(game.when(red=[Move(1, 2, 3)])) == [Move(1, 2, 3)]


@pytest.mark.parametrize("names", [("Lund 1", "Land 2"), ("Land 2", "Lund 1")])
def test_a_misspelt_name_is_refused(names):
    with pytest.raises(RefusalError, match="no territory named 'Lund 1'"):
        given_live([closing(*names)], **FRONT)


def test_a_border_that_the_map_lacks_is_refused():
    assert (
        refusal(given_live, [closing("Land 1", "Land 3")], **FRONT, in_a_row=True)
        == "not_connected"
    )
