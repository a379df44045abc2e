"""The backup file: a line with its version, then gzip of MessagePack entries after their lengths.

The entries are an `Opening`, then each stream's `Section` with its messages, then a `Closing`.
"""

import gzip
import hashlib
import re
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from warlog_events.record import Record

BACKUP_VERSION = 1

_FIRST_LINE = re.compile(rb"warlog backup ([0-9]{1,6})\n")
_LENGTH = struct.Struct(">I")
_LARGEST_ENTRY_BYTES = 65 * 1024 * 1024
"""Over the largest message that NATS can be set to take."""


class BackupError(Exception):
    """The file or the server does not allow what was asked."""


class Opening(Record, tag="opening"):
    complete_until_ms: int
    """Whatever a gateway took before this time is in the backup."""
    last_sequence_then: int
    """That of the log at that time."""
    layout_version: int
    partition_counts: tuple[int, ...]
    replicas: int


class Section(Record, tag="stream"):
    name: str


class Kept(Record, tag="message"):
    sequence: int
    subject: str
    data: bytes = b""
    headers: dict[str, str] = {}


class Closing(Record, tag="closing"):
    sha256: str
    """Of all the entries before this one, with their lengths."""


class Summary(Record):
    opening: Opening
    messages: dict[str, int]
    """By stream."""
    sha256: str


_Entry = Opening | Section | Kept | Closing
_decoder = msgspec.msgpack.Decoder(_Entry)


class BackupWriter:
    def __init__(self, file: BinaryIO, opening: Opening) -> None:
        file.write(b"warlog backup %d\n" % BACKUP_VERSION)
        self._zipped = gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0)
        self._hash = hashlib.sha256()
        self._opening = opening
        self._counts: dict[str, int] = {}
        self._stream = ""
        self._write(opening)

    def begin(self, stream: str) -> None:
        self._stream, self._counts[stream] = stream, 0
        self._write(Section(stream))

    def add(self, message: Kept) -> None:
        self._counts[self._stream] += 1
        self._write(message)

    def finish(self) -> Summary:
        summary = Summary(self._opening, self._counts, self._hash.hexdigest())
        self._write(Closing(summary.sha256))
        self._zipped.close()
        return summary

    def _write(self, entry: _Entry) -> None:
        data = msgspec.msgpack.encode(entry)
        framed = _LENGTH.pack(len(data)) + data
        self._hash.update(framed)
        self._zipped.write(framed)


def check_backup(file: BinaryIO) -> Summary:
    """Reads it to the end. Raises `BackupError` if it is damaged or cut short."""
    opening, counts, stream = None, dict[str, int](), ""
    for entry in read_entries(file):
        match entry:
            case Opening() if opening is None:
                opening = entry
            case Section(name) if opening is not None and name not in counts:
                stream, counts[name] = name, 0
            case Kept() if counts:
                counts[stream] += 1
            case Closing() if opening is not None:
                return Summary(opening, counts, entry.sha256)
            case _:
                break
    raise BackupError("is damaged: its entries are out of order")


def read_entries(file: BinaryIO) -> Iterator[_Entry]:
    """From the file's start. The `Closing` comes only once all before it has proved sound."""
    file.seek(0)
    _check_version(file.readline(32))
    hashed = hashlib.sha256()
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as zipped:
            while True:
                (length,) = _LENGTH.unpack(head := _exactly(zipped, _LENGTH.size))
                if length > _LARGEST_ENTRY_BYTES:
                    raise BackupError("is damaged: an entry is too long")
                entry = _decoder.decode(data := _exactly(zipped, length))
                if isinstance(entry, Closing):
                    if entry.sha256 != hashed.hexdigest() or zipped.read(1):
                        raise BackupError("is damaged: its checksum does not match")
                    yield entry
                    return
                hashed.update(head + data)
                yield entry
    except EOFError:
        raise BackupError("is cut short") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise BackupError(f"is damaged: {error}") from None


def _check_version(line: bytes) -> None:
    if not (found := _FIRST_LINE.fullmatch(line)):
        if line.endswith(b"\r\n") and _FIRST_LINE.fullmatch(line[:-2] + b"\n"):
            raise BackupError("is damaged: it was copied as text, which changed its line ends")
        raise BackupError("is not a Warlog backup" if line else "is empty")
    if int(found[1]) != BACKUP_VERSION:
        version = f"has backup format {int(found[1])}"
        raise BackupError(f"{version}, and this Warlog reads {BACKUP_VERSION}")


def _exactly(file: gzip.GzipFile, count: int) -> bytes:
    if len(data := file.read(count)) < count:
        raise EOFError
    return data
