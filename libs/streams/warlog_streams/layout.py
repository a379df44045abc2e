"""The streams and buckets, and making those that are missing."""

from nats.js import JetStreamContext, api
from nats.js.errors import NotFoundError

from warlog_streams.settings import ServiceSettings

GAMES = "GAMES"
BLOBS = "BLOBS"
TIMERS = "TIMERS"
JOBS = "JOBS"

PROJECTIONS = "projections"
RESOLVERS = "resolvers"
UPTIME = "uptime"
PUBLIC_KEYS = "public_keys"

EPOCH_KEY = "epoch"
LIVE_SUBJECTS = "live.*.*"
HEARTBEAT_EXPIRY_S = 3.0

_PARTITIONS_KEY = "warlog_partitions"


async def ensure_layout(js: JetStreamContext, settings: ServiceSettings) -> int:
    """Alters no stream that exists. Returns the log's number of partitions."""
    for bucket in (PROJECTIONS, RESOLVERS, UPTIME, PUBLIC_KEYS):
        await ensure_bucket(js, bucket, settings)
    for config in _streams(settings):
        assert config.name is not None
        try:
            await js.stream_info(config.name)
        except NotFoundError:
            # Timers or jobs may have gone with the stream. A new epoch visits every game for them.
            await (await js.key_value(PROJECTIONS)).delete(EPOCH_KEY)
            await js.add_stream(config, num_replicas=settings.stream_replicas)
    metadata = (await js.stream_info(GAMES)).config.metadata or {}
    return int(metadata[_PARTITIONS_KEY])


async def ensure_bucket(js: JetStreamContext, bucket: str, settings: ServiceSettings) -> None:
    try:
        await js.key_value(bucket)
    except NotFoundError:
        ttl = HEARTBEAT_EXPIRY_S if bucket == RESOLVERS else None
        config = api.KeyValueConfig(bucket, ttl=ttl, replicas=settings.stream_replicas)
        await js.create_key_value(config)


def _streams(settings: ServiceSettings) -> list[api.StreamConfig]:
    return [
        api.StreamConfig(
            name=GAMES,
            subjects=["games.*.*.in", "games.*.*.out"],
            deny_delete=True,
            deny_purge=True,
            allow_direct=True,
            republish=api.RePublish(
                src="games.*.*.out", dest="live.{{wildcard(1)}}.{{wildcard(2)}}"
            ),
            metadata={_PARTITIONS_KEY: str(settings.partitions)},
        ),
        api.StreamConfig(name=BLOBS, subjects=["blobs.*.*"], deny_delete=True, deny_purge=True),
        # Schedules turn `deny_purge` off, which is why timers have a stream of their own.
        api.StreamConfig(
            name=TIMERS,
            subjects=["t.set.*", "t.due.*"],
            retention=api.RetentionPolicy.WORK_QUEUE,
            allow_msg_schedules=True,
            allow_msg_ttl=True,
        ),
        api.StreamConfig(name=JOBS, subjects=["jobs.*"], retention=api.RetentionPolicy.WORK_QUEUE),
    ]
