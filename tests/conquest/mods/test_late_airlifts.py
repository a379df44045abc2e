import pytest

from tests.conquest.hooks.samples import FRONT
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, INDIA, PERU, RED, SIAM, cards, given_live, held
from tests.conquest.mods.meddling import skipped, veto
from warlog_games.conquest.events import Airlifted, Attacked
from warlog_games.conquest.mods.late_airlifts import LateAirlifts
from warlog_games.conquest.orders import Airlift, Blockade, Move

BOARD = {**FRONT, "cards": cards("airlift")}
LIFT = Airlift(PERU, INDIA, 4)


def test_airlifts_fly_after_the_attacks_in_the_order_in_which_they_were_given():
    game = given_live([LateAirlifts], **BOARD, siam=held(BLUE, 1))

    told = game.when(
        red=[LIFT, Airlift(PERU, 100 + RED, 4), Move(PERU, EGYPT, 3)],
        blue=[Airlift(BRAZIL, SIAM, 2)],
    )

    assert [(each.target, each.armies) for each in told.of(Attacked, Airlifted)] == [
        (EGYPT, 3),
        (INDIA, 4),
        (100 + RED, 1),
        (SIAM, 2),
    ]
    assert (skipped(told), game.hand(BLUE)) == ([], {("airlift", 0): 1})


def test_an_airlift_to_a_lost_territory_is_cancelled_and_the_card_kept():
    game = given_live([LateAirlifts], **BOARD)

    told = game.when(red=[LIFT], blue=[Move(BRAZIL, INDIA, 2)])

    assert (skipped(told), game.at(PERU), game.hand(RED)) == (
        [LIFT],
        held(RED, 9),
        {("airlift", 0): 2},
    )


@pytest.mark.parametrize("end", [PERU, INDIA])
def test_an_end_that_has_turned_neutral_cancels_the_airlift_too(end):
    game = given_live([LateAirlifts], **FRONT, cards=cards("airlift", "blockade"))

    assert skipped(game.when(red=[LIFT, Blockade(end)])) == [LIFT]


def test_an_airlift_reaches_a_teammate():
    game = given_live([LateAirlifts], **BOARD, seats=3, teams=[[RED, BLUE]])

    game.when(red=[Airlift(PERU, BRAZIL, 4)])

    assert game.at(BRAZIL) == held(BLUE, 7)


@pytest.mark.parametrize("mods", [[veto(LIFT), LateAirlifts], [LateAirlifts, veto(LIFT)]])
def test_an_airlift_that_another_mod_skips_does_not_come_back(mods):
    game = given_live(mods, **BOARD)

    assert game.when(red=[LIFT]).of(Airlifted) == []
