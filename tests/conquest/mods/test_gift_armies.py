import pytest

from tests.conquest.hooks.samples import FRONT, INVASION
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, GREEN, PERU, RED, SIAM, given_live, held
from tests.conquest.mods.meddling import announced, armies_on, reinforcing, veto
from tests.conquest.mods.talking import Talk, reasons
from warlog_games.conquest.mods.gift_armies import GiftArmies
from warlog_games.conquest.orders import CustomOrder

BOARD = {**FRONT, "refuges": False}


def gift(armies=4, territory=PERU, seat=BLUE, **fields):
    order = Talk(GiftArmies).order
    return order("gift_armies", territory=territory, armies=armies, seat=seat, **fields)


def test_the_armies_are_spread_evenly_by_chance_and_none_is_lost():
    board = BOARD | {"peru": held(RED, 9_001), "egypt": held(BLUE, 3), "siam": held(BLUE, 3)}
    game = given_live([GiftArmies], **board)

    game.when(red=[gift(9_000)])

    shares = [armies - 3 for armies in armies_on(game, BRAZIL, EGYPT, SIAM)]
    assert (sum(shares), len(set(shares))) == (9_000, 3)
    assert all(2_800 < share < 3_200 for share in shares)


@pytest.mark.parametrize(("guard", "expected"), [(True, [1, 11]), (False, [0, 12])])
def test_a_gift_is_cut_to_the_armies_that_need_not_stand_guard(guard, expected):
    game = given_live([GiftArmies], **BOARD, one_army_stands_guard=guard)

    game.when(red=[gift(50)])

    assert armies_on(game, PERU, BRAZIL) == expected


def test_a_gift_from_a_territory_that_has_fallen_is_skipped():
    game = given_live([GiftArmies], **FRONT)

    told = game.when(red=[INVASION], blue=[gift(1, BRAZIL, RED, in_phase="sanctions")])

    assert reasons(told) == ["Territory 2 is not yours."]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (gift(-4), "armies: "),
        (gift("four"), "armies: "),
        (gift(territory=999), "not yours"),
        (gift(seat=RED), "other than your own"),
        (gift(seat=7), "not in the game"),
        (CustomOrder(mod="gift-armies", payload="GiftArmies_,,"), "JSON object"),
        (CustomOrder(mod="gift-armies", payload=gift().payload, phase_offset=-1), "phase_offset"),
    ],
)
def test_a_malformed_order_is_skipped_with_its_reason_and_the_turn_goes_on(order, reason):
    game = given_live([GiftArmies], **BOARD)

    [given] = reasons(game.when(red=[order, gift(1)]))

    assert (reason in given, armies_on(game, PERU, BRAZIL)) == (True, [8, 4])


@pytest.mark.parametrize(
    ("other", "expected"), [(veto(gift()), [9, 3]), (reinforcing(BRAZIL, 10, gift()), [5, 17])]
)
@pytest.mark.parametrize("step", [1, -1])
def test_a_gift_respects_what_other_mods_do(other, expected, step):
    game = given_live([GiftArmies, other][::step], **BOARD)

    game.when(red=[gift()])

    assert armies_on(game, PERU, BRAZIL) == expected


def test_an_onlooker_sees_armies_arrive_but_not_who_sent_them():
    game = given_live([GiftArmies], **BOARD | {"egypt": held(GREEN, 1)}, in_a_row=True)

    game.when(red=[gift()])

    assert announced(game.told(BLUE)) == ["Seat 1 gives seat 2 4 of its armies."]
    assert (announced(game.told(GREEN)), game.at(BRAZIL, GREEN).armies) == ([], 7)
