"""One address for the gateway and the notifier, as an Ingress gives in production."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from warlog.local.forwarding import BadRequestError, Forwarding
from warlog.terminal import CommandError
from warlog_streams.running import cancel_all

_FEEDS = b"/v1/feeds/"
_BAD_REQUEST = b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
_CHUNK_BYTES = 64 * 1024


def listen_on(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise CommandError(f"cannot listen on port {port} of {host}: {error.strerror}") from None


@asynccontextmanager
async def front(listener: socket.socket, gateway: int, notifier: int) -> AsyncIterator[None]:
    relays: set[asyncio.Task[None]] = set()

    def on_connection(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(_Relay(reader, writer, gateway, notifier).run())
        relays.add(task)
        task.add_done_callback(relays.discard)

    server = await asyncio.start_server(on_connection, sock=listener)
    try:
        yield
    finally:
        server.close()
        await cancel_all(*relays)


class _Relay:
    """Routes each request anew: a browser opens an event stream on any idle connection."""

    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        gateway: int,
        notifier: int,
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._gateway = gateway
        self._notifier = notifier
        self._port: int | None = None
        self._inner: asyncio.StreamWriter | None = None
        self._answering: asyncio.Task[None] | None = None

    async def run(self) -> None:
        try:
            with closing(self._writer), suppress(OSError):
                try:
                    await self._forward()
                except BadRequestError:
                    self._writer.write(_BAD_REQUEST)
        finally:
            self._hang_up()

    async def _forward(self) -> None:
        if (peer := self._writer.get_extra_info("peername")) is None:
            return
        forwarding = Forwarding(peer[0])
        while chunk := await self._reader.read(_CHUNK_BYTES):
            for piece in forwarding.pieces_of(chunk):
                if piece.path is not None:
                    is_feed = piece.path.startswith(_FEEDS)
                    await self._turn_to(self._notifier if is_feed else self._gateway)
                assert self._inner is not None
                self._inner.write(piece.data)
                await self._inner.drain()

    async def _turn_to(self, port: int) -> None:
        if port != self._port:
            self._hang_up()
            answers, self._inner = await asyncio.open_connection("127.0.0.1", port)
            self._port, self._answering = port, asyncio.create_task(self._answer(answers))

    async def _answer(self, answers: asyncio.StreamReader) -> None:
        with suppress(OSError):
            while chunk := await answers.read(_CHUNK_BYTES):
                self._writer.write(chunk)
                await self._writer.drain()
        self._writer.close()

    def _hang_up(self) -> None:
        if self._inner and self._answering:
            self._answering.cancel()
            self._inner.close()
