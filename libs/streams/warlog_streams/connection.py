"""Connecting to a NATS server that is new enough, reading from the leader, and fenced writes."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import nats.errors
import structlog
from msgspec import Struct
from nats.aio.client import Client
from nats.js import JetStreamContext
from nats.js.errors import APIError, NotFoundError

from warlog_streams.credentials import inbox_prefix, password_of, tls_context
from warlog_streams.errors import PASSING, FenceError, StartError, describe
from warlog_streams.initialising import checked_layout, initialise
from warlog_streams.insisting import InsistentClient
from warlog_streams.layout import Layout, read_layout
from warlog_streams.local_clock import following_clock
from warlog_streams.running import in_background, repeat
from warlog_streams.settings import ServiceSettings

log = structlog.get_logger(__name__)

T = TypeVar("T")

OLDEST_SERVER = (2, 14, 5)
"""Older servers let conflicting writes through the fence in a cluster."""
MAX_MESSAGE_BYTES = 512 * 1024
"""Well under the server's 1 MiB, which counts headers and closes the connection when passed."""
REQUEST_TIMEOUT_S = 4.0
RECONNECT_WAIT_S = 0.25
PING_EVERY_S = 1
"""A server that hangs, or a link that drops everything, is left after three of these."""

_START_TIMEOUT_S = 20.0
_INIT_TIMEOUT_S = 60.0
"""A new cluster elects a leader for itself, and then one for each stream that is made."""
_LAYOUT_REREAD_S = 2.0
_FENCE_HEADER = "Nats-Expected-Last-Subject-Sequence"
_CONFLICT_CODES = (10071, 10164)
_NO_MESSAGE = 10037


class Message(Struct, frozen=True):
    place: int
    """The stream sequence."""
    data: bytes
    headers: dict[str, str]
    subject: str = ""


@dataclass(eq=False)
class Connection:
    client: Client
    js: JetStreamContext
    settings: ServiceSettings
    layout: Layout
    """Read again every few seconds."""

    @property
    def partitions(self) -> int:
        return self.layout.partitions

    @property
    def is_up(self) -> bool:
        return self.client.is_connected

    async def reread_layout(self) -> Layout:
        found = await read_layout(self.js)
        # Answers may overtake each other, and partitions only go up.
        if found is not None and found.partitions >= self.partitions:
            self.layout = found
        return self.layout

    async def publish_fenced(
        self, subject: str, data: bytes, headers: dict[str, str], after: int
    ) -> int:
        """Append only if the subject's last message is at `after`; 0 stands for none."""
        try:
            fenced = {**headers, _FENCE_HEADER: str(after)}
            return (await self.js.publish(subject, data, headers=fenced)).seq
        except APIError as error:
            if error.err_code in _CONFLICT_CODES:
                raise FenceError from None
            raise

    async def keep_latest(self, bucket: str, subjects: str, count: int) -> None:
        """Remove all but the keys that were written last."""
        await self.js.purge_stream(f"KV_{bucket}", subject=subjects, keep=count)

    async def last(self, stream: str, subject: str) -> Message | None:
        return await self._get(stream, subject, None)

    async def next(self, stream: str, subject: str, after: int) -> Message | None:
        return await self._get(stream, subject, after + 1)

    async def _get(self, stream: str, subject: str, start: int | None) -> Message | None:
        """Asks the leader: in a cluster, a direct get often misses what was just written."""
        try:
            found = await self.js.get_msg(stream, start, subject, next=start is not None)
        except NotFoundError as error:
            if error.err_code == _NO_MESSAGE:
                return None
            raise
        return Message(found.seq or 0, found.data or b"", found.headers or {}, found.subject or "")


def version_in(text: str) -> tuple[int, ...]:
    found = re.search(r"(\d+)\.(\d+)\.(\d+)", text)
    return tuple(int(part) for part in found.groups()) if found else ()


