"""Seats, offices and settings that change while a game runs."""

from tests.engine.chamber import Chamber, code
from tests.engine.hearing import Hearing
from tests.plugins.council import Bid, Scored
from tests.plugins.council_judged import Grant, Multiply
from warlog_engine.dockets import docket_of
from warlog_engine.feed import turn_places, turn_report
from warlog_engine.game import evolve, rewound
from warlog_engine.views import summary_of, view_of, viewer_of
from warlog_events import inputs
from warlog_events.record import embed


def past_events(hearing, turn, account):
    first, last = turn_places(hearing.game, turn)
    outcomes, viewer = hearing.log.outcomes[first - 1 : last], viewer_of(hearing.game, account)
    return turn_report(hearing.book, hearing.game, turn, outcomes, viewer).events


def test_a_free_seat_can_be_taken_in_mid_game_if_the_game_type_allows_it():
    hearing = Hearing()
    hearing.play_round()

    assert hearing.ask("green", inputs.Join("more entropy")).verdict.seat == 3
    assert code(hearing.ask("late", inputs.Join(""))) == "game_full"
    assert code(Chamber().ask("late", inputs.Join(""))) == "already_started"

    assert [each.seat for each in hearing.view("green").awaited] == [1, 2, 3]
    hearing.verified()


def test_whoever_has_seen_all_cannot_take_a_seat():
    hearing = Hearing()
    hearing.ask("auditor", inputs.Audit())
    hearing.ask("host", inputs.Appoint("referee", None))

    joins = [hearing.ask(who, inputs.Join("")) for who in ("judge", "referee", "auditor")]

    assert [code(join) for join in joins] == ["has_seen_all"] * 3


def test_a_judge_with_a_seat_may_rule_but_sees_only_what_the_seat_does():
    hearing = Hearing(judges={}, players=("host", "blue"))
    hearing.petition("blue", secret=True)

    assert (hearing.view("host").state, hearing.view("host").questions) == ({1: 0}, [])
    assert code(hearing.rule(Grant(2, 5), "host", question="petition-2")) == "unknown_question"
    assert code(hearing.ask("host", inputs.Commit(1, embed([]), 2, "Away."))) == "beyond_office"
    assert code(hearing.rule(Grant(2, 1), "host")) == "accepted"


def test_only_the_host_appoints_and_a_new_judge_sees_all_from_then_on():
    hearing = Hearing()
    assert code(hearing.ask("judge", inputs.Appoint("new", "referee"))) == "not_the_host"
    assert code(hearing.ask("host", inputs.Appoint("new", "judge"))) == "office_full"
    assert code(hearing.ask("host", inputs.Appoint("new", None))) == "unknown_judge"
    before = hearing.updates("new")

    hearing.ask("host", inputs.Appoint("new", "referee", "We need help."))

    *earlier, appointed = hearing.updates("new")
    assert (earlier, appointed.view.state) == (before, {1: 0, 2: 0})
    assert [(each.by, each.account) for each in appointed.notices] == [("host", "new")]


def test_a_seat_changes_hands_with_its_orders_and_its_whole_past():
    hearing = Hearing()
    hearing.play_round(red=4)
    hearing.bid("red", 9)
    assert code(hearing.ask("blue", inputs.HandOver(1, "heir", "Mine."))) == "beyond_office"
    assert code(hearing.ask("heir", inputs.HandOver(1, "heir"))) == "not_seated"
    assert code(hearing.ask("red", inputs.HandOver(1, "blue"))) == "already_seated"

    hearing.ask("red", inputs.HandOver(1, "heir"))
    assert code(hearing.ask("thief", inputs.Join("", seat=1))) == "seat_taken"
    assert hearing.view("red").seat == 1
    assert hearing.ask("heir", inputs.Join("")).verdict.seat == 1

    assert hearing.view("heir").orders == [Bid(9)]
    assert past_events(hearing, 1, "heir") == [Scored(1, 4)]
    assert (hearing.view("red").state, past_events(hearing, 1, "red")) == ({}, [])
    assert code(hearing.bid("red", 1)) == "not_seated"
    told_so_far = hearing.updates("red")
    hearing.bid("blue", 1)
    assert [each.events for each in hearing.updates("red", told_so_far[-1].cursor)[1:]] == [[]]
    hearing.verified()


