"""The log: each game's inputs and outcomes on the GAMES stream."""

import zlib
from collections.abc import AsyncIterator

from msgspec import Struct

from warlog_engine.catalog import UnavailableError
from warlog_events.chain import Sealed
from warlog_events.inputs import Input
from warlog_events.outcomes import Outcome
from warlog_events.record import decode, encode
from warlog_streams.blobs import Blobs
from warlog_streams.connection import MAX_MESSAGE_BYTES, Connection, Message
from warlog_streams.ids import input_subject, outcome_subject
from warlog_streams.layout import GAMES
from warlog_streams.lost_writes import report_lost_write
from warlog_streams.reading import SEQUENCE_HEADER, read_subject
from warlog_streams.work import trace_in, with_trace

_INPUT_HEADER = "Warlog-Input"
_ENCODING_HEADER = "Warlog-Encoding"
_COMPRESS_FROM_BYTES = 32 * 1024


class StoredInput(Struct, frozen=True):
    place: int
    data: bytes
    trace: str | None = None


class StoredOutcome(Struct, frozen=True):
    place: int
    input_place: int
    sealed: Sealed
    outcome: Outcome
    trace: str | None = None


class GameLog:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.blobs = Blobs(connection)

    async def append_input(self, game_id: str, asked: Input, once_as: str) -> int:
        """Returns once the input is on disk, with its place or that of its recent duplicate."""
        data, headers = await self._packed(encode(asked))
        headers["Nats-Msg-Id"] = f"{game_id}:{once_as}"
        subject, js = input_subject(game_id), self._connection.js
        try:
            return (await js.publish(subject, data, headers=with_trace(headers))).seq
        except TimeoutError:
            await report_lost_write(self._connection)
            raise

    async def append_outcome(
        self, game_id: str, sealed: Sealed, input_place: int, after: int
    ) -> int:
        """Raises `FenceError` unless the game's last outcome is the one at `after`."""
        data, headers = await self._packed(encode(sealed))
        headers[_INPUT_HEADER] = str(input_place)
        subject = outcome_subject(game_id)
        try:
            return await self._connection.publish_fenced(subject, data, with_trace(headers), after)
        except TimeoutError:
            await report_lost_write(self._connection)
            raise

    async def inputs(
        self, game_id: str, after: int, through: int | None = None
    ) -> AsyncIterator[StoredInput]:
        async for message in self._read(input_subject(game_id), after, through):
            yield await self.input_from(message)

    async def outcomes(
        self, game_id: str, after: int, through: int | None = None
    ) -> AsyncIterator[StoredOutcome]:
        async for message in self._read(outcome_subject(game_id), after, through):
            yield await self._outcome_from(message)

    async def last_outcome(self, game_id: str) -> StoredOutcome | None:
        message = await self._connection.last(GAMES, outcome_subject(game_id))
        return await self._outcome_from(message) if message else None

    async def outcome_at(self, game_id: str, place: int) -> StoredOutcome | None:
        message = await self._connection.next(GAMES, outcome_subject(game_id), place - 1)
        return await self._outcome_from(message) if message and message.place == place else None

    async def input_from(self, message: Message) -> StoredInput:
        return StoredInput(message.place, await self._unpacked(message), trace_in(message.headers))

    async def live_outcome(self, data: bytes, headers: dict[str, str]) -> StoredOutcome:
        """An outcome as the server republishes it, once it is stored."""
        place = int(headers[SEQUENCE_HEADER])
        return await self._outcome_from(Message(place, data, headers))

    async def _outcome_from(self, message: Message) -> StoredOutcome:
        sealed = decode(await self._unpacked(message), Sealed)
        input_place = int(message.headers[_INPUT_HEADER])
        return StoredOutcome(
            message.place, input_place, sealed, sealed.open(), trace_in(message.headers)
        )

    async def _packed(self, data: bytes) -> tuple[bytes, dict[str, str]]:
        if len(data) < _COMPRESS_FROM_BYTES:
            return data, {}
        if len(compressed := zlib.compress(data, level=1)) <= MAX_MESSAGE_BYTES:
            return compressed, {_ENCODING_HEADER: "zlib"}
        return (await self.blobs.put(data)).encode(), {_ENCODING_HEADER: "blob"}

    async def _unpacked(self, message: Message) -> bytes:
        match message.headers.get(_ENCODING_HEADER):
            case None:
                return message.data
            case "zlib":
                return zlib.decompress(message.data)
            case "blob":
                return await self.blobs.require(message.data.decode())
            case other:
                raise UnavailableError(f"the encoding {other!r} needs a newer Warlog")

    def _read(self, subject: str, after: int, through: int | None) -> AsyncIterator[Message]:
        return read_subject(self._connection, GAMES, subject, after, through)
