"""What a player may order. Names are matched without regard to case, accents or spacing."""

from typing import Annotated, Literal

from msgspec import Meta

from warlog_engine import Record
from warlog_games.campaign.names import Name, Remark

MOST_ORDERS = 200

Reference = Annotated[str, Meta(min_length=1, max_length=80)]
"""The id of a unit, a fleet or a battle."""
SeatNumber = Annotated[int, Meta(ge=1, le=10_000)]
_Units = Annotated[tuple[Reference, ...], Meta(min_length=1, max_length=10)]
Margin = Literal["cut", "raise"]


class Unlawful(Exception):  # noqa: N818
    """An order or a decision that the rules do not allow, and why: in words and as a code."""

    def __init__(self, reason: str, rule: str) -> None:
        super().__init__(reason)
        self.rule = rule


def require(condition: object, otherwise: str, rule: str) -> None:
    if not condition:
        raise Unlawful(otherwise, rule)


class _Order(Record, tag_field="type"):
    pass


class _UnitOrder(_Order):
    unit: Reference


class Move(_UnitOrder, tag="move"):
    to: Name
    invade: bool = False
    """Enter a neutral area by force, whatever its leaning."""


class Fortify(_UnitOrder, tag="fortify"):
    pass


class Besiege(_UnitOrder, tag="besiege"):
    mode: Literal["blockade", "assault"]


class Sally(_UnitOrder, tag="sally"):
    pass


class Board(_UnitOrder, tag="board"):
    fleet: Reference | None = None


class BuildEngine(_UnitOrder, tag="build_engine"):
    pass


class PrepareAmbush(_UnitOrder, tag="prepare_ambush"):
    pass


class Scout(_UnitOrder, tag="scout"):
    area: Name


class Cast(_UnitOrder, tag="cast"):
    spell: Name
    area: Name | None = None
    target: Reference | None = None


class UseSkill(_UnitOrder, tag="use_skill"):
    skill: Name
    area: Name | None = None
    target: Reference | None = None


class Repair(_UnitOrder, tag="repair"):
    pass


class Rest(_UnitOrder, tag="rest"):
    pass


class Retrain(_UnitOrder, tag="retrain"):
    pass


class RootOut(_UnitOrder, tag="root_out"):
    pass


UnitAction = (
    Move | Fortify | Besiege | Sally | Board | BuildEngine | PrepareAmbush | Scout | Cast
    | UseSkill | Repair | Rest | Retrain | RootOut
)  # fmt: skip


class Sail(_Order, tag="sail"):
    fleet: Reference
    to: Name


class AttackPort(_Order, tag="attack_port"):
    fleet: Reference
    port: Name


class BlockadePort(_Order, tag="blockade_port"):
    fleet: Reference
    port: Name


FleetOrder = Sail | AttackPort | BlockadePort


class Enlist(_Order, tag="enlist"):
    clan: Name
    name: Name | None = None


class Muster(_Order, tag="muster"):
    units: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=10)]
    home: Name


class Cancel(_UnitOrder, tag="cancel"):
    """Gives up the action that the unit carried over."""


class Embed(_Order, tag="embed"):
    """From their commander, it ties lent units to another unit of the commander's own."""

    units: _Units
    escort: Reference


class Reaffirm(_Order, tag="reaffirm"):
    pass


class TakeBack(_UnitOrder, tag="take_back"):
    pass


class LeaveBehind(_UnitOrder, tag="leave_behind"):
    pass


class Learn(_UnitOrder, tag="learn"):
    """Buys a spell, or the next rank of a skill."""

    name: Name


class Starve(_UnitOrder, tag="starve"):
    """Names the brigade that goes hungry first in a blockade."""


class SetMargin(_Order, tag="set_margin"):
    use: Margin


class AssignFleet(_Order, tag="assign_fleet"):
    fleet: Reference
    seat: SeatNumber


class NameElite(_Order, tag="name_elite"):
    seat: SeatNumber


class SignUp(_Order, tag="sign_up"):
    battle: Reference
    side: Name
    charmed: Annotated[int, Meta(ge=0, le=100)] = 0


class Plead(_Order, tag="plead"):
    area: Name
    text: Remark


class GrantRights(_Order, tag="grant_rights"):
    clan: Name
    granted: bool = True


class Ally(_Order, tag="ally"):
    side: Name | None


Declaration = (
    Enlist | Muster | Cancel | Embed | Reaffirm | TakeBack | LeaveBehind | Learn | Starve
    | SetMargin | AssignFleet | NameElite | SignUp | Plead | GrantRights | Ally
)  # fmt: skip
"""Costs no points, is taken in any phase, and applies when that phase ends."""

Order = UnitAction | FleetOrder | Declaration
