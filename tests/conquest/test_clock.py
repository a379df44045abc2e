from tests.conquest.kit import BLUE, BRAZIL, GREEN, RED, given_live, held, neutral, refusal
from warlog_engine import SPECTATOR
from warlog_games.conquest.actions import (
    Boot,
    ReturnFromAi,
    Surrender,
    TakeVacation,
)
from warlog_games.conquest.events import AiTookOver, TurnMissed

SECOND = 1_000


def table(**settings):
    """Red and green have committed, and blue keeps them waiting."""
    game = given_live(peru=held(RED, 9), brazil=held(BLUE, 4), seats=3, **settings)
    wait_for_blue(game)
    return game


def wait_for_blue(game):
    game.commit(RED, [])
    game.commit(GREEN, [])


def is_booted_after(game, seconds):
    """Blue lasts exactly this much longer."""
    game.advance(seconds * SECOND - 1)
    was_playing = game.player(BLUE).status == "playing"
    game.advance(1)
    return was_playing and game.player(BLUE).status == "booted"


def test_a_late_seat_is_booted_and_the_turn_goes_on_without_it():
    game = table(auto_boot_seconds=1)

    assert is_booted_after(game, 1)
    assert (game.view().round, game.at(BRAZIL)) == (2, neutral(4))


def test_nobody_wins_when_everyone_is_booted_at_once():
    game = given_live(peru=held(RED, 9), brazil=held(BLUE, 4), auto_boot_seconds=1)

    game.advance(SECOND)

    assert (game.view().ending.reason, set(game.results().values())) == ("no_side_left", {"drawn"})


def test_a_missed_deadline_may_cost_only_the_turn():
    game = table(auto_boot_seconds=1, missed_deadline="miss_turn")

    game.advance(SECOND)

    game.told().then(TurnMissed(BLUE))
    assert (game.view().round, game.awaited) == (2, [RED, BLUE, GREEN])


def test_a_game_in_which_everyone_keeps_missing_turns_ends():
    game = table(auto_boot_seconds=1, missed_deadline="miss_turn", most_turns_without_humans=3)

    game.advance(100 * SECOND)

    assert (game.view().round, game.view().ending.reason) == (4, "no_humans")


def test_an_ai_can_take_over_from_a_booted_seat():
    game = table(auto_boot_seconds=1, ai_replaces_booted=True)

    game.advance(SECOND)

    game.told().then(AiTookOver(BLUE, "booted"))
    assert game.awaited == [RED, GREEN]


def test_a_player_who_returns_late_in_a_turn_gets_a_fresh_clock():
    game = table(direct_boot_seconds=10, ai_replaces_booted=True)
    game.withdraw(GREEN)
    game.advance(60 * SECOND)
    game.act(RED, Boot(BLUE))

    game.act(BLUE, ReturnFromAi())

    assert game.player(BLUE).bootable_after_ms == 70 * SECOND


def test_any_player_may_boot_a_seat_that_is_late_and_only_such_a_seat():
    game = table(direct_boot_seconds=10)
    game.advance(10 * SECOND - 1)
    assert refusal(game.act, RED, Boot(BLUE)) == "not_late"

    game.advance(1)
    assert refusal(game.act, RED, Boot(GREEN)) == "not_late"
    assert refusal(game.act, BLUE, Boot(BLUE)) == "invalid_seat"
    game.act(RED, Boot(BLUE))

    assert game.player(BLUE).status == "booted"


def test_a_share_of_the_time_saved_is_banked():
    game = table(auto_boot_seconds=100, bank_percent=50, initial_bank_seconds=7)
    game.advance(20 * SECOND)
    game.commit(BLUE, [])
    wait_for_blue(game)

    assert is_booted_after(game, 100 + 7 + 40)


def test_lateness_uses_up_the_bank():
    game = table(auto_boot_seconds=100, initial_bank_seconds=50)
    game.advance(130 * SECOND)
    game.commit(BLUE, [])
    wait_for_blue(game)

    assert is_booted_after(game, 100 + 20)


