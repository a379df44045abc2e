"""Connecting to a NATS server that is new enough, reading from the leader, and fenced writes."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass

import nats.errors
import structlog
from nats.aio.client import Client
from nats.js import JetStreamContext
from nats.js.errors import APIError, NotFoundError

from warlog_streams.errors import PASSING, FenceError, StartError, describe
from warlog_streams.layout import ensure_layout
from warlog_streams.local_clock import following_clock
from warlog_streams.settings import ServiceSettings

log = structlog.get_logger(__name__)

OLDEST_SERVER = (2, 14, 5)
"""Older servers let conflicting writes through the fence in a cluster."""
MAX_MESSAGE_BYTES = 512 * 1024
"""Well under the server's 1 MiB, which counts headers and closes the connection when passed."""
REQUEST_TIMEOUT_S = 4.0
RECONNECT_WAIT_S = 0.25

_START_TIMEOUT_S = 20.0
_FENCE_HEADER = "Nats-Expected-Last-Subject-Sequence"
_CONFLICT_CODES = (10071, 10164)
_NO_MESSAGE = 10037


@dataclass(frozen=True)
class Message:
    place: int
    """The stream sequence."""
    data: bytes
    headers: dict[str, str]
    subject: str = ""


@dataclass(frozen=True)
class Connection:
    client: Client
    js: JetStreamContext
    settings: ServiceSettings
    partitions: int

    @property
    def is_up(self) -> bool:
        return self.client.is_connected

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
    client = Client()
    try:
        connection = await _open(client, settings, name)
        async with following_clock(connection) if settings.local_mode else nullcontext():
            yield connection
    finally:
        with suppress(*PASSING):
            await asyncio.wait_for(client.close(), timeout=1)


async def _open(client: Client, settings: ServiceSettings, name: str) -> Connection:
    last_error = "no answer"

    async def on_error(error: Exception) -> None:
        nonlocal last_error
        if describe(error) != last_error:
            last_error = describe(error)
            log.warning("NATS connection error", cause=last_error)

    try:
        async with asyncio.timeout(_START_TIMEOUT_S):
            await client.connect(
                server_urls(settings),
                name=f"warlog-{name}",
                error_cb=on_error,
                max_reconnect_attempts=-1,
                reconnect_time_wait=RECONNECT_WAIT_S,  # type: ignore[arg-type]
            )
            _check_version(client)
            js = client.jetstream(timeout=REQUEST_TIMEOUT_S)
            while True:
                try:
                    return Connection(client, js, settings, await ensure_layout(js, settings))
                except nats.errors.Error as error:
                    await on_error(error)
                    await asyncio.sleep(RECONNECT_WAIT_S)
    except (TimeoutError, nats.errors.Error) as error:
        cause = last_error if isinstance(error, TimeoutError) else describe(error)
        raise StartError(f"cannot use JetStream at WARLOG_NATS_URL: {cause}") from None


def _check_version(client: Client) -> None:
    server = client.connected_server_version
    version = (server.major, server.minor, server.patch)
    if version < OLDEST_SERVER:
        found, needed = (".".join(map(str, parts)) for parts in (version, OLDEST_SERVER))
        raise StartError(f"the NATS server is version {found}; Warlog needs {needed} or newer")
