"""Checks of the log by itself. Each yields what is wrong with one game."""

from collections import Counter
from collections.abc import Iterator

from chaos.checks.evidence import GameEvidence
from warlog_engine.verify import verify
from warlog_events.export import LogError
from warlog_events.outcomes import Failed, Resolved


def one_outcome_an_input(game: GameEvidence) -> Iterator[str]:
    answered = [record.stored.answers or 0 for record in game.records]
    counts = Counter(answered)
    for place in sorted(game.inputs.keys() | counts.keys()):
        if place not in game.inputs:
            yield f"an outcome answers sequence {place}, which is no input of the game"
        elif counts[place] != 1:
            yield f"the input at sequence {place} has {counts[place]} outcomes"
    if answered != sorted(answered):
        yield "the outcomes are not in the order of their inputs"


def turns_resolve_once(game: GameEvidence) -> Iterator[str]:
    facts = (fact for record in game.records for fact in record.outcome.facts)
    counts = Counter(fact.turn for fact in facts if isinstance(fact, Resolved))
    for turn in range(max(counts, default=-1) + 1):
        if counts[turn] != 1:
            yield f"turn {turn} was resolved {counts[turn]} times"


def log_verifies(game: GameEvidence) -> Iterator[str]:
    """Deeply, under the keys from before the faults, and with every receipt that was handed out."""
    if not (path := game.exports / f"{game.id}.jsonl").exists():
        refusal = path.with_suffix(".error")
        yield f"there is no export{': ' + refusal.read_text('utf-8') if refusal.exists() else ''}"
        return
    receipts = [told.receipt for told in game.told if told.receipt]
    try:
        verified = verify(path.read_bytes(), deep=True, trusted_keys=game.keys, receipts=receipts)
    except LogError as error:
        yield str(error)
        return
    stored = [record.sealed.link for record in game.records]
    is_cut_short = _has_ended(game) and not verified.game.finished
    if is_cut_short or verified.links != stored[: len(verified.links)]:
        yield "the export is not what the stream holds"


def game_ends_unharmed(game: GameEvidence) -> Iterator[str]:
    """A fault of the machines must not pass for one of the rules or of a mod."""
    if not _has_ended(game):
        yield "the game did not end"
    for record in game.records:
        outcome = record.outcome
        if isinstance(outcome.verdict, Failed):
            yield f"record {outcome.number} is recorded as failed"
        for fact in outcome.facts:
            for failure in getattr(getattr(fact, "change", fact), "failures", ()):
                yield f"record {outcome.number} blames the mod {failure.mod}: {failure.error}"


def _has_ended(game: GameEvidence) -> bool:
    return bool(game.history) and game.history[-1][1].finished
