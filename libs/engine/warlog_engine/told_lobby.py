"""What a caller is told about finding games and players: lists, profiles, ratings and drafts."""

from typing import Any, Literal

from msgspec import Struct

from warlog_engine.told import Answer, SeatHolder, Status
from warlog_events.record import Seat

PublicList = Literal["open", "playing", "finished"]
Shelf = Literal["invited", "active", "finished"]
OwnList = Literal["all", "active", "my_turn", "invited", "finished"]
CatalogueKind = Literal["maps", "mods"]
DraftPolicy = Literal["play", "discard"]


class GameCard(Struct, frozen=True):
    """A game in a list. It holds only what a spectator may see."""

    id: str
    game_type: str
    title: str
    status: Status
    turn: int
    round: int | None
    host: str
    seats: int
    free_seats: int
    players: list[SeatHolder]
    map: str | None
    mods: list[str]
    private: bool
    rated: bool
    awaited: list[Seat]
    """The seats that have yet to commit."""
    deadline_ms: int | None


class GamePage(Struct, frozen=True):
    games: list[GameCard]
    next: str | None
    """The cursor of the next page. A page may be short, or empty, and still have one."""


class InvitationLink(Struct, frozen=True):
    id: str
    uses_left: int
    expires_ms: int


class IssuedLink(Struct, frozen=True):
    id: str
    code: str
    """The secret to pass on. It is not stored, and cannot be asked for later."""
    answer: Answer


class LinkPreview(Struct, frozen=True):
    game: GameCard
    uses_left: int
    expires_ms: int


class AcceptedLink(Struct, frozen=True):
    account: str
    token: str | None
    """For a caller who came without one."""
    answer: Answer


class Profile(Struct, frozen=True):
    account: str
    name: str
    about: str = ""
    colour: str | None = None


class SavedPreset(Struct, frozen=True):
    name: str
    game: dict[str, Any]
    """A body for `POST /v1/games`."""


class CatalogueEntry(Struct, frozen=True):
    id: str
    """The hash of a map or of a mod's package."""
    title: str
    description: str
    publisher: str
    published_ms: int


class CataloguePage(Struct, frozen=True):
    built_in: list[str]
    """The names of the maps or mods that are installed. On the first page only."""
    entries: list[CatalogueEntry]
    next: str | None


class Rating(Struct, frozen=True):
    account: str
    game_type: str
    rank: int
    rating: float
    """`mu` less three times `sigma`: what the player is almost surely worth."""
    mu: float
    sigma: float
    games: int
    wins: int
    draws: int


class Leaderboard(Struct, frozen=True):
    ratings: list[Rating]
    next: str | None


class SavedDraft(Struct, frozen=True):
    turn: int
    orders: list[Any] | None
    text: str | None
    at_deadline: DraftPolicy
    saved_ms: int
