"""What front ends and bots read. Null means hidden or absent.

The fields with defaults are those that only mods fill, and they are left out while empty.
"""

from typing import Literal

from warlog_engine import Record, Seat
from warlog_games.conquest.fog_mods import FogLevel
from warlog_games.conquest.maps.model import BonusId, TerritoryId
from warlog_games.conquest.orders import MoveMode
from warlog_games.conquest.state import ActiveCard, Ending, HeldCards, IncomeEntry, Owner, Status
from warlog_games.conquest.units import Unit

Stage = Literal["picks", "orders", "over"]


class LocalArmies(Record):
    """Income that must be deployed inside the bonus that pays it."""

    bonus: BonusId
    armies: int


class TerritoryView(Record):
    id: TerritoryId
    owner: Owner | None
    armies: int | None
    commander: bool | None
    """Whether the owner's commander stands here."""
    cities: int | None
    units: tuple[Unit, ...] = ()
    structures: dict[str, int] = {}
    """Both show where the armies do."""


class FogNote(Record):
    """Why a mod shows the viewer more or less of these territories."""

    message: str
    level: FogLevel
    territories: tuple[TerritoryId, ...]


class HandView(Record):
    cards: tuple[HeldCards, ...]
    pieces: dict[str, int]


class PlayerView(Record):
    seat: Seat
    team: int | None
    """The position in the settings' teams, from 1."""
    status: Status
    ai: bool
    income: int | None
    gold: int | None
    hand: HandView | None
    """Teammates show the same hand."""
    surrender_accepted_by: tuple[Seat, ...] | None
    """None unless the seat has offered to surrender."""
    votes_to_end: bool
    bank_ms: int
    bootable_after_ms: int | None
    """From the opening of the turn."""
    vacation_ends_at_ms: int | None
    vacations_left: int
    returns_from_ai_left: int
    income_changes: tuple[IncomeEntry, ...] = ()


class View(Record):
    round: int
    phase: Stage
    seat: Seat | None
    """Whose view it is."""
    territories: tuple[TerritoryView, ...]
    """All of them, in the map's order."""
    players: tuple[PlayerView, ...]
    pickable: tuple[TerritoryId, ...]
    wastelands: tuple[TerritoryId, ...]
    """Where they were placed at the start."""
    active_cards: tuple[ActiveCard, ...]
    move_order: tuple[Seat, ...] | None
    ending: Ending | None
    fog_notes: tuple[FogNote, ...] = ()


class SourceOption(Record):
    """One of the seat's territories, where it may deploy and from which it may move."""

    territory: TerritoryId
    movable: int
    """Before any deploys."""
    commander: bool
    targets: tuple[TerritoryId, ...]
    city_price: int | None
    """Of the first city that the seat builds this turn, if it builds it here."""
    units: tuple[Unit, ...] = ()


class CardOption(Record):
    """Cards that the seat may play or discard, and what a play may name."""

    card: str
    armies: int
    count: int
    territories: tuple[TerritoryId, ...]
    """For an airlift, its sources."""
    destinations: tuple[TerritoryId, ...]
    seats: tuple[Owner, ...]
    bonuses: tuple[BonusId, ...]


class Options(Record):
    seat: Seat
    phase: Stage
    pickable: tuple[TerritoryId, ...]
    starts: int
    """The most starts that the seat can get from its picks."""
    armies: int
    """To deploy, besides reinforcement cards: exactly these, or with gold at most these."""
    local_armies: tuple[LocalArmies, ...]
    """These are part of `armies`."""
    gold: int | None
    sources: tuple[SourceOption, ...]
    move_modes: tuple[MoveMode, ...]
    percentages: bool
    multi_attack: bool
    """Whether a move may also start on a territory that the seat does not hold yet."""
    cards: tuple[CardOption, ...]
    cards_to_use: int
    """How many cards the list must play or discard to keep within the hand limit."""
    actions: tuple[str, ...]
    """The types of action open to the seat. A boot also needs its target to be late."""
