import pytest
from msgspec.structs import replace

from tests.engine.chamber import CATALOG, MOD_TIMEOUT_MS, Chamber, code, late_verdicts
from tests.plugins.council import BID_THAT_BREAKS_THE_RULES, Bonus, Whisper
from tests.plugins.council_mods import Clumsy, Generous
from warlog_engine import clock
from warlog_engine.catalog import Catalog
from warlog_engine.commands import MAX_QUEUED_PER_ACCOUNT
from warlog_engine.requests import verdict_in
from warlog_engine.told import GameChanged, TurnResolved
from warlog_engine.verify import verify
from warlog_events import inputs
from warlog_events.export import LogError
from warlog_events.outcomes import Accepted
from warlog_events.record import embed, encode


def waiting_for_mods(*mods, red=1, **options):
    chamber = Chamber(*mods, **options)
    chamber.bid("red", red)
    chamber.bid("blue", 2)
    return chamber


def bonuses(chamber, red=1):
    plain = waiting_for_mods(red=red)
    return [chamber.scores[seat] - plain.scores[seat] for seat in (2, 3)]


def test_a_turn_waits_for_one_transcript_however_many_hooks_it_calls():
    chamber = waiting_for_mods(Clumsy, Generous)
    assert chamber.turn == 1

    chamber.run_mods()

    assert (chamber.turn, bonuses(chamber)) == (2, [6, 6])


def test_a_step_that_calls_none_of_the_mods_hooks_needs_no_round_trip():
    chamber = waiting_for_mods(Generous)
    chamber.run_mods()

    chamber.ring()

    assert (chamber.turn, chamber.game.pending) == (3, None)


def test_the_first_matching_transcript_wins():
    chamber = waiting_for_mods(Generous)
    transcript = chamber.transcript()

    assert code(chamber.append(replace(transcript, request=1))) == "stale_transcript"
    assert code(chamber.append(replace(transcript, state="0" * 64))) == "stale_transcript"
    assert code(chamber.append(transcript)) == "accepted"
    assert code(chamber.append(transcript)) == "stale_transcript"
    assert bonuses(chamber) == [5, 5]


def test_each_viewer_gets_the_public_store_and_that_of_their_seat_or_of_spectators():
    chamber = waiting_for_mods(Generous)
    chamber.run_mods()

    stores = {who: chamber.updates(who)[-1].view.mods["generous"] for who in ("red", None)}

    assert (stores["red"].public, stores["red"].own) == ({"bids": 2}, {"bid": 6})
    assert (stores[None].public, stores[None].own) == ({"bids": 2}, {"watched": True})
    assert b"private" not in encode(chamber.updates("red"))


def test_an_input_that_arrives_meanwhile_is_answered_by_the_outcome_that_drains_it():
    chamber = Chamber(Generous)
    whisper = chamber.act("red", Whisper("abc"))
    waiting = [chamber.bid("red", 99), chamber.bid("blue", 2)]

    drained = chamber.run_mods()

    assert [code(each) for each in (whisper, *waiting)] == ["deferred"] * 3
    assert late_verdicts(drained) == [
        ("red", "accepted"),
        ("red", "orders_refused"),
        ("blue", "accepted"),
    ]
    assert list(chamber.game.turn.commitments) == [3]


def test_orders_that_arrive_while_their_turn_resolves_are_too_late():
    chamber = waiting_for_mods(Generous)
    chamber.ask("red", inputs.Withdraw(1))

    assert late_verdicts(chamber.run_mods()) == [("red", "stale_turn")]


def test_one_account_cannot_fill_the_queue_for_others():
    chamber = waiting_for_mods(Generous)

    outcomes = [chamber.bid("red", 1) for _ in range(MAX_QUEUED_PER_ACCOUNT + 1)]

    assert [code(each) for each in outcomes[-2:]] == ["deferred", "queue_full"]
    assert code(chamber.bid("blue", 1)) == "deferred"


def test_messages_to_a_mod_cannot_hold_off_the_deadline():
    chamber = Chamber(Generous, bid_ms=1000)
    chamber.act("red", Whisper("stall"))

    assert code(chamber.ring()) == "deferred"
    chamber.act("red", Whisper("stall again"))

    assert late_verdicts(chamber.run_mods()) == [("red", "accepted"), ("red", "stale_turn")]
    assert chamber.turn == 2


@pytest.mark.parametrize(("text", "verdict"), [("refuse", "action_refused"), ("break", "failed")])
def test_an_action_that_comes_to_nothing_keeps_no_mod_data_and_frees_the_game(text, verdict):
    chamber = Chamber(Generous)
    chamber.act("red", Whisper(text))

    assert late_verdicts(chamber.run_mods()) == [("red", verdict)]
    assert (chamber.game.pending, chamber.game.mod_data) == (None, {})
    assert verify(chamber.play_to_the_end().log.export(), CATALOG, deep=True).game.finished


def test_a_mod_that_fails_leaves_no_partial_change_and_the_others_go_on():
    chamber = waiting_for_mods(Clumsy, Generous, red=7)

    failure = chamber.transcript().failures[0]
    chamber.run_mods()

    assert (failure.mod, failure.hook, failure.file) == ("clumsy", "bid", "council_mods.py")
    assert failure.line > 0
    assert bonuses(chamber, red=7) == [5, 5]
    assert "clumsy" not in chamber.game.mod_data


