"""Serving an ASGI application until the process is told to stop."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

from warlog_engine.sent_json import MAX_BODY_BYTES
from warlog_streams.vitals import Vitals
from warlog_streams.web_requests import Observed
from warlog_streams.web_server import WebServer, listen
from warlog_streams.web_sockets import GatheringWebSocket

_CLOSE_WITHIN_S = 6
"""Longer than a command waits for its verdict, by default."""
_UNREAD_LIMIT_MS = 120_000
_MAX_FRAME_BYTES = MAX_BODY_BYTES + 4096
"""A command's body, and a little."""


async def serve_web(
    app: Any, host: str, port: int, vitals: Vitals, on_stop: Callable[[], None] = lambda: None
) -> None:
    """`on_stop` ends the responses that would never end by themselves."""
    listener = listen(host, port)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for what was written to be read, which a stuck reader never does.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_LIMIT_MS)
    server = WebServer(
        Observed(app, vitals),
        _CLOSE_WITHIN_S,
        timeout_keep_alive=30,
        ws=GatheringWebSocket,
        ws_max_size=_MAX_FRAME_BYTES,
        # Compression is per connection, so it would encode a push again for each watcher.
        ws_per_message_deflate=False,
    )
    stop = asyncio.create_task(vitals.until_stopped())
    stop.add_done_callback(lambda _: setattr(server, "should_exit", True))
    stop.add_done_callback(lambda _: on_stop())
    try:
        await server.serve([listener])
    finally:
        stop.cancel()
