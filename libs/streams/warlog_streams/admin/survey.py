"""What state a site is in, as far as NATS can tell."""

import asyncio
from collections.abc import Collection

from msgspec import Struct
from nats.js import api
from nats.js.errors import NotFoundError

from warlog_engine.catalog import UnavailableError
from warlog_streams.admin.contents import UPTIME
from warlog_streams.admin.games import game_ids
from warlog_streams.connection import Connection
from warlog_streams.intake import is_nearly_full
from warlog_streams.layout import (
    DELIVERIES,
    GAMES,
    HEARTBEAT_EXPIRY_S,
    JOBS,
    RESOLVERS,
    wanted_streams,
)
from warlog_streams.projections import Projections
from warlog_streams.resolvers import living_resolvers, public_keys
from warlog_streams.running import now_ms
from warlog_streams.soundings import ConsumerState, consumers_of, storage_of, waiting_inputs
from warlog_streams.uptime import read_uptime

_SERVICES = ("orders", "resolver", "mods", "notifier")
_PULLED_BY = {JOBS: "mods", DELIVERIES: "notifier"}
_NEARLY_FULL = 0.9
_SECOND_LOOK_S = 1.5
_ABSENCES = {name: f"no {name} service is running" for name in _SERVICES} | {
    "orders": "no orders service takes commands: none is running, or they hold the clocks "
    "for a backlog or a full disk, as their logs then say"
}


class StreamStatus(Struct, frozen=True):
    name: str
    messages: int
    bytes: int
    replicas_behind: list[str]


class Status(Struct, frozen=True):
    problems: list[str]
    partitions: int
    replicas: int
    games: int
    services: list[str]
    """Those of which a replica is at work."""
    resolvers: int
    waiting_inputs: int
    unprojected_outcomes: int | None
    """None until a resolver has begun the projections."""
    waiting_jobs: int
    public_keys: list[str]
    stored_bytes: int
    streams: list[StreamStatus]


async def survey(connection: Connection, limit_mib: int | None) -> Status:
    js, streams, problems = connection.js, {}, []
    for name in sorted(wanted_streams()):
        try:
            info = await js.stream_info(name)
        except NotFoundError:
            problems.append(f"{name} is missing: run `warlog admin init`")
            continue
        streams[name] = StreamStatus(name, info.state.messages, info.state.bytes, _behind(info))
        if (limit := info.config.max_bytes or 0) > 0 and info.state.bytes > limit * _NEARLY_FULL:
            problems.append(f"{name} is near its limit of {limit} bytes")
    storage = await storage_of(connection, limit_mib)
    if storage.limit_bytes and (
        is_nearly_full(storage) or storage.used_bytes > storage.limit_bytes * _NEARLY_FULL
    ):
        problems.append(f"the storage is near its limit of {storage.limit_bytes} bytes")
    services = await running_services(connection, streams)
    problems += [_ABSENCES[name] for name in _SERVICES if name not in services]
    if lagging := sorted({peer for each in streams.values() for peer in each.replicas_behind}):
        problems.append(f"NATS servers are down or behind: {', '.join(lagging)}")
    consumers = await consumers_of(connection, GAMES)
    if "resolver" in services and await _are_inputs_stuck(connection, consumers):
        problems.append("inputs are tried again and again: the resolvers' logs say why")
    return Status(
        problems,
        connection.partitions,
        connection.layout.replicas,
        len(await game_ids(connection)),
        services,
        len(await living_resolvers(connection)),
        await waiting_inputs(connection, consumers),
        await _unprojected(connection, consumers),
        streams[JOBS].messages,
        await public_keys(connection),
        sum(each.bytes for each in streams.values()),
        list(streams.values()),
    )


async def running_services(connection: Connection, streams: Collection[str]) -> list[str]:
    """Gateways and resolvers have heartbeats. The other two always have a pull waiting."""
    running: set[str] = set()
    if UPTIME in streams:
        silence_ms = (await read_uptime(connection)).gateways.silence_ms(now_ms())
        running |= {"orders"} if silence_ms < HEARTBEAT_EXPIRY_S * 1000 else set()
    if f"KV_{RESOLVERS}" in streams and await living_resolvers(connection):
        running.add("resolver")
    for stream in _PULLED_BY.keys() & set(streams):
        consumers = await connection.js.consumers_info(stream)
        if any(each.num_waiting for each in consumers):
            running.add(_PULLED_BY[stream])
    return [name for name in _SERVICES if name in running]


async def _are_inputs_stuck(connection: Connection, consumers: list[ConsumerState]) -> bool:
    """Looks twice, since inputs are also delivered again when a partition changes hands."""
    busy = [each for each in consumers if each.partition is not None and each.num_ack_pending]
    if not (floors := {each.name: each.ack_floor for each in busy}):
        return False
    await asyncio.sleep(_SECOND_LOOK_S)
    later = await consumers_of(connection, GAMES)
    return any(each.num_redelivered and each.ack_floor == floors.get(each.name) for each in later)


def _behind(info: api.StreamInfo) -> list[str]:
    peers = (info.cluster.replicas or []) if info.cluster else []
    return [str(peer.name) for peer in peers if peer.offline or not peer.current]


async def _unprojected(connection: Connection, consumers: list[ConsumerState]) -> int | None:
    try:
        epoch = await Projections(connection).epoch()
    except UnavailableError:
        return None
    ours = [each for each in consumers if epoch.name in each.name]
    return sum(each.unfinished for each in ours) if ours else None
