"""Money, the shop and the trade in territories."""

import pytest

from tests.conquest.hooks.samples import INVASION
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, GREEN, INDIA, PERU, RED, cards, held, refusal
from tests.conquest.mods.diplomats import (
    at_war,
    declare,
    money,
    order,
    own,
    public,
    refused,
    send,
    world,
)
from tests.conquest.mods.meddling import announced, reinforcing, skipped, veto
from tests.conquest.mods.talking import reasons
from warlog_games.conquest.orders import Blockade, Move


def buy_armies(armies, territory=INDIA):
    return order("buy_armies", territory=territory, armies=armies)


def buy_india(price=0, **fields):
    return order("buy_territory", territory=INDIA, seat=RED, price=price, **fields)


def test_each_side_is_paid_for_its_kills_and_the_attacker_for_what_it_takes():
    game = at_war(bonuses=[(0, [PERU, BRAZIL])])

    game.when(red=[INVASION])

    assert money(game, RED, BLUE, GREEN) == [110 + 3 + 5 + 10, 110 + 2, 110]


def test_an_attack_that_is_skipped_pays_nothing():
    in_peacetime, vetoed = world(), at_war(later=[veto(INVASION)])

    in_peacetime.when(red=[INVASION])
    vetoed.when(red=[INVASION])

    assert (money(in_peacetime, RED, BLUE), money(vetoed, RED, BLUE)) == ([105] * 2, [110] * 2)


def test_a_gift_of_money_arrives_at_once_and_only_its_parties_know():
    game = world()

    assert send(game, RED, "gift_money", seat=BLUE, money=40) == {"money": 60}

    entry = {"round": 1, "type": "money_given", "seats": [RED, BLUE], "money": 40}
    assert [own(game, seat)["history"] for seat in (RED, BLUE, GREEN)] == [[entry], [entry], []]
    assert (money(game, BLUE), public(game)["history"]) == ([140], [])
    game.when()
    assert announced(game.told(GREEN)) == []


@pytest.mark.parametrize("amount", [-5, 0, 101, 1.5])
def test_a_gift_is_a_whole_amount_that_the_giver_has(amount):
    game = world()

    refused(game, RED, "gift_money", seat=BLUE, money=amount)

    assert money(game, RED, BLUE) == [100, 100]


def test_a_player_buys_as_many_of_the_armies_as_it_can_afford():
    game = world({"start_money": 9})

    told = game.when(red=[buy_armies(3), buy_armies(3), buy_armies(3)])

    assert (game.at(INDIA), money(game, RED)) == (held(RED, 5), [1 + 5])
    assert reasons(told) == ["You cannot afford an army, which costs 2."]


