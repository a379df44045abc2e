"""War, peace and alliances."""

import pytest

from tests.conquest.hooks.samples import INVASION, mod
from tests.conquest.kit import (
    ALASKA,
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    JAPAN,
    PERU,
    RED,
    SIAM,
    YELLOW,
    cards,
    held,
    neutral,
)
from tests.conquest.mods.diplomats import (
    ally,
    at_war,
    declare,
    money,
    order,
    own,
    public,
    refused,
    send,
    wars,
    world,
)
from tests.conquest.mods.meddling import announced, at_turn_end, skipped, veto
from tests.conquest.mods.talking import SPECTATOR, reasons
from warlog_engine import Viewer
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.events import Attacked, CustomOrderRan
from warlog_games.conquest.modding import TerritoryChange
from warlog_games.conquest.orders import Bomb, CustomOrder, Gift, Move, Sanctions, Spy

HOSTILE = cards("bomb", "sanctions", "spy", "gift")
AI_TAKES_OVER = {"ai_replaces_surrendered": True}
ROW = {"in_a_row": True, "japan": neutral(4), "alaska": neutral(6)}


def test_an_attack_in_peacetime_is_skipped_and_declares_nothing():
    game = world()

    told = game.when(red=[INVASION, Move(PERU, EGYPT, 5)])

    assert reasons(told) == ["You cannot attack a player with whom you are at peace."]
    assert (game.at(EGYPT).owner, wars(game)) == (RED, [])


def test_a_declared_war_begins_when_the_round_ends():
    game = world()

    assert skipped(game.when(red=[declare(BLUE), INVASION])) == [INVASION]
    assert announced(game.told(GREEN)) == ["Seat 1 declares war on seat 2."]
    assert len(game.when(red=[INVASION]).of(Attacked)) == 1
    assert public(game)["history"] == [{"round": 1, "type": "war", "seats": [RED, BLUE]}]


def test_a_host_can_let_attacks_declare_war():
    game = world({"attacks_declare_war": True})

    assert skipped(game.when(red=[INVASION])) == [INVASION]
    assert wars(game) == [(RED, BLUE)]


@pytest.mark.parametrize("hostile", [declare(BLUE), INVASION, Bomb(BRAZIL)])
def test_an_order_that_another_mod_skips_starts_no_war(hostile):
    game = world({"attacks_declare_war": True}, [veto(hostile)], cards=HOSTILE)

    game.when(red=[hostile])

    assert wars(game) == []


@pytest.mark.parametrize("play", [Bomb(BRAZIL), Sanctions(BLUE), Spy(BLUE)])
@pytest.mark.parametrize(
    ("settings", "expected"), [({}, [(RED, BLUE)]), ({"cards_declare_war": False}, [])]
)
def test_a_hostile_card_in_peacetime_is_kept_and_declares_war(play, settings, expected):
    game = world(settings, cards=HOSTILE)

    assert skipped(game.when(red=[play])) == [play]
    assert (wars(game), game.hand(RED)[play.card, 0]) == (expected, 2)


def test_cards_are_played_where_the_host_allows_them_and_on_neutrals():
    game = world({"bomb_card": ["peace"]}, cards=HOSTILE)
    gift = Gift(INDIA, BLUE)

    assert skipped(game.when(red=[Bomb(BRAZIL), Bomb(EGYPT), gift])) == [gift]
    assert wars(game) == []
    assert skipped(ally(game).when(red=[gift])) == []


@pytest.mark.parametrize(
    ("settings", "ais", "expected"),
    [
        ({}, [RED], [(RED, BLUE)]),
        ({"ais_declare_on_humans": False}, [RED], []),
        ({"ais_declare_on_humans": False}, [RED, BLUE], [(RED, BLUE)]),
        ({"ais_declare_on_ais": False}, [RED, BLUE], []),
    ],
)
def test_an_ais_attack_declares_war_if_the_host_allows_it(settings, ais, expected):
    game = world(settings, egypt=held(RED, 1), siam=held(RED, 1), seats=3, **AI_TAKES_OVER)
    for seat in ais:
        game.act(seat, Surrender())

    game.when()

    assert wars(game) == expected


