"""Checking receipts against a log, and telling one that a restore lost from a rewritten history."""

from collections.abc import Collection, Sequence

from warlog_engine.game import Game
from warlog_engine.requests import was_accepted
from warlog_engine.seals import record_keys
from warlog_events.chain import Receipt
from warlog_events.export import Export, LogError
from warlog_events.outcomes import Outcome, Restored

LONGEST_SETTLING_MS = 60_000
"""A backup ends within this time of the moment up to which it is complete."""


class LostReceiptError(LogError):
    """The log is sound, and the receipt is from a time that a signed notice gives up."""


def check_receipts(
    export: Export,
    outcomes: Sequence[Outcome],
    game: Game,
    receipts: Sequence[Receipt],
    trusted: Collection[str],
) -> list[str]:
    """Returns notes. `LostReceiptError` is raised only if nothing worse is found."""
    if not receipts:
        return []
    line, keys = export.trailer_line, record_keys(export, trusted)
    linked = {pair.sealed.link: each for pair, each in zip(export.pairs, outcomes, strict=True)}
    notes, lost = [], []
    for receipt in receipts:
        name = f"the receipt for turn {receipt.turn} ({receipt.link[:12]})"
        if not receipt.is_genuine() or (keys and receipt.signer not in keys):
            raise LogError(line, f"{name} does not bear a valid, trusted signature")
        if receipt.game != export.game:
            raise LogError(1, f"{name} is from the game {receipt.game}, not from this one")
        if (found := linked.get(receipt.link)) and _is_for(receipt, found):
            if not was_accepted(found, outcomes):
                notes.append(f"the request of record {found.number}'s receipt was not accepted")
        elif notice := _notice_that_covers(receipt, outcomes):
            lost.append((name, notice.number))
        elif not game.finished and receipt.turn >= game.turn.number:
            raise LogError(line, f"{name} is newer than this export, so it cannot be checked here")
        else:
            raise LogError(line, f"{name} matches no record: history was rewritten")
    if lost:
        name, number = lost[0]
        others = f", like {len(lost) - 1} more of these receipts" if lost[1:] else ""
        cause = (
            f"{name} is from the time that was lost when the server was restored from a backup"
            f"{others}. This record is the signed notice of that gap, and the log is sound"
        )
        raise LostReceiptError(export.pairs[number - 1].line, cause, number)
    return notes


def _is_for(receipt: Receipt, outcome: Outcome) -> bool:
    """Whatever key signed it: after a restore, a newer one may seal the same outcome again."""
    digest = outcome.request.digest if outcome.request else ""
    signed = (receipt.turn, receipt.at_ms, receipt.request_digest)
    return signed == (outcome.turn, outcome.at_ms, digest)


def _notice_that_covers(receipt: Receipt, outcomes: Sequence[Outcome]) -> Outcome | None:
    latest_ms = 0
    for outcome in outcomes:
        for fact in outcome.facts:
            if isinstance(fact, Restored) and receipt.turn >= outcome.turn:
                # A notice cannot give up a time of which the log has records.
                since_ms = max(fact.since_ms, latest_ms - LONGEST_SETTLING_MS)
                if since_ms <= receipt.at_ms <= outcome.at_ms:
                    return outcome
        latest_ms = max(latest_ms, outcome.at_ms)
    return None
