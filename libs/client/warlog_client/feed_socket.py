"""One connection of a feed, which commands may share with its pushes."""

import asyncio
from collections import deque

from msgspec import Struct
from websockets.asyncio.client import ClientConnection

from warlog_engine.told_commands import CommandAnswered, CommandRefused, CommandReply
from warlog_events.record import decode


class Envelope(Struct):
    type: str
    cursor: str | None = None
    key: str | None = None


_REPLIES: dict[str, type[CommandReply]] = {"answer": CommandAnswered, "refusal": CommandRefused}


class FeedSocket:
    """Whoever waits does the reading, so a reader who stops still slows the server down."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._pushes: deque[tuple[Envelope, bytes]] = deque()
        self._reply: CommandReply | None = None
        self._key: str | None = None
        self._reading = asyncio.Lock()
        self._asking = asyncio.Lock()

    async def push(self) -> tuple[Envelope, bytes]:
        while not self._pushes:
            async with self._reading:
                if not self._pushes:
                    await self._read()
        return self._pushes.popleft()

    async def ask(self, key: str, command: bytes) -> CommandReply:
        async with self._asking:
            self._key, self._reply = key, None
            await self._socket.send(command, text=True)
            while self._reply is None:
                async with self._reading:
                    if self._reply is None:
                        await self._read()
            return self._reply

    async def _read(self) -> None:
        message = await self._socket.recv(decode=False)
        envelope = decode(message, Envelope)
        if envelope.type not in _REPLIES:
            self._pushes.append((envelope, message))
        elif envelope.key in (self._key, None):
            self._reply = decode(message, _REPLIES[envelope.type])
