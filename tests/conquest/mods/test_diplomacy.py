import pytest

from tests.conquest.hooks.samples import FRONT, INVASION
from tests.conquest.kit import BLUE, BRAZIL, GREEN, INDIA, RED, cards, given_live
from tests.conquest.mods.meddling import announced, skipped
from tests.conquest.mods.talking import Talk
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.mods.diplomacy import Diplomacy
from warlog_games.conquest.orders import Bomb, Move

talk = Talk(Diplomacy)


def table(seats=3, **scene):
    return given_live([Diplomacy], **FRONT, seats=seats, **scene)


def allied(game, turns):
    talk.send(game, RED, "propose", seat=BLUE, turns=turns)
    talk.send(game, BLUE, "accept", seat=RED, turns=turns)
    return game


def test_a_proposal_binds_nobody_and_only_its_parties_see_it():
    game = table()

    talk.send(game, RED, "propose", seat=BLUE)

    proposals = {"proposals": [{"from": RED, "to": BLUE, "turns": 5}]}
    assert [talk.own(game, seat) for seat in (RED, BLUE, GREEN)] == [proposals, proposals, {}]
    assert talk.public(game) == {}
    assert (skipped(game.when(red=[INVASION])), announced(game.told(GREEN))) == ([], [])


def test_an_alliance_is_public_and_covers_its_turns_from_the_one_being_planned():
    game, raid = allied(table(), turns=2), Move(BRAZIL, INDIA, 2)

    assert talk.public(game) == {"alliances": [{"seats": [RED, BLUE], "last_round": 2}]}
    assert skipped(game.when(red=[INVASION], blue=[raid])) == [INVASION, raid]
    assert skipped(game.when(red=[INVASION])) == [INVASION]
    assert talk.public(game) == {"alliances": []}
    assert skipped(game.when(red=[INVASION])) == []


def test_an_alliance_made_during_the_picks_starts_with_round_one():
    game = allied(table(manual_picks=True), turns=2)

    assert talk.public(game)["alliances"][0]["last_round"] == 2


def test_a_new_alliance_replaces_the_old_one():
    game = allied(allied(table(), turns=9), turns=1)

    game.when()

    assert skipped(game.when(red=[INVASION])) == []


def test_cards_work_on_allies():
    game = allied(table(cards=cards("bomb")), turns=1)

    game.when(red=[Bomb(BRAZIL)])

    assert game.at(BRAZIL).armies == 1


def test_a_declined_proposal_is_gone():
    game = table()
    talk.send(game, RED, "propose", seat=BLUE)

    talk.send(game, BLUE, "decline", seat=RED)

    assert "has not proposed" in talk.refused(game, BLUE, "accept", seat=RED, turns=5)


def test_only_the_latest_terms_can_be_accepted_and_only_by_their_target():
    game = table()
    talk.send(game, RED, "propose", seat=BLUE, turns=1)
    talk.send(game, RED, "propose", seat=BLUE, turns=900)

    assert "turns 900" in talk.refused(game, BLUE, "accept", seat=RED, turns=1)
    assert "has not proposed" in talk.refused(game, RED, "accept", seat=BLUE, turns=900)
    assert len(talk.own(game, BLUE)["proposals"]) == 1


@pytest.mark.parametrize(
    ("seat", "turns", "reason"),
    [(BLUE, 0, "turns"), (BLUE, 1.5, "turns"), (RED, 1, "your own"), (7, 1, "not in the game")],
)
def test_the_server_checks_the_length_and_the_target(seat, turns, reason):
    assert reason in talk.refused(table(), RED, "propose", seat=seat, turns=turns)


def test_an_ai_accepts_at_once_but_only_from_the_only_human():
    game = table(ai_replaces_surrendered=True)
    game.act(BLUE, Surrender())
    assert "AI" in talk.refused(game, RED, "propose", seat=BLUE)
    game.act(GREEN, Surrender())

    talk.send(game, RED, "propose", seat=BLUE)

    assert talk.public(game)["alliances"] == [{"seats": [RED, BLUE], "last_round": 5}]
