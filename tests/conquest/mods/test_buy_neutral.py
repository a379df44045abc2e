import pytest

from tests.conquest.hooks.samples import FRONT, mod
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, JAPAN, NEUTRAL, RED, SIAM, given_live, held
from tests.conquest.kit import neutral as wild
from tests.conquest.mods.meddling import tanks, veto
from tests.conquest.mods.talking import Talk, reasons
from warlog_games.conquest.modding import TerritoryChange
from warlog_games.conquest.mods.buy_neutral import BuyNeutral
from warlog_games.conquest.mods.gift_gold import GiftGold

INCOME = 20


def market(*others, **scene):
    board = FRONT | {"siam": wild(1), "japan": wild(1), "in_a_row": True}
    return given_live([BuyNeutral, *others], **board, commerce={}, base_income=INCOME, **scene)


def buy(territory=EGYPT, cost=6, in_phase="purchases"):
    return Talk(BuyNeutral).order("buy_neutral", territory=territory, cost=cost, in_phase=in_phase)


def spent(game, seat=RED):
    return 2 * INCOME - game.player(seat).gold


def test_a_neutral_is_bought_with_its_armies_and_a_rival_who_comes_late_pays_nothing():
    game = market()

    told = game.when(red=[buy()], blue=[buy()])

    assert (game.at(EGYPT), spent(game), spent(game, BLUE)) == (held(RED, 2), 6, 0)
    assert reasons(told) == ["Territory 3 is not neutral."]


def test_a_neutral_in_sight_need_not_be_adjacent():
    game = market(fog="none")

    game.when(red=[buy(JAPAN, 3)])

    assert game.at(JAPAN) == held(RED, 1)


@pytest.mark.parametrize(("growth", "owner", "cost"), [(1, NEUTRAL, 0), (-1, RED, 3)])
def test_a_risen_price_costs_nothing_and_a_fallen_one_is_all_that_is_paid(growth, owner, cost):
    change = TerritoryChange(EGYPT, add_armies=growth)
    game = market(mod(on_turn_start=lambda call: call.add_event("", change)))

    game.when(red=[buy()])

    assert (game.at(EGYPT).owner, spent(game)) == (owner, cost)


def test_a_purchase_does_not_open_up_the_fog_behind_it_for_the_same_round():
    game = market()

    told = game.when(red=[buy(SIAM, 3), buy(JAPAN, 3)])

    assert reasons(told) == ["You cannot see the armies on territory 6."]
    assert (game.at(SIAM).owner, spent(game)) == (RED, 3)


def test_a_refusal_does_not_tell_what_the_fog_hides():
    game = market(fog="complete")

    told = game.when(red=[buy(BRAZIL), buy(EGYPT, 0)])

    assert reasons(told) == [f"You cannot see the armies on territory {n}." for n in (2, 3)]


@pytest.mark.parametrize(
    ("others", "purchase"),
    [
        ([tanks(egypt=NEUTRAL)], buy()),
        ([veto(buy())], buy()),
        ([], buy(cost=0)),
        ([], buy(in_phase="sanctions")),
        ([], buy(999)),
    ],
    ids=["special unit", "skipped by another mod", "forged cost", "late", "no such territory"],
)
def test_a_purchase_that_is_not_allowed_buys_nothing_and_costs_nothing(others, purchase):
    game = market(*others)

    game.when(red=[purchase])

    assert (game.at(EGYPT).owner, spent(game)) == (NEUTRAL, 0)


def test_gold_that_was_given_away_after_committing_buys_nothing():
    game = market(GiftGold)
    game.commit(RED, [buy()])
    Talk(GiftGold).send(game, RED, "gift_gold", seat=BLUE, gold=INCOME)

    assert reasons(game.when()) == ["You no longer have 6 gold."]
    assert game.at(EGYPT).owner == NEUTRAL
