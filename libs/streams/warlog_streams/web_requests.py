"""What happens around every request: its metrics and span, and its end when the service closes."""

import asyncio
import time

from litestar.types import ASGIApp, Message, Receive, Scope, Send

from warlog_events.record import encode
from warlog_streams.metrics import HTTP_REQUESTS, HTTP_SECONDS, SOCKETS
from warlog_streams.problems import PROBLEM_MEDIA_TYPE, problem_of, unavailable
from warlog_streams.vitals import Vitals
from warlog_streams.web_server import respond
from warlog_streams.work import TRACE_HEADER, Work

_TRACE_HEADER = TRACE_HEADER.encode()
_PROBE = "/healthz"
_FEEDS = "/v1/feeds/"


class Observed:
    def __init__(self, app: ASGIApp, vitals: Vitals) -> None:
        self._app = app
        self._vitals = vitals

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        kind: str = scope["type"]
        if kind == "websocket":
            SOCKETS.move(1)
            try:
                await self._app(scope, receive, send)
            finally:
                SOCKETS.move(-1)
        elif kind != "http" or scope["path"] == _PROBE:
            await self._app(scope, receive, send)
        elif scope["path"].startswith(_FEEDS):
            # A feed lasts for hours, and each of its pushes belongs to another trace.
            await self._answer(scope, receive, send, None)
        else:
            trace = _trace_of(scope) if Work.tracer else None
            with Work("request", trace, begins_trace=True) as work:
                await self._answer(scope, receive, send, work)

    async def _answer(self, scope: Scope, receive: Receive, send: Send, work: Work | None) -> None:
        began_s, has_begun = time.perf_counter(), False

        async def counting(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun, route = True, _route_of(scope)
                HTTP_REQUESTS.add(route, str(int(message["status"])))
                HTTP_SECONDS.observe(time.perf_counter() - began_s, route)
                if work is not None:
                    work.about["route"] = route
                    if work.span is not None:
                        work.span.answered(route, message["status"])
                if self._vitals.is_draining:
                    # The caller's next request then finds another replica.
                    message["headers"] = [*message["headers"], (b"connection", b"close")]
            await send(message)

        try:
            await self._app(scope, receive, counting)
        except asyncio.CancelledError:
            if has_begun or not self._vitals.is_draining:
                raise
            # uvicorn would say 500, which no client tries again.
            problem = encode(problem_of(unavailable()))
            await respond(counting, 503, problem, PROBLEM_MEDIA_TYPE, [(b"retry-after", b"1")])


def _route_of(scope: Scope) -> str:
    """Never the path or method as they were sent: callers could make any number of series."""
    if scope.get("route_handler") is None:
        return "other"
    return f"{scope.get('method')} {scope['path_template']}"


def _trace_of(scope: Scope) -> str | None:
    found = (value for name, value in scope["headers"] if name == _TRACE_HEADER)
    return next(found, b"").decode("latin-1") or None
