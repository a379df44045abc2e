"""Logs that were signed by one key, and then by another."""

import pytest
from msgspec.structs import replace

from tests.engine.chamber import CATALOG, Chamber
from warlog_engine.verify import verify
from warlog_events import export
from warlog_events.chain import Signer, receipt_of
from warlog_events.export import LogError
from warlog_events.handovers import hand_over

FIRST, SECOND, THIRD, THIEF = (Signer(name) for name in (b"1", b"2", b"3", b"thief"))
HANDOVERS = (hand_over(FIRST, SECOND), hand_over(SECOND, THIRD))


def signed_in_turn_by(*signers):
    """The game, and a receipt by each key."""
    game, receipts = Chamber(), []
    log = game.log
    log.pairs = [
        (asked, signers[0].seal("offline", outcome, bytes(sealed.outcome), sealed.link))
        for (asked, sealed), outcome in zip(log.pairs, log.outcomes, strict=True)
    ]
    for log.signer in signers:
        receipts.append(receipt_of("offline", game.bid("red", 1), log.pairs[-1][1]))
    return game.play_to_the_end(), receipts


def exported(game, handovers=HANDOVERS):
    opening = export.opening_lines("offline", game.book.stored_map, (), handovers)
    return opening + game.log.export().split(b"\n", 2)[2]


def test_any_one_key_or_receipt_verifies_a_game_that_spans_two_rotations():
    game, receipts = signed_in_turn_by(FIRST, SECOND, THIRD)

    for receipt in receipts:
        assert verify(exported(game), CATALOG, receipts=[receipt]).receipts_matched == 1
        verified = verify(exported(game), CATALOG, trusted_keys=[receipt.signer], receipts=receipts)
        assert len(verified.signers) == 3


def test_without_a_handover_each_key_must_be_trusted_by_itself():
    game, _ = signed_in_turn_by(FIRST, SECOND)
    keys = [FIRST.public_key, SECOND.public_key]

    assert verify(exported(game, ()), CATALOG, trusted_keys=keys).game.finished
    for key in keys:
        with pytest.raises(LogError, match="not a trusted key"):
            verify(exported(game, ()), CATALOG, trusted_keys=[key])


@pytest.mark.parametrize("last", [FIRST, THIEF])
def test_a_stolen_old_key_makes_no_log_that_the_new_key_verifies(last):
    game, _ = signed_in_turn_by(FIRST, last)
    forged = exported(game, (*HANDOVERS, hand_over(FIRST, THIEF)))

    with pytest.raises(LogError, match="not a trusted key"):
        verify(forged, CATALOG, trusted_keys=[SECOND.public_key])


@pytest.mark.parametrize("side", ["old", "new"])
def test_a_handover_needs_the_signatures_of_both_keys(side):
    game, _ = signed_in_turn_by(THIEF)
    claimed = replace(hand_over(THIEF, THIEF), **{side: FIRST.public_key})

    with pytest.raises(LogError, match="line 3: the handover is not signed by both"):
        verify(exported(game, [claimed]), CATALOG, trusted_keys=[FIRST.public_key])
