"""The ordinary client, but for writing down all that it is told."""

import secrets
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from itertools import count
from typing import Any

from chaos.journal import FeedEnded, Journal, Pushed, Told, push_digest
from warlog_client import Client, ProblemError
from warlog_engine.requests import request_of
from warlog_engine.told import Answer, Update
from warlog_events.inputs import Start
from warlog_streams.running import wall_ms

_feeds = count(1)


class Witness(Client):
    journal: Journal
    think: Callable[[], Awaitable[None]]
    uses_socket = False
    """Its commands travel over its feed's socket, and not by HTTP."""

    _noted_key: str | None = None

    async def commit(self, game: str, turn: int, orders: Sequence[Any], **more: Any) -> Answer:
        await self.think()
        return await super().commit(game, turn, orders, **more)

    async def answer(self, game: str, request: str) -> Answer:
        """The client asks only after it has been told `pending`."""
        self.journal.note(Told(wall_ms(), game, self.account, request, "pending"))
        return await super().answer(game, request)

    async def updates(
        self, game: str, cursor: str | None = None, *, carry_commands: bool = False
    ) -> AsyncGenerator[Update]:
        number = next(_feeds)
        feed = super().updates(game, cursor, carry_commands=self.uses_socket)
        async with aclosing(feed) as updates:
            async for update in updates:
                what = update.cursor, type(update).__name__, update.turn, push_digest(update)
                self.journal.note(Pushed(wall_ms(), number, game, self.account, *what))
                yield update
        self.journal.note(FeedEnded(wall_ms(), number, game, self.account))

    async def _seat_command(
        self, kind: str, game: str, turn: int, key: str | None, **body: Any
    ) -> Answer:
        key = self._noted_key = key or secrets.token_hex(16)
        answering = super()._seat_command(kind, game, turn, key, **body)
        return await self._note(answering, key, body.get("orders"))

    async def _command(
        self, method: str, path: str, body: object = None, key: str | None = None
    ) -> Answer:
        key = key or secrets.token_hex(16)
        answering = super()._command(method, path, body, key)
        return await (answering if key == self._noted_key else self._note(answering, key))

    async def _note(self, answering: Awaitable[Answer], key: str, orders: Any = None) -> Answer:
        try:
            answer = await answering
        except ProblemError as problem:
            # A refusal with no receipt claims nothing about the log.
            if receipt := problem.receipt:
                who = receipt.game, self.account, request_of(self.account, key, Start()).id
                self.journal.note(Told(wall_ms(), *who, "refused", receipt, problem.code))
            raise
        who = answer.game, self.account, answer.request
        told = Told(wall_ms(), *who, answer.status, answer.receipt, seat=answer.seat, orders=orders)
        self.journal.note(told)
        return answer
