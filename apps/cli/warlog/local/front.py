"""One address for the gateway and the notifier, as an Ingress gives in production."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from warlog.terminal import CommandError
from warlog_streams.running import cancel_all

_FEEDS = b"GET /v1/feeds/"
_CHUNK_BYTES = 64 * 1024


def listen_on(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port), backlog=1024)
    except OSError as error:
        raise CommandError(f"cannot listen on port {port}: {error.strerror}") from None


@asynccontextmanager
async def front(listener: socket.socket, gateway: int, notifier: int) -> AsyncIterator[None]:
    """A connection's first line decides where it goes; a WebSocket always opens a new one."""
    relays: set[asyncio.Task[None]] = set()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            opening = await reader.readexactly(len(_FEEDS))
            port = notifier if opening == _FEEDS else gateway
            inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", port)
            inner_writer.write(opening)
            inward = asyncio.create_task(_copy(reader, inner_writer))
            try:
                await _copy(inner_reader, writer)
            finally:
                inward.cancel()
                inner_writer.close()

    def on_connection(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(relay(reader, writer))
        relays.add(task)
        task.add_done_callback(relays.discard)

    server = await asyncio.start_server(on_connection, sock=listener)
    try:
        yield
    finally:
        server.close()
        await cancel_all(*relays)


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while chunk := await reader.read(_CHUNK_BYTES):
            writer.write(chunk)
            await writer.drain()
