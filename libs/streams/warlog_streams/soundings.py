"""Asking JetStream how far its consumers are behind, and how full it is.

The answers are read here, since nats-py takes many times as long, and they are asked each second.
"""

import re
from datetime import datetime
from typing import TypeVar

import msgspec
from msgspec import Struct

from warlog_engine.catalog import UnavailableError
from warlog_events.record import encode
from warlog_streams.connection import Connection
from warlog_streams.layout import GAMES

_TIMEOUT_S = 2.0
_PARTITION_CONSUMER = re.compile(r"r(\d+)")


class _ApiError(Struct):
    description: str = ""


class _Reply(Struct):
    error: _ApiError | None = None


class _Floor(Struct):
    stream_seq: int = 0


class ConsumerState(Struct):
    name: str
    created: datetime
    ack_floor: _Floor
    num_pending: int = 0
    num_ack_pending: int = 0
    num_redelivered: int = 0

    @property
    def unfinished(self) -> int:
        return self.num_pending + self.num_ack_pending

    @property
    def partition(self) -> int | None:
        found = _PARTITION_CONSUMER.fullmatch(self.name)
        return int(found[1]) if found else None


class _Consumers(_Reply):
    total: int = 0
    consumers: list[ConsumerState] | None = None
    missing: list[str] = []


class _Contents(Struct):
    messages: int = 0
    last_ts: datetime | None = None
    subjects: dict[str, int] = {}


class _Peer(Struct):
    current: bool = False


class _Cluster(Struct):
    leader: str = ""
    replicas: list[_Peer] = []


class StreamState(_Reply):
    state: _Contents = msgspec.field(default_factory=_Contents)
    cluster: _Cluster | None = None

    @property
    def followers(self) -> list[_Peer]:
        return self.cluster.replicas if self.cluster else []


class _Limits(Struct):
    max_storage: int = -1


class _Account(_Reply):
    storage: int = 0
    limits: _Limits = msgspec.field(default_factory=_Limits)


class Storage(Struct):
    used_bytes: int
    limit_bytes: int | None


R = TypeVar("R", bound=_Reply)


async def stream_state(connection: Connection, stream: str, subjects: str = "") -> StreamState:
    """Raises `UnavailableError` for a stream that has no leader, and so takes no writes."""
    asked = {"subjects_filter": subjects}
    found = await _ask(connection, f"STREAM.INFO.{stream}", StreamState, encode(asked))
    if found.cluster and not found.cluster.leader:
        raise UnavailableError(f"the stream {stream} has no leader")
    return found


async def consumers_of(connection: Connection, stream: str) -> list[ConsumerState]:
    found: list[ConsumerState] = []
    while True:
        asked = encode({"offset": len(found)})
        page = await _ask(connection, f"CONSUMER.LIST.{stream}", _Consumers, asked)
        if page.missing:
            raise UnavailableError(f"the consumer {page.missing[0]} has no leader")
        found += page.consumers or ()
        if not page.consumers or len(found) >= page.total:
            return found


async def waiting_inputs(connection: Connection, consumers: list[ConsumerState]) -> int:
    """Also those in partitions that no resolver has read yet."""
    waiting = {each.partition: each.unfinished for each in consumers if each.partition is not None}
    for partition in range(connection.partitions):
        if partition not in waiting:
            waiting[partition] = await _inputs_in(connection, partition)
    return sum(waiting.values())


async def _inputs_in(connection: Connection, partition: int) -> int:
    """All that the log holds, which is what a partition's first resolver will be handed."""
    asked = encode({"seq": 1, "next_by_subj": f"games.{partition}.*.in", "batch": 1})
    first = await connection.client.request(f"$JS.API.DIRECT.GET.{GAMES}", asked, _TIMEOUT_S)
    headers = first.headers or {}
    return 0 if "Status" in headers else int(headers["Nats-Num-Pending"]) + 1


async def storage_of(connection: Connection, limit_mib: int | None) -> Storage:
    """The lower of the account's limit and the one given. NATS tells no client the server's."""
    account = await _ask(connection, "INFO", _Account)
    limits = [limit for limit in (account.limits.max_storage, (limit_mib or 0) << 20) if limit > 0]
    return Storage(account.storage, min(limits, default=None))


async def _ask(connection: Connection, what: str, kind: type[R], body: bytes = b"") -> R:
    answer = await connection.client.request(f"$JS.API.{what}", body, _TIMEOUT_S)
    reply = msgspec.json.decode(answer.data, type=kind)
    if reply.error is not None:
        raise UnavailableError(f"JetStream says: {reply.error.description}")
    return reply
