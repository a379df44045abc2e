import pytest

from tests.conquest.hooks.samples import FRONT, INVASION, on_moves
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, PERU, RED, SIAM, given_live, held, refusal
from tests.conquest.mods.meddling import announced, at_turn_end, veto
from warlog_games.conquest.modding import GoldChange
from warlog_games.conquest.mods.commerce_plus import CommercePlus
from warlog_games.conquest.orders import Move


def front(settings=None, later=(), **scene):
    return given_live([(CommercePlus, settings or {}), *later], **FRONT, commerce={}, **scene)


def gold(game):
    return game.player(RED).gold, game.player(BLUE).gold


def test_both_sides_are_paid_for_kills_and_the_attacker_for_the_territory_and_its_bonuses():
    game = front(bonuses=[(0, [PERU, BRAZIL]), (0, [BRAZIL]), (0, [BRAZIL, EGYPT])])

    game.when(red=[INVASION])

    assert gold(game) == (3 + 5 + 2 * 10, 2)
    assert announced(game.told(BLUE)) == ["Your battles earn you 2 gold."]


def test_a_capture_from_neutral_counts_even_if_it_is_lost_again():
    game = front(siam=held(BLUE, 21))

    game.when(red=[Move(PERU, EGYPT, 4)], blue=[Move(SIAM, EGYPT, 20)])

    assert gold(game) == (2 + 5 + 2, 1 * 3 + 5)


def test_negative_rates_take_gold_but_never_below_nothing():
    game = front({"per_army_killed": -4, "per_territory_captured": 0}, base_income=10)

    game.when(red=[INVASION])

    assert gold(game) == (0 + 10, 2 + 10)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (veto(INVASION), (0, 0)),
        (on_moves(lambda call: call.change_result(defenders_killed=1)), (1, 2)),
        (at_turn_end(GoldChange(RED, 100)), (108, 2)),
    ],
    ids=["skips", "changes the result", "pays too"],
)
def test_the_pay_follows_what_a_later_mod_does(other, expected):
    game = front(later=[other])

    game.when(red=[INVASION])

    assert gold(game) == expected


def test_rates_that_are_all_zero_are_refused():
    nothing = {"per_army_killed": 0, "per_territory_captured": 0, "per_bonus_completed": 0}

    assert refusal(front, nothing) == "value_error"
