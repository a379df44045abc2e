"""Finding the inputs on which the rules raised, and trying them again as new inputs."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from warlog_engine.catalog import UnavailableError
from warlog_engine.fold import read_input
from warlog_engine.game import Game
from warlog_engine.requests import request_of
from warlog_events.inputs import Input, Request, Retry
from warlog_events.outcomes import Accepted, Answered, Failed, Outcome, Refused, StepFailed
from warlog_events.record import FORMAT_VERSION
from warlog_streams.admin.games import DAMAGE
from warlog_streams.game_log import GameLog
from warlog_streams.replica import Replica
from warlog_streams.running import now_ms

State = Literal["open", "superseded", "past", "unreadable"]


class Failure(Struct, frozen=True):
    game: str
    record: int
    """The one with the input. For a request that had to wait, the failure is in a later one."""
    turn: int
    at_ms: int
    command: str | None
    account: str | None
    """None for what the services set off."""
    state: State


async def failures_of(log: GameLog, game_id: str) -> list[tuple[Failure, Input | None]]:
    try:
        return await _failures_of(log, game_id)
    except DAMAGE:
        raise UnavailableError(
            f"the log of {game_id} is damaged: run `warlog admin audit`"
        ) from None


async def _failures_of(log: GameLog, game_id: str) -> list[tuple[Failure, Input | None]]:
    replica, outcomes, input_places = Replica.blank(game_id), [], []
    async for stored in log.outcomes(game_id, after=0):
        replica = replica.after(stored)
        # Its states are the bulk of a log, and are not needed here.
        outcomes.append(_without_changes(stored.outcome))
        input_places.append(stored.input_place)
    found = []
    for number, request in _failed(outcomes):
        place, outcome = input_places[number - 1], outcomes[number - 1]
        [asked] = [read_input(each.data) async for each in log.inputs(game_id, place - 1, place)]
        command = str(asked.command.__struct_config__.tag) if asked else None
        state = _state(replica.game, outcomes[number - 1 :], request) if asked else "unreadable"
        account = request.account if request else None
        failure = Failure(game_id, number, outcome.turn, outcome.at_ms, command, account, state)
        found.append((failure, asked))
    return found


async def retry(log: GameLog, failure: Failure, asked: Input) -> int:
    """Returns the new input's place. Two operators who retry at once add one input."""
    again = Input(FORMAT_VERSION, now_ms(), Retry(failure.turn))
    if failure.account is not None:
        # No caller's key has a line feed in it.
        request = request_of(failure.account, f"retry\n{failure.record}", asked.command)
        again = Input(FORMAT_VERSION, now_ms(), asked.command, request, retry_of=failure.record)
    return await log.append_input(failure.game, again, once_as=f"retry:{failure.record}")


def _without_changes(outcome: Outcome) -> Outcome:
    facts = tuple(each for each in outcome.facts if isinstance(each, Answered | StepFailed))
    return replace(outcome, facts=facts)


def _failed(outcomes: Sequence[Outcome]) -> list[tuple[int, Request | None]]:
    first_records: dict[str, int] = {}
    failed: list[tuple[int, Request | None]] = []
    for outcome in outcomes:
        if outcome.request:
            first_records.setdefault(outcome.request.id, outcome.number)
        if isinstance(outcome.verdict, Failed):
            failed.append((outcome.number, outcome.request))
        for fact in outcome.facts:
            if isinstance(fact, StepFailed):
                failed.append((outcome.number, None))
            elif isinstance(fact, Answered) and isinstance(fact.verdict, Failed):
                failed.append((first_records[fact.request.id], fact.request))
    return failed


def _state(game: Game | None, since: Sequence[Outcome], request: Request | None) -> State:
    failed, *later = since
    if game and (game.finished or game.lobby.cancelled or game.turn.number > failed.turn):
        return "past"
    if request is not None:
        # Sending it again would undo what the account has asked since.
        asked = (each.request for each in later if not isinstance(each.verdict, Refused))
        is_open = not any(each and each.account == request.account for each in asked)
    elif StepFailed() in failed.facts:
        is_last = not any(StepFailed() in each.facts for each in later)
        is_open = is_last and game is not None and game.turn.stalled
    else:
        # After any accepted input, the resolver sets the timer and the job again.
        is_open = not any(isinstance(each.verdict, Accepted) for each in later)
    return "open" if is_open else "superseded"
