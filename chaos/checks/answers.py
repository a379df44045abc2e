"""Checking the answers that clients got against the log."""

from collections import defaultdict
from collections.abc import Iterator

from chaos.checks.evidence import GameEvidence, Record
from chaos.journal import Told
from warlog_engine.requests import verdict_in
from warlog_events.chain import receipt_of
from warlog_events.inputs import Commit, Input
from warlog_events.outcomes import Accepted, Answered, Refused, Verdict
from warlog_events.record import decode


def acknowledged_inputs_are_kept(game: GameEvidence) -> Iterator[str]:
    inputs = _by_request(game)
    for told in game.told:
        asked = inputs.get((told.account, told.request))
        if asked is None:
            yield f"{_name(told)} was answered {told.status}, and is not in the log"
        elif told.orders is not None and told.orders != _orders_in(asked):
            yield f"{_name(told)} is in the log with other orders than were sent"


def answers_are_true(game: GameEvidence) -> Iterator[str]:
    inputs = _by_request(game)
    concerning: defaultdict[str, list[Record]] = defaultdict(list)
    for record in game.records:
        later = (fact.request for fact in record.outcome.facts if isinstance(fact, Answered))
        for request in {record.outcome.request, *later}:
            if request is not None:
                concerning[request.id].append(record)
    for told in game.told:
        asked = inputs.get((told.account, told.request))
        if asked is None or asked.request is None or told.status == "pending":
            continue
        records = concerning[told.request]
        verdicts = [v for record in records if (v := verdict_in(record.outcome, asked.request))]
        if not verdicts or not _agrees(told, verdicts[0]):
            yield f"{_name(told)} was answered {told.status}, but the log has {verdicts[:1]}"
        elif told.receipt not in [receipt_of(game.id, r.outcome, r.sealed) for r in records]:
            yield f"{_name(told)} got a receipt that is not its own"
        if sum(isinstance(verdict, Accepted) for verdict in verdicts) > 1:
            yield f"{_name(told)} was carried out twice"


def _agrees(told: Told, verdict: Verdict) -> bool:
    if isinstance(verdict, Accepted):
        return (told.status, told.seat) == ("accepted", verdict.seat)
    code = verdict.code if isinstance(verdict, Refused) else "rules_failed"
    return (told.status, told.code) == ("refused", code)


def _by_request(game: GameEvidence) -> dict[tuple[str, str], Input]:
    """A retry may have been stored too. The first counts."""
    inputs = reversed(game.inputs.values())
    return {(asked.request.account, asked.request.id): asked for asked in inputs if asked.request}


def _orders_in(asked: Input) -> object:
    return decode(asked.command.orders, object) if isinstance(asked.command, Commit) else None


def _name(told: Told) -> str:
    return f"the request {told.request} of {told.account}"
