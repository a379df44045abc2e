"""Checking an export's numbers, links and signatures, which takes no rules."""

from collections.abc import Collection
from itertools import accumulate, count

from msgspec import DecodeError

from warlog_events.chain import first_link, next_link, receipt_of
from warlog_events.export import Export, LogError, Pair
from warlog_events.handovers import with_earlier_keys, with_later_keys
from warlog_events.outcomes import Outcome, Resolved, Restored
from warlog_events.record import NewerVersionError

CHAIN_BREAKS = "the hash chain breaks: the input or the outcome was changed"


class Links:
    """Works each record's link out once, however often it is asked about under the right key."""

    def __init__(self, export: Export) -> None:
        self._pairs = export.pairs
        self._previous = [first_link(export.game), *(pair.sealed.link for pair in export.pairs)]
        self._held_under: dict[int, bytes] = {}

    def holds(self, number: int, key: bytes) -> bool:
        if self._held_under.get(number) != key:
            pair, previous = self._pairs[number - 1], self._previous[number - 1]
            if next_link(key, previous, pair.input, bytes(pair.sealed.outcome)) != pair.sealed.link:
                return False
            self._held_under[number] = key
        return True

    def holds_under_hex(self, number: int, key: str) -> bool:
        try:
            return self.holds(number, bytes.fromhex(key))
        except ValueError:
            return False


def checked_outcomes(export: Export, links: Links, trusted: Collection[str]) -> list[Outcome]:
    if export.trailer.game != export.game:
        line = 1 if export.trailer.is_genuine() else export.trailer_line
        raise LogError(line, "the header and the trailer name different games")
    trusted = record_keys(export, trusted)
    opened = [_opened(pair) for pair in export.pairs]
    # A turn that a restore falls in has one key before it, and another after it.
    restores = accumulate(map(_is_restore, opened), initial=0)
    records = list(zip(count(1), export.pairs, opened, restores))
    # A record that discloses a key vouches for it only if its own link holds under that key.
    keys = {
        (restored, outcome.turn): key
        for number, _, outcome, restored in records
        if isinstance(outcome, Outcome)
        and (key := _key_in(outcome))
        and links.holds_under_hex(number, key)
    }
    outcomes = []
    has_seed = False
    for number, pair, outcome, restored in records:
        if isinstance(outcome, str):
            raise LogError(pair.line, outcome, number)
        if cause := _fault_of_seal(export.game, number, pair, outcome, trusted):
            raise LogError(pair.line, cause, number)
        has_seed = has_seed or bool(outcome.facts)
        key = _key_in(outcome) or keys.get((restored, outcome.turn))
        if has_seed and key and not links.holds_under_hex(number, key):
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
