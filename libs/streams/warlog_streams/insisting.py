"""Asking JetStream again while it is silent, where asking twice does no harm.

Only a stream's leader answers. What is asked during an election is dropped, so without this a
caller would sit out its whole timeout although a new leader has long been there.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import nats.errors
from nats.aio.msg import Msg

from warlog_streams.errors import PASSING
from warlog_streams.lean_client import LeanClient

ASK_AGAIN_S = 0.4

_LONGEST_ELECTIONS_S = 20
_HARMLESS = tuple(
    f"$JS.API.{call}."
    for call in ("STREAM.MSG.GET", "STREAM.INFO", "CONSUMER.CREATE", "CONSUMER.INFO")
)


class InsistentClient(LeanClient):
    async def request(
        self,
        subject: str,
        payload: bytes = b"",
        timeout: float = 0.5,  # noqa: ASYNC109
        old_style: bool = False,
        headers: dict[str, Any] | None = None,
    ) -> Msg:
        ask = super().request
        if timeout <= ASK_AGAIN_S or not subject.startswith(_HARMLESS):
            return await ask(subject, payload, timeout, old_style, headers)
        # Nearly always the only try, so it is spared the cost of a task.
        with suppress(nats.errors.TimeoutError):
            return await ask(subject, payload, ASK_AGAIN_S, old_style, headers)
        return await _first_answer(
            lambda left_s: ask(subject, payload, left_s, old_style, headers), timeout - ASK_AGAIN_S
        )


async def through_elections(step: Callable[[], Awaitable[object]]) -> None:
    """For a step that needs a leader, and is to be done as soon as there is one."""
    until_s = time.monotonic() + _LONGEST_ELECTIONS_S
    while True:
        try:
            await step()
            return
        except PASSING:
            if time.monotonic() > until_s:
                raise
        await asyncio.sleep(ASK_AGAIN_S)


async def _first_answer(ask: Callable[[float], Awaitable[Msg]], within_s: float) -> Msg:
    """Earlier tries stay open, since the server may be slow and not silent."""
    loop = asyncio.get_running_loop()
    until_s = loop.time() + within_s
    tries: list[asyncio.Future[Msg]] = []
    try:
        while True:
            tries.append(asyncio.ensure_future(ask(max(until_s - loop.time(), 0))))
            done, _ = await asyncio.wait(
                tries, timeout=ASK_AGAIN_S, return_when=asyncio.FIRST_COMPLETED
            )
            if done:
                return min(done, key=lambda each: each.exception() is not None).result()
    finally:
        for each in tries:
            each.cancel()
            each.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
