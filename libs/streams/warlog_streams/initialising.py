"""Making the streams and buckets, bringing them up to date, and checking that this was done."""

from dataclasses import dataclass
from typing import Any

from nats.js import JetStreamContext, api
from nats.js.errors import APIError, NotFoundError

from warlog_engine.catalog import UnavailableError
from warlog_streams.errors import StartError
from warlog_streams.layout import (
    EPOCH_KEY,
    GAME_LISTS,
    GAMES,
    JOBS,
    LAYOUT_VERSION,
    PROJECTIONS,
    RESTORING_KEY,
    TIMERS,
    Layout,
    config_of,
    layout_in,
    wanted_streams,
)
from warlog_streams.settings import ServiceSettings

DEFAULT_PARTITIONS = 16

_REMEDY = "run `warlog admin init`"
_PROJECTIONS = (f"KV_{PROJECTIONS}", f"KV_{GAME_LISTS}")
_FILLED_BY_AN_EPOCH = (f"KV_{GAME_LISTS}", TIMERS, JOBS)
_KEPT_AS_WANTED = (
    *("subjects", "republish", "discard", "max_age", "max_msgs_per_subject", "num_replicas"),
    *("deny_delete", "deny_purge", "allow_direct", "allow_msg_ttl", "allow_msg_schedules"),
)
"""The rest, such as placement, compression and a limit of bytes, is the operator's."""
_NO_SUITABLE_PEERS = 10005
_NOT_A_CLUSTER = 10074


@dataclass(frozen=True)
class Initialised:
    layout: Layout
    made: tuple[str, ...]
    updated: tuple[str, ...]


async def initialise(
    js: JetStreamContext, partitions: int | None = None, replicas: int | None = None
) -> Initialised:
    """Safe to repeat, and while games run. None keeps the number that the log has."""
    found = await _usable_layout(js)
    layout = _next_layout(found, partitions, replicas)
    made, updated = [], []
    # The log comes last, so that its metadata never tells of more than has been done.
    for name, wanted in wanted_streams().items():
        wanted.num_replicas = layout.replicas
        existing = await config_of(js, name)
        if name == GAMES:
            wanted.metadata = {**((existing and existing.metadata) or {}), **layout.metadata}
        if existing is None:
            await _make(js, wanted, has_games=found is not None)
            made.append(name)
        elif changes := _changes(existing, wanted, is_newer=layout.version > LAYOUT_VERSION):
            await _apply(js, existing.evolve(**changes), is_new=False)
            updated.append(name)
    return Initialised(layout, tuple(made), tuple(updated))


async def checked_layout(js: JetStreamContext) -> Layout:
    """Services start without the projections, since they can answer from the log."""
    layout = await _usable_layout(js)
    if layout is None:
        raise StartError(f"NATS has none of Warlog's streams: {_REMEDY}")
    if layout.version < LAYOUT_VERSION:
        raise StartError(f"the streams are those of an older release: {_REMEDY}")
    needed = [config for name, config in wanted_streams().items() if name not in _PROJECTIONS]
    if missing := [str(config.name) for config in needed if not await _exists(js, config)]:
        raise StartError(f"NATS lacks the streams {', '.join(missing)}: {_REMEDY}")
    return layout


async def ensure_bucket(js: JetStreamContext, bucket: str, settings: ServiceSettings) -> None:
    """For a projection that may have been deleted. A service's own user cannot make it again."""
    if await config_of(js, f"KV_{bucket}") is None:
        if not settings.initialises:
            raise UnavailableError(f"the bucket {bucket} is missing: {_REMEDY}")
        await initialise(js)


async def _usable_layout(js: JetStreamContext) -> Layout | None:
    if (config := await config_of(js, GAMES)) is None:
        return None
    if RESTORING_KEY in (config.metadata or {}):
        raise StartError("a restore is unfinished: wait, or run `warlog admin restore` again")
    if (layout := layout_in(config)) is None:
        raise StartError(f"this NATS account has a stream {GAMES} that is not Warlog's")
    return layout


async def _exists(js: JetStreamContext, config: api.StreamConfig) -> bool:
    """Asks for names only: the right to a stream's description would show its keys too."""
    assert config.subjects
    try:
        return await js.find_stream_name_by_subject(config.subjects[0]) == config.name
    except NotFoundError:
        return False


def _next_layout(found: Layout | None, partitions: int | None, replicas: int | None) -> Layout:
    if found is None:
        return Layout(LAYOUT_VERSION, (partitions or DEFAULT_PARTITIONS,), replicas or 1)
    counts = found.partition_counts
    if partitions is not None and partitions != found.partitions:
        if partitions < found.partitions:
            raise StartError(
                f"the log has {found.partitions} partitions, which cannot be lowered to "
                f"{partitions}: a game stays in its partition for ever"
            )
        counts += (partitions,)
    return Layout(max(found.version, LAYOUT_VERSION), counts, replicas or found.replicas)


def _changes(
    existing: api.StreamConfig, wanted: api.StreamConfig, is_newer: bool
) -> dict[str, Any]:
    """After a rollback, what a newer release has set stays."""
    fields: list[str] = ["num_replicas"] if is_newer else [*_KEPT_AS_WANTED]
    fields += ["metadata"] if wanted.metadata else []
    fields += ["duplicate_window"] if wanted.duplicate_window and not is_newer else []
    return {
        field: getattr(wanted, field)
        for field in fields
        if _plain(getattr(existing, field)) != _plain(getattr(wanted, field))
    }


def _plain(value: object) -> object:
    """The server answers with 0, false or nothing for what was left out."""
    if isinstance(value, api.RePublish):
        return value.src, value.dest, bool(value.headers_only)
    return value or None


async def _make(js: JetStreamContext, config: api.StreamConfig, has_games: bool) -> None:
    if has_games and config.name in _FILLED_BY_AN_EPOCH:
        # A new epoch visits every game for its lists, its timer and its job.
        await (await js.key_value(PROJECTIONS)).delete(EPOCH_KEY)
    await _apply(js, config, is_new=True)


async def _apply(js: JetStreamContext, config: api.StreamConfig, is_new: bool) -> None:
    try:
        await (js.add_stream(config) if is_new else js.update_stream(config))
    except APIError as error:
        if error.err_code == _NOT_A_CLUSTER:
            cause = f"{config.num_replicas} replicas need a cluster, and this is one NATS server"
            raise StartError(cause) from None
        if error.code == 503 or error.err_code == _NO_SUITABLE_PEERS:
            raise
        raise StartError(f"NATS refuses the stream {config.name}: {error.description}") from None
