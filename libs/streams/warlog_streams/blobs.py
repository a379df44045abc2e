"""Maps and large bodies, kept for ever under their content hash.

The NATS object store replaces an object by purging its chunks, and these must never be purged.
"""

import zlib
from contextlib import suppress

from warlog_engine.catalog import UnavailableError
from warlog_events.record import digest
from warlog_streams.connection import MAX_MESSAGE_BYTES, Connection
from warlog_streams.errors import FenceError
from warlog_streams.layout import BLOBS

_CHUNKS_HEADER = "Warlog-Chunks"


class Blobs:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def put(self, data: bytes) -> str:
        name = digest(data)
        chunks = [
            data[at : at + MAX_MESSAGE_BYTES] for at in range(0, len(data), MAX_MESSAGE_BYTES)
        ]
        headers = {_CHUNKS_HEADER: str(len(chunks))}
        # Chunk 0 goes last, so whoever finds it finds them all.
        for index, chunk in reversed(list(enumerate(chunks))):
            subject, packed = f"blobs.{name}.{index}", zlib.compress(chunk, level=1)
            with suppress(FenceError):
                await self._connection.publish_fenced(subject, packed, headers, after=0)
        return name

    async def get(self, name: str) -> bytes | None:
        first = await self._connection.last(BLOBS, f"blobs.{name}.0")
        if first is None:
            return None
        chunks = [first.data]
        for index in range(1, int(first.headers[_CHUNKS_HEADER])):
            if chunk := await self._connection.last(BLOBS, f"blobs.{name}.{index}"):
                chunks.append(chunk.data)
        data = b"".join(zlib.decompress(chunk) for chunk in chunks)
        if digest(data) != name:
            raise UnavailableError(f"the blob {name} is damaged")
        return data

    async def require(self, name: str) -> bytes:
        if (data := await self.get(name)) is None:
            raise UnavailableError(f"the blob {name} is missing")
        return data
