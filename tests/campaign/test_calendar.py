from datetime import datetime, timedelta, timezone

from tests.campaign.kit import GUIDE
from warlog_engine import OfflineGame
from warlog_games.campaign.decisions import CallBreak
from warlog_games.campaign.game_type import CAMPAIGN

ZONE = timezone(timedelta(hours=-7))


def war_from(start, **settings):
    start_ms = int(datetime.fromisoformat(start).timestamp() * 1000)
    return OfflineGame(CAMPAIGN, GUIDE, settings, start_ms=start_ms)


def phases(game, count):
    """Each with the moment at which it ends, as the war's own zone tells it."""
    found = []
    for _ in range(count):
        end = datetime.fromtimestamp(game.deadline_ms / 1000, ZONE)
        found.append(f"{game.prompt.round} {game.prompt.phase} {end:%a %m-%d %H:%M}")
        game.advance(game.deadline_ms - game.now_ms)
    return found


def test_a_week_is_two_two_two_and_one_days_that_end_at_midnight_even_as_clocks_change():
    assert phases(war_from("2027-03-08T03:15+00:00"), 7) == [
        "0 enlist Wed 03-10 00:00",
        "0 muster Thu 03-11 00:00",
        "1 reports Sat 03-13 00:00",
        "1 responses Mon 03-15 00:00",
        "1 battles Wed 03-17 00:00",
        "1 update Thu 03-18 00:00",
        "2 reports Sat 03-20 00:00",
    ]


def test_a_phase_keeps_its_length_unless_the_war_is_fast():
    slow, fast = (war_from("2027-03-08T12:00-07:00", fast=is_fast) for is_fast in (False, True))

    for game in (slow, fast):
        game.commit(1, [])
        game.commit(2, [])

    assert (slow.prompt.phase, fast.prompt.phase) == ("enlist", "muster")


def test_the_war_is_on_hold_in_the_first_round_week_of_each_month():
    assert phases(war_from("2027-03-22T00:00-07:00"), 8)[5:] == [
        "1 update Thu 04-01 00:00",
        "1 committee Thu 04-08 00:00",
        "2 reports Sat 04-10 00:00",
    ]


def test_the_starting_weekday_can_change_in_mid_war():
    game = war_from("2027-03-08T00:00-07:00", first_weekday="Friday")
    assert phases(game, 4)[2:] == ["0 hold Fri 03-12 00:00", "1 reports Sun 03-14 00:00"]

    game.change_settings({"first_weekday": "monday"}, "It suits more players.")

    assert phases(game, 5)[2:] == [
        "1 update Fri 03-19 00:00",
        "1 hold Mon 03-22 00:00",
        "2 reports Wed 03-24 00:00",
    ]


def test_a_break_follows_the_round_and_one_past_four_weeks_gets_a_warning():
    game = war_from("2027-03-08T00:00-07:00", committee_week=False)
    phases(game, 2)

    assert game.rule(CallBreak(5), "Exams.") == {"warnings": ["A break should not pass 4 weeks."]}
    assert game.rule(CallBreak(4), "Shorter, then.") is None
    assert phases(game, 6)[4:] == ["1 break Thu 04-15 00:00", "2 reports Sat 04-17 00:00"]


def test_the_judge_can_cut_a_break_short():
    game = war_from("2027-03-08T00:00-07:00")
    game.rule(CallBreak(4), "Exams.")
    phases(game, 2)

    game.rule(CallBreak(0), "Back early.")

    assert phases(game, 2) == ["0 break Fri 03-12 00:00", "1 reports Sun 03-14 00:00"]


def test_a_pause_leaves_the_deadlines_at_midnight():
    game = war_from("2027-03-08T00:00-07:00")
    game.pause("A dispute.")
    game.advance(5 * 3_600_000)
    game.resume()

    assert phases(game, 2) == ["0 enlist Thu 03-11 00:00", "0 muster Fri 03-12 00:00"]
