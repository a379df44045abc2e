"""What a log shows that the operator did, for an auditor's notes."""

from collections.abc import Iterator, Sequence

from warlog_engine.fold import read_input
from warlog_engine.requests import verdict_in
from warlog_events.export import Export, LogError
from warlog_events.inputs import Request
from warlog_events.outcomes import Failed, Outcome, Restored


def interventions(export: Export, outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Raises `LogError` for a retry of something that never failed."""
    for pair, outcome in zip(export.pairs, outcomes, strict=True):
        for fact in outcome.facts:
            if isinstance(fact, Restored):
                gap = f"{max(0, outcome.at_ms - fact.since_ms) // 1000} s"
                dice = f", and turn {outcome.turn} on has new dice" if fact.new_seed else ""
                yield f"record {outcome.number} is a restore from a backup: {gap} were lost{dice}"
        asked = read_input(pair.input) if b'"retry_of"' in pair.input else None
        if asked is not None and (first := asked.retry_of) is not None:
            if not (first > 0 and _failed(asked.request, outcomes[first - 1 : outcome.number - 1])):
                cause = f"it retries record {first}, where no such request failed"
                raise LogError(pair.line, cause, outcome.number)
            yield f"record {outcome.number} is the operator's retry of record {first}"


def _failed(again: Request | None, since: Sequence[Outcome]) -> bool:
    first = since[0].request if since else None
    if not (first and again) or (first.account, first.digest) != (again.account, again.digest):
        return False
    return any(isinstance(verdict_in(outcome, first), Failed) for outcome in since)