def test_armies_can_be_bought_after_an_attack_with_its_spoils():
    game = world({"start_money": 0})

    game.when(red=[Move(PERU, EGYPT, 8), buy_armies(100, EGYPT)])

    assert game.at(EGYPT) == held(RED, 7 + (2 + 5) // 2)


def test_bought_armies_add_to_what_another_mod_gave():
    game = world(later=[reinforcing(INDIA, 10, after=buy_armies(2))])

    game.when(red=[buy_armies(2)])

    assert game.at(INDIA).armies == 13


@pytest.mark.parametrize("purchase", [buy_armies(2), buy_armies(2, BRAZIL), buy_armies(2, 999)])
def test_a_purchase_that_is_skipped_costs_nothing(purchase):
    game = world(later=[veto(buy_armies(2))])

    game.when(red=[purchase])

    assert (game.at(INDIA).armies, game.at(BRAZIL).armies, money(game, RED)) == (1, 3, [105])


def test_the_first_buyer_gets_an_open_offer_with_its_armies_and_no_card_piece():
    game = world(india=held(RED, 7), cards={"spy": {}})
    send(game, RED, "offer_territory", territory=INDIA, price=20)
    assert public(game)["sales"] == [{"territory": INDIA, "seller": RED, "price": 20}]

    told = game.when(blue=[buy_india(20)], green=[buy_india(20)])

    assert (game.at(INDIA), money(game, RED, BLUE, GREEN)) == (held(BLUE, 7), [125, 85, 105])
    assert (len(skipped(told)), game.player(BLUE).hand.pieces) == (1, {})
    assert public(game)["history"] == [
        {"round": 1, "type": "territory_sold", "seats": [RED], "territory": INDIA}
    ]


def test_an_offer_to_one_player_is_hidden_from_the_others():
    game = world()
    without_an_offer = reasons(game.when(blue=[buy_india()]))
    send(game, RED, "offer_territory", territory=INDIA, seat=GREEN)
    assert (public(game)["sales"], own(game, BLUE)["sales"]) == ([], [])

    assert reasons(game.when(blue=[buy_india()], green=[buy_india()])) == without_an_offer
    assert (game.at(INDIA).owner, public(game)["history"]) == (GREEN, [])


def test_a_seller_can_pay_to_be_rid_of_a_territory():
    game = world()
    assert "cannot pay" in refused(game, RED, "offer_territory", territory=INDIA, price=-101)
    send(game, RED, "offer_territory", territory=INDIA, price=-30)

    game.when(blue=[buy_india(-30)])

    assert money(game, RED, BLUE) == [75, 135]


@pytest.mark.parametrize(
    ("price", "purchase", "reason"),
    [
        (50, buy_india(20), "The price is 50, not 20."),
        (500, buy_india(500), "You cannot pay 500: you have 100."),
        (0, buy_india(in_phase="sanctions"), "Seat 1 cannot hand territory 4 over now."),
    ],
)
def test_a_sale_needs_the_agreed_price_the_money_and_the_territory(price, purchase, reason):
    game = world(cards=cards("blockade"))
    send(game, RED, "offer_territory", territory=INDIA, price=price)

    assert reasons(game.when(red=[Blockade(INDIA)], blue=[purchase])) == [reason]
    assert money(game, RED, BLUE) == [105, 105]
    assert len(public(game)["sales"]) == 1


def test_a_sale_never_kills_the_sellers_commander():
    game = world(india=held(RED, 1, commander=True))
    send(game, RED, "offer_territory", territory=INDIA)

    game.when(blue=[buy_india()])

    assert game.at(INDIA) == held(RED, 1, commander=True)


@pytest.mark.parametrize("buyer", [None, BLUE])
def test_a_new_war_closes_the_offers_between_its_sides(buyer):
    game = world()
    send(game, RED, "offer_territory", territory=INDIA, seat=buyer)
    game.when(blue=[declare(RED)])

    game.when(blue=[buy_india()], green=[buy_india()])

    assert game.at(INDIA).owner == (RED if buyer else GREEN)


def test_only_its_own_territory_is_offered_and_either_party_can_drop_the_offer():
    game = world()
    assert refused(game, RED, "offer_territory", territory=BRAZIL) == "Territory 2 is not yours."
    send(game, RED, "offer_territory", territory=INDIA, seat=BLUE)
    send(game, RED, "offer_territory", territory=PERU)
    assert "open to everyone" in refused(game, BLUE, "decline_territory", territory=PERU, seat=RED)

    send(game, BLUE, "decline_territory", territory=INDIA, seat=RED)
    send(game, RED, "withdraw_territory", territory=PERU)

    assert (own(game, RED)["sales"], public(game)["sales"]) == ([], [])


def test_without_the_shop_territories_are_only_given_away():
    game = world({"shop": False})
    assert "no shop" in refused(game, RED, "gift_money", seat=BLUE, money=1)
    assert "no shop" in refused(game, RED, "offer_territory", territory=INDIA, price=1)
    send(game, RED, "offer_territory", territory=INDIA)

    told = game.when(red=[buy_armies(1, PERU)], blue=[buy_india()])

    assert reasons(told) == ["This game has no shop, and so no money."]
    assert (game.at(INDIA).owner, "money" in own(game, RED)) == (BLUE, False)


def test_gold_as_money_is_taken_at_once_and_paid_once_when_the_round_ends():
    game = world({"use_gold": True}, commerce={})

    send(game, RED, "gift_money", seat=BLUE, money=40)
    assert (game.player(RED).gold, game.player(BLUE).gold) == (60, 100)
    assert own(game, BLUE)["gold_due"] == 40

    game.when(red=[buy_armies(10)])
    game.when()
    assert (game.player(RED).gold, game.player(BLUE).gold) == (60 - 20 + 10, 150)


def test_the_mods_own_money_never_turns_into_gold():
    game = world(commerce={})

    game.when()

    assert game.player(RED).gold == 0


def test_the_history_keeps_only_its_latest_entries():
    game = world({"start_money": 1_000})

    game.when(red=[buy_armies(1)] * 60 + [buy_armies(2)])

    history = own(game, RED)["history"]
    assert (len(history), history[-1]["armies"]) == (50, 2)


def test_settings_that_cannot_work_are_refused():
    assert refusal(world, {"use_gold": True}) == "no_commerce"
    assert refusal(world, {"per_army_killed": 3}) == "value_error"
