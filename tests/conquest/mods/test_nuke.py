import pytest

from tests.conquest.hooks.samples import mod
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
    refusal,
)
from tests.conquest.mods.meddling import announced, armies_on, skipped, veto
from tests.conquest.mods.talking import reasons
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.events import Attacked, TerritoryChanged
from warlog_games.conquest.modding import CardChange, CustomPlay
from warlog_games.conquest.mods.nuke import Nuke
from warlog_games.conquest.orders import Deploy, Move, Reconnaissance

ROW = {"peru": held(RED, 10), "brazil": held(BLUE, 9), "egypt": neutral(5), "india": held(BLUE, 8)}
ROW |= {"siam": neutral(1), "in_a_row": True}
OWN = {"card": "own", "pieces": 2, "initial_pieces": 4}


def own_nuke(territory, **fields):
    return CustomPlay("nuke/nuke", territory=territory, **fields)


def armed(settings=None, later=(), **scene):
    board = ROW | {"cards": cards("reconnaissance")} | scene
    return given_live([(Nuke, settings or {}), *later], **board)


both_versions = pytest.mark.parametrize(
    ("version", "nuke"), [({}, Reconnaissance), (OWN, own_nuke)], ids=["reconnaissance", "own"]
)


@both_versions
def test_a_nuke_kills_half_at_its_target_and_a_quarter_beside_it_rounded_up(version, nuke):
    game = armed(version, brazil=held(BLUE, 9, commander=True))

    told = game.when(red=[nuke(BRAZIL)])

    assert armies_on(game, PERU, BRAZIL, EGYPT, INDIA) == [7, 4, 3, 8]
    assert (game.at(BRAZIL), skipped(told)) == (held(BLUE, 4, commander=True), [])
    assert game.hand(RED)[nuke(BRAZIL).card, 0] == 1


@both_versions
def test_overlapping_nukes_add_up(version, nuke):
    game = armed(version)

    game.when(red=[nuke(INDIA), nuke(INDIA)])

    assert game.at(INDIA).armies == 2


@both_versions
@pytest.mark.parametrize(("after", "left"), [(True, (9 + 11) // 2), (False, 4 + 11)])
def test_a_nuke_strikes_after_the_deploys_or_before_them(version, nuke, after, left):
    game = armed(version | {"after_deployment": after}, commerce={}, base_income=99)

    game.when(red=[nuke(BRAZIL)], blue=[Deploy(BRAZIL, 11)])

    assert game.at(BRAZIL).armies == left


@both_versions
def test_a_nuke_strikes_before_the_first_attack_and_no_order_is_called_skipped(version, nuke):
    game = armed(version)

    told = game.when(red=[nuke(BRAZIL), Move(PERU, BRAZIL, 9)])

    assert [(each.armies, each.defenders_killed) for each in told.of(Attacked)] == [(6, 4)]
    assert skipped(told) == []


@pytest.mark.parametrize(
    ("settings", "plays", "expected"),
    [
        ({}, [Reconnaissance(PERU)], [BLUE, RED, BLUE]),
        ({"reissue_first_action": True}, [], [BLUE, BLUE, RED]),
    ],
)
def test_the_first_mover_gains_no_extra_move_unless_the_host_asks(settings, plays, expected):
    game = armed(settings, first_move_order=[BLUE, RED])

    told = game.when(
        red=[*plays, Move(PERU, BRAZIL, 1)], blue=[Move(INDIA, EGYPT, 1), Move(INDIA, SIAM, 1)]
    )

    assert [each.seat for each in told.of(Attacked)] == expected


def test_ninety_percent_of_ten_leaves_one():
    game = armed({"target_percent": 90})

    game.when(blue=[Reconnaissance(PERU)])

    assert game.at(PERU).armies == 1


@pytest.mark.parametrize(("settings", "left"), [({}, 4), ({"at_least_one": False}, 5)])
def test_a_nuke_of_no_strength_still_kills_one_unless_the_host_says_otherwise(settings, left):
    game = armed({"neighbour_percent": 0} | settings)

    game.when(red=[Reconnaissance(BRAZIL)])

    assert game.at(EGYPT).armies == left


def test_without_friendly_fire_the_players_own_land_is_spared():
    game = armed({"friendly_fire": False})

    game.when(red=[Reconnaissance(BRAZIL)])

    assert armies_on(game, PERU, BRAZIL) == [10, 4]


def test_the_reconnaissance_card_still_shows_what_it_hit():
    game = armed()

    game.when(red=[Reconnaissance(INDIA)])

    assert game.at(INDIA, RED) == held(BLUE, 4)


def test_its_own_card_shows_nothing_of_what_it_hit_and_reconnaissance_is_harmless():
    game = armed(OWN)

    game.when(red=[own_nuke(INDIA)], blue=[Reconnaissance(PERU)])

    assert game.told(RED).of(TerritoryChanged) == []
    assert announced(game.told(BLUE)) == ["Seat 1 nukes territory 4."]
    assert game.at(PERU).armies == 10


@both_versions
def test_a_nuke_that_another_mod_skips_or_takes_away_does_not_strike(version, nuke):
    theft = CardChange(RED, nuke(INDIA).card, add_cards=-2)
    thief = mod(on_turn_start=lambda call: call.add_event("", theft))

    for other in veto(nuke(INDIA)), thief:
        game = armed(version, [other])
        game.when(red=[nuke(INDIA)])
        assert game.at(INDIA).armies == 8


def test_its_own_card_cannot_be_timed_by_its_place_in_the_list():
    game = armed(OWN)

    told = game.when(red=[Move(PERU, BRAZIL, 9), own_nuke(BRAZIL, in_phase="sanctions")])

    assert told.of(Attacked)[0].armies == 6


def test_its_own_card_is_kept_if_it_names_no_territory():
    game = armed(OWN)

    assert reasons(game.when(red=[own_nuke(None)])) == [
        "A nuke needs a territory. You keep the card."
    ]
    assert game.hand(RED)["nuke/nuke", 0] == 2


def test_a_round_with_a_capture_gives_one_piece_on_top_of_the_usual_one():
    game = armed({"card": "own"}, cards={"spy": {}})

    game.when(blue=[Move(INDIA, SIAM, 7)])
    game.when()

    assert game.player(BLUE).hand.pieces == {"nuke/nuke": 1, "spy": 1}
    assert (game.player(RED).hand.pieces, game.hand(RED)) == ({}, {("nuke/nuke", 0): 1})


def test_an_ai_earns_pieces_too():
    game = armed({"card": "own"}, cards={}, india=held(BLUE, 50), ai_replaces_surrendered=True)
    game.act(BLUE, Surrender())

    game.when()

    assert game.player(BLUE).hand.pieces == {"nuke/nuke": 1}


def test_the_reconnaissance_version_is_refused_without_that_card():
    assert refusal(armed, cards={}) == "no_such_card"
