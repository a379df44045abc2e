import pytest

from tests.conquest.hooks.samples import INVASION
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, INDIA, PERU, RED, given_live, held, neutral
from tests.conquest.mods.meddling import skipped, tanks
from warlog_games.conquest.events import Attacked
from warlog_games.conquest.mods.smart_ones import SmartOnes
from warlog_games.conquest.orders import Move

DUEL = Move(PERU, BRAZIL, 1)


@pytest.mark.parametrize("defender", [held(BLUE, 1), neutral(1)])
def test_one_army_does_not_attack_one_army(defender):
    game = given_live([SmartOnes], peru=held(RED, 9), brazil=defender)

    assert (skipped(game.when(red=[DUEL])), game.at(PERU)) == ([DUEL], held(RED, 9))


def test_it_is_the_armies_that_can_go_that_count():
    game = given_live([SmartOnes], peru=held(RED, 2), brazil=neutral(1))

    assert skipped(game.when(red=[INVASION])) == [INVASION]


def test_transfers_and_other_odds_are_left_alone():
    game = given_live(
        [SmartOnes], peru=held(RED, 9), brazil=held(RED, 1), egypt=neutral(2), india=neutral(1)
    )

    assert skipped(game.when(red=[DUEL, Move(PERU, EGYPT, 1), Move(PERU, INDIA, 2)])) == []


def test_a_commander_with_one_army_attacks():
    game = given_live([SmartOnes], peru=held(RED, 9, commander=True), brazil=neutral(1))

    game.when(red=[Move(PERU, BRAZIL, 1, commander=True)])

    assert game.at(BRAZIL).owner == RED


def test_one_army_with_a_special_unit_is_attacked():
    game = given_live([tanks(brazil=BLUE), SmartOnes], peru=held(RED, 9), brazil=held(BLUE, 1))

    assert len(game.when(red=[DUEL]).of(Attacked)) == 1