def test_players_learn_that_a_mod_failed_but_not_what_it_said():
    chamber = waiting_for_mods(Clumsy, red=7)
    chamber.run_mods()

    updates = chamber.updates("blue")

    assert [failure.mod for failure in updates[-1].mod_failures] == ["clumsy"]
    assert b"secret" not in encode(updates)


def test_a_message_that_a_mod_chokes_on_neither_pauses_the_game_nor_shows_to_others():
    chamber = Chamber(Clumsy, policy="pause")
    before = chamber.updates("blue")
    chamber.act("red", Whisper("psst"))

    answer = chamber.run_mods().facts[-1].verdict

    assert (answer.failed_mods, chamber.game.paused) == (("clumsy",), False)
    assert chamber.updates("blue") == before


def test_under_the_pause_policy_the_host_decides_how_the_game_goes_on():
    chamber = waiting_for_mods(Clumsy, Generous, red=7, policy="pause")
    chamber.run_mods()
    assert clock.alarm_ms(chamber.game) is None
    assert code(chamber.bid("red", 1)) == "game_paused"
    assert code(chamber.ask("red", inputs.Resume(1))) == "not_the_host"

    chamber.ask("host", inputs.Resume(1))
    chamber.run_mods()
    chamber.ask("host", inputs.Resume(1, skip_failed=True))

    changes = [each for each in chamber.updates("red") if isinstance(each, GameChanged)]
    assert [change.view.status for change in changes] == ["paused", "playing", "paused"]
    assert bonuses(chamber, red=7) == [5, 5]
    assert code(chamber.ask("host", inputs.Resume(2))) == "not_paused"


def test_an_overdue_transcript_counts_as_a_failure_of_every_mod():
    chamber = waiting_for_mods(Generous)
    late = chamber.transcript()

    chamber.ring()

    assert (chamber.log.now_ms, bonuses(chamber)) == (MOD_TIMEOUT_MS, [0, 0])
    assert code(chamber.append(late)) == "stale_transcript"


def first_run(transcript, **changes):
    return replace(transcript, runs=(replace(transcript.runs[0], **changes),))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda transcript: first_run(transcript, effects=embed([Bonus(999)])),
        lambda transcript: first_run(transcript, effects=embed(["nonsense"])),
        lambda transcript: first_run(transcript, call=7),
        lambda transcript: first_run(transcript, mod="stranger"),
        lambda transcript: replace(transcript, failures=(inputs.ModFailure("generous", "x"),)),
        lambda transcript: replace(transcript, data={"generous": inputs.ModData(embed(5))}),
    ],
)
def test_an_invalid_transcript_triggers_the_failure_policy(spoil):
    chamber = waiting_for_mods(Generous)

    chamber.append(spoil(chamber.transcript()))

    resolved = chamber.updates("red")[-1]
    assert isinstance(resolved, TurnResolved)
    assert [failure.mod for failure in resolved.mod_failures] == ["generous"]
    assert (bonuses(chamber), chamber.game.mod_data) == ([0, 0], {})


def test_a_plain_audit_needs_no_mod_and_a_deep_one_catches_a_forged_transcript():
    chamber = waiting_for_mods(Generous)
    forged = chamber.append(first_run(chamber.transcript(), effects=embed([Bonus(20)])))
    chamber.ring()
    log = chamber.play_to_the_end().log.export()

    assert verify(log, Catalog(CATALOG.game_types, mods=())).game.finished
    with pytest.raises(LogError, match="do not do what the transcript says") as caught:
        verify(log, CATALOG, deep=True)
    assert caught.value.record == forged.number


@pytest.mark.parametrize("policy", ["skip", "pause"])
def test_rules_that_raise_after_a_round_trip_leave_the_turn_open_for_other_orders(policy):
    chamber = Chamber(Generous, policy=policy, bid_ms=1000)
    chamber.bid("red", 1)
    chamber.bid("blue", BID_THAT_BREAKS_THE_RULES)
    chamber.run_mods()
    if chamber.game.paused:
        chamber.ask("host", inputs.Resume(1, skip_failed=True))
    assert [type(error) for error in chamber.log.errors] == [ZeroDivisionError]
    assert (chamber.game.pending, clock.alarm_ms(chamber.game)) == (None, None)

    chamber.bid("blue", 2)
    chamber.run_mods()

    assert bonuses(chamber) == [5, 5]
    assert "waiting work that failed" in verify(chamber.log.export(), CATALOG).notes[0]


def test_an_audit_lists_each_step_that_went_on_without_its_mods():
    chamber = waiting_for_mods(Generous)
    gave_up = chamber.ring()

    (note,) = verify(chamber.log.export(), CATALOG, deep=True).notes

    assert note.startswith(f"record {gave_up.number} gave up waiting")


def test_a_second_command_under_a_waiting_requests_key_is_not_taken_for_its_verdict():
    chamber = Chamber(Generous)
    chamber.act("red", Whisper("stall"))
    first = chamber.bid("blue", 1, key="k")

    later = [chamber.bid("blue", 2, key="k"), chamber.bid("blue", 1, key="k"), chamber.run_mods()]

    assert [verdict_in(each, first.request) for each in later] == [None, None, Accepted(3)]
