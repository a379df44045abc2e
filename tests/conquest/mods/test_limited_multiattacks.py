import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    INDIA,
    JAPAN,
    NEUTRAL,
    PERU,
    RED,
    SIAM,
    cards,
    given_live,
    held,
    neutral,
    refusal,
)
from tests.conquest.mods.meddling import skipped, veto
from warlog_games.conquest.events import Attacked
from warlog_games.conquest.mods.limited_multiattacks import LimitedMultiattacks
from warlog_games.conquest.orders import Move, Reconnaissance, Spy

ROAD = {
    "peru": held(RED, 30),
    "brazil": neutral(0),
    "egypt": neutral(0),
    "india": neutral(0),
    "siam": neutral(0),
}
CHAIN = [Move(land, land + 1, 20) for land in (PERU, BRAZIL, EGYPT, INDIA)]


def limited(others=(), board=None, **settings):
    return given_live([(LimitedMultiattacks, settings), *others], **ROAD | (board or {}))


def test_multi_attack_is_switched_on_and_a_chain_ends_at_the_limit():
    game = limited(max_attacks=2)

    told = game.when(red=CHAIN[:3])

    assert (skipped(told), game.at(EGYPT)) == ([CHAIN[2]], held(RED, 19))


def test_armies_with_no_attacks_left_cannot_transfer_either_until_the_next_round():
    game, retreat = limited(max_attacks=1), Move(BRAZIL, PERU, 5)

    assert skipped(game.when(red=[CHAIN[0], retreat])) == [retreat]
    assert skipped(game.when(red=[retreat])) == []


@pytest.mark.parametrize(("may_continue", "owner"), [(True, RED), (False, NEUTRAL)])
def test_a_failed_attack_may_end_its_sources_round(may_continue, owner):
    game = limited(board={"japan": neutral(9)}, continue_after_failure=may_continue)

    game.when(red=[Move(PERU, JAPAN, 2), CHAIN[0]])

    assert game.at(BRAZIL).owner == owner


@pytest.mark.parametrize(
    ("limit", "plays", "captures"),
    [
        (3, [], 1),
        (3, [Spy(BLUE)], 3),
        (3, [Spy(BLUE)] * 2, 3),
        (3, [Reconnaissance(SIAM)], 1),
        (0, [], 1),
        (0, [Spy(BLUE)], 4),
    ],
)
def test_with_trigger_cards_only_a_player_who_plays_one_has_chains(limit, plays, captures):
    game = limited(
        board={"cards": cards("spy", "reconnaissance")}, max_attacks=limit, trigger_cards=["spy"]
    )

    assert len(game.when(red=[*plays, *CHAIN]).of(Attacked)) == captures


def test_a_trigger_card_that_a_later_mod_skips_gives_no_chain():
    game = limited([veto(Spy(BLUE))], {"cards": cards("spy")}, trigger_cards=["spy"])

    assert len(game.when(red=[Spy(BLUE), *CHAIN]).of(Attacked)) == 1


def test_a_capture_that_a_later_mod_skips_uses_up_no_attack():
    raid = Move(PERU, SIAM, 5)
    game = limited([veto(raid)], {"siam": held(BLUE, 2)}, max_attacks=1)

    game.when(red=[raid], blue=[Move(SIAM, INDIA, 1)])

    assert game.at(INDIA).owner == BLUE


def test_a_transfer_to_a_teammate_is_no_capture():
    board = {"brazil": held(BLUE, 5), "seats": 3, "teams": [[RED, BLUE]]}
    game = limited(board=board, max_attacks=1)

    game.when(red=[CHAIN[0]], blue=[Move(BRAZIL, EGYPT, 3)])

    assert game.at(EGYPT) == held(BLUE, 3)


def test_settings_that_could_have_no_effect_are_refused():
    assert refusal(limited, max_attacks=0) == "no_trigger_card"
    assert refusal(limited, trigger_cards=["spy"]) == "no_such_card"