@pytest.mark.parametrize(("declares", "expected"), [(True, [(RED, BLUE)]), (False, [])])
def test_a_card_between_ais_declares_war_unless_the_host_says_otherwise(declares, expected):
    play = mod("play", on_turn_start=lambda call: call.add_order(RED, Spy(BLUE), free=True))
    apart = {"peru": held(RED, 1), "brazil": neutral(99), "egypt": held(BLUE, 1)}
    apart |= {"india": neutral(99), "in_a_row": True, "cards": {"spy": {}}}
    game = world({"cards_declare_between_ais": declares}, [play], **apart, **AI_TAKES_OVER)
    game.act(RED, Surrender())
    game.act(BLUE, Surrender())

    game.when()

    assert wars(game) == expected


def test_the_victims_own_allies_declare_war_back_but_not_theirs():
    game = ally(ally(world(seats=4), BLUE, GREEN), GREEN, YELLOW)

    game.when(red=[declare(BLUE)])

    assert wars(game) == [(RED, BLUE), (RED, GREEN)]


def test_allies_can_be_set_to_stay_out_of_a_war():
    game = ally(world({"allies_join_wars": False}), BLUE, GREEN)

    game.when(red=[declare(BLUE)])

    assert wars(game) == [(RED, BLUE)]


def test_an_ally_of_both_sides_stays_out():
    game = ally(ally(world(), BLUE, GREEN), RED, GREEN)

    game.when(red=[declare(BLUE)])

    assert wars(game) == [(RED, BLUE)]


def test_it_takes_two_rounds_to_turn_on_an_ally():
    game = ally(ally(world(), BLUE, GREEN))

    told = game.when(red=[order("cancel_alliance", seat=BLUE), declare(BLUE), INVASION])

    assert skipped(told) == [declare(BLUE), INVASION]
    assert (wars(game), public(game)["alliances"]) == ([], [[BLUE, GREEN]])
    game.when(red=[declare(BLUE)])
    assert (RED, BLUE) in wars(game)


def test_peace_cancels_committed_attacks_and_binds_for_its_turns():
    game = at_war()
    game.commit(RED, [INVASION])
    send(game, BLUE, "offer_peace", seat=RED, turns=2)

    send(game, RED, "accept_peace", seat=BLUE, turns=2)

    assert public(game)["truces"] == [{"seats": [RED, BLUE], "last_round": 3}]
    assert skipped(game.when()) == [INVASION]
    assert reasons(game.when(red=[declare(BLUE)])) == [
        "Your truce with seat 2 lasts through round 3."
    ]
    game.when(red=[declare(BLUE)])
    assert (wars(game), public(game)["truces"]) == ([(RED, BLUE)], [])


@pytest.mark.parametrize("turns", [0, 11])
def test_a_peace_outside_one_to_ten_turns_is_refused_and_not_stored(turns):
    game = at_war()

    assert "turns" in refused(game, RED, "offer_peace", seat=BLUE, turns=turns)
    assert own(game, BLUE)["offers"] == []


@pytest.mark.parametrize(("price", "expected"), [(30, [135, 75]), (-30, [75, 135])])
def test_the_price_of_peace_is_paid_and_only_the_parties_learn_it(price, expected):
    game = at_war()
    send(game, RED, "offer_peace", seat=BLUE, price=price)

    send(game, BLUE, "accept_peace", seat=RED, price=price)

    assert money(game, RED, BLUE) == expected
    assert public(game)["history"][-1] == {"round": 2, "type": "peace", "seats": [1, 2], "turns": 1}
    assert (own(game, RED)["history"][-1]["money"], own(game, GREEN)["history"]) == (30, [])


def test_a_peace_that_cannot_be_paid_for_is_not_made():
    game = at_war()
    send(game, RED, "offer_peace", seat=BLUE, price=-100)
    send(game, BLUE, "offer_peace", seat=RED, price=500)
    send(game, RED, "gift_money", seat=GREEN, money=50)

    assert refused(game, BLUE, "accept_peace", seat=RED, price=-100) == "Seat 1 cannot pay 100 now."
    assert "you have 55" in refused(game, RED, "accept_peace", seat=BLUE, price=500)
    assert wars(game) == [(RED, BLUE)]


def test_terms_that_were_changed_at_the_last_moment_are_not_accepted():
    game = at_war()
    send(game, RED, "offer_peace", seat=BLUE)
    send(game, RED, "offer_peace", seat=BLUE, price=90)

    assert refused(game, BLUE, "accept_peace", seat=RED) == "The offer has turns 1 and price 90."


