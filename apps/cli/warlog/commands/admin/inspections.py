"""Exporting and verifying many games, in as many processes as there are cores."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators
from msgspec import Struct

from warlog.commands.admin.private_files import private_file
from warlog.commands.admin.site import on_site
from warlog.commands.verify import MOD_LIMIT_S, STEP_LIMIT_S, audit_catalog, keys_in
from warlog.cores import on_all_cores
from warlog.terminal import CommandError
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_events.export import LogError
from warlog_mods.audit import rerun_in
from warlog_mods.worker import Worker
from warlog_streams.admin.games import DAMAGE, game_ids
from warlog_streams.connection import Connection
from warlog_streams.errors import PASSING, describe
from warlog_streams.exporting import export_chunks
from warlog_streams.replica import Replica
from warlog_streams.resolvers import living_resolvers, public_keys
from warlog_streams.settings import ServiceSettings
from warlog_streams.store import Store

Deep = Annotated[bool, Parameter(help="Also run the mods again.")]
Keys = Annotated[
    tuple[str, ...],
    Parameter(help="A public key that you trust, or a file of them. Else the server's own list."),
]
Jobs = Annotated[
    int | None,
    Parameter(
        help="How many processes to use. Else one for each core.",
        validator=validators.Number(gte=1, lte=256),
    ),
]

_GAMES_A_TASK = 50


class Finding(Struct, frozen=True, omit_defaults=True):
    game: str
    result: Literal["verified", "wrong", "unchecked", "skipped"]
    records: int = 0
    cause: str | None = None
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Inspection:
    settings: ServiceSettings
    deep: bool
    keys: Sequence[str]
    folder: Path | None = None
    """With one, only finished games are looked at, and each that verifies is written there."""
    ended_before_ms: int = 0


def games_and_keys(settings: ServiceSettings, given: Sequence[str]) -> tuple[list[str], list[str]]:
    trusted = [found for each in given for found in keys_in(each)]

    async def look(connection: Connection) -> tuple[list[str], list[str]]:
        if not await living_resolvers(connection):
            raise CommandError("no resolver is running, and only a resolver can sign an export")
        games, keys = await game_ids(connection), trusted or await public_keys(connection)
        if not keys:
            raise CommandError("the server lists no public key: pass --key")
        return games, keys

    return on_site(settings, look)


def inspect(inspection: Inspection, games: Sequence[str], jobs: int | None) -> Iterator[Finding]:
    # Several for each process, so that none is left alone with the long games.
    size = max(1, min(_GAMES_A_TASK, len(games) // (4 * (jobs or os.cpu_count() or 1))))
    tasks = [games[at : at + size] for at in range(0, len(games), size)]
    return chain.from_iterable(on_all_cores(partial(_inspect_some, inspection), tasks, jobs))


def archive_path(folder: Path, game_id: str) -> Path:
    return folder / f"{game_id}.jsonl"


def _inspect_some(inspection: Inspection, games: Sequence[str]) -> list[Finding]:
    async def work(connection: Connection) -> list[Finding]:
        return [await _inspect(inspection, connection, worker, game_id) for game_id in games]

    with Worker(MOD_LIMIT_S, STEP_LIMIT_S) as worker:
        return on_site(inspection.settings, work)


async def _inspect(
    inspection: Inspection, connection: Connection, worker: Worker, game_id: str
) -> Finding:
    try:
        if (data := await _export(inspection, connection, game_id)) is None:
            return Finding(game_id, "skipped")
    except PASSING as error:
        return Finding(game_id, "unchecked", cause=describe(error))
    except (*DAMAGE, RuntimeError) as error:
        return Finding(game_id, "wrong", cause=f"its records are out of order or damaged: {error}")
    try:
        # On a thread, so that the connection still answers the server's pings.
        verified = await asyncio.to_thread(
            verify,
            data,
            audit_catalog() if inspection.deep else None,
            deep=inspection.deep,
            trusted_keys=inspection.keys,
            rerun=rerun_in(worker),
        )
    except LogError as error:
        return Finding(game_id, "wrong", cause=str(error))
    if inspection.folder is not None:
        with private_file(archive_path(inspection.folder, game_id)) as file:
            file.write(data)
    return Finding(game_id, "verified", len(verified.outcomes), notes=verified.notes)


async def _export(inspection: Inspection, connection: Connection, game_id: str) -> bytes | None:
    store = Store(connection, Catalog(mods=()))
    if inspection.folder is not None:
        last = await store.log.last_outcome(game_id)
        if last is None or last.outcome.at_ms >= inspection.ended_before_ms:
            return None
    # From the first record, since a snapshot would vouch for those that it covers.
    replica = Replica.blank(game_id)
    async for stored in store.log.outcomes(game_id, after=0):
        replica = replica.after(stored)
    game = replica.game
    if game is None or game.in_lobby or (inspection.folder and not game.finished):
        return None
    # Rules that this machine lacks say nothing against the game.
    store.catalog.game_type(game.terms.game_type, game.terms.rules_version)
    return b"".join([chunk async for chunk in await export_chunks(store, replica)])
