"""What a worker keeps between jobs: maps and packages, which it asks its parent for by hash."""

from typing import NamedTuple

from cachetools import LRUCache

from warlog_engine.catalog import Catalog
from warlog_engine.rulebook import Rulebook
from warlog_engine.scripting import Package
from warlog_events.record import decode
from warlog_mods.watch import WorkerWatch

CATALOG = Catalog()

_KEPT_MAP_BYTES = 16 * 1024 * 1024
_KEPT_PACKAGE_BYTES = 64 * 1024 * 1024


class BlobWanted(NamedTuple):
    name: str


_books: LRUCache[tuple[str, int, str], Rulebook] = LRUCache(
    _KEPT_MAP_BYTES, lambda book: min(len(book.stored_map), _KEPT_MAP_BYTES)
)
_packages: LRUCache[str, Package] = LRUCache(
    _KEPT_PACKAGE_BYTES, lambda package: min(package.size, _KEPT_PACKAGE_BYTES)
)


def rulebook(watch: WorkerWatch, game_type: str, version: int, map_hash: str) -> Rulebook:
    if (book := _books.get(key := (game_type, version, map_hash))) is None:
        rules = CATALOG.game_type(game_type, version)
        book = _books[key] = Rulebook(rules, watch.ask(BlobWanted(map_hash)))
    return book


def package(watch: WorkerWatch, name: str) -> Package:
    if (found := _packages.get(name)) is None:
        found = _packages[name] = decode(watch.ask(BlobWanted(name)), Package)
    return found