def test_an_ai_accepts_any_free_peace_and_nothing_else():
    game = at_war(**AI_TAKES_OVER)
    game.act(BLUE, Surrender())

    assert "price" in refused(game, RED, "offer_peace", seat=BLUE, price=-5)
    send(game, RED, "offer_peace", seat=BLUE, turns=10)
    assert wars(game) == []
    assert refused(game, RED, "offer_alliance", seat=BLUE) == "An AI enters no alliance."


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("offer_peace", {"seat": GREEN}, "not at war"),
        ("offer_alliance", {"seat": BLUE}, "Make peace"),
        ("offer_alliance", {"seat": RED}, "other than your own"),
        ("offer_alliance", {"seat": 9}, "not in the game"),
        ("offer_alliance", {"seat": "2"}, "valid integer"),
        ("accept_alliance", {"seat": GREEN}, "no offer"),
        ("accept_peace", {"seat": BLUE}, "no offer"),
        ("x" * 20_000, {}, "Input tag"),
    ],
    ids=range(8),
)
def test_the_server_checks_every_message(kind, fields, reason):
    assert reason in refused(at_war(), RED, kind, **fields)


@pytest.mark.parametrize(("seat", "kind"), [(RED, "withdraw_offer"), (BLUE, "decline_offer")])
def test_an_offer_is_between_its_parties_and_either_can_drop_it(seat, kind):
    game = world()
    send(game, RED, "offer_alliance", seat=BLUE)
    offer = {"type": "alliance", "from": RED, "to": BLUE}
    assert [own(game, each)["offers"] for each in (RED, BLUE, GREEN)] == [[offer], [offer], []]

    send(game, seat, kind, seat=RED + BLUE - seat)

    assert "no offer" in refused(game, BLUE, "accept_alliance", seat=RED)


def test_a_war_voids_an_offer_of_alliance():
    game = world()
    send(game, RED, "offer_alliance", seat=BLUE)

    game.when(red=[declare(BLUE)])

    assert "no offer" in refused(game, BLUE, "accept_alliance", seat=RED)


def test_a_secret_alliance_leaves_no_trace_for_others():
    def shown_to_others(game):
        game.when()
        game.when(red=[order("cancel_alliance", seat=BLUE)])
        return [
            (game.scene(Viewer(seat)).view.mods, [game.report(n, Viewer(seat)) for n in (1, 2)])
            for seat in (GREEN, SPECTATOR)
        ]

    def told(shown):
        return [(mods, [(each.events, each.view.state) for each in past]) for mods, past in shown]

    secret, plain = (world({"public_alliances": False}, **ROW) for _ in range(2))
    assert own(ally(secret), RED)["allies"] == [BLUE]

    assert told(shown_to_others(secret)) == told(shown_to_others(plain))


@pytest.mark.parametrize(
    ("extent", "fog", "expected"),
    [
        ("surroundings", "normal", [(GREEN, 5), (0, 4), (None, None)]),
        ("surroundings", "heavy", [(GREEN, 5), (0, None), (None, None)]),
        ("surroundings", "complete", [(GREEN, 5), (None, None), (None, None)]),
        ("territories", "normal", [(GREEN, 5), (None, None), (None, None)]),
        ("nothing", "normal", [(None, None)] * 3),
    ],
)
def test_allies_see_what_the_host_allows_without_any_card(extent, fog, expected):
    game = ally(world({"allies_see": extent}, **ROW, fog=fog), BLUE, GREEN)

    assert [game.at(land, BLUE)[:2] for land in (SIAM, JAPAN, ALASKA)] == expected


def test_shared_sight_follows_the_allys_land_and_ends_with_the_alliance():
    game = world(later=[at_turn_end(TerritoryChange(JAPAN, owner=GREEN))], **ROW)

    ally(game, BLUE, GREEN).when()
    assert game.at(ALASKA, BLUE) == neutral(6)

    game.when(green=[order("cancel_alliance", seat=BLUE)])
    assert [game.at(land, BLUE).armies for land in (SIAM, JAPAN, ALASKA)] == [None] * 3


def test_other_mods_orders_pass_untouched_whatever_their_text():
    game = world()
    lookalike = CustomOrder(message="Declared war on Blue", payload="2", mod="other")
    unaddressed = CustomOrder(payload=declare(BLUE).payload)

    told = game.when(red=[lookalike, unaddressed])

    told.then(CustomOrderRan(RED, lookalike), CustomOrderRan(RED, unaddressed))
    assert wars(game) == []


def test_a_seat_that_is_out_loses_its_relations_and_its_voice():
    game = ally(at_war(), BLUE, GREEN)
    game.act(BLUE, Surrender())

    game.when()

    assert (wars(game), own(game, GREEN)["allies"]) == ([], [])
    assert refused(game, BLUE, "offer_alliance", seat=RED) == "You are out of the game."
