"""What a seat may order, and the phases in which orders run."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from warlog_engine import Record
from warlog_games.conquest.limits import Count, Id, OwnerNumber, PositiveCount, SeatNumber, Text
from warlog_games.conquest.settings import CardKind

Phase = Literal[
    "purchases",
    "discards",
    "order_priority",
    "spying",
    "reinforcements",
    "deploys",
    "bombs",
    "emergency_blockades",
    "airlifts",
    "gifts",
    "moves",
    "blockades",
    "diplomacy",
    "sanctions",
]
PHASES: tuple[Phase, ...] = get_args(Phase)

MoveMode = Literal["attack_or_transfer", "attack_only", "transfer_only"]


class _Order(Record, tag_field="type"):
    phase: ClassVar[Phase | None] = None


class Pick(_Order, tag="pick"):
    """A wish for a start. The first in the list is wanted most."""

    territory: Id


class BuildCities(_Order, tag="build_cities"):
    phase = "purchases"
    territory: Id
    cities: Annotated[int, Meta(ge=1, le=10_000)] = 1


class Discard(_Order, tag="discard"):
    phase = "discards"
    card: CardKind
    armies: Count = 0
    """Tells reinforcement cards apart by their worth."""


class Deploy(_Order, tag="deploy"):
    phase = "deploys"
    territory: Id
    armies: PositiveCount


class Move(_Order, tag="move"):
    """An attack or a transfer, whichever it turns out to be when it runs."""

    phase = "moves"
    source: Id
    target: Id
    armies: Count = 0
    percent: Annotated[int, Meta(ge=1, le=100)] | None = None
    """A share of the armies that can move when the order runs, in place of `armies`."""
    commander: bool = False
    mode: MoveMode = "attack_or_transfer"
    attack_teammates: bool = False


class CustomOrder(_Order, tag="custom"):
    """An order for the mods. The rules only charge its cost."""

    message: Text = ""
    payload: Annotated[str, Meta(max_length=10_000)] = ""
    cost: Count = 0
    in_phase: Phase | None = None
    """Without one, it runs in the phase of the order before it."""


class CardPlay(_Order):
    card: ClassVar[CardKind]


class Reinforcement(CardPlay, tag="reinforcement"):
    phase = "reinforcements"
    card = "reinforcement"
    armies: PositiveCount
    """The worth of the card that is played."""


class Spy(CardPlay, tag="spy"):
    phase = "spying"
    card = "spy"
    seat: OwnerNumber
    """0 spies on neutral."""


class EmergencyBlockade(CardPlay, tag="emergency_blockade"):
    phase = "emergency_blockades"
    card = "emergency_blockade"
    territory: Id


class OrderPriority(CardPlay, tag="order_priority"):
    phase = "order_priority"
    card = "order_priority"


class OrderDelay(CardPlay, tag="order_delay"):
    phase = "moves"
    card = "order_delay"


class Airlift(CardPlay, tag="airlift"):
    phase = "airlifts"
    card = "airlift"
    source: Id
    target: Id
    armies: Count = 0
    commander: bool = False


class Gift(CardPlay, tag="gift"):
    phase = "gifts"
    card = "gift"
    territory: Id
    seat: SeatNumber


class Diplomacy(CardPlay, tag="diplomacy"):
    phase = "diplomacy"
    card = "diplomacy"
    seats: tuple[SeatNumber, SeatNumber]


class Sanctions(CardPlay, tag="sanctions"):
    phase = "sanctions"
    card = "sanctions"
    seat: SeatNumber


class Reconnaissance(CardPlay, tag="reconnaissance"):
    phase = "spying"
    card = "reconnaissance"
    territory: Id


class Surveillance(CardPlay, tag="surveillance"):
    phase = "spying"
    card = "surveillance"
    bonus: Id


class Blockade(CardPlay, tag="blockade"):
    phase = "blockades"
    card = "blockade"
    territory: Id


class Bomb(CardPlay, tag="bomb"):
    phase = "bombs"
    card = "bomb"
    territory: Id


TimedPlay = Spy | Reconnaissance | Surveillance | Diplomacy | Sanctions
Play = (
    TimedPlay
    | Reinforcement
    | EmergencyBlockade
    | OrderPriority
    | OrderDelay
    | Airlift
    | Gift
    | Blockade
    | Bomb
)
Order = Pick | BuildCities | Discard | Deploy | Move | CustomOrder | Play


def with_phases(orders: Sequence[Order]) -> Iterator[tuple[Phase, Order]]:
    phase = PHASES[0]
    for order in orders:
        phase = (order.in_phase if isinstance(order, CustomOrder) else order.phase) or phase
        yield phase, order


def in_phase_order(orders: Sequence[Order]) -> list[Order]:
    """The orders as a list must have them. Those of one phase keep their sequence."""
    phased = sorted(with_phases(orders), key=lambda pair: PHASES.index(pair[0]))
    return [order for _, order in phased]


def territories_named(order: Order) -> tuple[int, ...]:
    if isinstance(order, (Move, Airlift)):
        return order.source, order.target
    territory: int | None = getattr(order, "territory", None)
    return () if territory is None else (territory,)


def seats_named(order: Order) -> tuple[int, ...]:
    if isinstance(order, Diplomacy):
        return order.seats
    return (order.seat,) if isinstance(order, Spy | Gift | Sanctions) else ()
