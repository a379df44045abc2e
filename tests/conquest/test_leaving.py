import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    GREEN,
    RED,
    YELLOW,
    given,
    given_live,
    held,
    neutral,
    refusal,
)
from warlog_games.conquest.actions import (
    AcceptSurrender,
    Boot,
    ModMessage,
    ReturnFromAi,
    Surrender,
    TakeVacation,
    VoteToEnd,
    WithdrawSurrender,
    WithdrawVote,
)
from warlog_games.conquest.events import (
    Attacked,
)
from warlog_games.conquest.orders import Move


def table(seats=3, **settings):
    return given_live(
        peru=held(RED, 9), brazil=held(BLUE, 4), egypt=neutral(1), seats=seats, **settings
    )


def test_a_surrender_between_two_ends_the_game_at_once():
    game = table(seats=2)

    game.act(BLUE, Surrender())

    assert (game.finished, game.results()) == (True, {RED: "won", BLUE: "lost"})


def test_a_surrendered_seats_orders_are_dropped_and_its_land_turns_neutral_with_the_turn():
    game = table()
    game.commit(BLUE, [Move(BRAZIL, EGYPT, 3)])

    game.act(BLUE, Surrender())
    assert (game.at(BRAZIL), game.awaited) == (held(BLUE, 4), [RED, GREEN])
    assert refusal(game.act, BLUE, Surrender()) == "not_playing"

    game.when()
    assert (game.at(BRAZIL), game.at(EGYPT)) == (neutral(4), neutral(1))


def test_those_who_lasted_longer_rank_higher():
    game = table()

    game.act(RED, Surrender())
    game.act(GREEN, Surrender())

    assert [(each.seat, each.rank) for each in game.standings()] == [
        (BLUE, 1),
        (GREEN, 2),
        (RED, 3),
    ]


def test_a_surrender_that_must_be_accepted_waits_for_every_other_player():
    game = table(instant_surrender=False)
    game.act(BLUE, Surrender())
    game.act(RED, AcceptSurrender(BLUE))

    game.when(blue=[Move(BRAZIL, EGYPT, 3)])
    assert (game.at(EGYPT).owner, game.player(BLUE).surrender_accepted_by) == (BLUE, (RED,))

    game.act(GREEN, AcceptSurrender(BLUE))
    assert game.player(BLUE).status == "surrendered"


def test_taking_a_surrender_back_forgets_who_accepted_it():
    game = table(instant_surrender=False)
    game.act(BLUE, Surrender())
    game.act(RED, AcceptSurrender(BLUE))

    game.act(BLUE, WithdrawSurrender())
    assert refusal(game.act, GREEN, AcceptSurrender(BLUE)) == "no_offer"

    game.act(BLUE, Surrender())
    assert game.player(BLUE).surrender_accepted_by == ()


def test_a_surrender_goes_through_when_the_last_to_accept_is_replaced_by_an_ai():
    game = table(instant_surrender=False, auto_boot_seconds=1, ai_replaces_booted=True)
    game.act(BLUE, Surrender())
    game.act(RED, AcceptSurrender(BLUE))
    game.commit(RED, [])
    game.commit(BLUE, [])

    game.advance(1_000)

    assert game.player(BLUE).status == "surrendered"


def test_an_ai_plays_a_surrendered_seat_until_its_player_returns():
    game = table(ai_replaces_surrendered=True, returns_from_ai=1)

    game.act(RED, Surrender())
    assert game.when().of(Attacked)
    assert game.options(RED).actions == ("return_from_ai",)

    game.act(RED, ReturnFromAi())
    game.when()
    assert RED in game.awaited

    game.act(RED, Surrender())
    assert refusal(game.act, RED, ReturnFromAi()) == "no_returns_left"
    assert refusal(game.act, RED, VoteToEnd()) == "played_by_ai"


def test_an_ais_win_counts_for_its_seat():
    game = given_live(
        peru=held(RED, 99), brazil=held(BLUE, 1), refuges=False, ai_replaces_surrendered=True
    )

    game.act(RED, Surrender())
    game.when()

    assert game.results() == {RED: "won", BLUE: "lost"}


def test_the_ais_can_give_up_when_one_sides_humans_remain():
    game = table(seats=4, teams=2, ai_replaces_surrendered=True, ais_surrender_to_last_human=True)

    game.act(BLUE, Surrender())
    assert not game.finished
    game.act(YELLOW, Surrender())

    assert game.view().ending.winners == (RED, GREEN)


def test_a_game_left_to_the_ais_is_drawn_after_the_stated_number_of_turns():
    game = table(seats=2, ai_replaces_surrendered=True, most_turns_without_humans=4)

    game.act(RED, Surrender())
    game.act(BLUE, Surrender())

    assert (game.view().round, game.view().ending.reason) == (4, "no_humans")
    assert game.results() == {RED: "drawn", BLUE: "drawn"}


def test_a_vote_of_all_who_still_play_ends_the_game_with_no_winner():
    game = table()
    game.act(RED, VoteToEnd())
    game.when()
    game.act(BLUE, VoteToEnd())
    assert not game.finished

    game.act(GREEN, Surrender())

    assert game.results() == {RED: "drawn", BLUE: "drawn", GREEN: "lost"}


def test_a_teammate_who_is_out_does_not_share_a_draw():
    game = table(teams=2)

    game.act(GREEN, Surrender())
    game.act(RED, VoteToEnd())
    game.act(BLUE, VoteToEnd())

    ranked = [(each.rank, each.result) for each in game.standings()]
    assert ranked == [(1, "drawn"), (1, "drawn"), (3, "lost")]


def test_a_vote_can_be_withdrawn():
    game = table(seats=2)

    game.act(RED, VoteToEnd())
    game.act(RED, WithdrawVote())
    game.act(BLUE, VoteToEnd())

    assert not game.finished


def test_ais_do_not_vote():
    game = table(seats=2, ai_replaces_surrendered=True)
    game.act(BLUE, Surrender())

    game.act(RED, VoteToEnd())

    assert game.view().ending.reason == "vote"


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        (VoteToEnd(), "no_votes"),
        (WithdrawVote(), "no_vote"),
        (WithdrawSurrender(), "no_offer"),
        (AcceptSurrender(BLUE), "no_offer"),
        (ReturnFromAi(), "not_played_by_ai"),
        (Boot(BLUE), "no_direct_boot"),
        (TakeVacation(), "no_vacations"),
        (ModMessage("nobody"), "unknown_mod"),
    ],
)
def test_an_action_that_is_not_open_is_refused(action, rule):
    assert refusal(table(allow_vote_to_end=False).act, RED, action) == rule


@pytest.mark.parametrize(
    ("action", "rule"), [(Surrender(), "already_offered"), (VoteToEnd(), "already_voted")]
)
def test_an_offer_or_a_vote_is_made_only_once(action, rule):
    game = table(instant_surrender=False)
    game.act(RED, action)

    assert refusal(game.act, RED, action) == rule


def test_no_action_can_reopen_a_decided_game():
    game = given(peru=held(RED, 1), brazil=held(BLUE, 1))
    game.act(RED, VoteToEnd())
    game.act(BLUE, VoteToEnd())

    assert game.prompt.awaited == ()
    assert refusal(game.act, RED, WithdrawVote()) == "game_decided"
