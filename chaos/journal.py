"""The journal: what the clients were told, and what was done to the cluster meanwhile."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from warlog_engine.told import Update
from warlog_events.chain import Receipt
from warlog_events.record import decode, digest, encode

JOURNAL_FILE = "journal.jsonl"


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="entry"):
    at_ms: int


class Trusted(_Entry, frozen=True, tag="trusted"):
    """The public keys, as the gateway listed them before the first fault."""

    keys: list[str]


class Told(_Entry, frozen=True, tag="told"):
    """The answer to a command. `pending` acknowledges it too: it says that it is stored."""

    game: str
    account: str
    request: str
    status: Literal["accepted", "pending", "refused"]
    receipt: Receipt | None = None
    code: str | None = None
    seat: int | None = None
    orders: Any = None
    """Those that a commit sent."""


class Pushed(_Entry, frozen=True, tag="pushed"):
    feed: int
    """One call of `updates`, through all its reconnections."""
    game: str
    account: str
    cursor: str
    kind: str
    turn: int
    digest: str


class FeedEnded(_Entry, frozen=True, tag="feed_ended"):
    """The notifier said that the game is over, and that there is nothing more."""

    feed: int
    game: str
    account: str


class Began(_Entry, frozen=True, tag="began"):
    game: str
    table: str
    sleeper: int | None = None
    """The seat that lets its time run out on purpose."""


class GaveUp(_Entry, frozen=True, tag="gave_up"):
    """An error reached a client in spite of its retries, or a process ended by itself."""

    who: str
    cause: str


class Injected(_Entry, frozen=True, tag="injected"):
    """A fault, which was in full force from `at_ms` until `healed_ms`."""

    healed_ms: int
    fault: str
    targets: list[str]
    is_outage: bool = False
    benchmark: str | None = None


Entry = Trusted | Told | Pushed | FeedEnded | Began | GaveUp | Injected


class Journal:
    """Each entry is one write to the file's end, so several processes can share it."""

    def __init__(self, folder: Path) -> None:
        self._file = os.open(folder / JOURNAL_FILE, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644)

    def note(self, entry: Entry) -> None:
        os.write(self._file, encode(entry) + b"\n")


def read_journal(folder: Path) -> list[Entry]:
    lines: Iterable[bytes] = (folder / JOURNAL_FILE).read_bytes().splitlines()
    kinds: Any = Entry
    return [decode(line, kinds) for line in lines]


def push_digest(update: Update) -> str:
    """Of an update as a client has decoded it."""
    return digest(encode(update))[:32]
