"""Values as compressed JSON, for what must fit in one message."""

import zlib
from typing import TypeVar

from warlog_events.record import decode, encode

T = TypeVar("T")


def packed(value: object) -> bytes:
    return zlib.compress(encode(value), level=1)


def unpacked(data: bytes, kind: type[T]) -> T:
    return decode(zlib.decompress(data), kind)
