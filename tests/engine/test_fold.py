import pytest

from tests.engine.chamber import Chamber, code
from tests.plugins.council import BID_THAT_BREAKS_THE_RULES, Award
from warlog_engine import clock
from warlog_engine.catalog import UnavailableError
from warlog_engine.keys import SealedKeys
from warlog_events import inputs
from warlog_events.record import NewerVersionError


def test_seats_go_to_those_who_ask_first():
    chamber = Chamber(started=False)

    joins = [("a", 2), ("b", 2), ("a", None), ("b", 9), ("b", None), ("c", None), ("d", None)]
    outcomes = [chamber.ask(account, inputs.Join("", seat)) for account, seat in joins]

    assert [code(outcome) for outcome in outcomes] == [
        "accepted",
        "seat_taken",
        "already_seated",
        "no_such_seat",
        "accepted",
        "accepted",
        "game_full",
    ]
    assert chamber.game.accounts == {1: "b", 2: "a", 3: "c"}


def test_only_the_host_starts_a_game_and_only_with_enough_seats_taken():
    chamber = Chamber(started=False)
    chamber.ask("judge", inputs.Join(""))
    too_early = chamber.ask("host", inputs.Start())
    chamber.ask("red", inputs.Join(""))

    assert code(too_early) == "too_few_seats"
    assert code(chamber.ask("red", inputs.Start())) == "not_the_host"
    assert code(chamber.bid("red", 1, turn=1)) == "not_started"
    assert code(chamber.ask("host", inputs.Start())) == "accepted"
    assert code(chamber.ask("host", inputs.Start())) == "already_started"
    assert code(chamber.ask("blue", inputs.Join(""))) == "already_started"


def test_a_turn_resolves_with_the_last_commit_and_not_while_one_is_withdrawn():
    chamber = Chamber()
    chamber.bid("red", 1)
    chamber.ask("red", inputs.Withdraw(1))
    chamber.bid("blue", 2)
    assert chamber.turn == 1
    assert code(chamber.ask("red", inputs.Withdraw(1))) == "nothing_committed"

    chamber.bid("red", 3)

    assert (chamber.turn, chamber.game.prompt.phase) == (2, "ruling")


def test_a_refused_list_leaves_the_earlier_one_standing():
    chamber = Chamber()
    chamber.bid("red", 1)
    committed = chamber.game.turn.commitments

    refused = chamber.bid("red", 99, 1, 98)

    assert [(fault.index, fault.rule) for fault in refused.verdict.faults] == [
        (0, "too_high"),
        (2, "too_high"),
    ]
    assert chamber.game.turn.commitments == committed


def test_orders_must_name_the_open_turn_and_come_from_an_awaited_seat():
    chamber = Chamber()
    chamber.play_round()

    assert code(chamber.bid("red", 1, turn=1)) == "stale_turn"
    assert code(chamber.bid("red", 1, turn=4)) == "future_turn"
    assert code(chamber.bid("judge", 1)) == "not_awaited"
    assert code(chamber.bid("stranger", 1)) == "not_seated"
    assert code(chamber.ask("red", inputs.Withdraw(3, seat=3))) == "not_your_seat"


def test_a_finished_game_takes_nothing_more():
    chamber = Chamber().play_to_the_end()

    assert code(chamber.bid("red", 1)) == "game_over"
    assert code(chamber.append(inputs.Deadline(chamber.turn, 0))) == "game_over"


def test_a_key_is_remembered_for_its_turn_and_the_next():
    chamber = Chamber()
    chamber.bid("red", 1, key="k")
    assert code(chamber.bid("red", 1, key="k")) == "repeated"
    assert code(chamber.bid("red", 2, key="k")) == "idempotency_key_reused"
    assert code(chamber.bid("blue", 1, key="k")) == "accepted"

    assert code(chamber.bid("red", 1, turn=1, key="k")) == "repeated"
    chamber.ring()
    assert code(chamber.bid("red", 1, turn=1, key="k")) == "stale_turn"


