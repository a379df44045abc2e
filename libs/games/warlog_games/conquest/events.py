"""What happened, as viewers are told it, and as it is stored with who saw it."""

from typing import Literal

from warlog_engine import Record, Seat
from warlog_games.conquest.hints import Hints
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import CustomOrder, Order, Play
from warlog_games.conquest.state import EndReason, Owner, Status
from warlog_games.conquest.units import Unit, Wounds

Audience = int
"""A set of viewers as bits: bit n is seat n, and bit 0 the spectators."""
EVERYONE: Audience = -1
NOBODY: Audience = 0

Failure = Literal[
    "territory_lost",
    "no_armies",
    "not_an_attack",
    "not_a_transfer",
    "diplomacy",
    "invalid_target",
    "commander_present",
    "unit_present",
    "card_missing",
    "too_many_active_cards",
    "not_enough_gold",
]


class _Report(Record, tag_field="type"):
    pass


class BoardSetUp(_Report, tag="board_set_up"):
    starts: tuple[TerritoryId, ...]
    """Those on offer, not those that were given."""
    wastelands: tuple[TerritoryId, ...]


class Picked(_Report, tag="picked"):
    seat: Seat
    territories: tuple[TerritoryId, ...]


class MoveOrderSet(_Report, tag="move_order_set"):
    round: int
    seats: tuple[Seat, ...]
    """Before any Order Priority card."""
    times_ms: tuple[int | None, ...]
    """How fast each was, if speed decided the order."""


class OwnerChanged(_Report, tag="owner_changed"):
    """Follows every change of owner, whatever its cause."""

    territory: TerritoryId
    owner: Owner


class Deployed(_Report, tag="deployed"):
    seat: Seat
    territory: TerritoryId
    armies: int


class CitiesBuilt(_Report, tag="cities_built"):
    seat: Seat
    territory: TerritoryId
    cities: int


class Transferred(_Report, tag="transferred"):
    seat: Seat
    source: TerritoryId | None
    """None if it is out of sight."""
    target: TerritoryId
    armies: int
    commander: bool
    units: tuple[Unit, ...] = ()


class Attacked(_Report, tag="attacked"):
    seat: Seat
    source: TerritoryId | None
    """None if it is out of sight."""
    target: TerritoryId
    armies: int
    commander: bool
    attackers_killed: int
    defenders_killed: int
    captured: bool
    units: tuple[Unit, ...] = ()
    attacking_units_killed: tuple[Unit, ...] = ()
    defending_units_killed: tuple[Unit, ...] = ()
    wounds: Wounds = ()


class ArmiesLeft(_Report, tag="armies_left"):
    """A move whose target is out of sight. These armies went and did not come back."""

    seat: Seat
    source: TerritoryId
    armies: int
    commander: bool
    units: tuple[Unit, ...] = ()
    wounds: Wounds = ()
    """Of the units that came back."""


class CommanderKilled(_Report, tag="commander_killed"):
    seat: Seat


class OrderFailed(_Report, tag="order_failed"):
    seat: Seat
    order: Order
    reason: Failure


class CardPlayed(_Report, tag="card_played"):
    seat: Seat
    play: Play


class CardDiscarded(_Report, tag="card_discarded"):
    seat: Seat
    card: str


class CardExpired(_Report, tag="card_expired"):
    seat: Seat
    play: Play


class HandChanged(_Report, tag="hand_changed"):
    """The seat received pieces, which made `cards` whole cards. Mods may also take either away."""

    seat: Seat
    card: str
    pieces: int
    cards: int


class Airlifted(_Report, tag="airlifted"):
    seat: Seat
    source: TerritoryId
    target: TerritoryId
    armies: int
    commander: bool
    units: tuple[Unit, ...] = ()


class Bombed(_Report, tag="bombed"):
    seat: Seat
    territory: TerritoryId
    armies_killed: int


class Blockaded(_Report, tag="blockaded"):
    seat: Seat
    territory: TerritoryId
    armies: int
    """The neutral armies that now stand there."""


class Gifted(_Report, tag="gifted"):
    seat: Seat
    territory: TerritoryId
    receiver: Seat


class GoldChanged(_Report, tag="gold_changed"):
    """By income or a mod. Spending shows in the orders that spend."""

    seat: Seat
    change: int
    gold: int


class CustomOrderRan(_Report, tag="custom_order_ran"):
    seat: Seat
    order: CustomOrder


class OrderSkipped(_Report, tag="order_skipped"):
    seat: Seat
    order: Order
    mod: str
    message: str


class Announced(_Report, tag="announced"):
    mod: str
    seat: Owner
    message: str
    hints: Hints | None = None


class TerritoryChanged(_Report, tag="territory_changed"):
    """What stands on a territory after a mod changed it."""

    territory: TerritoryId
    armies: int
    cities: int
    commander: bool
    units: tuple[Unit, ...] = ()
    structures: dict[str, int] = {}


class SeatLeft(_Report, tag="seat_left"):
    seat: Seat
    status: Status


class AiTookOver(_Report, tag="ai_took_over"):
    seat: Seat
    because: Status


class ReturnedFromAi(_Report, tag="returned_from_ai"):
    seat: Seat


class SurrenderOffered(_Report, tag="surrender_offered"):
    seat: Seat


class SurrenderWithdrawn(_Report, tag="surrender_withdrawn"):
    seat: Seat


class SurrenderAccepted(_Report, tag="surrender_accepted"):
    seat: Seat
    by: Seat


class VotedToEnd(_Report, tag="voted_to_end"):
    seat: Seat


class VoteWithdrawn(_Report, tag="vote_withdrawn"):
    seat: Seat


class VacationTaken(_Report, tag="vacation_taken"):
    seat: Seat
    ends_at_ms: int


class TurnMissed(_Report, tag="turn_missed"):
    seat: Seat


class GameEnded(_Report, tag="game_ended"):
    reason: EndReason
    winners: tuple[Seat, ...]


Report = (
    BoardSetUp
    | Picked
    | MoveOrderSet
    | OwnerChanged
    | Deployed
    | CitiesBuilt
    | Transferred
    | Attacked
    | ArmiesLeft
    | CommanderKilled
    | OrderFailed
    | CardPlayed
    | CardDiscarded
    | CardExpired
    | HandChanged
    | Airlifted
    | Bombed
    | Blockaded
    | Gifted
    | GoldChanged
    | CustomOrderRan
    | OrderSkipped
    | Announced
    | TerritoryChanged
    | SeatLeft
    | AiTookOver
    | ReturnedFromAi
    | SurrenderOffered
    | SurrenderWithdrawn
    | SurrenderAccepted
    | VotedToEnd
    | VoteWithdrawn
    | VacationTaken
    | TurnMissed
    | GameEnded
)


class Event(Record, array_like=True):
    report: Report
    seen_by: Audience = EVERYONE
    source_hidden_from: Audience = NOBODY
    target_hidden_from: Audience = NOBODY
    payload_hidden_from: Audience = NOBODY
