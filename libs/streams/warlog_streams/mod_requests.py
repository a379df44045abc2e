"""What a gateway asks of the mods service, since it runs no uploaded code itself."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import structlog
from msgspec import Raw
from nats.aio.msg import Msg

from warlog_engine.catalog import UnavailableError
from warlog_engine.screens import Screen
from warlog_events.inputs import ModPin
from warlog_events.record import NULL, Digest, Record, decode, embed
from warlog_events.refusal import Fault, RefusalError
from warlog_streams.connection import MAX_MESSAGE_BYTES, REQUEST_TIMEOUT_S, Connection
from warlog_streams.errors import PASSING, describe
from warlog_streams.mod_sessions import Event, Setup
from warlog_streams.packing import packed, unpacked
from warlog_streams.running import cancel_all, in_background

log = structlog.get_logger(__name__)

T = TypeVar("T")

_SUBJECT = "mods.v1.requests"
_STILL_WORKING_EVERY_S = 1.0


class PinWanted(Record, tag="pin"):
    account: str
    game_type: str
    rules_version: int
    map: str
    game_settings: Raw
    mod: str
    package: Digest
    settings: dict[str, Any]


class ScreenWanted(Record, tag="screen"):
    """The screen after the last of the events."""

    setup: Setup
    events: tuple[Event, ...]


Wanted = PinWanted | ScreenWanted


class _Response(Record):
    value: Raw = NULL
    refusal: tuple[str, str, tuple[Fault, ...]] | None = None
    unavailable: str | None = None


async def request_pin(connection: Connection, wanted: PinWanted) -> ModPin:
    return await _request(connection, wanted, ModPin)


async def request_screen(connection: Connection, wanted: ScreenWanted) -> Screen:
    return await _request(connection, wanted, Screen)


@asynccontextmanager
async def serving_requests(
    connection: Connection, answer: Callable[[Wanted], Awaitable[object]]
) -> AsyncIterator[None]:
    running: set[asyncio.Task[None]] = set()

    async def on_request(message: Msg) -> None:
        task = asyncio.create_task(_serve(message, answer))
        running.add(task)
        task.add_done_callback(running.discard)

    subscription = await connection.client.subscribe(_SUBJECT, queue="mods", cb=on_request)
    try:
        yield
    finally:
        with suppress(*PASSING):
            await subscription.unsubscribe()
        await cancel_all(*running)


async def _request(connection: Connection, wanted: Wanted, kind: type[T]) -> T:
    if len(request := packed(wanted)) > MAX_MESSAGE_BYTES:
        raise RefusalError("body_too_large", "This is more than a mod can be given at once.")
    response = unpacked(await _exchange(connection, request), _Response)
    if response.unavailable is not None:
        raise UnavailableError(response.unavailable)
    if response.refusal is not None:
        raise RefusalError(*response.refusal)
    return decode(response.value, kind)


async def _exchange(connection: Connection, request: bytes) -> bytes:
    """Empty replies say that the work goes on, so a slow mod is told from a dead service."""
    client = connection.client
    replies: asyncio.Queue[Msg] = asyncio.Queue()
    inbox = client.new_inbox()
    subscription = await client.subscribe(inbox, cb=replies.put)
    try:
        await client.publish(_SUBJECT, request, reply=inbox)
        while True:
            async with asyncio.timeout(REQUEST_TIMEOUT_S):
                reply = await replies.get()
            if "Status" in (reply.headers or {}):
                raise UnavailableError("no mods service is running")
            if reply.data:
                return reply.data
    finally:
        with suppress(*PASSING):
            await subscription.unsubscribe()


async def _serve(message: Msg, answer: Callable[[Wanted], Awaitable[object]]) -> None:
    kind: Any = Wanted
    try:
        async with in_background(_say_still_working(message)):
            response = _Response(embed(await answer(unpacked(message.data, kind))))
    except RefusalError as refusal:
        response = _Response(refusal=(refusal.code, refusal.detail, refusal.faults))
    except PASSING as error:
        response = _Response(unavailable=describe(error))
    except Exception:
        log.exception("request failed")
        detail = "Something went wrong on our side, and was logged."
        response = _Response(refusal=("internal_error", detail, ()))
    with suppress(*PASSING):
        await message.respond(packed(response))


async def _say_still_working(message: Msg) -> None:
    while True:
        await asyncio.sleep(_STILL_WORKING_EVERY_S)
        with suppress(*PASSING):
            await message.respond(b"")
