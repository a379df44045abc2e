"""What a nation can order for a day."""

from typing import Annotated, Literal

from msgspec import Meta

from warlog_engine import Record
from warlog_games.nations import limits
from warlog_games.nations.state import Aim, Id, Name, Text, Transport

_Units = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.UNITS_OF_A_NATION)]


class OrderError(Exception):
    """An order or a ruling cannot be carried out. It has changed nothing."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class _Order(Record, tag_field="type"):
    pass


class DeclareWar(_Order, tag="declare_war"):
    target: Name
    aim: Aim
    aim_text: Text = ""


class JoinWar(_Order, tag="join_war"):
    war: Id
    side: Literal["attackers", "defenders"]


class OfferAlliance(_Order, tag="offer_alliance"):
    nation: Name


class LeaveAlliance(_Order, tag="leave_alliance"):
    nation: Name


class OfferPeace(_Order, tag="offer_peace"):
    war: Id
    keep_conquests: bool = False


class Surrender(_Order, tag="surrender"):
    """The war's target gives in to its aim. Any other nation withdraws from it."""

    war: Id


class Muster(_Order, tag="muster"):
    unit_type: Name
    province: Name


class Train(_Order, tag="recruit"):
    unit_type: Name
    province: Name


class Disband(_Order, tag="disband"):
    units: _Units


class FormArmy(_Order, tag="form_army"):
    units: _Units
    army: Name | None = None
    """None takes the units out of their armies."""


class Invade(_Order, tag="invade"):
    units: _Units
    by: Transport
    beach: Name


class Recall(_Order, tag="recall"):
    units: _Units


class Move(_Order, tag="move"):
    """Of one unit or one army. A step into an enemy's province is an attack."""

    path: Annotated[tuple[Name, ...], Meta(max_length=limits.MOVES)]
    unit: Id | None = None
    army: Name | None = None


class Oppress(_Order, tag="oppress"):
    nation: Name
    oppressed: bool = True


class Release(_Order, tag="release"):
    nation: Name


class Annex(_Order, tag="annex"):
    nation: Name
    status: Literal["core", "autonomous"] = "core"


Diplomacy = DeclareWar | JoinWar | OfferAlliance | LeaveAlliance | OfferPeace | Surrender
Logistics = Train | Disband | FormArmy | Invade | Recall
Policy = Oppress | Release | Annex
Order = Diplomacy | Muster | Logistics | Move | Policy
