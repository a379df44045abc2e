"""A live game's socket, across broken connections."""

from collections import deque
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

from msgspec import Struct
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, ConnectionClosedOK, WebSocketException

from warlog_client.errors import ProblemError
from warlog_client.patience import Patience
from warlog_engine.told import Problem
from warlog_engine.told_live import MAX_WAITING_CONTROLS, ControlRefused, LiveFrame, NumberedControl
from warlog_events.record import decode, embed, encode

_PASSING_CODES = ("unavailable", "too_slow", "rate_limited")


class _Envelope(Struct):
    type: str


class LiveSocket:
    """Read `frames` without pause: the game runs only while a player does."""

    def __init__(self, url: str, token: str, patience_s: float) -> None:
        self.refused: deque[ControlRefused] = deque(maxlen=MAX_WAITING_CONTROLS)
        """The latest controls that the server would not take."""
        self._url = url
        self._token = token
        self._patience_s = patience_s
        self._socket: ClientConnection | None = None
        self._number: int | None = None
        self._waiting: deque[NumberedControl] = deque(maxlen=MAX_WAITING_CONTROLS)

    async def send(self, control: Any) -> int:
        """Returns the number that a frame's `control_number` reaches when it shows the control."""
        if self._number is None:
            raise RuntimeError("read a frame first: it says where the seat's numbers go on")
        self._number += 1
        numbered = NumberedControl(self._number, embed(control))
        self._waiting.append(numbered)
        if self._socket is not None:
            # `frames` connects again, and sends what is waiting.
            with suppress(ConnectionClosed):
                await self._socket.send(encode(numbered), text=True)
        return numbered.number

    async def frames(self) -> AsyncGenerator[LiveFrame]:
        """Until the game is over."""
        patience = None
        while True:
            try:
                async with connect(self._url, max_size=None, max_queue=None) as socket:
                    await self._greet(socket)
                    while True:
                        if frame := self._read(await socket.recv(decode=False)):
                            patience = None
                            yield frame
            except (ProblemError, WebSocketException, OSError) as error:
                if isinstance(error, ConnectionClosedOK) and error.rcvd and error.rcvd.code == 1000:
                    return
                is_final = isinstance(error, ProblemError) and error.code not in _PASSING_CODES
                patience = patience or Patience(self._patience_s)
                if is_final or not await patience.pause():
                    raise
            finally:
                self._socket = None

    async def _greet(self, socket: ClientConnection) -> None:
        await socket.send(encode({"token": self._token or None}), text=True)
        sent = 0
        while unsent := next((each for each in self._waiting if each.number > sent), None):
            await socket.send(encode(unsent), text=True)
            sent = unsent.number
        self._socket = socket

    def _read(self, message: bytes) -> LiveFrame | None:
        kind = decode(message, _Envelope).type
        if kind.startswith("urn:"):
            raise ProblemError(decode(message, Problem))
        if kind == "control_refused":
            self.refused.append(refused := decode(message, ControlRefused))
            for each in [each for each in self._waiting if each.number == refused.number]:
                self._waiting.remove(each)
        if kind != "frame":
            return None
        frame = decode(message, LiveFrame)
        self._number = max(self._number or 0, frame.control_number)
        while self._waiting and self._waiting[0].number <= frame.control_number:
            self._waiting.popleft()
        return frame
