"""A short chaos run, and each of the checker's checks against a doctored copy of what it left."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace as with_parts
from pathlib import Path

import pytest
from msgspec import Raw
from msgspec.structs import replace

from chaos.checks import answers, clocks, log, pushes, verdict
from chaos.checks.evidence import Evidence
from chaos.journal import FeedEnded, GaveUp, Injected, Pushed, Told
from chaos.schedule import LEADER_DEATH
from warlog_events.inputs import ModFailure
from warlog_events.outcomes import Expired, Failed, Resolved
from warlog_events.record import encode

pytestmark = pytest.mark.timeout(600)


def chaos(*arguments):
    command = [sys.executable, "-m", "chaos", *map(str, arguments)]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


@pytest.fixture(scope="module")
def short_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chaos")
    plan = ("--seed", 1, "--faults", 4, "--turns", 0, "--tables", 5, "--think", 1)
    done = chaos(*plan, "--out", folder, "--json")
    assert done.stdout, done.stderr
    return folder, done


@pytest.fixture(scope="module")
def evidence(short_run):
    return Evidence.read(short_run[0])


def game_of(evidence, table):
    return next(game for game in evidence.games() if game.began.table == table)


@pytest.fixture
def game(evidence):
    return game_of(evidence, "conquest with a mod")


def test_nothing_is_lost_in_a_short_run(short_run, evidence):
    done = short_run[1]
    found = json.loads(done.stdout)

    assert {check: faults for check, faults in found["violations"].items() if faults} == {}
    assert (done.returncode, found["ok"]) == (0, True)
    assert (found["counts"]["faults"], found["counts"]["outages"]) == (4, 1)
    assert found["counts"]["deadlines"] > 0
    assert [time > 0 for time in found["recovery_s"][LEADER_DEATH]] == [True]
    played = [game.history[-1][1].terms for game in evidence.games()]
    with_mods = {terms.game_type for terms in played if terms.mods}
    assert with_mods == {"conquest", "nations", "campaign", "arena"}


@pytest.mark.long
@pytest.mark.timeout(600)
def test_the_checker_fails_when_the_fence_is_taken_out(tmp_path):
    plan = ("--faults", 30, "--turns", 0, "--patience", 30)

    done = chaos("--without-fence", *plan, "--out", tmp_path, "--json")

    violations = json.loads(done.stdout)["violations"]
    assert done.returncode == 1
    assert any(
        "has 2 outcomes" in each for each in violations["every input has exactly one outcome"]
    )


def faults(check, game):
    return "\n".join(check(game))


def a_commit(game):
    return next(told for told in game.told if told.orders and told.status == "accepted")


def place_of(game, told):
    inputs = game.inputs.items()
    return next(
        place for place, asked in inputs if asked.request and asked.request.id == told.request
    )


def without(game, place):
    return with_parts(game, stream=[each for each in game.stream if each.place != place])


def with_outcome(game, record, **changes):
    sealed = replace(record.sealed, outcome=Raw(encode(replace(record.outcome, **changes))))
    stored = replace(record.stored, data=Raw(encode(sealed)))
    return with_parts(game, stream=[stored if s.place == stored.place else s for s in game.stream])


def first_with(game, kind):
    return next(r for r in game.records if any(isinstance(f, kind) for f in r.outcome.facts))


@pytest.mark.parametrize("status", ["accepted", "pending"])
def test_an_acknowledged_input_that_the_log_lacks_is_found(game, status):
    told = replace(a_commit(game), status=status)
    doctored = with_parts(without(game, place_of(game, told)), told=[told])

    assert "is not in the log" in faults(answers.acknowledged_inputs_are_kept, doctored)


def test_orders_that_were_changed_on_their_way_are_found(game):
    doctored = with_parts(game, told=[replace(a_commit(game), orders=[])])

    assert "with other orders" in faults(answers.acknowledged_inputs_are_kept, doctored)


@pytest.mark.parametrize("lie", [{"status": "refused", "code": "stale_turn"}, {"seat": 9}])
def test_an_answer_that_is_not_the_logs_is_found(game, lie):
    doctored = with_parts(game, told=[replace(a_commit(game), **lie)])

    assert "but the log has" in faults(answers.answers_are_true, doctored)


def test_the_receipt_of_another_request_is_found(game):
    others = next(told.receipt for told in game.told if told.receipt)
    doctored = with_parts(game, told=[replace(a_commit(game), receipt=others)])

    assert "not its own" in faults(answers.answers_are_true, doctored)


def test_an_outcome_that_was_written_twice_is_found(game):
    closing = first_with(game, Resolved)
    doctored = with_parts(game, stream=[*game.stream, closing.stored])

    assert "has 2 outcomes" in faults(log.one_outcome_an_input, doctored)
    assert "turn 0 was resolved 2 times" in faults(log.turns_resolve_once, doctored)
    assert "carried out twice" in faults(answers.answers_are_true, doctored)


def test_an_input_that_was_skipped_is_found(game):
    doctored = without(game, game.records[2].stored.place)

    assert "has 0 outcomes" in faults(log.one_outcome_an_input, doctored)


def test_an_outcome_with_no_input_is_found(game):
    doctored = without(game, game.records[2].stored.answers)

    assert "is no input of the game" in faults(log.one_outcome_an_input, doctored)


def test_inputs_that_were_folded_out_of_order_are_found(game):
    doctored = with_parts(game, stream=game.stream[::-1])

    assert "not in the order" in faults(log.one_outcome_an_input, doctored)


@pytest.mark.parametrize(
    ("doctor", "fault"),
    [
        (lambda feed: feed[:3] + feed[4:], "was due"),
        (lambda feed: feed[:4] + feed[3:], "was due"),
        (lambda feed: feed[1:], "was due"),
        (
            lambda feed: [*feed[:3], replace(feed[3], digest="0"), *feed[4:]],
            "not what the log gives",
        ),
        (lambda feed: [*feed[:-2], feed[-1]], "it ended without"),
        (lambda feed: [*feed[:-1], replace(feed[-2], cursor="999-1")], "is not in the log"),
        (lambda feed: feed[-1:], "no push at all"),
    ],
    ids=["missing", "repeated", "first missing", "wrong", "last missing", "invented", "none"],
)
def test_a_push_that_is_wrong_or_missing_is_found(game, doctor, fault):
    feed = max(game.feeds.values(), key=len)
    assert (type(feed[-2]), type(feed[-1])) == (Pushed, FeedEnded)

    doctored = with_parts(game, feeds={1: doctor(feed)})

    assert fault in faults(pushes.pushes_are_right_and_complete, doctored)


def test_a_log_that_does_not_verify_is_found(game, tmp_path):
    doctored = with_parts(game, exports=tmp_path)
    assert "there is no export" in faults(log.log_verifies, doctored)

    export = Path(shutil.copy(game.exports / f"{game.id}.jsonl", tmp_path))
    export.write_bytes(export.read_bytes().replace(b'"entropy":"', b'"entropy":"0', 1))

    assert "the hash chain breaks" in faults(log.log_verifies, doctored)


def test_a_log_under_another_key_or_with_other_records_than_the_stream_is_found(game):
    under_another_key = with_parts(game, keys=["0" * 64])
    with_other_records = without(game, game.records[-1].stored.place)

    assert "not a trusted key" in faults(log.log_verifies, under_another_key)
    assert "not what the stream holds" in faults(log.log_verifies, with_other_records)


def test_a_receipt_that_the_log_does_not_honour_is_found(game, evidence):
    foreign = next(told for told in game_of(evidence, "nations").told if told.receipt)

    assert "the receipt" in faults(log.log_verifies, with_parts(game, told=[foreign]))


def test_a_seat_whose_time_ran_out_in_an_outage_is_found(evidence):
    game = game_of(evidence, "a sleeper")
    late_ms = first_with(game, Expired).outcome.at_ms
    outage = Injected(late_ms - 600_000, late_ms - 1000, "kill orders-1+orders-2", [], True)

    doctored = with_parts(game, outages=[outage])

    assert "having had 1.0 s of its 6 s" in faults(clocks.nobody_is_late_for_an_outage, doctored)


def test_a_diligent_bot_that_was_late_at_all_is_found(evidence):
    game = game_of(evidence, "a sleeper")

    doctored = with_parts(game, began=replace(game.began, sleeper=None))

    assert "was late in turn 1" in faults(clocks.nobody_is_late_for_an_outage, doctored)


def test_a_game_that_did_not_end_or_blames_its_rules_or_mods_is_found(game):
    closing = first_with(game, Resolved)
    resolved = next(fact for fact in closing.outcome.facts if isinstance(fact, Resolved))
    blaming = replace(resolved, change=replace(resolved.change, failures=(ModFailure("m", "x"),)))

    unfinished = with_parts(game, stream=game.stream[:4])
    failed = with_outcome(game, closing, verdict=Failed())
    blamed = with_outcome(game, closing, facts=(blaming,))

    assert "did not end" in faults(log.game_ends_unharmed, unfinished)
    assert "recorded as failed" in faults(log.game_ends_unharmed, failed)
    assert "blames the mod m" in faults(log.game_ends_unharmed, blamed)


def test_a_gap_in_the_stream_a_client_that_gave_up_and_a_lost_game_fail_the_run(evidence):
    told = next(entry for entry in evidence.journal if isinstance(entry, Told))
    journal = [replace(told, game="0-lost"), GaveUp(told.at_ms, "a player", "503")]

    found = verdict.check(Evidence(journal, evidence.stream[1:2], evidence.exports))

    assert not found.ok
    assert found.violations[verdict.NO_GAPS] == ["sequence 2 follows 0"]
    assert found.violations[verdict.NO_ERRORS] == ["a player: 503"]
    assert found.violations["no acknowledged input is lost"][0].startswith("0-lost: ")
