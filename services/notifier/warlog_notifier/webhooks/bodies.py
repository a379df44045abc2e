"""What is posted: the Standard Webhooks payload, or a Discord message."""

from datetime import UTC, datetime

from warlog_engine.told_notifications import type_of
from warlog_engine.told_webhooks import WebhookFormat, WebhookNews, WebhookPayload
from warlog_events.record import encode
from warlog_notifier.webhooks.discord import discord_message


def body_of(body_format: WebhookFormat, news: WebhookNews) -> bytes:
    if body_format == "discord":
        return encode(discord_message(news))
    happened = datetime.fromtimestamp(news.at_ms / 1000, UTC).isoformat(timespec="milliseconds")
    return encode(WebhookPayload(type_of(news), happened.replace("+00:00", "Z"), news))