def server_urls(settings: ServiceSettings) -> list[str]:
    return [url.strip() for url in settings.nats_url.split(",")]


@asynccontextmanager
async def connect(settings: ServiceSettings, name: str) -> AsyncIterator[Connection]:
    """Raises `StartError` unless the server has the streams that this release needs."""

    async def prepare(js: JetStreamContext) -> Layout:
        if settings.initialises:
            return (await initialise(js, settings.partitions, settings.stream_replicas)).layout
        return await checked_layout(js)

    async with connect_and(settings, name, prepare) as (client, js, layout):
        connection = Connection(client, js, settings, layout)
        async with (
            in_background(repeat("layout", 0, partial(_reread_layout, connection))),
            following_clock(connection) if settings.local_mode else nullcontext(),
        ):
            yield connection


async def _reread_layout(connection: Connection) -> None:
    await asyncio.sleep(_LAYOUT_REREAD_S)
    await connection.reread_layout()


@asynccontextmanager
async def connect_and(
    settings: ServiceSettings, name: str, first: Callable[[JetStreamContext], Awaitable[T]]
) -> AsyncIterator[tuple[Client, JetStreamContext, T]]:
    """Needs no streams. `first` is tried until JetStream answers, which takes a cluster a while."""
    client = InsistentClient()
    try:
        yield client, *await _open(client, settings, name, first)
    finally:
        with suppress(*PASSING):
            await asyncio.wait_for(client.close(), timeout=1)


async def _open(
    client: Client,
    settings: ServiceSettings,
    name: str,
    first: Callable[[JetStreamContext], Awaitable[T]],
) -> tuple[JetStreamContext, T]:
    last_error, is_starting = "no answer", True
    patience = asyncio.timeout(_START_TIMEOUT_S)

    async def on_error(error: Exception) -> None:
        nonlocal last_error
        if is_starting and patience.expired():
            return
        if is_starting and _will_not_pass(error):
            patience.reschedule(0)
        elif describe(error) != last_error:
            log.warning("NATS connection error", cause=describe(error))
        last_error = describe(error)

    try:
        async with patience:
            await client.connect(
                server_urls(settings),
                name=f"warlog-{name}",
                error_cb=on_error,
                max_reconnect_attempts=-1,
                reconnect_time_wait=RECONNECT_WAIT_S,  # type: ignore[arg-type]
                ping_interval=PING_EVERY_S,
                inbox_prefix=inbox_prefix(name),
                tls=tls_context(settings),
                user=settings.nats_user,
                password=password_of(settings),
            )
            _check_version(client)
            js = client.jetstream(timeout=REQUEST_TIMEOUT_S)
            if settings.initialises or name == "admin":
                patience.reschedule(asyncio.get_running_loop().time() + _INIT_TIMEOUT_S)
            while True:
                try:
                    return js, await first(js)
                except nats.errors.Error as error:
                    await on_error(error)
                    await asyncio.sleep(RECONNECT_WAIT_S)
    except (TimeoutError, nats.errors.Error) as error:
        cause = last_error if isinstance(error, TimeoutError) else describe(error)
        raise StartError(f"cannot use JetStream at WARLOG_NATS_URL: {cause}") from None
    finally:
        is_starting = False


def _will_not_pass(error: Exception) -> bool:
    """A wrong password, a missing permission or a certificate that is not trusted."""
    untrusted = ssl.SSLCertVerificationError | nats.errors.SecureConnWantedError
    refusals = ("authorization violation", "permissions violation")
    return isinstance(error, untrusted) or any(each in str(error).lower() for each in refusals)


def _check_version(client: Client) -> None:
    server = client.connected_server_version
    version = (server.major, server.minor, server.patch)
    if version < OLDEST_SERVER:
        found, needed = (".".join(map(str, parts)) for parts in (version, OLDEST_SERVER))
        raise StartError(f"the NATS server is version {found}; Warlog needs {needed} or newer")
