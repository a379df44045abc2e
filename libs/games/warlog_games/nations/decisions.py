"""What a judge's ruling can do."""

from typing import Annotated, Literal

from msgspec import Meta

from warlog_engine import Record
from warlog_games.nations import limits
from warlog_games.nations.settings import UnitType
from warlog_games.nations.state import Id, Name, Nation, Province, Territory, Unit, War

_Change = Annotated[int, Meta(ge=-limits.AMOUNT, le=limits.AMOUNT)]


class _Decision(Record, tag_field="type"):
    pass


class Approve(_Decision, tag="approve"):
    """Of a declaration or an annexation."""


class Reject(_Decision, tag="reject"):
    pass


class SettleAim(_Decision, tag="settle_aim"):
    """What a free-text aim comes to. `keep` leaves the conquests occupied."""

    outcome: Literal["keep", "release", "puppet", "annex", "seize_bases"]


class Adjust(_Decision, tag="adjust"):
    """Each figure is added to the nation's."""

    nation: Name
    eco: _Change = 0
    food: _Change = 0
    fuel: _Change = 0
    ammo: _Change = 0
    stability: Annotated[float, Meta(ge=-100, le=100)] = 0.0


class SetDistance(_Decision, tag="set_distance"):
    nation: Name
    other: Name
    far: bool


class SetControl(_Decision, tag="set_control"):
    province: Name
    controller: Name


class PlaceUnit(_Decision, tag="place_unit"):
    nation: Name
    unit_type: Name
    province: Name


class RemoveUnit(_Decision, tag="remove_unit"):
    unit: Id


class EndWar(_Decision, tag="end_war"):
    war: Id
    outcome: Literal["peace", "peace_with_conquests", "attackers_win", "defenders_win"]


class EndWorld(_Decision, tag="end_world"):
    pass


class Revise(_Decision, tag="revise"):
    """An imported sheet: each record that is new or differs, whole."""

    basis: str | None = None
    """The hash of the world that was previewed. In any other, whole records would undo things."""
    changes: tuple[str, ...] = ()
    """The same in words, for the report."""
    nations: tuple[Nation, ...] = ()
    provinces: tuple[Province, ...] = ()
    units: tuple[Unit, ...] = ()
    removed_units: tuple[Id, ...] = ()
    wars: tuple[War, ...] = ()
    territories: tuple[Territory, ...] = ()
    unit_types: dict[Name, UnitType] = {}


Answer = Approve | Reject | SettleAim
Adjustment = Adjust | SetDistance | SetControl | PlaceUnit | RemoveUnit | EndWar | EndWorld | Revise
Decision = Answer | Adjustment
