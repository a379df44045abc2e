import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    INDIA,
    NEUTRAL,
    PERU,
    QUEBEC,
    RED,
    SIAM,
    cards,
    given,
    held,
    neutral,
)
from warlog_engine import SPECTATOR, Viewer
from warlog_games.conquest.events import (
    Airlifted,
    ArmiesLeft,
    Attacked,
    CardPlayed,
    Deployed,
    HandChanged,
    OwnerChanged,
    Transferred,
)
from warlog_games.conquest.orders import (
    Airlift,
    Blockade,
    Bomb,
    Deploy,
    Move,
    Reconnaissance,
    Sanctions,
    Spy,
    Surveillance,
)

ROW = {
    "peru": held(RED, 5),
    "brazil": held(BLUE, 6),
    "egypt": held(BLUE, 7),
    "india": neutral(1),
    "siam": neutral(3),
    "in_a_row": True,
}
HIDDEN, OWNER_ONLY = held(None, None), held(BLUE, None)


def in_full(game, seat):
    return {land.id for land in game.view(seat).territories if land.armies and land.id <= QUEBEC}


@pytest.mark.parametrize(
    ("fog", "adjacent", "far"),
    [
        ("none", held(BLUE, 6), held(BLUE, 7)),
        ("light", held(BLUE, 6), OWNER_ONLY),
        ("dense", OWNER_ONLY, OWNER_ONLY),
        ("normal", held(BLUE, 6), HIDDEN),
        ("heavy", OWNER_ONLY, HIDDEN),
        ("complete", HIDDEN, HIDDEN),
    ],
)
def test_each_level_of_fog_shows_what_its_row_of_the_table_says(fog, adjacent, far):
    game = given(**ROW, fog=fog)

    assert [game.at(land, RED) for land in (PERU, BRAZIL, EGYPT)] == [held(RED, 5), adjacent, far]
    assert game.at(EGYPT, SPECTATOR) == far


def test_teammates_share_their_sight():
    assert in_full(given(**ROW, seats=3, teams=2), GREEN) == {PERU, BRAZIL}


def test_a_commander_shows_only_in_full_view():
    game = given(**ROW | {"brazil": held(BLUE, 6, commander=True)}, fog="heavy")

    assert game.at(BRAZIL, RED) == OWNER_ONLY


def test_orders_in_the_fog_are_not_reported():
    game = given(**ROW, base_income=2)

    game.when(blue=[Deploy(EGYPT, 1), Deploy(BRAZIL, 1), Move(EGYPT, INDIA, 5)])

    assert game.told(RED) == [Deployed(BLUE, BRAZIL, 1)]


def test_the_end_of_a_move_that_is_out_of_sight_is_withheld():
    game = given(**ROW)

    game.when(blue=[Move(BRAZIL, EGYPT, 2), Move(EGYPT, BRAZIL, 3)])

    assert game.told(RED) == [
        ArmiesLeft(BLUE, BRAZIL, 2, False),
        Transferred(BLUE, None, BRAZIL, 3, False),
    ]


def test_of_a_failed_attack_into_the_fog_only_the_losses_show():
    game = given(**ROW | {"egypt": neutral(4)})

    game.when(blue=[Move(BRAZIL, EGYPT, 5)])

    assert game.told(RED) == [ArmiesLeft(BLUE, BRAZIL, 3, False)]


def test_with_a_view_of_owners_alone_only_the_change_of_owner_is_reported():
    game = given(**ROW, fog="dense")

    game.when(blue=[Move(EGYPT, INDIA, 5), Move(BRAZIL, EGYPT, 1)])

    assert game.told(RED) == [OwnerChanged(INDIA, BLUE)]


def test_a_seat_sees_the_attack_that_takes_its_sight_away():
    game = given(**ROW | {"peru": held(RED, 1)}, fog="complete")

    game.when(blue=[Move(BRAZIL, PERU, 5)])

    assert game.told(RED) == [
        Attacked(BLUE, None, PERU, 5, False, 1, 1, True),
        OwnerChanged(PERU, BLUE),
    ]


