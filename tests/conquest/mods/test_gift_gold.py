import pytest

from tests.conquest.hooks.samples import FRONT
from tests.conquest.kit import BLUE, BRAZIL, GREEN, RED, YELLOW, given_live, refusal
from tests.conquest.mods.meddling import announced
from tests.conquest.mods.talking import Talk
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.mods.buy_neutral import BuyNeutral
from warlog_games.conquest.mods.commerce_plus import CommercePlus
from warlog_games.conquest.mods.gift_gold import GiftGold
from warlog_games.conquest.orders import Deploy

talk = Talk(GiftGold)


def bankers():
    return given_live([GiftGold], **FRONT, seats=4, commerce={}, base_income=5)


def test_gifted_gold_can_be_spent_at_once_and_others_are_not_told():
    game = bankers()

    assert talk.send(game, RED, "gift_gold", seat=BLUE, gold=3) == {"gold": 2}

    game.when(blue=[Deploy(BRAZIL, 8)])
    assert game.at(BRAZIL).armies == 11
    assert [len(announced(game.told(seat))) for seat in (RED, BLUE, GREEN)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("seat", "gold", "reason"),
    [
        (BLUE, -3, "greater than or equal to 1"),
        (BLUE, 6, "You have only 5 gold."),
        (RED, 1, "other than your own"),
        (YELLOW, 1, "not in the game"),
        (9, 1, "not in the game"),
    ],
)
def test_nobody_steals_overdraws_or_pays_a_seat_that_is_not_playing(seat, gold, reason):
    game = bankers()
    game.act(YELLOW, Surrender())

    assert reason in talk.refused(game, RED, "gift_gold", seat=seat, gold=gold)
    assert (game.player(RED).gold, game.player(BLUE).gold) == (5, 5)


@pytest.mark.parametrize("mod", [GiftGold, BuyNeutral, CommercePlus])
def test_a_mod_that_deals_in_gold_is_refused_without_commerce(mod):
    assert refusal(given_live, [mod], **FRONT) == "no_commerce"