def test_a_judge_can_offer_an_abandoned_seat_and_end_the_offer():
    hearing = Hearing()

    assert code(hearing.ask("judge", inputs.HandOver(1, "heir"))) == "reason_needed"
    assert code(hearing.ask("judge", inputs.HandOver(3, "heir", "Gone."))) == "no_such_seat"
    hearing.ask("judge", inputs.HandOver(1, "heir", "Gone for a month."))
    assert summary_of(hearing.game).seats[0].offered_to == "heir"
    hearing.ask("red", inputs.HandOver(1, None, "I am back."))

    assert code(hearing.ask("red", inputs.HandOver(1, None))) == "nothing_offered"
    assert code(hearing.ask("heir", inputs.Join("", seat=1))) == "seat_taken"


def test_orders_that_a_judge_enters_are_recorded_under_both_names():
    hearing = Hearing()
    orders = embed([Bid(6)])
    assert code(hearing.ask("judge", inputs.Commit(1, orders, seat=1))) == "reason_needed"

    hearing.ask("judge", inputs.Commit(1, orders, seat=1, reason="Sent by post."))

    (notice,) = hearing.docket("red").notices
    assert (notice.by, notice.account, notice.reason) == ("judge", "red", "Sent by post.")
    assert (hearing.view("red").orders, hearing.docket("blue").notices) == ([Bid(6)], [])
    hearing.verified()


def test_settings_change_from_a_future_turn_and_never_for_the_open_one():
    hearing = Hearing(rounds=4)
    assert code(hearing.amend(from_turn=1, multiplier=2)) == "not_a_future_turn"
    assert code(hearing.amend(colour="red")) == "invalid_settings"

    hearing.amend(from_turn=5, multiplier=100)
    hearing.amend(multiplier=10)
    for _ in range(3):
        hearing.play_round(red=1)

    assert hearing.scores[1] == 111
    assert summary_of(hearing.game).settings == {"rounds": 4, "multiplier": 100}
    hearing.verified()


def test_a_ruling_can_change_the_settings_from_the_next_turn():
    hearing = Hearing()

    hearing.rule(Multiply(10))
    hearing.play_round(red=1)
    hearing.play_round(red=1)

    assert hearing.scores[1] == 11
    hearing.verified()


def eventful_game():
    hearing = Hearing(rounds=3)
    hearing.petition("red", by_vote=True, limit_ms=9000)
    hearing.vote("judge", Grant(1, 5))
    hearing.amend(from_turn=4, multiplier=2)
    hearing.ask("red", inputs.HandOver(1, "heir"))
    hearing.play_round()
    hearing.pause()
    hearing.ask("heir", inputs.Join(""))
    hearing.ask("host", inputs.Appoint("red", "referee"))
    hearing.wait(50)
    hearing.resume()
    hearing.rule(Grant(2, 1, secret=True))
    hearing.bid("heir", 1)
    hearing.bid("blue", 1)
    hearing.wait(9000)
    hearing.ask("green", inputs.Join(""))
    hearing.verified()
    return hearing


def test_a_game_rewound_to_any_record_has_the_seats_judges_and_settings_of_then():
    hearing = eventful_game()
    end, then = hearing.game, None
    records = [(outcome, outcome.number) for outcome in hearing.log.outcomes]

    def looks(game):
        viewer = viewer_of(game, "red")
        seen = view_of(hearing.book, game, viewer), docket_of(hearing.book, game, viewer)
        return summary_of(game), game.rounds, *seen

    for outcome, place in records[:-1]:
        then = evolve(end.id, then, outcome, place)
        opened = max(opening for opening in end.openings if opening <= place)
        assert looks(rewound(end, records[opened - 1 : place])) == looks(then)


def test_a_feed_resumes_from_any_cursor_however_its_readers_role_changed():
    hearing = eventful_game()

    for account in ("red", "heir", "blue", "judge"):
        updates = hearing.updates(account)
        for count, update in enumerate(updates, start=1):
            assert hearing.updates(account, update.cursor) == updates[count:]
