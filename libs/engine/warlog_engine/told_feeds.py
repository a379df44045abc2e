"""What all feeds share, whatever they carry."""

from msgspec import Struct


class Subscription(Struct, frozen=True, forbid_unknown_fields=True):
    """A WebSocket's first message, since a browser cannot set its headers."""

    token: str | None = None
    cursor: str | None = None


class Subscribed(Struct, frozen=True, tag_field="type", tag="subscribed"):
    """Opens a feed of chat or notifications that was given no cursor, and gives it one."""

    cursor: str


class FeedTicket(Struct, frozen=True):
    """Stands for a token in the address of an event stream, for a short time."""

    ticket: str
    expires_ms: int
