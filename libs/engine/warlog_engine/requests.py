"""Finding the answer to a request, and naming requests."""

from warlog_events.inputs import Request
from warlog_events.outcomes import Answered, Deferred, Outcome, Verdict
from warlog_events.record import digest


def request_of(account: str, idempotency_key: str, content: bytes) -> Request:
    request_id = digest(f"request\n{account}\n{idempotency_key}".encode())[:32]
    return Request(request_id, account, digest(content))


def verdict_in(outcome: Outcome, request_id: str) -> Verdict | None:
    """The final verdict on the request, if this outcome has it."""
    own = outcome.request is not None and outcome.request.id == request_id
    if own and not isinstance(outcome.verdict, Deferred):
        return outcome.verdict
    answers = (fact for fact in outcome.facts if isinstance(fact, Answered))
    return next((fact.verdict for fact in answers if fact.request.id == request_id), None)
