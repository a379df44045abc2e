"""Reading the JSON that a caller sends, strictly and within limits, by whichever way it came."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from warlog_events.inputs import MAX_SEATS
from warlog_events.record import decode
from warlog_events.refusal import RefusalError

T = TypeVar("T")

MAX_BODY_BYTES = 1024 * 1024
MAX_NOTE_LENGTH = 20_000
MAX_REASON_LENGTH = 2000
MAX_ORDERS = 20_000
MAX_DEPTH = 32
BYTE_ORDER_MARK = b"\xef\xbb\xbf"

SeatNumber = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Reason = Annotated[str, Meta(max_length=MAX_REASON_LENGTH)]
NoteText = Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)]
Orders = Annotated[list[Any], Meta(max_length=MAX_ORDERS)]


def read_sent(body: bytes, kind: type[T]) -> T:
    try:
        value = decode(body.removeprefix(BYTE_ORDER_MARK), object)
    except msgspec.DecodeError as error:
        raise RefusalError("malformed_json", f"The body cannot be read: {error}.") from None
    # Each level takes a bracket besides those between siblings, and most bodies have too few.
    if body.count(b"{") + body.count(b"[") - body.count(b"},{") >= MAX_DEPTH:
        check_depth(value)
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise RefusalError("invalid_request", f"{error}.") from None


def check_depth(value: object) -> None:
    """What is only just readable here could be too deep to read once it stands in a record."""
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
        if not level:
            return
    raise RefusalError("invalid_request", f"The body is nested more than {MAX_DEPTH} levels deep.")
