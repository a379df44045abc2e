"""The export file: one game as self-contained JSON Lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, TypeVar

import msgspec
from msgspec import Raw

from warlog_events.chain import Sealed, Signature, Trailer
from warlog_events.handovers import Handover
from warlog_events.record import (
    FORMAT_VERSION,
    NULL,
    Digest,
    NewerVersionError,
    Record,
    decode,
    decode_versioned,
    digest,
    encode,
)
from warlog_events.text import read_lines

T = TypeVar("T")


class LogError(Exception):
    """Something in an export is wrong, at a line of the file."""

    def __init__(self, line: int, cause: str, record: int | None = None) -> None:
        place = f"line {line}" if record is None else f"line {line} (record {record})"
        super().__init__(f"{place}: {cause}")
        self.line = line
        self.record = record
        self.cause = cause


class _Header(Record):
    format: Literal["warlog"]
    v: int
    game: str


class _MapLine(Record):
    map: Raw


class _ModLine(Record):
    mod: Raw


class _HandoverLine(Record):
    handover: Handover


class _RecordLine(Record):
    input: Raw
    outcome: Raw
    link: Digest
    signer: Digest
    signature: Signature
    unreadable_input: bytes | None = None
    """Stands in for an input that cannot be embedded as one line of JSON."""


class _TrailerLine(Record):
    trailer: Trailer


@dataclass(frozen=True)
class Pair:
    """An input and its outcome, both as stored."""

    input: bytes
    sealed: Sealed
    line: int = 0


@dataclass(frozen=True)
class Export:
    game: str
    map: bytes
    map_line: int
    packages: dict[str, bytes]
    """The uploaded mods as stored, by hash."""
    package_lines: dict[str, int]
    pairs: list[Pair]
    trailer: Trailer
    trailer_line: int
    handovers: tuple[Handover, ...] = ()
    """Each bears both of its signatures."""


def opening_lines(
    game: str, stored_map: bytes, packages: Iterable[bytes] = (), handovers: Iterable[Handover] = ()
) -> bytes:
    lines = _Header("warlog", FORMAT_VERSION, game), _MapLine(Raw(stored_map))
    mods = (_ModLine(Raw(package)) for package in packages)
    return b"".join(map(_line, (*lines, *mods, *map(_HandoverLine, handovers))))


def record_line(stored_input: bytes, sealed: Sealed) -> bytes:
    seal = (sealed.outcome, sealed.link, sealed.signer, sealed.signature)
    if _embeds_unchanged(stored_input):
        return _line(_RecordLine(Raw(stored_input), *seal))
    return _line(_RecordLine(NULL, *seal, unreadable_input=stored_input))


def trailer_line(trailer: Trailer) -> bytes:
    return _line(_TrailerLine(trailer))


def read_export(data: bytes) -> Export:
    """Take the file apart. Whether its parts are true is for `verify` to say."""
    lines = list(_numbered_lines(data))
    if not lines:
        raise LogError(1, "the file is empty")
    header = _read_header(*lines[0])
    last_line, last = lines[-1]
    if len(lines) == 1:
        raise LogError(last_line, "the file is cut short after its header")
    stored_map = bytes(_read(*lines[1], _MapLine, "the map").map)
    mod_lines = list(takewhile(lambda line: line[1].startswith(b'{"mod"'), lines[2:-1]))
    packages, package_lines = {}, {}
    for number, text in mod_lines:
        stored = bytes(_read(number, text, _ModLine, "a mod").mod)
        if (name := digest(stored)) in packages:
            raise LogError(number, "the file has this mod twice")
        packages[name], package_lines[name] = stored, number
    rest = lines[2 + len(mod_lines) : -1]
    handover_lines = takewhile(lambda line: line[1].startswith(b'{"handover"'), rest)
    handovers = tuple(_read_handover(number, text) for number, text in handover_lines)
    pairs = [_read_pair(number, text) for number, text in rest[len(handovers) :]]
    if not last.startswith(b'{"trailer"'):
        raise LogError(last_line, "the file is cut short: its last line is not the signed trailer")
    trailer = _read(last_line, last, _TrailerLine, "the trailer").trailer
    opening = (header.game, stored_map, lines[1][0], packages, package_lines)
    return Export(*opening, pairs, trailer, last_line, handovers)


def _line(value: Record) -> bytes:
    return encode(value) + b"\n"


def _embeds_unchanged(data: bytes) -> bool:
    try:
        return {"\n", "\r"}.isdisjoint(data.decode()) and bytes(decode(data, Raw)) == data
    except (msgspec.DecodeError, UnicodeError):
        return False


def _numbered_lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(read_lines(data), start=1):
        if stripped := line.encode().strip():
            yield number, stripped


def _read_header(line: int, text: bytes) -> _Header:
    try:
        header = decode_versioned(text, _Header)
    except NewerVersionError as error:
        raise LogError(line, f"the header cannot be read: {error}") from None
    except msgspec.DecodeError:
        cause = "this is not the header of a Warlog export (JSON Lines, one record a line)"
        raise LogError(line, cause) from None
    if header.v < 1:
        raise LogError(line, f"there is no format version {header.v}")
    return header


def _read_handover(line: int, text: bytes) -> Handover:
    handover = _read(line, text, _HandoverLine, "a handover").handover
    if not handover.is_genuine():
        raise LogError(line, "the handover is not signed by both of its keys")
    return handover


def _read_pair(line: int, text: bytes) -> Pair:
    read = _read(line, text, _RecordLine, "a record")
    if read.unreadable_input is not None and read.input != NULL:
        raise LogError(line, "the record has two inputs")
    stored = bytes(read.input) if read.unreadable_input is None else read.unreadable_input
    return Pair(stored, Sealed(read.outcome, read.link, read.signer, read.signature), line)


def _read(line: int, text: bytes, kind: type[T], expected: str) -> T:
    try:
        return decode(text, kind)
    except msgspec.DecodeError as error:
        raise LogError(line, f"expected {expected}: {error}") from None