def test_a_vacation_stops_the_clock_for_all_to_see():
    game = table(auto_boot_seconds=100, direct_boot_seconds=50)
    game.advance(30 * SECOND)

    game.act(BLUE, TakeVacation(seconds=500))
    game.advance(400 * SECOND)

    assert game.player(BLUE, SPECTATOR).vacation_ends_at_ms
    assert refusal(game.act, RED, Boot(BLUE)) == "not_late"
    assert refusal(game.act, BLUE, TakeVacation()) == "on_vacation"
    assert is_booted_after(game, 100 + 70)


def test_committing_ends_a_vacation_and_its_time_costs_no_bank():
    game = table(auto_boot_seconds=100, initial_bank_seconds=50)
    game.act(BLUE, TakeVacation(seconds=5_000))
    game.advance(400 * SECOND)

    game.commit(BLUE, [])
    wait_for_blue(game)

    assert is_booted_after(game, 150)


def test_a_vacation_taken_after_committing_goes_on_into_the_next_turn():
    game = table(auto_boot_seconds=100)
    game.withdraw(RED)
    game.commit(BLUE, [])
    game.act(BLUE, TakeVacation(seconds=500))
    game.advance(60 * SECOND)

    game.commit(RED, [])
    wait_for_blue(game)

    assert is_booted_after(game, 440 + 100)


def test_a_vacation_does_not_save_a_seat_that_is_already_late():
    game = table(direct_boot_seconds=10)
    game.advance(10 * SECOND)

    game.act(BLUE, TakeVacation())
    game.act(RED, Boot(BLUE))

    assert game.player(BLUE).status == "booted"


def test_a_seat_has_seven_vacations():
    game = table(auto_boot_seconds=5)
    for _ in range(7):
        game.act(BLUE, TakeVacation(seconds=10))
        game.advance(10 * SECOND)

    assert refusal(game.act, BLUE, TakeVacation()) == "no_vacations_left"
    assert is_booted_after(game, 5)


def test_a_seat_that_ended_its_vacation_by_committing_may_take_another():
    game = table(auto_boot_seconds=100)
    game.withdraw(RED)
    game.act(BLUE, TakeVacation(seconds=5_000))
    game.advance(10 * SECOND)
    game.commit(BLUE, [])

    game.act(BLUE, TakeVacation(seconds=500))
    game.commit(RED, [])
    wait_for_blue(game)

    assert is_booted_after(game, 500 + 100)


def test_the_unused_part_of_a_vacation_is_not_added_to_the_next():
    game = table(auto_boot_seconds=100)
    game.withdraw(RED)
    game.act(BLUE, TakeVacation(seconds=5_000))
    game.advance(10 * SECOND)
    game.commit(BLUE, [])

    game.act(BLUE, TakeVacation(seconds=20))
    game.withdraw(BLUE)
    game.commit(RED, [])

    assert is_booted_after(game, 20 + 100)


def test_a_game_without_a_clock_shows_no_vacations():
    assert table().player(BLUE).vacations_left == 0
    assert table(direct_boot_seconds=10).player(BLUE).vacations_left == 7


def test_a_booted_player_comes_back_with_an_empty_bank():
    game = table(auto_boot_seconds=10, initial_bank_seconds=50, ai_replaces_booted=True)
    game.advance(60 * SECOND)

    game.act(BLUE, ReturnFromAi())

    assert (game.player(BLUE).bank_ms, game.player(RED).bank_ms) == (0, 50 * SECOND)


def test_a_player_whose_ai_has_committed_does_not_pay_for_the_others_time():
    game = table(direct_boot_seconds=10, initial_bank_seconds=50, ai_replaces_surrendered=True)
    game.withdraw(RED)
    game.act(BLUE, Surrender())
    game.act(BLUE, ReturnFromAi())
    game.advance(40 * SECOND)

    game.commit(RED, [])

    assert (game.player(BLUE).bank_ms, game.player(RED).bank_ms) == (50 * SECOND, 20 * SECOND)
