"""What a backup holds of each stream, and why it can do without the others."""

from warlog_streams import layout

UPTIME = f"KV_{layout.UPTIME}"

BACKED_UP = (
    UPTIME,
    layout.GAMES,
    *(layout.CHAT, layout.INBOXES, layout.DELIVERIES),
    *(f"KV_{name}" for name in (layout.CHAT_AUTHORS, layout.LISTENERS)),
    *(f"KV_{name}" for name in (layout.WEBHOOKS, layout.WEBHOOK_FAILURES)),
    *(f"KV_{name}" for name in (layout.API_KEYS, layout.PROFILES, layout.DRAFTS)),
    *(f"KV_{name}" for name in (layout.CATALOGUE, layout.MOD_UPLOADS, layout.PUBLIC_KEYS)),
    layout.BLOBS,
)
"""In the order of copying. Keys and blobs are written before what names them, so they come last."""

KEEPS_SEQUENCES = (layout.GAMES, layout.CHAT)
"""Their messages name each other by stream sequence."""

DISPOSABLE = {
    layout.TIMERS: "set again from the log",
    layout.JOBS: "posted again from the log",
    f"KV_{layout.PROJECTIONS}": "built again from the log",
    f"KV_{layout.GAME_LISTS}": "built again from the log",
    f"KV_{layout.RESOLVERS}": "heartbeats, which last seconds",
    f"KV_{layout.DRIVERS}": "leases, which last seconds",
    f"KV_{layout.MOD_SESSIONS}": "open menus, which last an hour",
    f"KV_{layout.ALLOWANCES}": "a day's quotas, which start again",
}
