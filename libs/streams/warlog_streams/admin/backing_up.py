"""Copying the streams while the services run.

The log is cut at one sequence. An input comes before its outcome, so every cut is consistent.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import BinaryIO

from warlog_engine.catalog import UnavailableError
from warlog_streams.admin.backup_file import BackupError, BackupWriter, Kept, Opening, Summary
from warlog_streams.admin.contents import BACKED_UP, UPTIME
from warlog_streams.connection import Connection, Message
from warlog_streams.layout import GAMES, LAYOUT_VERSION
from warlog_streams.reading import read_subject
from warlog_streams.running import now_ms

_SCHEDULE_HEADERS = ("Nats-Schedule", "Nats-Schedule-Target")
_REMOVAL_HEADERS = frozenset(("KV-Operation", "Nats-Marker-Reason"))


async def back_up(connection: Connection, file: BinaryIO, settle_s: float) -> Summary:
    """Waits `settle_s` before the cut, for requests that are stamped and not yet stored."""
    if connection.layout.version > LAYOUT_VERSION:
        raise BackupError("a newer Warlog has made these streams: back them up with that one")
    # The gateways' last beat is copied first, so the outage covers all that a restore loses.
    beats = [each async for each in _messages(connection, UPTIME)]
    complete_until_ms, sequence_then = now_ms(), await _last_sequence(connection, GAMES)
    await asyncio.sleep(settle_s)
    cut = await _last_sequence(connection, GAMES)
    layout = await connection.reread_layout()
    shape = (layout.version, layout.partition_counts, layout.replicas)
    writer = BackupWriter(file, Opening(complete_until_ms, sequence_then, *shape))
    for stream in BACKED_UP:
        writer.begin(stream)
        if stream == UPTIME:
            for beat in beats:
                writer.add(beat)
            continue
        source = _log(connection, cut) if stream == GAMES else _messages(connection, stream)
        async for message in source:
            writer.add(message)
    return writer.finish()


async def _log(connection: Connection, cut: int) -> AsyncIterator[Kept]:
    count = 0
    async for message in read_subject(connection, GAMES, ">", 0, cut):
        if message.place != count + 1:
            break
        count += 1
        yield _kept(message)
    if count != cut:
        raise BackupError(f"the log has lost its message {count + 1}, so no backup was made")


async def _messages(connection: Connection, stream: str) -> AsyncIterator[Kept]:
    async for message in _to_the_moving_end(connection, stream):
        if _REMOVAL_HEADERS.isdisjoint(message.headers):
            yield _kept(message)


async def _to_the_moving_end(connection: Connection, stream: str) -> AsyncIterator[Message]:
    """A value that is replaced meanwhile moves to the end, and a fixed one would miss it."""
    info, after = await connection.js.stream_info(stream), 0
    if info.config.allow_direct:
        with suppress(UnavailableError):
            async for message in read_subject(connection, stream, ">", 0, info.state.last_seq):
                after = message.place
                yield message
    while following := await connection.next(stream, ">", after):
        after = following.place
        yield following


async def _last_sequence(connection: Connection, stream: str) -> int:
    return (await connection.js.stream_info(stream)).state.last_seq


def _kept(message: Message) -> Kept:
    """Fences, ids and the like were for the first write, and would refuse or drop the second."""
    headers = {
        name: value
        for name, value in message.headers.items()
        if not name.startswith("Nats-") or name in _SCHEDULE_HEADERS
    }
    subject = message.subject or message.headers["Nats-Subject"]
    return Kept(message.place, subject, message.data, headers)
