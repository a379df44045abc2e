"""Finding the answer to a request, and naming requests."""

from collections.abc import Sequence

from warlog_events.inputs import Command, Request
from warlog_events.outcomes import Accepted, Answered, Deferred, Outcome, Repeated, Verdict
from warlog_events.record import digest, encode, recast


def request_of(account: str, idempotency_key: str, command: Command) -> Request:
    request_id = digest(f"request\n{account}\n{idempotency_key}".encode())[:32]
    return Request(request_id, account, command_digest(command))


def command_digest(command: Command) -> str:
    """Over compact JSON with sorted keys, so that a player can work it out in any language."""
    return digest(encode(recast(command, object)))


def verdict_in(outcome: Outcome, request: Request) -> Verdict | None:
    """The final verdict on the request, if this outcome has it."""
    if outcome.request == request and not isinstance(outcome.verdict, Deferred | Repeated):
        return outcome.verdict
    answers = (fact for fact in outcome.facts if isinstance(fact, Answered))
    return next((fact.verdict for fact in answers if fact.request == request), None)


def was_accepted(first: Outcome, outcomes: Sequence[Outcome]) -> bool:
    """Whether the request that `first` took in was accepted, then or later."""
    if first.request is None:
        return False
    verdicts = (verdict_in(outcome, first.request) for outcome in outcomes[first.number - 1 :])
    return isinstance(next(filter(None, verdicts), None), Accepted)