def test_an_airlift_shows_both_ends_to_whoever_sees_one():
    game = given(**ROW, cards=cards("airlift"))

    game.when(blue=[Airlift(EGYPT, BRAZIL, 4)])

    assert game.told(RED) == [Airlifted(BLUE, EGYPT, BRAZIL, 4, False)]
    assert game.told(SPECTATOR) == []


def test_a_blind_bomber_does_not_learn_what_it_killed():
    game = given(**ROW, fog="heavy", cards=cards("bomb"))

    game.when(red=[Bomb(BRAZIL)])

    assert game.told(RED) == [CardPlayed(RED, Bomb(BRAZIL))]


@pytest.mark.parametrize(
    ("play", "revealed"),
    [
        (Spy(BLUE), {EGYPT}),
        (Spy(NEUTRAL), {INDIA, SIAM}),
        (Reconnaissance(SIAM), {INDIA, SIAM}),
        (Surveillance(1), {EGYPT, SIAM}),
    ],
)
def test_a_spying_card_reveals_its_target_until_it_expires(play, revealed):
    hand = cards("reconnaissance", "surveillance", spy={"on_neutral": True})
    game = given(**ROW, bonuses=[(0, [EGYPT, SIAM])], cards=hand)

    game.when(red=[play])
    assert in_full(game, RED) == {PERU, BRAZIL} | revealed
    assert game.view(BLUE).active_cards == ()

    game.when()
    assert in_full(game, RED) == {PERU, BRAZIL}


def test_a_spy_sees_the_same_turns_orders_and_follows_what_its_target_takes():
    game = given(**ROW, cards=cards("spy"))

    game.when(red=[Spy(BLUE)], blue=[Move(EGYPT, INDIA, 5)])

    game.told(RED).then(Attacked(BLUE, EGYPT, INDIA, 5, False, 1, 1, True))
    assert game.at(INDIA, RED) == held(BLUE, 4)


@pytest.mark.parametrize("hidden", [True, False])
def test_one_setting_hides_hands_and_new_pieces(hidden):
    game = given(**ROW, cards={"bomb": {}}, hide_hands=hidden)

    game.when(blue=[Move(EGYPT, INDIA, 5)])

    assert (game.player(BLUE, viewer=RED).hand is None) == hidden
    assert game.told(RED) == ([] if hidden else [HandChanged(BLUE, "bomb", 1, 0)])


@pytest.mark.parametrize("hidden", [True, False])
def test_the_other_setting_hides_plays_but_never_what_they_did_in_the_fog(hidden):
    game = given(**ROW, cards=cards("blockade"), hide_card_plays=hidden)

    game.when(blue=[Blockade(EGYPT)])

    assert game.told(RED) == ([] if hidden else [CardPlayed(BLUE, Blockade(EGYPT))])


def test_a_hidden_sanction_is_known_to_its_target_and_shows_in_no_income_to_others():
    game = given(**ROW, seats=3, fog="none", cards=cards("sanctions"))

    game.when(red=[Sanctions(BLUE)])

    game.told(BLUE).then(CardPlayed(RED, Sanctions(BLUE)))
    assert game.told(GREEN).of(CardPlayed) == []
    assert game.player(BLUE, viewer=GREEN).income is None


@pytest.mark.parametrize(
    ("fog", "standings"),
    [
        ("normal", [(RED, 1, {"territories": 2, "armies": 6}), (BLUE, 1, {})]),
        ("light", [(BLUE, 1, {"territories": 3}), (RED, 2, {"territories": 2, "armies": 6})]),
    ],
)
def test_standings_rank_only_by_what_the_viewer_can_count(fog, standings):
    seen = given(**ROW, fog=fog).standings(Viewer(RED))

    assert [(each.seat, each.rank, each.figures) for each in seen] == standings


@pytest.mark.parametrize(
    ("settings", "is_open"),
    [
        ({}, True),
        ({"fog": "light"}, False),
        ({"manual_picks": True}, False),
        ({"cards": {"bomb": {}}, "hide_hands": False}, False),
        ({"cards": {"bomb": {}}, "hide_hands": False, "hide_card_plays": False}, True),
    ],
)
def test_a_game_hides_nothing_without_fog_picks_or_hidden_cards(settings, is_open):
    assert given(**ROW | {"fog": "none"} | settings).rules.hides_nothing() == is_open
