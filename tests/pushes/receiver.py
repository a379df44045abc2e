"""A webhook's target on this machine."""

import asyncio
import json
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    def __init__(self):
        self.port = None
        self.statuses = []
        """Those of the next answers; then 204. None is no answer."""
        self.extra_header = "X-Nothing: 0"
        self.received = asyncio.Queue()

    def url(self, path="/hook"):
        return f"http://127.0.0.1:{self.port}{path}"

    async def take(self, count):
        async with asyncio.timeout(60):
            return [await self.received.get() for _ in range(count)]

    async def answer(self, reader, writer):
        with closing(writer):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {k.lower(): v for k, v in (line.split(": ", 1) for line in lines)}
            body = await reader.readexactly(int(headers["content-length"]))
            status = self.statuses.pop(0) if self.statuses else 204
            self.received.put_nowait(Received(first.split()[1], headers, body))
            if status is None:
                await reader.read()
            else:
                head = f"HTTP/1.1 {status} X\r\n{self.extra_header}\r\nContent-Length: 0\r\n\r\n"
                writer.write(head.encode())


@asynccontextmanager
async def receiving():
    receiver = Receiver()
    with closing(await asyncio.start_server(receiver.answer, "127.0.0.1", 0)) as server:
        receiver.port = server.sockets[0].getsockname()[1]
        yield receiver
