"""Serving an ASGI application until the process is told to stop."""

import asyncio
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn

from warlog_engine.sent_json import MAX_BODY_BYTES
from warlog_streams.errors import StartError
from warlog_streams.running import until_signalled

_DRAIN_S = 5
_UNREAD_LIMIT_MS = 120_000
_MAX_FRAME_BYTES = 2 * MAX_BODY_BYTES
"""A command that is somewhat too large gets a refusal, and keeps its socket."""


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again, before the service has closed down."""
        yield


async def serve_web(
    app: Any, host: str, port: int, on_stop: Callable[[], None] = lambda: None
) -> None:
    """`on_stop` ends the responses that would never end by themselves."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise StartError(f"cannot listen on {host}:{port}: {error.strerror}") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for what was written to be read, which a stuck reader never does.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_LIMIT_MS)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_DRAIN_S,
        timeout_keep_alive=30,
        ws="websockets-sansio",
        ws_max_size=_MAX_FRAME_BYTES,
        # Compression is per connection, so it would encode a push again for each watcher.
        ws_per_message_deflate=False,
    )
    server = _Server(config)
    stop = asyncio.create_task(until_signalled())
    stop.add_done_callback(lambda _: setattr(server, "should_exit", True))
    stop.add_done_callback(lambda _: on_stop())
    try:
        await server.serve([listener])
    finally:
        stop.cancel()
