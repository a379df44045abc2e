"""All that a mod can do. Effects are stored in transcripts, so each is bounded like an order."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from warlog_engine import EffectError, Record
from warlog_events.record import encode
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.hints import Hints
from warlog_games.conquest.limits import (
    LARGEST_COUNT,
    LARGEST_STACK,
    MOST_CITIES,
    MOST_UNITS,
    Count,
    Id,
    Key,
    Keys,
    Name,
    OwnerNumber,
    SeatNumber,
    Text,
)
from warlog_games.conquest.orders import Order
from warlog_games.conquest.units import Unit

CITY = "city"

_Stack = Annotated[int, Meta(ge=0, le=LARGEST_STACK)]
_StackChange = Annotated[int, Meta(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]
_SmallChange = Annotated[int, Meta(ge=-LARGEST_STACK, le=LARGEST_STACK)]


class _Tagged(Record, tag_field="type"):
    pass


class TerritoryChange(_Tagged, tag="territory"):
    """None leaves a thing as it is. Armies are set, then added, and stop at 0."""

    territory: Id
    owner: OwnerNumber | None = None
    armies: _Stack | None = None
    add_armies: _StackChange = 0
    cities: Annotated[int, Meta(ge=0, le=MOST_CITIES)] | None = None
    commander: bool | None = None
    """True brings the owner's commander here, and False takes one that is here off the board."""
    add_units: Annotated[tuple[Unit, ...], Meta(max_length=MOST_UNITS)] = ()
    """Each replaces the unit with its id, wherever that stands."""
    remove_units: Keys = ()
    structures: Annotated[dict[Name, Count], Meta(max_length=1_000)] = {}
    add_structures: Annotated[dict[Name, _StackChange], Meta(max_length=1_000)] = {}
    """In both, `CITY` names the cities."""


class GoldChange(_Tagged, tag="gold"):
    seat: SeatNumber
    add: _StackChange = 0
    gold: Count | None = None
    """Set before the adding."""


class IncomeChange(_Tagged, tag="income"):
    """For the next round only."""

    seat: SeatNumber
    add: _SmallChange
    bonus: Id | None = None
    """With local deployments, the change is to this bonus, if the seat holds it."""
    message: Text = ""


class CardChange(_Tagged, tag="cards"):
    seat: SeatNumber
    card: Name
    add_pieces: _SmallChange = 0
    add_cards: _SmallChange = 0
    armies: _Stack = 0
    """The worth of the reinforcement cards meant, if not that of a new one."""


class LiftFog(_Tagged, tag="lift_fog"):
    id: Key


Change = TerritoryChange | GoldChange | IncomeChange | CardChange | FogMod | LiftFog


class EventOrder(_Tagged, tag="event"):
    """An order that only mods can give: a message, changes to the game, or both."""

    message: Text = ""
    changes: Annotated[tuple[Change, ...], Meta(max_length=100_000)] = ()
    visible_to: Annotated[tuple[SeatNumber, ...], Meta(max_length=100)] | None = None
    """None is everyone. The order's seat and those who see a changed territory are told too."""
    hints: Hints | None = None


class ChangeSettings(_Tagged, tag="change_settings"):
    changes: dict[str, Any]


class Edit(_Tagged, tag="edit"):
    change: Change


class SetPickable(_Tagged, tag="set_pickable"):
    territory: Id
    pickable: bool


class AddOrder(_Tagged, tag="add_order"):
    seat: OwnerNumber
    order: Order | EventOrder
    only_if_kept: bool = False
    free: bool = False


class Skip(_Tagged, tag="skip"):
    message: Text | None = None
    keep_slot: bool = False
    """The order still uses up its seat's slot in the snake."""


class ChangeResult(_Tagged, tag="change_result"):
    armies: Count | None = None
    attackers_killed: Count | None = None
    defenders_killed: Count | None = None
    attacking_commander_killed: bool | None = None
    defending_commander_killed: bool | None = None
    commander: bool | None = None
    units: Keys | None = None
    units_killed: Keys | None = None
    wounds: Annotated[dict[Key, Count], Meta(max_length=MOST_UNITS)] | None = None


class Announce(_Tagged, tag="announce"):
    message: Text
    visible_to: Annotated[tuple[SeatNumber, ...], Meta(max_length=100)] | None = None


class Reply(_Tagged, tag="reply"):
    answer: dict[str, Any]


class Refuse(_Tagged, tag="refuse"):
    message: Text


Effect = (
    ChangeSettings | Edit | SetPickable | AddOrder | Skip | ChangeResult | Announce | Reply | Refuse
)

_decoder: msgspec.json.Decoder[Effect] = msgspec.json.Decoder(Effect)


def as_stored(effect: Effect) -> Effect:
    """A checked copy, as a transcript would give it back. Making a Record checks nothing."""
    try:
        return _decoder.decode(encode(effect))
    except (msgspec.MsgspecError, TypeError, ValueError, RecursionError) as error:
        raise EffectError(str(error)) from None
