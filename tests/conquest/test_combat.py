from fractions import Fraction

import pytest

from tests.conquest.kit import BLUE, BRAZIL, PERU, RED, given, held, neutral
from warlog_games.conquest.combat import Force, fight
from warlog_games.conquest.events import Attacked
from warlog_games.conquest.orders import Move


class LoadedDice:
    def __init__(self, hits, ticket=0):
        self._hits, self._ticket = hits, ticket

    def hits(self, purpose, tries, probability):
        return self._hits if probability == Fraction(3, 5) else 0

    def below(self, purpose, bound):
        return self._ticket


@pytest.mark.parametrize(
    ("attackers", "defenders", "defenders_killed", "attackers_killed", "target", "at_home"),
    [
        (1, 0, 0, 0, held(RED, 1), 0),
        (1, 1, 0, 1, neutral(1), 0),
        (2, 1, 1, 1, held(RED, 1), 0),
        (2, 2, 1, 1, neutral(1), 1),
        (3, 2, 2, 1, held(RED, 2), 0),
        (4, 3, 2, 2, neutral(1), 2),
        (5, 3, 3, 2, held(RED, 3), 0),
        (6, 5, 4, 4, neutral(1), 2),
    ],
)
def test_small_battles_without_luck(
    attackers, defenders, defenders_killed, attackers_killed, target, at_home
):
    game = given(peru=held(RED, attackers + 1), brazil=neutral(defenders))

    told = game.when(red=[Move(PERU, BRAZIL, attackers)])

    losses = attackers_killed, defenders_killed
    told.then(Attacked(RED, PERU, BRAZIL, attackers, False, *losses, target.owner == RED))
    assert game.at(BRAZIL) == target
    assert game.at(PERU) == held(RED, 1 + at_home)


def test_45_defenders_kill_32_since_halves_round_up_exactly():
    game = given(peru=held(RED, 41), brazil=held(BLUE, 45))

    [battle] = game.when(red=[Move(PERU, BRAZIL, 40)]).of(Attacked)

    assert battle.attackers_killed == 32


def test_one_defender_comes_back_when_both_sides_are_wiped_out():
    game = given(
        peru=held(RED, 6), brazil=neutral(5), offense_kill_percent=100, defense_kill_percent=100
    )

    game.when(red=[Move(PERU, BRAZIL, 5)]).then(Attacked(RED, PERU, BRAZIL, 5, False, 5, 4, False))


def test_luck_blends_the_expected_kills_with_the_hits():
    settings = given(peru=held(RED, 1), brazil=neutral(1), luck_percent=25).settings

    outcome = fight(Force(20), Force(50), settings, LoadedDice(hits=9), "battle")

    assert outcome.defenders_killed.armies == 11


def test_strength_beyond_100000_fights_without_luck():
    settings = given(peru=held(RED, 1), brazil=neutral(1), luck_percent=100).settings

    outcome = fight(Force(100_010), Force(50), settings, LoadedDice(hits=1), "battle")

    assert outcome.defenders_killed.armies == 1 + 6


def test_weighted_rounding_turns_11_and_a_quarter_into_12_one_time_in_four():
    scene = {"luck_percent": 25, "rounding": "weighted_random"}
    settings = given(peru=held(RED, 1), brazil=neutral(1), **scene).settings

    kills = [
        fight(Force(20), Force(50), settings, LoadedDice(9, ticket), "battle").defenders_killed
        for ticket in range(10_000)
    ]

    assert (kills.count(Force(11)), kills.count(Force(12))) == (7_500, 2_500)


def test_weighted_rounding_varies_even_without_luck():
    def defenders_left(seed):
        game = given(seed, peru=held(RED, 5), brazil=neutral(9), rounding="weighted_random")
        game.when(red=[Move(PERU, BRAZIL, 4)])
        return game.at(BRAZIL).armies

    assert {defenders_left(seed) for seed in range(20)} == {6, 7}
