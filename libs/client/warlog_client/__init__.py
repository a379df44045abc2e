"""The Python client of a Warlog server."""

from warlog_client.bot import play
from warlog_client.client import Client
from warlog_client.errors import ProblemError
from warlog_client.judge_bot import judge
from warlog_client.live import LiveSocket
from warlog_engine.screens import Screen
from warlog_engine.told import (
    Answer,
    Docket,
    GameAudited,
    GameCancelled,
    GameChanged,
    GameSummary,
    GameView,
    ImportPreview,
    InvitationChanged,
    ModList,
    ModSession,
    ModSummary,
    OrderCheck,
    SeatCommitted,
    SeatLeft,
    SeatTaken,
    SeatWithdrew,
    Standings,
    TurnReport,
    TurnResolved,
    Update,
)
from warlog_engine.told_access import ApiKey, Identity, IssuedApiKey, ServerClock
from warlog_engine.told_audit import Replay
from warlog_engine.told_chat import ChatMessage, ChatPage, ChatPosted
from warlog_engine.told_live import LiveFrame
from warlog_engine.told_notifications import Notification, Notified
from warlog_engine.told_webhooks import Webhook

__all__ = [
    "Answer",
    "ApiKey",
    "ChatMessage",
    "ChatPage",
    "ChatPosted",
    "Client",
    "Docket",
    "GameAudited",
    "GameCancelled",
    "GameChanged",
    "GameSummary",
    "GameView",
    "Identity",
    "ImportPreview",
    "InvitationChanged",
    "IssuedApiKey",
    "LiveFrame",
    "LiveSocket",
    "ModList",
    "ModSession",
    "ModSummary",
    "Notification",
    "Notified",
    "OrderCheck",
    "ProblemError",
    "Replay",
    "Screen",
    "SeatCommitted",
    "SeatLeft",
    "SeatTaken",
    "SeatWithdrew",
    "ServerClock",
    "Standings",
    "TurnReport",
    "TurnResolved",
    "Update",
    "Webhook",
    "judge",
    "play",
]
