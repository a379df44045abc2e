from datetime import datetime

import pytest

from tests.engine.chamber import code
from tests.engine.hearing import Hearing
from tests.plugins.council_judged import DAY_MS, HOUR_MS, Grant
from warlog_engine import clock
from warlog_events import inputs
from warlog_events.record import embed


def at(text):
    return int(datetime.fromisoformat(f"{text}-07:00").timestamp()) * 1000


NOON, MIDNIGHT = at("2031-03-08T12:00"), at("2031-03-09T00:00")


def on_the_calendar(**settings):
    return Hearing(now_ms=NOON, day_ms=DAY_MS, **settings)


def test_a_turn_on_the_calendar_ends_at_its_time_and_not_before():
    hearing = on_the_calendar()
    hearing.bid("red", 3)

    hearing.wait(12 * HOUR_MS - 1)
    view = hearing.view("blue")
    assert {view.deadline_ms, *(each.deadline_ms for each in view.awaited)} == {MIDNIGHT}
    hearing.wait(1)

    assert (hearing.scores, hearing.view("red").deadline_ms) == ({1: 3, 2: 0}, MIDNIGHT + DAY_MS)
    hearing.verified()


@pytest.mark.parametrize(("waits", "turn"), [(False, 3), (True, 1)])
def test_a_turn_may_wait_for_its_end_although_all_have_committed(waits, turn):
    hearing = on_the_calendar(waits=waits)

    hearing.play_round()

    assert (hearing.turn, clock.alarm_ms(hearing.game)) == (turn, MIDNIGHT)


def test_a_seats_own_limit_holds_if_it_comes_before_the_calendars():
    assert on_the_calendar(bid_ms=HOUR_MS).view("red").deadline_ms == NOON + HOUR_MS
    assert on_the_calendar(bid_ms=DAY_MS).view("red").deadline_ms == MIDNIGHT


def test_an_outage_moves_a_calendar_deadline_only_if_the_deadline_fell_in_it():
    earlier, across = (NOON + 1000, NOON + 9000), (MIDNIGHT - 2000, MIDNIGHT + 5000)
    hearing = on_the_calendar()

    assert clock.downtime_ms(Hearing(now_ms=NOON).game, [earlier, across]) == 15_000
    assert clock.downtime_ms(hearing.game, [earlier]) == 0
    hearing.ring(outage_ms=clock.downtime_ms(hearing.game, [earlier, across]))

    assert (hearing.turn, hearing.view("red").deadline_ms) == (1, MIDNIGHT + 7000)
    assert clock.downtime_ms(hearing.game, [earlier, across]) == 7000


def test_an_outage_gives_the_judges_more_time_too():
    hearing = Hearing()
    hearing.petition("red", limit_ms=1000)

    hearing.ring(outage_ms=300)

    assert [each.deadline_ms for each in hearing.docket().questions] == [1300]


def test_a_pause_stops_every_clock():
    hearing = Hearing(bid_ms=1000)
    hearing.petition("red", limit_ms=800)
    hearing.wait(600)

    hearing.pause()
    hearing.wait(5000)
    view = hearing.view("red")
    assert (view.status, view.deadline_ms, view.questions[0].deadline_ms) == ("paused", None, None)
    assert [code(hearing.bid("red", 1)), code(hearing.pause())] == ["game_paused"] * 2
    assert code(hearing.append(inputs.Deadline(1, 1000))) == "stale_deadline"
    assert [code(hearing.resume(by)) for by in ("red", "referee", "judge")] == [
        *("not_a_judge", "accepted", "not_paused")
    ]

    view = hearing.view("red")
    assert (view.status, view.deadline_ms, view.questions[0].deadline_ms) == ("playing", 6000, 5800)
    assert hearing.bid("red", 1).facts[0].elapsed_ms == 600
    hearing.verified()


def test_a_question_asked_during_a_pause_gets_its_time_from_the_resumption():
    hearing = Hearing()
    hearing.pause()
    hearing.wait(500)
    petition = embed({"type": "petition", "points": 1, "limit_ms": 100})

    hearing.ask("judge", inputs.Act(1, petition, seat=1, reason="Sent by post."))
    hearing.wait(500)
    hearing.resume()

    assert hearing.docket().questions[0].deadline_ms == 1100


def test_a_host_who_is_the_judge_can_end_their_own_pause():
    hearing = Hearing(judges={})

    assert [code(hearing.pause("host")), code(hearing.resume("host"))] == ["accepted"] * 2


def test_a_paused_turn_does_not_resolve_until_it_is_resumed():
    hearing = Hearing()
    hearing.bid("red", 1)
    hearing.pause()

    hearing.ask("judge", inputs.Commit(1, embed([]), seat=2, reason="Sent by post."))
    assert hearing.turn == 1
    hearing.resume("host")

    assert hearing.turn == 2


@pytest.mark.parametrize(("paused_ms", "days"), [(1, 1), (DAY_MS, 1), (20 * DAY_MS + 1, 21)])
def test_a_break_moves_the_calendar_by_whole_days(paused_ms, days):
    hearing = on_the_calendar()
    hearing.petition("red", due_at_ms=MIDNIGHT)
    hearing.pause()
    hearing.wait(paused_ms)

    hearing.resume()
    hearing.rule(Grant(2, 1))

    view = hearing.view("red")
    assert view.deadline_ms == view.questions[0].deadline_ms == MIDNIGHT + days * DAY_MS
    hearing.wait(view.deadline_ms - hearing.log.now_ms)
    assert hearing.view("red").deadline_ms == MIDNIGHT + (days + 1) * DAY_MS
    hearing.verified()


@pytest.mark.parametrize("deadline", [{"due_at_ms": MIDNIGHT}, {"holds_turn": True}])
def test_a_question_due_at_the_turns_end_is_due_where_a_break_has_moved_that(deadline):
    hearing = on_the_calendar()
    hearing.pause()
    hearing.wait(3 * DAY_MS)
    hearing.resume()

    hearing.petition("red", **deadline)

    assert hearing.docket().questions[0].deadline_ms == MIDNIGHT + 3 * DAY_MS


def test_a_break_does_not_reopen_a_deadline_that_has_passed():
    hearing = on_the_calendar()
    hearing.petition("red", holds_turn=True, limit_ms=2 * DAY_MS)
    hearing.wait(13 * HOUR_MS)
    hearing.pause()
    hearing.wait(1)
    hearing.resume()

    hearing.rule(Grant(1, 0), question="petition-1")

    assert hearing.turn == 2
