"""What callers send, and reading it strictly."""

from typing import Annotated, Any

import msgspec
from litestar import Request
from litestar.datastructures import State
from msgspec import Meta, Struct

from warlog_events.inputs import DEFAULT_MOD_TIMEOUT_MS, MAX_SEATS, FailurePolicy
from warlog_events.record import decode
from warlog_events.refusal import RefusalError

MAX_BODY_BYTES = 1024 * 1024
MAX_MAP_BYTES = 32 * 1024 * 1024
MAX_ORDERS = 20_000
MAX_DEPTH = 32

Name = Annotated[str, Meta(min_length=1, max_length=64)]
SeatNumber = Annotated[int, Meta(ge=1, le=MAX_SEATS)]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ModChoice(Body, frozen=True):
    name: Name
    settings: dict[str, Any] = {}


class NewGame(Body, frozen=True):
    game_type: Name
    seats: SeatNumber = 2
    map: Name | None = None
    preset: Name | None = None
    settings: dict[str, Any] = {}
    mods: Annotated[list[ModChoice], Meta(max_length=32)] = []
    on_mod_failure: FailurePolicy = "skip"
    mod_timeout_seconds: Annotated[int, Meta(ge=1, le=86_400)] = DEFAULT_MOD_TIMEOUT_MS // 1000
    seed: Name | None = None


class Joining(Body, frozen=True):
    seat: SeatNumber | None = None
    entropy: Annotated[str, Meta(max_length=128)] = ""


class OrderList(Body, frozen=True):
    orders: Annotated[list[Any], Meta(max_length=MAX_ORDERS)]
    seat: SeatNumber | None = None


class Action(Body, frozen=True):
    action: dict[str, Any]
    seat: SeatNumber | None = None


class Resuming(Body, frozen=True):
    skip_failed: bool = False


class StrictRequest(Request[Any, Any, State]):
    """Litestar would turn "5" into 5, and leave the cause out of some refusals."""

    async def json(self) -> Any:
        body = (await self.body()).removeprefix(b"\xef\xbb\xbf")
        kind = self.route_handler.parsed_fn_signature.parameters["data"].annotation
        try:
            value = decode(body, object)
        except msgspec.DecodeError as error:
            raise RefusalError("malformed_json", f"The body cannot be read: {error}.") from None
        _check_depth(value)
        try:
            return msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            raise RefusalError("invalid_request", f"{error}.") from None


def _check_depth(value: object) -> None:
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
