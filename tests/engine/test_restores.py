"""A log that goes on from a backup: its dice, its receipts, its cursors and its clock."""

import copy
import os

import pytest
from msgspec.structs import replace

from tests.engine.chamber import CATALOG, MOD_TIMEOUT_MS, Chamber, code
from tests.plugins.council_mods import Generous
from warlog_engine import clock
from warlog_engine.interventions import interventions
from warlog_engine.keys import SealedKeys, chosen_seed
from warlog_engine.receipts import LostReceiptError, check_receipts
from warlog_engine.requests import request_of
from warlog_engine.verify import verify
from warlog_events import inputs
from warlog_events.chain import receipt_of
from warlog_events.export import LogError, read_export
from warlog_events.outcomes import Resolved
from warlog_events.record import digest, encode

HOUR_MS = 3600_000
SECRET = chosen_seed("secret chamber")


def backup_of(game):
    kept = copy.copy(game)
    kept.log = copy.copy(game.log)
    kept.log.outcomes, kept.log.pairs = [*game.log.outcomes], [*game.log.pairs]
    kept.log._keys = SealedKeys(SECRET, "offline", os.urandom)
    return kept


def restore(backup, since_ms=None, at_ms=None):
    since_ms = backup.log.now_ms + 1 if since_ms is None else since_ms
    backup.log.now_ms = at_ms or backup.log.now_ms + HOUR_MS
    return backup.append(inputs.Restore(since_ms))


def last_receipt(game):
    return receipt_of("offline", game.log.outcomes[-1], game.log.pairs[-1][1])


def bid_for_a_receipt(game, account="blue", amount=3):
    game.log.now_ms += 10
    game.bid(account, amount)
    return last_receipt(game)


def checked(game, *receipts):
    data = game.log.export()
    verified = verify(data, CATALOG, deep=True)
    export, outcomes = read_export(data), verified.outcomes
    notes = [*interventions(export, outcomes)]
    return notes + check_receipts(export, outcomes, verified.game, receipts, ())


def keys_by_turn(game):
    facts = [fact for outcome in game.log.outcomes for fact in outcome.facts]
    return {fact.turn: fact.key for fact in facts if isinstance(fact, Resolved)}


def test_no_turn_after_a_restore_has_the_dice_that_the_lost_time_showed():
    lost = Chamber()
    lost.play_round()
    game = backup_of(lost)
    lost.play_to_the_end()

    restore(game)
    published = game.game.turn.key_hash
    game.play_to_the_end()

    before, after = keys_by_turn(lost), keys_by_turn(game)
    assert [turn for turn in before if before[turn] == after[turn]] == [0, 1, 2]
    assert digest(bytes.fromhex(after[3])) == published
    assert game.game.seed != lost.game.seed
    assert digest(bytes.fromhex(game.game.seed)) == game.game.created.seed_hash


@pytest.mark.parametrize("mods", [(), (Generous,)])
def test_a_log_verifies_at_every_turn_after_one_restore_or_two(mods):
    game = backup_of(Chamber(*mods))
    for _ in range(2):
        game.bid("red", 4)
        restore(game)
        game.play_round()
        notes = checked(game)

    assert len(notes) == 2
    assert (
        notes[0]
        == "record 7 is a restore from a backup: 3599 s were lost, and turn 1 on has new dice"
    )
    assert checked(game.play_to_the_end()) == notes


def test_receipts_from_the_gap_are_lost_and_those_around_it_are_found():
    lost = Chamber()
    before = bid_for_a_receipt(lost, "red")
    game = backup_of(lost)
    in_the_same_turn = bid_for_a_receipt(lost)
    lost.ring()
    in_a_later_turn = bid_for_a_receipt(lost)

    notice = restore(game)
    after = bid_for_a_receipt(game, amount=5)
    game.play_round()

    assert len(checked(game, before, after)) == 1
    for receipt in (in_the_same_turn, in_a_later_turn):
        with pytest.raises(LostReceiptError) as raised:
            checked(game, before, receipt, after)
        assert raised.value.record == notice.number


