"""The streams and buckets as this release wants them, and finding out what a server has."""

from dataclasses import dataclass

from nats.js import JetStreamContext, api
from nats.js.errors import NotFoundError

LAYOUT_VERSION = 1
"""Goes up when services rely on a change below. A change must leave older services working."""

GAMES = "GAMES"
BLOBS = "BLOBS"
TIMERS = "TIMERS"
JOBS = "JOBS"
CHAT = "CHAT"
INBOXES = "INBOXES"
DELIVERIES = "DELIVERIES"

PROJECTIONS = "projections"
RESOLVERS = "resolvers"
DRIVERS = "drivers"
UPTIME = "uptime"
PUBLIC_KEYS = "public_keys"
API_KEYS = "api_keys"
ALLOWANCES = "allowances"
MOD_UPLOADS = "mod_uploads"
MOD_SESSIONS = "mod_sessions"
GAME_LISTS = "game_lists"
PROFILES = "profiles"
DRAFTS = "drafts"
CATALOGUE = "catalogue"
CHAT_AUTHORS = "chat_authors"
LISTENERS = "listeners"
WEBHOOKS = "webhooks"
WEBHOOK_FAILURES = "webhook_failures"

EPOCH_KEY = "epoch"
RESTORING_KEY = "warlog_restoring"
"""In the metadata of `GAMES`, until a restore has finished."""
LIVE_SUBJECTS = "live.*.*"
CHAT_BELLS = "bell.chat.*"
INBOX_BELLS = "bell.inbox.*"
HEARTBEAT_EXPIRY_S = 3.0
MOD_SESSION_EXPIRY_S = 3600
DRAFT_EXPIRY_S = 366 * 24 * 3600
INBOX_EXPIRY_S = 30 * 24 * 3600

BUCKETS = (
    *(PROJECTIONS, GAME_LISTS, RESOLVERS, DRIVERS, UPTIME, PUBLIC_KEYS),
    *(API_KEYS, ALLOWANCES, PROFILES, DRAFTS, CATALOGUE, MOD_UPLOADS, MOD_SESSIONS),
    *(CHAT_AUTHORS, LISTENERS, WEBHOOKS, WEBHOOK_FAILURES),
)

_EXPIRIES_S = {
    RESOLVERS: HEARTBEAT_EXPIRY_S,
    DRIVERS: HEARTBEAT_EXPIRY_S,
    MOD_SESSIONS: MOD_SESSION_EXPIRY_S,
    LISTENERS: INBOX_EXPIRY_S,
    WEBHOOK_FAILURES: INBOX_EXPIRY_S,
    DRAFTS: DRAFT_EXPIRY_S,
    ALLOWANCES: 24 * 3600,
}
_READ_IN_PAGES = (GAME_LISTS, PROFILES, CATALOGUE)
_VERSION_KEY = "warlog_layout"
_PARTITIONS_KEY = "warlog_partitions"
_REPEAT_WINDOW_S = 3600
_BUCKET_REPEAT_WINDOW_S = 120


@dataclass(frozen=True)
class Layout:
    """What the log's stream says of the whole."""

    version: int
    partition_counts: tuple[int, ...]
    """Every number of partitions that the log has had, the present one last."""
    replicas: int

    @property
    def partitions(self) -> int:
        return self.partition_counts[-1]

    @property
    def metadata(self) -> dict[str, str]:
        counts = ",".join(map(str, self.partition_counts))
        return {_VERSION_KEY: str(self.version), _PARTITIONS_KEY: counts}


async def read_layout(js: JetStreamContext) -> Layout | None:
    """None if the server has no log, or its `GAMES` is somebody else's."""
    config = await config_of(js, GAMES)
    return None if config is None else layout_in(config)


def layout_in(config: api.StreamConfig) -> Layout | None:
    if not config.metadata or _PARTITIONS_KEY not in config.metadata:
        return None
    counts = tuple(map(int, config.metadata[_PARTITIONS_KEY].split(",")))
    return Layout(int(config.metadata.get(_VERSION_KEY, 0)), counts, config.num_replicas or 1)


async def config_of(js: JetStreamContext, stream: str) -> api.StreamConfig | None:
    try:
        return (await js.stream_info(stream)).config
    except NotFoundError:
        return None


def wanted_streams() -> dict[str, api.StreamConfig]:
    """By name; a bucket is the stream `KV_<bucket>`."""
    configs = (*map(_bucket, BUCKETS), *_push_streams(), *_streams())
    return {str(config.name): config for config in configs}


def _bucket(bucket: str) -> api.StreamConfig:
    expiry_s = _EXPIRIES_S.get(bucket)
    return api.StreamConfig(
        name=f"KV_{bucket}",
        subjects=[f"$KV.{bucket}.>"],
        max_msgs_per_subject=1,
        max_age=expiry_s,
        duplicate_window=min(expiry_s or _BUCKET_REPEAT_WINDOW_S, _BUCKET_REPEAT_WINDOW_S),
        discard=api.DiscardPolicy.NEW,
        deny_delete=True,
        allow_rollup_hdrs=True,
        allow_msg_ttl=True,
        allow_direct=bucket in _READ_IN_PAGES,
    )


def _streams() -> list[api.StreamConfig]:
    return [
        # Schedules turn `deny_purge` off, which is why timers have a stream of their own.
        api.StreamConfig(
            name=TIMERS,
            subjects=["t.set.*", "t.due.*"],
            retention=api.RetentionPolicy.WORK_QUEUE,
            allow_msg_schedules=True,
            allow_msg_ttl=True,
        ),
        api.StreamConfig(name=JOBS, subjects=["jobs.*"], retention=api.RetentionPolicy.WORK_QUEUE),
        api.StreamConfig(
            name=BLOBS,
            subjects=["blobs.*.*"],
            discard=api.DiscardPolicy.NEW,
            deny_delete=True,
            deny_purge=True,
        ),
        api.StreamConfig(
            name=GAMES,
            subjects=["games.*.*.in", "games.*.*.out"],
            # Should an operator limit its size, it refuses new records and keeps the old.
            discard=api.DiscardPolicy.NEW,
            deny_delete=True,
            deny_purge=True,
            allow_direct=True,
            republish=api.RePublish(
                src="games.*.*.out", dest="live.{{wildcard(1)}}.{{wildcard(2)}}"
            ),
        ),
    ]


def _push_streams() -> list[api.StreamConfig]:
    return [
        api.StreamConfig(
            name=CHAT,
            subjects=["chat.*.*"],
            allow_direct=True,
            republish=api.RePublish(
                src="chat.*.*", dest="bell.chat.{{wildcard(2)}}", headers_only=True
            ),
        ),
        api.StreamConfig(
            name=INBOXES,
            subjects=["inbox.*"],
            allow_direct=True,
            max_age=INBOX_EXPIRY_S,
            duplicate_window=_REPEAT_WINDOW_S,
            republish=api.RePublish(
                src="inbox.*", dest="bell.inbox.{{wildcard(1)}}", headers_only=True
            ),
        ),
        api.StreamConfig(
            name=DELIVERIES,
            subjects=["d.post.*", "d.later.*.*", "d.remind.*"],
            retention=api.RetentionPolicy.WORK_QUEUE,
            duplicate_window=_REPEAT_WINDOW_S,
            allow_msg_schedules=True,
            allow_msg_ttl=True,
        ),
    ]