def test_a_judge_acts_within_a_phase_that_stays_open_for_its_full_time():
    chamber = Chamber(ruling_ms=5000)
    chamber.bid("red", 1)
    chamber.bid("blue", 1)
    before = chamber.scores[2]

    assert code(chamber.act("red", Award(2, 100))) == "action_refused"
    chamber.act("judge", Award(2, 100))

    assert (chamber.turn, chamber.scores[2]) == (2, before + 100)
    assert clock.alarm_ms(chamber.game) == 5000


def test_the_order_of_the_log_and_not_the_clock_says_who_was_late():
    chamber = Chamber(bid_ms=1000)
    chamber.log.now_ms = 5000
    assert code(chamber.bid("red", 1)) == "accepted"
    assert code(chamber.ask("red", inputs.Withdraw(1))) == "too_late"

    chamber.append(inputs.Deadline(1, due_ms=1000))

    assert code(chamber.bid("blue", 1, turn=1)) == "stale_turn"
    assert chamber.scores[2] > 0
    assert chamber.scores[3] == 0


def test_a_deadline_counts_once_and_only_for_the_time_that_it_names():
    chamber = Chamber(bid_ms=1000)
    assert code(chamber.append(inputs.Deadline(1, due_ms=1000))) == "early_deadline"
    chamber.log.now_ms = 1000

    assert code(chamber.append(inputs.Deadline(1, due_ms=999))) == "stale_deadline"
    assert code(chamber.append(inputs.Deadline(1, due_ms=1000))) == "accepted"
    assert code(chamber.append(inputs.Deadline(1, due_ms=1000))) == "stale_turn"
    assert chamber.turn == 2


def test_a_turn_is_longer_by_the_time_that_no_gateway_was_up():
    chamber = Chamber(bid_ms=1000)

    chamber.ring(outage_ms=400)
    assert (chamber.turn, clock.alarm_ms(chamber.game)) == (1, 1400)

    chamber.ring(outage_ms=400)
    assert chamber.turn == 2


def test_an_outage_does_not_count_as_a_players_own_time():
    chamber = Chamber(bid_ms=1000)
    chamber.log.now_ms = 900

    chamber.bid("red", 1, outage_ms=600)

    assert chamber.game.turn.commitments[2].elapsed_ms == 300


def test_an_input_that_makes_the_rules_raise_changes_nothing():
    chamber = Chamber()
    chamber.bid("red", 1)
    before = chamber.game.turn

    failed = chamber.bid("blue", BID_THAT_BREAKS_THE_RULES)

    assert (code(failed), failed.facts, chamber.game.turn) == ("failed", (), before)
    assert [type(error) for error in chamber.log.errors] == [ZeroDivisionError]
    assert code(chamber.bid("blue", 1)) == "accepted"


def test_an_unreadable_input_fails_but_a_newer_one_is_left_for_a_newer_release():
    chamber = Chamber()

    assert code(chamber.log.append(b"\xff not\nJSON")) == "failed"
    with pytest.raises(NewerVersionError):
        chamber.log.append(b'{"v":2,"command":{"type":"from_the_future"}}')
    with pytest.raises(NewerVersionError):
        chamber.log.append(b'{"v":1,"at_ms":0,"command":{"type":"start","new_field":1}}')


def test_another_sealing_secret_is_an_outage_and_not_a_verdict():
    _, sealed = SealedKeys(b"one", "game", bytes).new_seed(None)

    with pytest.raises(UnavailableError):
        SealedKeys(b"other", "game", bytes).turn_key(sealed, 1, "")


def test_the_dice_follow_from_the_seed_and_the_players_entropy_alone():
    def scores(noise=0, **options):
        chamber = Chamber(**options)
        for _ in range(noise):
            chamber.bid("red", 99)
        return chamber.play_to_the_end().scores

    assert scores() == scores(noise=5)
    assert scores() != scores(seed="another")
    assert scores() != scores(entropy="mine")
