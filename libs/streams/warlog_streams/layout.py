"""The streams and buckets, and making those that are missing."""

from nats.js import JetStreamContext, api
from nats.js.errors import NotFoundError

from warlog_streams.settings import ServiceSettings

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
LIVE_SUBJECTS = "live.*.*"
CHAT_BELLS = "bell.chat.*"
INBOX_BELLS = "bell.inbox.*"
HEARTBEAT_EXPIRY_S = 3.0
MOD_SESSION_EXPIRY_S = 3600
DRAFT_EXPIRY_S = 366 * 24 * 3600
INBOX_EXPIRY_S = 30 * 24 * 3600

_EXPIRIES_S = {RESOLVERS: HEARTBEAT_EXPIRY_S, MOD_SESSIONS: MOD_SESSION_EXPIRY_S}
_EXPIRIES_S |= {LISTENERS: INBOX_EXPIRY_S, WEBHOOK_FAILURES: INBOX_EXPIRY_S}
_EXPIRIES_S |= {DRAFTS: DRAFT_EXPIRY_S, ALLOWANCES: 24 * 3600}
_READ_IN_PAGES = (GAME_LISTS, PROFILES, CATALOGUE)
_EXPIRIES_S |= {DRIVERS: HEARTBEAT_EXPIRY_S}
_PARTITIONS_KEY = "warlog_partitions"
_REPEAT_WINDOW_S = 3600


async def ensure_layout(js: JetStreamContext, settings: ServiceSettings) -> int:
    """Alters no stream that exists. Returns the log's number of partitions."""
    for bucket in (PROJECTIONS, RESOLVERS, UPTIME, PUBLIC_KEYS, MOD_UPLOADS, MOD_SESSIONS):
        await ensure_bucket(js, bucket, settings)
    for bucket in (DRIVERS, CHAT_AUTHORS, LISTENERS, WEBHOOKS, WEBHOOK_FAILURES):
        await ensure_bucket(js, bucket, settings)
    for bucket in (PROFILES, DRAFTS, CATALOGUE):
        await ensure_bucket(js, bucket, settings)
    for bucket in (API_KEYS, ALLOWANCES):
        await ensure_bucket(js, bucket, settings)
    await ensure_game_lists(js, settings)
    for config in (*_streams(settings), *_push_streams()):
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
        ttl = _EXPIRIES_S.get(bucket)
        config = api.KeyValueConfig(bucket, ttl=ttl, replicas=settings.stream_replicas)
        await js.create_key_value(config, direct=bucket in _READ_IN_PAGES or None)


async def ensure_game_lists(js: JetStreamContext, settings: ServiceSettings) -> None:
    """If they are missing, a new epoch fills them again."""
    try:
        await js.key_value(GAME_LISTS)
    except NotFoundError:
        await ensure_bucket(js, PROJECTIONS, settings)
        await (await js.key_value(PROJECTIONS)).delete(EPOCH_KEY)
        await ensure_bucket(js, GAME_LISTS, settings)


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
