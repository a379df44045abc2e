"""Maps on their way into the permanent store, and finding the one that a new game names."""

import asyncio

from msgspec import DecodeError

from warlog_engine.catalog import AnyGameType
from warlog_engine.rulebook import Rulebook
from warlog_engine.told import MapSummary
from warlog_events.record import encode
from warlog_events.refusal import RefusalError
from warlog_orders.allowances import Allowances
from warlog_orders.file_forms import FileForm
from warlog_streams.ids import is_content_hash
from warlog_streams.store import Store


class Maps:
    def __init__(self, store: Store, allowances: Allowances) -> None:
        self._store = store
        self._allowances = allowances
        self._built_in: dict[tuple[str, str], Rulebook] = {}
        self.one_at_a_time = asyncio.Lock()
        """Reading a large file takes seconds, which the games in play must not wait for."""

    async def upload(self, game_type: AnyGameType, account: str, form: FileForm) -> MapSummary:
        async with self.one_at_a_time:
            reading = await asyncio.to_thread(
                game_type.read_map, form.data, form.companion, form.options
            )
        stored = encode(reading.map)
        await self._allowances.spend_on_upload(account, "maps", stored)
        name = await self._store.log.blobs.put(stored)
        return MapSummary(name, reading.kind, dict(reading.counts), list(reading.warnings))

    async def rulebook(self, game_type: AnyGameType, name: str | None) -> Rulebook:
        """`name` is a built-in map's, or an uploaded map's hash. The map is stored on return."""
        built_in = game_type.built_in_maps()
        name = name or next(iter(built_in))
        if name in built_in:
            if (key := (game_type.name, name)) not in self._built_in:
                self._built_in[key] = Rulebook(game_type, encode(built_in[name]))
            book = self._built_in[key]
            await self._store.log.blobs.put(book.stored_map)
            return book
        stored = await self._store.log.blobs.get(name) if is_content_hash(name) else None
        if stored is not None and _holds_a_map(book := Rulebook(game_type, stored)):
            return book
        choices = ", ".join(built_in)
        detail = f"There is no map {name!r}. Name one of {choices}, or an uploaded map's hash."
        raise RefusalError("unknown_map", detail)


def _holds_a_map(book: Rulebook) -> bool:
    try:
        return book.map is not None
    except DecodeError:
        return False
