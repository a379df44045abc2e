"""The monitor port. It shares the service's event loop, so any answer shows that the loop turns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import TYPE_CHECKING

from warlog_streams.exposition import MEDIA_TYPE, exposition
from warlog_streams.instruments import Gauge, Instrument
from warlog_streams.metrics import OF_PROCESS
from warlog_streams.web_server import WebServer, listen, respond

if TYPE_CHECKING:
    from litestar.types import Receive, Scope, Send

    from warlog_streams.vitals import Vitals

_CLOSE_WITHIN_S = 1


@asynccontextmanager
async def monitoring(service: str, vitals: "Vitals", host: str, port: int) -> AsyncIterator[None]:
    listener = listen(host, port)
    server = WebServer(_Monitor(service, vitals), _CLOSE_WITHIN_S, lifespan="off", ws="none")
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving


class _Monitor:
    def __init__(self, service: str, vitals: "Vitals") -> None:
        self._vitals = vitals
        self._info = Gauge("info", "Always 1.", "component", "version")
        self._info.set(1, service, version("warlog"))

    async def __call__(self, scope: "Scope", _receive: "Receive", send: "Send") -> None:
        match scope["path"]:
            case "/healthz":
                await _answer_probe(send, self._vitals.why_unhealthy())
            case "/readyz":
                await _answer_probe(send, await self._vitals.why_unready())
            case "/metrics":
                await respond(send, 200, exposition(await self._instruments()), MEDIA_TYPE)
            case _:
                await respond(send, 404, b"This port has /healthz, /readyz and /metrics.\n")

    async def _instruments(self) -> list[Instrument]:
        vitals = self._vitals
        ready = Gauge("ready", "1 while /readyz says so.")
        ready.set(await vitals.why_unready() is None)
        measured = await vitals.measure() if vitals.measure else ()
        return [self._info, ready, *OF_PROCESS, *measured]


async def _answer_probe(send: "Send", trouble: str | None) -> None:
    await respond(send, 503 if trouble else 200, f"{trouble or 'ok'}\n".encode())
