"""Serving an ASGI application until the process is told to stop."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn

from warlog_streams.errors import StartError
from warlog_streams.running import until_signalled

_DRAIN_S = 5
_MAX_FRAME_BYTES = 16 * 1024


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again, before the service has closed down."""
        yield


async def serve_web(app: Any, host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise StartError(f"cannot listen on {host}:{port}: {error.strerror}") from None
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_DRAIN_S,
        timeout_keep_alive=30,
        ws="websockets-sansio",
        ws_max_size=_MAX_FRAME_BYTES,
    )
    server = _Server(config)
    stop = asyncio.create_task(until_signalled())
    stop.add_done_callback(lambda _: setattr(server, "should_exit", True))
    try:
        await server.serve([listener])
    finally:
        stop.cancel()
