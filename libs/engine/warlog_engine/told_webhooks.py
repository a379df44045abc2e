"""What the owner of a webhook is told of it, and what its target is sent."""

from typing import Literal

from msgspec import Struct

from warlog_engine.told_notifications import Notification, NotificationType

WebhookFormat = Literal["standard", "discord"]
FailureCause = Literal[
    "bad_status", "redirect", "timeout", "unreachable", "unknown_host", "target_refused", "disabled"
]


class Webhook(Struct, frozen=True):
    id: str
    url: str
    format: WebhookFormat
    game: str | None
    """The game whose public news it gets. None if it gets its account's own, from all games."""
    types: list[NotificationType] | None
    """None is all, those of later releases too."""
    created_ms: int
    disabled: bool
    """The target has answered 410, and is sent nothing more."""
    secret: str | None = None
    """Told only when the webhook is made."""


class WebhookFailure(Struct, frozen=True):
    """A notification that has not been delivered, and the last try at it."""

    id: str
    type: str
    game: str | None
    tried_ms: int
    attempts: int
    cause: FailureCause
    status: int | None
    next_try_ms: int | None
    """None once it has been given up."""


class WebhookTested(Struct, frozen=True, tag_field="type", tag="webhook_tested"):
    id: str
    at_ms: int


WebhookNews = Notification | WebhookTested


class WebhookPayload(Struct, frozen=True):
    type: str
    timestamp: str
    """When it happened, in ISO 8601."""
    data: WebhookNews


class AllowedMentions(Struct, frozen=True):
    parse: list[str]


class DiscordMessage(Struct, frozen=True):
    content: str
    allowed_mentions: AllowedMentions
    flags: int
