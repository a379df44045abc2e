"""Filling an empty server from a backup.

Until all is done the log's stream bears a mark, which keeps the services away and tells a second
restore that what it finds may be thrown away.
"""

import asyncio
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

from nats.js import api
from nats.js.errors import APIError

from warlog_engine.fold import read_input
from warlog_events.inputs import Input, Restore
from warlog_events.record import FORMAT_VERSION, NewerVersionError
from warlog_streams.admin.backup_file import (
    BackupError,
    Closing,
    Kept,
    Opening,
    Section,
    Summary,
    read_entries,
)
from warlog_streams.admin.contents import BACKED_UP, KEEPS_SEQUENCES, UPTIME
from warlog_streams.admin.games import DAMAGE, ended_at, for_each, game_ids
from warlog_streams.admin.survey import running_services
from warlog_streams.connection import Connection
from warlog_streams.game_log import GameLog
from warlog_streams.inboxes import Inboxes
from warlog_streams.layout import (
    CHAT,
    GAMES,
    LAYOUT_VERSION,
    PUBLIC_KEYS,
    RESTORING_KEY,
    Layout,
    config_of,
    layout_in,
    wanted_streams,
)
from warlog_streams.local_clock import take_up_clock
from warlog_streams.running import now_ms

_WRITTEN_BY_A_START = (UPTIME, f"KV_{PUBLIC_KEYS}")
_FILLER = "chat.erased.erased"
_WINDOW = 64
_WRITE_TIMEOUT_S = 60
_NOT_A_CLUSTER = 10074


@dataclass(frozen=True)
class Restoration:
    at_ms: int
    games: int
    notices: int


def check_is_restorable(backup: Summary) -> None:
    unknown = backup.messages.keys() - set(BACKED_UP)
    if unknown or backup.opening.layout_version > LAYOUT_VERSION:
        raise BackupError("was made by a newer Warlog: restore it with that one")
    if GAMES not in backup.messages or not backup.opening.partition_counts:
        raise BackupError("is damaged: it holds no log")


async def restore_backup(
    connection: Connection, file: BinaryIO, backup: Summary, replicas: int | None
) -> Restoration:
    """`backup` is what `check_backup` has made of the file."""
    found = await _existing_streams(connection)
    opening, mark = backup.opening, secrets.token_hex(8)
    replicas = replicas or (found[GAMES].num_replicas if GAMES in found else None)
    layout = Layout(LAYOUT_VERSION, opening.partition_counts, replicas or opening.replicas)
    await _make_streams(connection, found, layout, mark)
    await _fill(connection, file, backup)
    await take_up_clock(connection)
    restoration = await _give_notice(connection, opening)
    await Inboxes(connection).expire_cursors(restoration.at_ms)
    config = (await connection.js.stream_info(GAMES)).config
    metadata = dict(config.metadata or {})
    if metadata.pop(RESTORING_KEY, None) != mark:
        raise BackupError("another restore has begun on this server")
    await connection.js.update_stream(config.evolve(metadata=metadata))
    return restoration


async def _existing_streams(connection: Connection) -> dict[str, api.StreamConfig]:
    """Raises `BackupError` unless all of them may be deleted."""
    js = connection.js
    found = {name: config for name in wanted_streams() if (config := await config_of(js, name))}
    if GAMES in found and RESTORING_KEY in (found[GAMES].metadata or {}):
        return found
    if GAMES in found and layout_in(found[GAMES]) is None:
        raise BackupError(f"this NATS account has a stream {GAMES} that is not Warlog's")
    kept = [name for name in BACKED_UP if name in found and name not in _WRITTEN_BY_A_START]
    if used := [name for name in kept if (await js.stream_info(name)).state.messages]:
        raise BackupError(f"the server is not empty, so nothing was changed: see {', '.join(used)}")
    if running := await running_services(connection, found):
        raise BackupError(f"stop the services first. Still running: {', '.join(running)}")
    return found


async def _make_streams(
    connection: Connection, found: dict[str, api.StreamConfig], layout: Layout, mark: str
) -> None:
    """Those that exist keep the operator's settings. Deleting is what resets their sequences."""
    js, configs = connection.js, wanted_streams() | found
    if GAMES in found:
        marked = {**(found[GAMES].metadata or {}), RESTORING_KEY: mark}
        await js.update_stream(found[GAMES].evolve(metadata=marked))
    # The mark goes last and comes first, so there is never data without it.
    for name in sorted(found, key=lambda name: name == GAMES):
        await js.delete_stream(name)
    metadata = {**(configs[GAMES].metadata or {}), **layout.metadata, RESTORING_KEY: mark}
    configs[GAMES] = configs[GAMES].evolve(metadata=metadata)
    for name in sorted(configs, key=lambda name: name != GAMES):
        try:
            await js.add_stream(configs[name].evolve(num_replicas=layout.replicas))
        except APIError as error:
            if error.err_code != _NOT_A_CLUSTER:
                raise
            cause = f"{layout.replicas} replicas need a cluster, and this is one NATS server"
            raise BackupError(f"{cause}: pass --replicas 1") from None


async def _fill(connection: Connection, file: BinaryIO, backup: Summary) -> None:
    entries = read_entries(file)
    for entry in entries:
        if isinstance(entry, Section):
            following = islice(entries, backup.messages.get(entry.name, 0))
            await _write(connection, entry.name, (m for m in following if isinstance(m, Kept)))
        elif isinstance(entry, Closing) and entry.sha256 == backup.sha256:
            await connection.js.purge_stream(CHAT, subject=_FILLER)
            return
    raise BackupError("the backup was changed while it was being restored")


async def _write(connection: Connection, stream: str, messages: Iterator[Kept]) -> None:
    async def write(message: Kept) -> None:
        headers = dict(message.headers)
        if stream in KEEPS_SEQUENCES:
            headers["Nats-Expected-Last-Sequence"] = str(message.sequence - 1)
        subject, data = message.subject, message.data
        await connection.js.publish(subject, data, _WRITE_TIMEOUT_S, stream, headers)

    if stream == CHAT:
        messages = _without_gaps(messages)
    while window := list(islice(messages, _WINDOW)):
        # Tasks start in order, and each sends before it first waits.
        for error in await asyncio.gather(*map(write, window), return_exceptions=True):
            if error is not None:
                raise error


def _without_gaps(messages: Iterable[Kept]) -> Iterator[Kept]:
    """A sequence cannot be skipped, only used and removed."""
    last = 0
    for message in messages:
        yield from (Kept(sequence, _FILLER) for sequence in range(last + 1, message.sequence))
        yield message
        last = message.sequence


async def _give_notice(connection: Connection, opening: Opening) -> Restoration:
    log, at_ms = GameLog(connection), now_ms()

    async def tell(game_id: str) -> bool:
        # A game that ended as the backup began may still have been sent something.
        if (end := await ended_at(log, game_id)) and end <= opening.last_sequence_then:
            return False
        since_ms = opening.complete_until_ms
        with suppress(*DAMAGE, NewerVersionError):
            if await log.last_outcome(game_id) is None:
                # The creation may have been answered since, with a seed that will not come again.
                waiting = [read_input(each.data) async for each in log.inputs(game_id, after=0)]
                since_ms = min([since_ms, *(each.at_ms for each in waiting if each)])
        notice = Input(FORMAT_VERSION, at_ms, Restore(since_ms))
        await log.append_input(game_id, notice, once_as=f"restore:{at_ms}")
        return True

    told = await for_each(await game_ids(connection), tell)
    return Restoration(at_ms, len(told), sum(told.values()))
