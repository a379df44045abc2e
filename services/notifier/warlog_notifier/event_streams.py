"""A feed as server-sent events.

Written on bare ASGI, since Litestar's response neither notices a slow reader nor shares bytes.
"""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from litestar import Request
from litestar.types import ASGIApp, Receive, Scope, Send

from warlog_events.record import encode
from warlog_events.refusal import RefusalError
from warlog_notifier.limits import FeedLimits
from warlog_notifier.pushes import OpenFeed, Push, ReaderGoneError, relay, while_allowed
from warlog_streams.identities import Identities
from warlog_streams.problems import PROBLEM_MEDIA_TYPE, problem_of, retry_after_s, unavailable
from warlog_streams.tickets import Tickets
from warlog_streams.tokens import Caller, bearer_token

HttpRequest = Request[Any, Any, Any]

_QUIET_S = 15
"""Proxies close a connection that stays silent."""
_NOTHING_LEFT = 204
"""Tells a browser not to reconnect."""
_OPENING = b"retry: 1000\n\n"
_END = b"event: end\ndata: {}\n\n"


class EventStreams:
    def __init__(
        self, identities: Identities, limits: FeedLimits, tickets: Tickets, slow_reader_s: float
    ) -> None:
        self._identities = identities
        self._limits = limits
        self._tickets = tickets
        self._slow_reader_s = slow_reader_s
        self._stopping = asyncio.Event()

    def stop(self) -> None:
        self._stopping.set()

    def response(self, request: HttpRequest, open_feed: OpenFeed) -> ASGIApp:
        async def respond(_scope: Scope, receive: Receive, send: Send) -> None:
            stream = _Stream(send)
            with suppress(ReaderGoneError):
                try:
                    await self._serve(request, open_feed, receive, stream)
                except RefusalError as refusal:
                    await stream.refuse(refusal)
                else:
                    await stream.end()

        return respond

    async def _serve(
        self, request: HttpRequest, open_feed: OpenFeed, receive: Receive, stream: "_Stream"
    ) -> None:
        # A browser that reconnects keeps the address, and names its last event in the header.
        cursor = request.headers.get("last-event-id") or request.query_params.get("cursor")
        async with self._limits.admitted(request, partial(self._caller, request)) as caller:
            await while_allowed(
                self._identities,
                caller,
                relay(open_feed(caller, cursor), stream.push, self._slow_reader_s),
                _until_closed(receive),
                stream.keep_alive(),
                self._until_stopped(),
            )

    async def _caller(self, request: HttpRequest) -> Caller | None:
        if unknown := sorted(set(request.query_params) - {"ticket", "cursor"}):
            detail = f"A feed's address takes `ticket` and `cursor`, and no `{unknown[0]}`."
            raise RefusalError("invalid_request", detail)
        if (ticket := request.query_params.get("ticket")) is not None:
            return self._tickets.caller(ticket)
        if (header := request.headers.get("authorization")) is None:
            return None
        return await self._identities.caller(bearer_token(header))

    async def _until_stopped(self) -> None:
        await self._stopping.wait()
        raise unavailable()


class _Stream:
    """Starts the response as late as it can, so that a refusal still gets its status."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._is_open = False

    async def push(self, push: Push | None) -> None:
        if not self._is_open:
            await self._start(200, "text/event-stream")
            await self._write(_OPENING)
        if push:
            await self._write(push.event)

    async def keep_alive(self) -> None:
        while True:
            await asyncio.sleep(_QUIET_S)
            if self._is_open:
                await self._write(b":\n\n")

    async def refuse(self, refusal: RefusalError) -> None:
        problem = problem_of(refusal)
        if self._is_open:
            await self._write(b"event: problem\ndata: %s\n\n" % encode(problem), is_last=True)
        else:
            more = {"Retry-After": str(wait_s)} if (wait_s := retry_after_s(refusal)) else {}
            await self._start(problem.status, PROBLEM_MEDIA_TYPE, **more)
            await self._write(encode(problem), is_last=True)

    async def end(self) -> None:
        if self._is_open:
            await self._write(_END, is_last=True)
        else:
            await self._start(_NOTHING_LEFT, "text/event-stream")
            await self._write(b"", is_last=True)

    async def _start(self, status: int, media_type: str, **more: str) -> None:
        headers = [
            (b"content-type", media_type.encode()),
            (b"cache-control", b"no-store"),
            # Or nginx would hold the events back.
            (b"x-accel-buffering", b"no"),
            *((name.lower().encode(), value.encode()) for name, value in more.items()),
        ]
        await self._send({"type": "http.response.start", "status": status, "headers": headers})
        self._is_open = True

    async def _write(self, data: bytes, is_last: bool = False) -> None:
        await self._send({"type": "http.response.body", "body": data, "more_body": not is_last})


async def _until_closed(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    raise ReaderGoneError
