"""A game between steps. It is stored with every step, and nothing in it grows with the rounds."""

from typing import Literal

from msgspec import Struct

from warlog_engine import Record, Seat
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.maps.model import BonusId, TerritoryId
from warlog_games.conquest.orders import CustomPlay, TimedPlay
from warlog_games.conquest.units import Unit

Owner = int
"""A seat, or `NEUTRAL`."""
NEUTRAL = 0
Side = int
"""A team or a seat that plays alone, named by its lowest seat."""
PICKS_ROUND = 0

Status = Literal["playing", "eliminated", "surrendered", "booted"]
EndReason = Literal["last_side_standing", "no_side_left", "vote", "no_humans"]


class _Mutable(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Vacation(Record):
    from_ms: int
    until_ms: int
    """Both count from the opening of the turn."""
    ends_at_ms: int
    """Since 1970, to be shown."""
    after_commit: bool = False


class IncomeEntry(Record):
    """A mod's change to one round's income."""

    seat: Seat
    add: int
    bonus: BonusId | None
    message: str
    round: int
    """The round that it pays for."""


class Player(_Mutable):
    seat: Seat
    status: Status = "playing"
    left_as: int = 0
    """1 for the first seats to leave the game, 2 for the next, and so on."""
    commander: TerritoryId | None = None
    """Always one of the seat's own territories."""
    gold: int = 0
    income_changes: list[IncomeEntry] = []
    """What mods added to the income of the open turn."""
    ai: bool = False
    returns_from_ai: int = 0
    surrender_accepted_by: list[Seat] | None = None
    """None unless the seat has offered to surrender."""
    votes_to_end: bool = False
    bank_ms: int = 0
    excused_ms: int = 0
    """Time of the open turn that does not count against the seat, besides its vacation."""
    vacation: Vacation | None = None
    vacations_taken: int = 0
    bot: bool = False
    """An AI from the start, and for good."""


class HeldCards(Record):
    """Whole cards that are alike. They have no ids, which would count the cards of others."""

    card: str
    armies: int
    """The worth of a reinforcement card, and 0 for any other."""
    count: int


class Hand(_Mutable):
    side: Side
    cards: list[HeldCards] = []
    pieces: dict[str, int] = {}


class ActiveCard(Record):
    seat: Seat
    play: TimedPlay | CustomPlay
    last_round: int


class Ending(Record):
    reason: EndReason
    winners: tuple[Seat, ...]


class State(_Mutable):
    round: int
    """The round that is open for orders."""
    owners: list[Owner]
    armies: list[int]
    """Both follow the order of the map's territories."""
    players: list[Player]
    cities: list[int] = []
    """Like `armies`, but empty until there is a city."""
    move_order: list[Seat] = []
    """The order of the open round, or empty if it has yet to be drawn."""
    pickable: list[TerritoryId] = []
    wastelands: list[TerritoryId] = []
    hands: list[Hand] = []
    active_cards: list[ActiveCard] = []
    turns_without_humans: int = 0
    ending: Ending | None = None
    units: dict[TerritoryId, tuple[Unit, ...]] = {}
    structures: dict[TerritoryId, dict[str, int]] = {}
    """All but the cities."""
    fog_mods: dict[str, FogMod] = {}
    """By id. Storing reorders the keys of these three, so no rule may depend on their order."""