def test_a_notice_excuses_no_receipt_from_before_the_gap_or_after_it():
    honest = Chamber()
    game = backup_of(honest)
    erased = bid_for_a_receipt(honest)
    from_the_gap = bid_for_a_receipt(honest, "red")
    restore(game, since_ms=erased.at_ms + 1)
    erased_later = bid_for_a_receipt(backup_of(game))
    game.play_to_the_end()

    for receipt in (erased, erased_later):
        with pytest.raises(LogError, match="history was rewritten"):
            checked(game, from_the_gap, receipt)
    with pytest.raises(LogError, match="valid, trusted signature"):
        checked(game, replace(erased, at_ms=from_the_gap.at_ms))


@pytest.mark.parametrize("passes", ["a turn", "an hour"])
def test_a_notice_cannot_reach_back_over_records_that_the_log_has(passes):
    honest = Chamber()
    game = backup_of(honest)
    erased = bid_for_a_receipt(honest)
    if passes == "a turn":
        game.play_round()
    else:
        game.log.now_ms += HOUR_MS
        game.bid("red", 1)

    restore(game, since_ms=0)

    with pytest.raises(LogError, match="history was rewritten"):
        checked(game.play_to_the_end(), erased)


def test_a_cursor_from_the_lost_time_leads_to_the_notice_and_an_earlier_one_misses_nothing():
    lost = Chamber()
    lost.bid("red", 1)
    game = backup_of(lost)
    kept = len(lost.updates("blue"))
    lost.play_to_the_end()
    restore(game)
    game.play_to_the_end()

    whole = game.updates("blue")

    assert [notice.kind for notice in whole[kept].notices] == ["restored"]
    for count, update in enumerate(lost.updates("blue"), start=1):
        assert game.updates("blue", update.cursor) == whole[min(count, kept) :]
    for count, update in enumerate(whole, start=1):
        assert game.updates("blue", update.cursor) == whole[count:]


def test_a_cursor_from_after_a_restore_that_was_itself_lost_leads_to_the_new_notice():
    older = Chamber()
    newer = backup_of(older)
    newer.play_round()
    older = backup_of(older)
    restore(older)
    cursor = older.updates("red")[-1].cursor

    restore(newer, at_ms=2 * HOUR_MS)

    assert [each.notices[0].kind for each in newer.updates("red", cursor)] == ["restored"]


def test_the_mods_get_their_whole_time_again():
    game = backup_of(Chamber(Generous))
    game.bid("red", 1)
    game.bid("blue", 2)
    overdue = inputs.Deadline(1, clock.alarm_ms(game.game))

    notice = restore(game)

    assert clock.alarm_ms(game.game) == notice.at_ms + MOD_TIMEOUT_MS
    assert code(game.append(overdue)) == "stale_deadline"
    assert code(game.run_mods()) == "accepted"
    assert len(checked(game.play_to_the_end())) == 1


def test_a_finished_game_takes_a_notice_and_keeps_its_seed():
    game = backup_of(Chamber().play_to_the_end())
    seed_hash, updates = game.game.created.seed_hash, game.updates("red")

    notice = restore(game)

    assert checked(game) == [f"record {notice.number} is a restore from a backup: 3599 s were lost"]
    assert (game.game.created.seed_hash, game.updates("red")) == (seed_hash, updates)


def test_a_resealed_game_needs_no_old_secret_and_keeps_its_dice():
    unchanged = Chamber()
    game = backup_of(unchanged)
    game.log._keys = SealedKeys(b"new", "offline", os.urandom, [SECRET])
    game.append(inputs.Reseal())
    game.log._keys = SealedKeys(b"new", "offline", os.urandom)

    game.play_round()
    assert checked(game) == []

    assert checked(game.play_to_the_end()) == []
    assert keys_by_turn(game) == keys_by_turn(unchanged.play_to_the_end())
    assert game.updates("red") == unchanged.updates("red")


def test_a_retry_must_be_of_a_request_that_failed():
    game = Chamber()
    accepted = game.bid("red", 1)
    command = inputs.Withdraw(1)
    request = request_of("red", "again", command)
    game.log.append(encode(inputs.Input(1, 0, command, request, retry_of=accepted.number)))

    with pytest.raises(LogError, match="where no such request failed"):
        checked(game.play_to_the_end())
