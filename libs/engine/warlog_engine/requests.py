"""Finding the answer to a request, and naming requests."""

from warlog_events.inputs import Command, Request
from warlog_events.outcomes import Answered, Deferred, Outcome, Verdict
from warlog_events.record import decode, digest, encode


def request_of(account: str, idempotency_key: str, command: Command) -> Request:
    request_id = digest(f"request\n{account}\n{idempotency_key}".encode())[:32]
    return Request(request_id, account, command_digest(command))


def command_digest(command: Command) -> str:
    """Over compact JSON with sorted keys, so that a player can work it out in any language."""
    return digest(encode(decode(encode(command), object)))


def verdict_in(outcome: Outcome, request_id: str) -> Verdict | None:
    """The final verdict on the request, if this outcome has it."""
    own = outcome.request is not None and outcome.request.id == request_id
    if own and not isinstance(outcome.verdict, Deferred):
        return outcome.verdict
    answers = (fact for fact in outcome.facts if isinstance(fact, Answered))
    return next((fact.verdict for fact in answers if fact.request.id == request_id), None)
