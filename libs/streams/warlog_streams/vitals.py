"""The life of a service as an operator sees it: alive, ready, draining."""

import asyncio
import signal
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import structlog

from warlog_streams.connection import Connection, connect
from warlog_streams.errors import PASSING, describe
from warlog_streams.instruments import Instrument
from warlog_streams.layout import GAMES
from warlog_streams.metrics import LOOP_SECONDS
from warlog_streams.monitor_settings import MonitorSettings
from warlog_streams.running import cancel_all, in_background
from warlog_streams.soundings import stream_state
from warlog_streams.tracing import tracing

log = structlog.get_logger(__name__)

_PULSE_S = 0.25


class Vitals:
    connection: Connection

    def __init__(self, drain_s: float) -> None:
        self.is_draining = False
        self.measure: Callable[[], Awaitable[Iterable[Instrument]]] | None = None
        """Gives the metrics that are read from elsewhere, at each scrape."""
        self._drain_s = drain_s
        self._is_serving = False
        self._chores: list[asyncio.Task[None]] = []

    @asynccontextmanager
    async def chores(self, *work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
        """In the background. None may end, so the service is unhealthy if one does."""
        tasks = [asyncio.create_task(each, name=repr(each)) for each in work]
        self._chores += tasks
        try:
            yield
        finally:
            self._chores = [task for task in self._chores if task not in tasks]
            await cancel_all(*tasks)

    async def until_stopped(self) -> None:
        """Ready until SIGTERM, then unready but still at work. A second signal ends that pause."""
        signals: asyncio.Queue[int] = asyncio.Queue()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, signals.put_nowait, number)
        self._is_serving = True
        await signals.get()
        self.is_draining = True
        log.info("draining", pause_s=self._drain_s)
        with suppress(TimeoutError):
            async with asyncio.timeout(self._drain_s):
                await signals.get()

    def why_unhealthy(self) -> str | None:
        """Only what a restart would mend, and so never that NATS is away."""
        for task in self._chores:
            if task.done():
                cause = None if task.cancelled() else task.exception()
                return f"the chore {task.get_name()} has ended: {cause!r}"
        if self._is_serving and not self.is_draining and self.connection.client.is_closed:
            return "the NATS client has closed, and will not reconnect"
        return None

    async def why_unready(self) -> str | None:
        if self.is_draining:
            return "draining"
        if not self._is_serving:
            return "starting"
        if not self.connection.is_up:
            return "no connection to NATS"
        try:
            await stream_state(self.connection, GAMES)
        except PASSING as error:
            return f"the log does not answer: {describe(error)}"
        return self.why_unhealthy()


@asynccontextmanager
async def service(name: str, settings: MonitorSettings) -> AsyncIterator[Vitals]:
    """Traces, the monitor port and the connection to NATS, in that order."""
    vitals = Vitals(settings.drain_s)
    async with AsyncExitStack() as stack:
        stack.enter_context(tracing(name))
        if settings.monitor_port is not None:
            from warlog_streams.monitor import monitoring

            host, port = settings.monitor_host, settings.monitor_port
            await stack.enter_async_context(monitoring(name, vitals, host, port))
            await stack.enter_async_context(in_background(_feel_pulse()))
        vitals.connection = await stack.enter_async_context(connect(settings, name))
        yield vitals
    log.info("stopped")


async def _feel_pulse() -> None:
    while True:
        due_s = time.monotonic() + _PULSE_S
        await asyncio.sleep(_PULSE_S)
        LOOP_SECONDS.observe(max(time.monotonic() - due_s, 0))
