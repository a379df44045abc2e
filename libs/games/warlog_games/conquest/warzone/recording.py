"""A game as Warzone recorded it, whatever the file's format, with seats in place of player ids."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from warlog_engine import Seat
from warlog_games.conquest.combat import NO_FORCE, Force
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import Order
from warlog_games.conquest.settings import CardKind
from warlog_games.conquest.state import Owner, Status

Fate = Status | Literal["won", "voted"]


class Holding(NamedTuple):
    owner: Owner
    force: Force


Board = dict[TerritoryId, Holding]


class Result(NamedTuple):
    """What a move came to."""

    sent: Force = NO_FORCE
    is_attack: bool = False
    succeeded: bool = False
    attackers_killed: Force = NO_FORCE
    defenders_killed: Force = NO_FORCE


@dataclass(frozen=True)
class Ran:
    seat: Seat
    order: Order
    result: Result | None = None
    luck: tuple[float, float] = (0, 0)
    card: str | None = None
    """Warzone's id of the card that was played."""


@dataclass(frozen=True)
class Spent:
    """A discard or a reinforcement. The file gives only the card's id, not its kind or worth."""

    seat: Seat
    card: str
    is_discard: bool


@dataclass(frozen=True)
class Received:
    seat: Seat
    card: str
    kind: CardKind
    armies: int | None


@dataclass(frozen=True)
class Left:
    seat: Seat
    status: Status


Entry = Ran | Spent | Received | Left


@dataclass
class RecordedTurn:
    entries: list[Entry]
    """In the order in which they ran."""
    move_order: list[Seat] | None = None
    board: Board | None = None
    """After the turn, less what fog hid."""
    statuses: dict[Seat, Fate] = field(default_factory=dict)

    def ran(self) -> Iterator[Ran]:
        return (entry for entry in self.entries if isinstance(entry, Ran))


@dataclass(frozen=True)
class Picks:
    on_offer: list[TerritoryId]
    ranked: dict[Seat, list[TerritoryId]]


class Claim(NamedTuple):
    """Something that a file states twice."""

    what: str
    stated: object
    found: object


@dataclass
class Recording:
    seats: int
    settings: dict[str, Any]
    """Typed settings, with Warzone's own way of setting the board up."""
    first_board: Board
    turns: list[RecordedTurn]
    fates: dict[Seat, Fate]
    is_finished: bool
    has_scenario: bool = False
    first_move_order: list[Seat] | None = None
    picks: Picks | None = None
    claims: list[Claim] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)


def teams_of(team_by_seat: Iterable[int | None]) -> list[list[Seat]]:
    teams: dict[int, list[Seat]] = {}
    for seat, team in enumerate(team_by_seat, start=1):
        if team is not None and team >= 0:
            teams.setdefault(team, []).append(seat)
    return list(teams.values())
