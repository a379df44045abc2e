"""A feed over a WebSocket: a subscription comes in, and pushes go out."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from litestar import WebSocket
from litestar.exceptions import WebSocketException
from msgspec import DecodeError

from warlog_engine.told_feeds import Subscription
from warlog_events.record import decode, encode
from warlog_events.refusal import RefusalError
from warlog_notifier.limits import FeedLimits
from warlog_notifier.pushes import OpenFeed, Push, ReaderGoneError, relay, while_allowed
from warlog_streams.identities import Identities
from warlog_streams.problems import problem_of
from warlog_streams.tokens import Caller

Socket = WebSocket[Any, Any, Any]
_Hear = Callable[[str], Awaitable[None]]
"""Takes each message after the first."""

CLOSE_CODES_FROM = 4000

_SUBSCRIBE_WITHIN_S = 10
_LONGEST_SUBSCRIPTION = 16 * 1024
_GAME_OVER = 1000


class Sockets:
    def __init__(self, identities: Identities, limits: FeedLimits, slow_reader_s: float) -> None:
        self._identities = identities
        self._limits = limits
        self._slow_reader_s = slow_reader_s

    async def serve(self, socket: Socket, open_feed: OpenFeed, hear: _Hear | None = None) -> None:
        await socket.accept()
        with suppress(WebSocketException, OSError, ReaderGoneError):
            try:
                await self._serve(socket, open_feed, hear)
            except RefusalError as refusal:
                problem = problem_of(refusal)
                await socket.send_text(encode(problem).decode())
                await socket.close(CLOSE_CODES_FROM + problem.status, problem.code)
            else:
                await socket.close(_GAME_OVER, "game_over")

    async def _serve(self, socket: Socket, open_feed: OpenFeed, hear: _Hear | None) -> None:
        cursor: str | None = None

        async def send(push: Push | None) -> None:
            if push:
                await socket.send_text(push.text)

        async def identify() -> Caller | None:
            nonlocal cursor
            asked = await _subscription(socket)
            cursor = asked.cursor
            return None if asked.token is None else await self._identities.caller(asked.token)

        async with self._limits.admitted(socket, identify) as caller:
            pushing = relay(open_feed(caller, cursor), send, self._slow_reader_s)
            await while_allowed(self._identities, caller, pushing, _until_closed(socket, hear))


async def _subscription(socket: Socket) -> Subscription:
    expected = 'The first message must be {"token": ...}, perhaps with a "cursor"'
    try:
        async with asyncio.timeout(_SUBSCRIBE_WITHIN_S):
            first = await socket.receive_text()
        if len(first) > _LONGEST_SUBSCRIPTION:
            raise RefusalError(
                "body_too_large", f"{expected}, in {_LONGEST_SUBSCRIPTION} characters."
            )
        return decode(first.encode(), Subscription)
    except TimeoutError:
        raise RefusalError("missing_token", f"{expected}.") from None
    except DecodeError as error:
        raise RefusalError("invalid_request", f"{expected}: {error}.") from None


async def _until_closed(socket: Socket, hear: _Hear | None) -> None:
    """Raises `WebSocketException` then."""
    while True:
        text = await socket.receive_text()
        if hear is not None:
            await hear(text)
