"""Gold and income, as mods change them."""

import pytest

from tests.conquest.hooks.samples import FRONT, at_turn_end, staged
from tests.conquest.kit import BLUE, INDIA, PERU, RED, given_live
from warlog_games.conquest.limits import LARGEST_COUNT, LARGEST_STACK, MOST_INCOME_CHANGES
from warlog_games.conquest.modding import GoldChange, IncomeChange, IncomeEntry
from warlog_games.conquest.views import LocalArmies

LOCAL = {"bonuses": [(3, [PERU]), (0, [INDIA])], "local_deployments": True, "base_income": 5}


@pytest.mark.parametrize(
    ("change", "gold"),
    [
        (GoldChange(RED, add=3), 13),
        (GoldChange(RED, add=-99), 0),
        (GoldChange(RED, gold=0), 0),
        (GoldChange(RED, gold=4, add=-1), 3),
        (GoldChange(RED, add=LARGEST_COUNT), LARGEST_COUNT),
    ],
)
def test_gold_is_set_then_added_to_within_its_bounds(change, gold):
    game = staged(GoldChange(RED, gold=10), mods=[at_turn_end(change)], **FRONT, commerce={})

    game.when()

    assert game.options(RED).gold == gold


def test_an_income_change_at_the_start_pays_in_round_1_and_only_its_seat_reads_why():
    game = staged(IncomeChange(RED, 4, message="Tithe"), **FRONT, fog="none")

    assert game.options(RED).armies == 4
    assert game.player(RED, RED).income_changes == (IncomeEntry(RED, 4, None, "Tithe", 1),)
    assert game.player(RED, BLUE).income_changes == ()


@pytest.mark.parametrize(
    ("change", "armies", "local"),
    [
        (IncomeChange(RED, 2), 10, [(1, 3)]),
        (IncomeChange(RED, 2, bonus=1), 10, [(1, 5)]),
        (IncomeChange(RED, -3, bonus=1), 5, []),
        (IncomeChange(RED, 2, bonus=2), 10, [(1, 3), (2, 2)]),
        (IncomeChange(RED, -99), 0, []),
    ],
)
def test_under_local_deployments_a_change_to_a_bonus_is_deployed_there(change, armies, local):
    options = staged(change, **FRONT, **LOCAL).options(RED)

    assert options.armies == armies
    assert options.local_armies == tuple(LocalArmies(*pool) for pool in local)


def test_a_change_to_a_bonus_that_the_seat_does_not_hold_is_deployed_anywhere():
    options = staged(IncomeChange(BLUE, 2, bonus=1), **FRONT, **LOCAL).options(BLUE)

    assert (options.armies, options.local_armies) == (7, ())


def test_changes_past_the_limit_still_count_but_lose_their_messages():
    changes = [IncomeChange(RED, 1, message="Coin")] * (MOST_INCOME_CHANGES + 50)
    game = given_live([at_turn_end(*changes)], **FRONT)

    game.when()

    assert game.options(RED).armies == len(changes)
    assert game.player(RED).income_changes[MOST_INCOME_CHANGES:] == (
        IncomeEntry(RED, 50, None, "", 2),
    )


def test_no_income_is_larger_than_one_deploy_can_be():
    game = staged(*[IncomeChange(RED, LARGEST_STACK)] * 1_001, **FRONT)

    assert game.options(RED).armies == LARGEST_COUNT
