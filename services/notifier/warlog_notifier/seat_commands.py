"""A seat's commands over its game's WebSocket, under the same contract as HTTP."""

import time
from contextlib import suppress
from typing import Any

import structlog
from msgspec import DecodeError, Struct

from warlog_engine import told_commands as told
from warlog_engine.sent_json import MAX_BODY_BYTES, read_sent
from warlog_engine.shaping import commit_of, shaped_action
from warlog_engine.told import Answer
from warlog_events import inputs
from warlog_events.record import decode
from warlog_events.refusal import RefusalError
from warlog_notifier.hub import Hub
from warlog_streams.command_settings import CommandSettings
from warlog_streams.errors import PASSING, describe
from warlog_streams.identities import check_role
from warlog_streams.intake import Intake
from warlog_streams.problems import (
    LoggedRefusalError,
    internal_error,
    problem_of,
    retry_after_s,
    unavailable,
)
from warlog_streams.rates import Rates
from warlog_streams.replica import Replica
from warlog_streams.store import Store, game_of
from warlog_streams.submissions import Submissions
from warlog_streams.tokens import Caller
from warlog_streams.work import Work

log = structlog.get_logger(__name__)

_COMMAND: Any = told.SocketCommand


class _Keyed(Struct):
    key: told.Key


class SeatCommands:
    def __init__(
        self, store: Store, hub: Hub, settings: CommandSettings, intake: Intake, rates: Rates
    ) -> None:
        self.submissions = Submissions(store, settings, intake, hub.tail_after)
        self._store = store
        self._hub = hub
        self._rates = rates

    async def reply(self, game_id: str, caller: Caller, message: bytes) -> told.CommandReply:
        with Work("command", begins_trace=True, game=game_id):
            return await self._reply(game_id, caller, message)

    async def _reply(self, game_id: str, caller: Caller, message: bytes) -> told.CommandReply:
        try:
            self._rates.spend(caller.account, time.monotonic())
            check_role(caller, "player", "judge")
            if len(message) > MAX_BODY_BYTES:
                detail = f"The message is over the limit of {MAX_BODY_BYTES} bytes."
                raise RefusalError("body_too_large", detail)
            sent = read_sent(message, _COMMAND)
            return told.CommandAnswered(sent.key, await self._answer(game_id, caller.account, sent))
        except RefusalError as error:
            refusal = error
        except PASSING as error:
            log.warning("unavailable", cause=describe(error))
            refusal = unavailable()
        except Exception:
            log.exception("request failed")
            refusal = internal_error()
        receipt = refusal.receipt if isinstance(refusal, LoggedRefusalError) else None
        problem = problem_of(refusal, receipt)
        return told.CommandRefused(_key_in(message), problem, retry_after_s(refusal))

    async def _answer(self, game_id: str, account: str, sent: told.SocketCommand) -> Answer:
        """The fold judges again whatever the followed game lets in, so only a no needs a read."""
        followed = self._hub.followed(game_id)
        if followed is not None and game_of(followed).turn.number == sent.turn:
            try:
                return await self._submit(followed, account, sent)
            except LoggedRefusalError:
                raise
            except RefusalError:
                if (await self._store.current(game_id)).count == followed.count:
                    raise
        return await self._submit(await self._store.current(game_id), account, sent)

    async def _submit(self, replica: Replica, account: str, sent: told.SocketCommand) -> Answer:
        game = game_of(replica)
        book = await self._store.rulebook(game.terms)
        turn, seat, reason = sent.turn, sent.seat, sent.reason
        command: inputs.SeatCommand
        match sent:
            case told.CommitOrders():
                command = commit_of(book, game, account, turn, sent.orders, seat, reason)
            case told.CommitNote():
                command = inputs.CommitNote(turn, sent.text, seat, reason)
            case told.WithdrawOrders():
                command = inputs.Withdraw(turn, seat, reason)
            case told.TakeAction():
                command = inputs.Act(turn, shaped_action(book, sent.action), seat, reason)
        return await self.submissions.submit(replica, account, sent.key, command)


def _key_in(message: bytes) -> str | None:
    with suppress(DecodeError):
        return decode(message, _Keyed).key
    return None
