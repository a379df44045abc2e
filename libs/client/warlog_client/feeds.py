"""Reading a feed across broken connections."""

import time
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractContextManager
from typing import Any, get_args

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, ConnectionClosedOK, WebSocketException

from warlog_client.errors import ProblemError
from warlog_client.feed_socket import FeedSocket
from warlog_client.patience import Patience
from warlog_engine.told import Problem
from warlog_events.record import decode, encode

_STEADY_S = 5.0
_PASSING_CODES = ("unavailable", "too_slow", "rate_limited")


async def follow(
    url: str,
    token: str,
    cursor: str | None,
    patience_s: float,
    kinds: Any,
    lend: Callable[[FeedSocket], AbstractContextManager[None]],
) -> AsyncGenerator[Any]:
    known_types = {kind.__struct_config__.tag for kind in get_args(kinds)}
    patience = None
    while True:
        tried_s = time.monotonic()
        try:
            async with connect(url, max_size=None) as socket:
                await socket.send(encode({"token": token or None, "cursor": cursor}), text=True)
                with lend(shared := FeedSocket(socket)):
                    while True:
                        envelope, message = await shared.push()
                        if envelope.cursor is None:
                            raise ProblemError(decode(message, Problem))
                        cursor, patience = envelope.cursor, None
                        # A later release may push kinds of update that this one has no class for.
                        if envelope.type in known_types:
                            yield decode(message, kinds)
        except (ProblemError, WebSocketException, OSError) as error:
            if isinstance(error, ConnectionClosedOK) and error.rcvd and error.rcvd.code == 1000:
                return
            is_final = isinstance(error, ProblemError) and error.code not in _PASSING_CODES
            # A feed that was open and quiet until now has a fresh claim on our patience.
            was_open = (
                isinstance(error, ConnectionClosed) and time.monotonic() - tried_s > _STEADY_S
            )
            patience = Patience(patience_s) if patience is None or was_open else patience
            if is_final or not await patience.pause():
                raise
