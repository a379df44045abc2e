"""What a viewer is told of a game's chat."""

from typing import Literal

from msgspec import Struct

from warlog_events.record import Seat

ChatChannel = Literal["public", "team", "private"]


class ChatMessage(Struct, frozen=True):
    id: str
    at_ms: int
    turn: int
    author: str
    seat: Seat | None
    channel: ChatChannel
    to: list[str]
    """The accounts that a private message is for."""
    text: str
    """As it was typed. Show it as text, never as markup."""


class ChatPage(Struct, frozen=True):
    messages: list[ChatMessage]
    """The oldest first."""
    earlier: str | None
    """Send it as `before` for the page before this one. None if there is none."""
    cursor: str
    """Where the chat's feed goes on from the newest page."""
    channels: list[ChatChannel]
    """Those in which the caller may write now."""
    muted: list[str]
    """The accounts whose messages the caller has chosen not to see."""
    silenced: list[str]
    """The accounts that a moderator has barred from writing."""


class _ChatUpdate(Struct, frozen=True, tag_field="type"):
    cursor: str


class ChatPosted(_ChatUpdate, frozen=True, tag="chat_posted"):
    message: ChatMessage


class ChatErased(_ChatUpdate, frozen=True, tag="chat_erased"):
    message_id: str


class ChatMuted(_ChatUpdate, frozen=True, tag="chat_muted"):
    account: str
    muted: bool


class ChatSilenced(_ChatUpdate, frozen=True, tag="chat_silenced"):
    account: str
    silenced: bool
    by: str


ChatUpdate = ChatPosted | ChatErased | ChatMuted | ChatSilenced
