"""Short news from any of an account's games: the items of its feed, and the bodies of webhooks."""

from typing import Literal

from msgspec import Struct

from warlog_engine.game_type import Standing
from warlog_engine.told_chat import ChatChannel
from warlog_events.record import Seat


class _Notification(Struct, frozen=True, tag_field="type", kw_only=True):
    id: str = ""
    """The same in every delivery of this notification to this reader."""
    game: str
    game_type: str
    turn: int
    at_ms: int


class PlayerJoined(_Notification, frozen=True, tag="player_joined"):
    seat: Seat
    account: str


class PlayerLeft(_Notification, frozen=True, tag="player_left"):
    seat: Seat
    account: str


class YouAreInvited(_Notification, frozen=True, tag="invited"):
    host: str


class GameCalledOff(_Notification, frozen=True, tag="game_cancelled"):
    pass


class SeatOffered(_Notification, frozen=True, tag="seat_offered"):
    seat: Seat


class GameStarted(_Notification, frozen=True, tag="game_started"):
    pass


class TurnEnded(_Notification, frozen=True, tag="turn_ended"):
    pass


class YourTurn(_Notification, frozen=True, tag="your_turn"):
    seat: Seat
    round: int
    phase: str
    deadline_ms: int | None


class DeadlineNear(_Notification, frozen=True, tag="deadline_near"):
    deadline_ms: int
    seats: list[Seat]
    """Those that have yet to commit. A player is told only of their own."""
    questions: list[str]
    """The ids of those that the reader has yet to decide as a judge."""


class QuestionAsked(_Notification, frozen=True, tag="question_asked"):
    question: str
    text: str


class RulingMade(_Notification, frozen=True, tag="ruling_made"):
    ruling: str
    reason: str


class GamePaused(_Notification, frozen=True, tag="game_paused"):
    pass


class GameResumed(_Notification, frozen=True, tag="game_resumed"):
    pass


class GameEnded(_Notification, frozen=True, tag="game_ended"):
    standings: list[Standing]


class ChatReceived(_Notification, frozen=True, tag="chat_received"):
    message_id: str
    author: str
    seat: Seat | None
    channel: ChatChannel
    text: str = ""


Notification = (
    PlayerJoined
    | PlayerLeft
    | YouAreInvited
    | GameCalledOff
    | SeatOffered
    | GameStarted
    | TurnEnded
    | YourTurn
    | DeadlineNear
    | QuestionAsked
    | RulingMade
    | GamePaused
    | GameResumed
    | GameEnded
    | ChatReceived
)

NotificationType = Literal[
    "player_joined",
    "player_left",
    "invited",
    "game_cancelled",
    "seat_offered",
    "game_started",
    "turn_ended",
    "your_turn",
    "deadline_near",
    "question_asked",
    "ruling_made",
    "game_paused",
    "game_resumed",
    "game_ended",
    "chat_received",
]


class Notified(Struct, frozen=True, tag_field="type", tag="notified"):
    """An item of an account's feed."""

    cursor: str
    notification: Notification


def type_of(notification: Struct) -> str:
    return str(notification.__struct_config__.tag)
