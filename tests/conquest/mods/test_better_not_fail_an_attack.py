from tests.conquest.hooks.samples import FRONT, INVASION, on_moves
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, INDIA, PERU, RED, given_live, held, neutral
from tests.conquest.mods.meddling import reinforcing, veto
from warlog_games.conquest.mods.better_not_fail_an_attack import BetterNotFailAnAttack
from warlog_games.conquest.orders import Move

GAINS = BetterNotFailAnAttack, {"penalty": "defender_gains"}
FEEBLE = Move(PERU, BRAZIL, 3)


def test_a_player_whose_attack_fails_is_out_and_leaves_neutral_armies():
    game = given_live([BetterNotFailAnAttack], **FRONT, seats=3)

    game.when(red=[FEEBLE])

    assert game.player(RED).status == "eliminated"
    assert [game.at(PERU), game.at(INDIA), game.at(BRAZIL)] == [
        neutral(7),
        neutral(1),
        held(BLUE, 1),
    ]


def test_a_capture_costs_nothing():
    game = given_live([BetterNotFailAnAttack], **FRONT)

    game.when(red=[INVASION])

    assert (game.at(BRAZIL), game.player(RED).status) == (held(RED, 6), "playing")


def test_the_defender_may_instead_get_its_dead_back_and_the_attackers_too():
    game = given_live([GAINS], **FRONT)

    game.when(red=[FEEBLE, Move(PERU, EGYPT, 1)])

    assert [game.at(PERU), game.at(BRAZIL), game.at(EGYPT)] == [
        held(RED, 6),
        held(BLUE, 5),
        neutral(3),
    ]


def test_a_move_that_comes_to_no_battle_is_no_failed_attack():
    game = given_live([BetterNotFailAnAttack], **FRONT, allow_transfer_only=True)

    game.when(
        red=[
            Move(INDIA, BRAZIL, 1),
            Move(PERU, EGYPT, 1, mode="transfer_only"),
            Move(PERU, INDIA, 1),
        ]
    )

    assert game.player(RED).status == "playing"


def test_an_attack_that_a_later_mod_skips_has_not_failed():
    game = given_live([BetterNotFailAnAttack, veto(FEEBLE)], **FRONT)

    game.when(red=[FEEBLE, Move(PERU, EGYPT, 4)])

    assert (game.at(EGYPT).owner, game.player(RED).status) == (RED, "playing")


def test_an_attack_that_a_later_mod_turns_into_a_defeat_has_failed():
    shield = on_moves(lambda call: call.change_result(defenders_killed=0))
    game = given_live([BetterNotFailAnAttack, shield], **FRONT)

    game.when(red=[INVASION])

    assert game.player(RED).status == "eliminated"


def test_the_defenders_gain_comes_on_top_of_another_mods():
    game = given_live([reinforcing(BRAZIL, 10, after=FEEBLE), GAINS], **FRONT)

    game.when(red=[FEEBLE])

    assert game.at(BRAZIL) == held(BLUE, 15)
