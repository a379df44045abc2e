import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    INDIA,
    PERU,
    RED,
    SIAM,
    cards,
    given_live,
    held,
    neutral,
)
from tests.conquest.mods.meddling import armies_on, reinforcing
from warlog_games.conquest.events import Attacked
from warlog_games.conquest.mods.deployment_limit import DeploymentLimit
from warlog_games.conquest.mods.stack_limit import StackLimit
from warlog_games.conquest.orders import Airlift, Blockade, Deploy, Move

TEN = StackLimit, {"limit": 10}
ANEW = StackLimit, {"limit": 10, "reissue_moves": True}
CROWDED = {
    "peru": held(RED, 10),
    "brazil": held(RED, 7),
    "egypt": neutral(2),
    "india": held(BLUE, 7),
}
either_way = pytest.mark.parametrize("limit", [TEN, ANEW], ids=["shrunk", "given anew"])


@pytest.mark.parametrize(("include_neutral", "neutrals"), [(True, 20), (False, 50)])
def test_stacks_are_cut_when_the_game_starts(include_neutral, neutrals):
    game = given_live(
        [(StackLimit, {"include_neutral": include_neutral})],
        peru=held(RED, 50, commander=True),
        egypt=neutral(50),
    )

    assert [game.at(PERU), game.at(EGYPT)] == [held(RED, 20, commander=True), neutral(neutrals)]


def test_stacks_that_grew_in_another_way_are_cut_when_the_next_round_resolves():
    game = given_live([TEN], **CROWDED, cards=cards("blockade"))

    game.when(red=[Blockade(PERU)])
    assert game.at(PERU) == neutral(35)

    game.when()
    assert game.at(PERU) == neutral(10)


def test_a_deploy_fills_to_the_limit_and_only_those_armies_cost_gold():
    game = given_live([TEN], **CROWDED, base_income=9, commerce={})

    game.when(red=[Deploy(BRAZIL, 5), Deploy(PERU, 4)])

    assert (armies_on(game, PERU, BRAZIL), game.player(RED).gold) == ([10, 10], 9 - 3 + 9)


@either_way
@pytest.mark.parametrize("order", [Move(PERU, BRAZIL, 8), Airlift(PERU, BRAZIL, 8)])
def test_transfers_and_airlifts_shrink_to_what_fits(limit, order):
    game = given_live([limit], **CROWDED, cards=cards("airlift"))

    game.when(red=[order])

    assert armies_on(game, PERU, BRAZIL) == [7, 10]


@either_way
def test_an_attack_takes_at_most_the_limit(limit):
    first = Move(BRAZIL, EGYPT, 1)
    game = given_live([reinforcing(PERU, 20, after=first), limit], **CROWDED)

    told = game.when(red=[first, Move(PERU, INDIA, 25)])

    assert told.of(Attacked)[1].armies == 10


@pytest.mark.parametrize(("limit", "seats"), [(TEN, [BLUE, RED]), (ANEW, [RED, BLUE])])
def test_a_move_that_is_given_anew_lets_the_players_next_one_follow_at_once(limit, seats):
    game = given_live([limit], **CROWDED)

    told = game.when(
        red=[Move(PERU, BRAZIL, 8), Move(BRAZIL, EGYPT, 1)], blue=[Move(INDIA, EGYPT, 1)]
    )

    assert [each.seat for each in told.of(Attacked)] == seats


@either_way
@pytest.mark.parametrize(("percent", "arrived"), [(25, 2), (100, 3)])
def test_a_percentage_is_not_read_as_armies(limit, percent, arrived):
    game = given_live([limit], **CROWDED, allow_percentages=True)

    game.when(red=[Move(PERU, BRAZIL, percent=percent)])

    assert game.at(BRAZIL).armies == 7 + arrived


@either_way
def test_a_transfer_does_not_overfill_a_teammates_territory(limit):
    game = given_live([limit], **CROWDED, seats=3, teams=[[RED, BLUE]])

    game.when(red=[Move(PERU, INDIA, 8)])

    assert game.at(INDIA) == held(BLUE, 10)


@either_way
def test_a_full_territory_takes_special_units_but_no_armies(limit):
    game = given_live(
        [limit], **CROWDED | {"brazil": held(RED, 7, commander=True)}, siam=held(RED, 5)
    )

    game.when(red=[Move(SIAM, PERU, 3), Move(BRAZIL, PERU, 3, commander=True)])

    assert [game.at(PERU), game.at(BRAZIL), game.at(SIAM)] == [
        held(RED, 10, commander=True),
        held(RED, 7),
        held(RED, 5),
    ]


def test_with_a_deployment_limit_both_limits_hold():
    game = given_live(
        [(DeploymentLimit, {"limit": 2}), TEN],
        **CROWDED | {"peru": held(RED, 9)},
        base_income=6,
        refuges=False,
    )

    game.when(red=[Deploy(PERU, 6)], blue=[Deploy(INDIA, 6)])

    assert armies_on(game, PERU, BRAZIL, INDIA) == [10, 9, 9]
