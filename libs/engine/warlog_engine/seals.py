"""Checking an export's numbers, links and signatures, which takes no rules."""

from collections.abc import Collection
from contextlib import suppress
from itertools import accumulate

from msgspec import DecodeError

from warlog_engine.game import Game
from warlog_events.chain import Receipt, first_link, next_link, receipt_of
from warlog_events.export import Export, LogError, Pair
from warlog_events.handovers import with_earlier_keys, with_later_keys
from warlog_events.outcomes import Outcome, Resolved, Restored
from warlog_events.record import NewerVersionError

CHAIN_BREAKS = "the hash chain breaks: the input or the outcome was changed"


def checked_outcomes(export: Export, trusted: Collection[str]) -> list[Outcome]:
    if export.trailer.game != export.game:
        line = 1 if export.trailer.is_genuine() else export.trailer_line
        raise LogError(line, "the header and the trailer name different games")
    trusted = record_keys(export, trusted)
    opened = [_opened(pair) for pair in export.pairs]
    previous = [first_link(export.game), *(pair.sealed.link for pair in export.pairs)]
    # A turn that a restore falls in has one key before it, and another after it.
    restores = accumulate(map(_is_restore, opened), initial=0)
    records = list(zip(export.pairs, opened, previous, restores, strict=False))
    # A record that discloses a key vouches for it only if its own link holds under that key.
    keys = {
        (restored, outcome.turn): key
        for pair, outcome, link, restored in records
        if isinstance(outcome, Outcome) and (key := _key_in(outcome)) and _links(pair, link, key)
    }
    outcomes = []
    has_seed = False
    for number, (pair, outcome, link, restored) in enumerate(records, start=1):
        if isinstance(outcome, str):
            raise LogError(pair.line, outcome, number)
        if cause := _fault_of_seal(export.game, number, pair, outcome, trusted):
            raise LogError(pair.line, cause, number)
        has_seed = has_seed or bool(outcome.facts)
        key = _key_in(outcome) or keys.get((restored, outcome.turn))
        if has_seed and key and not _links(pair, link, key):
            raise LogError(pair.line, CHAIN_BREAKS, number)
        outcomes.append(outcome)
    return outcomes


def check_trailer(export: Export, trusted: Collection[str]) -> None:
    trailer, line = export.trailer, export.trailer_line
    if not trailer.is_genuine():
        raise LogError(line, "the trailer's signature does not match")
    if trusted and trailer.signer not in with_later_keys(trusted, export.handovers):
        raise LogError(line, f"the trailer is signed by {trailer.signer}, not a trusted key")
    if trailer.count != len(export.pairs):
        cause = f"the trailer counts {trailer.count} records, but the file has {len(export.pairs)}"
        raise LogError(line, cause)
    if not export.pairs or trailer.head != export.pairs[-1].sealed.link:
        raise LogError(line, "the trailer does not name the last record's link")


def check_receipt(
    export: Export, outcomes: list[Outcome], game: Game, receipt: Receipt, trusted: Collection[str]
) -> Outcome:
    """Returns the outcome that the receipt is for."""
    line, name = export.trailer_line, f"the receipt for turn {receipt.turn} ({receipt.link[:12]})"
    if not receipt.is_genuine() or (trusted and receipt.signer not in record_keys(export, trusted)):
        raise LogError(line, f"{name} does not bear a valid, trusted signature")
    if receipt.game != export.game:
        raise LogError(1, f"{name} is from the game {receipt.game}, not from this one")
    for pair, outcome in zip(export.pairs, outcomes, strict=True):
        if receipt_of(export.game, outcome, pair.sealed) == receipt:
            return outcome
    if not game.finished and receipt.turn >= game.turn.number:
        raise LogError(line, f"{name} is newer than this export, so it cannot be checked here")
    raise LogError(line, f"{name} matches no record: history was rewritten")


def record_keys(export: Export, trusted: Collection[str]) -> set[str]:
    """Earlier keys are good for records and never for the trailer, in case one was stolen."""
    return with_earlier_keys(with_later_keys(trusted, export.handovers), export.handovers)


def _opened(pair: Pair) -> Outcome | str:
    """The outcome, or why there is none."""
    try:
        return pair.sealed.open()
    except (DecodeError, NewerVersionError) as error:
        return f"the outcome cannot be read: {error}"


def _fault_of_seal(
    game_id: str, number: int, pair: Pair, outcome: Outcome, trusted: Collection[str]
) -> str | None:
    if outcome.number != number:
        return f"record {outcome.number} stands here, so one is missing or out of order"
    if not receipt_of(game_id, outcome, pair.sealed).is_genuine():
        return "the signature does not match"
    if trusted and pair.sealed.signer not in trusted:
        return f"it is signed by {pair.sealed.signer}, which is not a trusted key"
    return None


def _is_restore(outcome: Outcome | str) -> bool:
    return isinstance(outcome, Outcome) and any(type(each) is Restored for each in outcome.facts)


def _key_in(outcome: Outcome) -> str | None:
    return next((fact.key for fact in outcome.facts if isinstance(fact, Resolved)), None)


def _links(pair: Pair, previous: str, key: str) -> bool:
    with suppress(ValueError):
        stored = bytes(pair.sealed.outcome)
        return next_link(bytes.fromhex(key), previous, pair.input, stored) == pair.sealed.link
    return False
