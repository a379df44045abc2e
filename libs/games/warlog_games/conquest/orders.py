"""What a seat may order, and the phases in which orders run."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal, get_args

from msgspec import Meta

from warlog_engine import Record
from warlog_games.conquest.hints import Hints
from warlog_games.conquest.limits import (
    LARGEST_PHASE_OFFSET,
    LONGEST_PAYLOAD,
    Count,
    Id,
    Keys,
    Name,
    OwnerNumber,
    PositiveCount,
    SeatNumber,
    Text,
)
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
_PHASE_MOMENTS = {phase: (number, 0) for number, phase in enumerate(PHASES)}
Moment = tuple[int, int]
"""The number of a phase and an offset from it. The orders of one moment run as one snake."""

MoveMode = Literal["attack_or_transfer", "attack_only", "transfer_only"]
_Payload = Annotated[str, Meta(max_length=LONGEST_PAYLOAD)]
_PhaseOffset = Annotated[int, Meta(ge=-LARGEST_PHASE_OFFSET, le=LARGEST_PHASE_OFFSET)]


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
    card: Name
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
    units: Keys = ()


class CustomOrder(_Order, tag="custom"):
    """An order for the mods. The rules only charge its cost."""

    message: Text = ""
    payload: _Payload | dict[str, Any] = ""
    cost: Count = 0
    in_phase: Phase | None = None
    """Without one, it runs with the order before it."""
    mod: Name | None = None
    """The mod that it is meant for. Every mod sees it all the same."""
    phase_offset: _PhaseOffset = 0
    """Runs it before or after the other orders of `in_phase`."""
    hints: Hints | None = None


class CustomPlay(_Order, tag="custom_card"):
    """The play of a mod's card. The rules only use the card up."""

    card: Annotated[str, Meta(max_length=200, pattern="/")]
    message: Text = ""
    payload: _Payload = ""
    """Hidden from other sides."""
    territory: Id | None = None
    in_phase: Phase | None = None
    phase_offset: _PhaseOffset = 0
    hints: Hints | None = None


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
    units: Keys = ()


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
    | CustomPlay
)
Order = Pick | BuildCities | Discard | Deploy | Move | CustomOrder | Play


def with_moments(orders: Sequence[Order]) -> Iterator[tuple[Moment, Order]]:
    moment = 0, 0
    for order in orders:
        if phase := order.phase:
            moment = _PHASE_MOMENTS[phase]
        elif isinstance(order, CustomOrder | CustomPlay) and order.in_phase:
            moment = _PHASE_MOMENTS[order.in_phase][0], order.phase_offset
        yield moment, order


def in_phase_order(orders: Sequence[Order]) -> list[Order]:
    """The orders as a list must have them. Those of one moment keep their sequence."""
    return [order for _, order in sorted(with_moments(orders), key=lambda pair: pair[0])]


def territories_named(order: Order) -> tuple[int, ...]:
    if isinstance(order, (Move, Airlift)):
        return order.source, order.target
    territory: int | None = getattr(order, "territory", None)
    return () if territory is None else (territory,)


def seats_named(order: Order) -> tuple[int, ...]:
    if isinstance(order, Diplomacy):
        return order.seats
    return (order.seat,) if isinstance(order, Spy | Gift | Sanctions) else ()
