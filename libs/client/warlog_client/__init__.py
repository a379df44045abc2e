"""The Python client of a Warlog server."""

from warlog_client.bot import play
from warlog_client.client import Client
from warlog_client.errors import ProblemError
from warlog_engine.told import (
    Answer,
    GameAudited,
    GameChanged,
    GameSummary,
    GameView,
    SeatCommitted,
    SeatTaken,
    SeatWithdrew,
    Standings,
    TurnReport,
    TurnResolved,
    Update,
)

__all__ = [
    "Answer",
    "Client",
    "GameAudited",
    "GameChanged",
    "GameSummary",
    "GameView",
    "ProblemError",
    "SeatCommitted",
    "SeatTaken",
    "SeatWithdrew",
    "Standings",
    "TurnReport",
    "TurnResolved",
    "Update",
    "play",
]
