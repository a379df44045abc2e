"""Uploaded mods on their way into the permanent store, and finding one by its hash."""

import asyncio

from cachetools import LRUCache
from msgspec import DecodeError

from warlog_engine.catalog import AnyGameType, scripting_of
from warlog_engine.scripting import Package, PackageReading, Scripting
from warlog_engine.told import ModSummary, UploadedMod
from warlog_events.record import decode, encode
from warlog_events.refusal import RefusalError
from warlog_orders.allowances import Allowances
from warlog_orders.uploads import Upload
from warlog_streams.ids import is_content_hash
from warlog_streams.running import now_ms
from warlog_streams.store import Store
from warlog_streams.upload_lists import note_upload

_CACHED_BYTES = 128 * 1024 * 1024
_LEAST_BYTES = 4096


class Packages:
    def __init__(self, store: Store, allowances: Allowances) -> None:
        self._store = store
        self._allowances = allowances
        self._readings: LRUCache[tuple[str, str], PackageReading | None] = LRUCache(
            _CACHED_BYTES, _size_of
        )

    async def add(self, game_type: AnyGameType, account: str, upload: Upload) -> ModSummary:
        reading = await asyncio.to_thread(scripting_of(game_type).read, upload.files)
        stored = encode(reading.package)
        await self._allowances.spend_on_upload(account, "mods", stored)
        package = await self._store.log.blobs.put(stored)
        listed = UploadedMod(package, upload.name, now_ms())
        await note_upload(self._store.connection, game_type.name, account, listed)
        return summary_of_mod(package, reading)

    async def find(self, game_type: AnyGameType, package: str) -> PackageReading:
        scripting, key = scripting_of(game_type), (game_type.name, package)
        is_new = key not in self._readings and is_content_hash(package)
        if is_new and (stored := await self._store.log.blobs.get(package)):
            self._readings[key] = await asyncio.to_thread(_read, scripting, stored)
        if (reading := self._readings.get(key)) is None:
            detail = f"No mod for {game_type.name} was uploaded with this hash."
            raise RefusalError("unknown_package", detail)
        return reading


def summary_of_mod(package: str, reading: PackageReading) -> ModSummary:
    hooks, images, warnings = list(reading.hooks), sorted(reading.images), list(reading.warnings)
    return ModSummary(package, hooks, reading.description, images, warnings)


def _size_of(reading: PackageReading | None) -> int:
    return _LEAST_BYTES + (reading.package.size if reading else 0)


def _read(scripting: Scripting, stored: bytes) -> PackageReading | None:
    """None for a map, a record of the log, or another game type's mod: all are blobs."""
    try:
        return scripting.read(decode(stored, Package).files)
    except (DecodeError, RefusalError):
        return None
