"""What a service process runs on: the wall clock, repeated chores and background tasks."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

import structlog

from warlog_streams.errors import PASSING, describe

log = structlog.get_logger(__name__)


class _Clock:
    ahead_ms = 0
    """How far tests have advanced the time, which only local mode allows."""

    def advance_to(self, ahead_ms: int) -> None:
        self.ahead_ms = max(self.ahead_ms, ahead_ms)


CLOCK = _Clock()


def now_ms() -> int:
    return wall_ms() + CLOCK.ahead_ms


def wall_ms() -> int:
    """For credentials and signatures, which others check against their own clocks."""
    return time.time_ns() // 1_000_000


async def repeat(name: str, pause_s: float, chore: Callable[[], Awaitable[object]]) -> None:
    """Do the chore for ever. No error ends it, since a silent half of a service is the worst."""
    while True:
        try:
            await chore()
        except PASSING as error:
            log.warning("will retry", chore=name, cause=describe(error))
        except Exception:
            log.exception("will retry", chore=name)
        await asyncio.sleep(pause_s)


@asynccontextmanager
async def in_background(*work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        await cancel_all(*tasks)


async def cancel_all(*tasks: asyncio.Task[None]) -> None:
    # Before Python 3.12, `wait_for` can swallow a cancellation that arrives with its result.
    while running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=0.1)


async def until_one_ends(*work: Coroutine[Any, Any, None]) -> None:
    """Then the others are cancelled, and its error is passed on."""
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await cancel_all(*tasks)
    for error in [task.exception() for task in tasks if task in done]:
        if error is not None:
            raise error
