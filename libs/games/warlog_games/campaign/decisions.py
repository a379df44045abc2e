"""What judges decide, and what players may bring before them."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from warlog_engine import Record
from warlog_games.campaign.guide.model import Change, Few, Rating
from warlog_games.campaign.names import Name, Remark
from warlog_games.campaign.orders import Reference, SeatNumber, SignUp

MOST_POINTS = 10**9
_Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Elite = Literal["no", "earned", "active"]
Terms = Literal["refused", "rights", "alliance", "war"]


class _Tagged(Record, tag_field="type"):
    pass


class Negotiated(_Tagged, tag="negotiated"):
    area: Name
    clan: Name
    terms: Terms


class QuestPoints(_Tagged, tag="quest_points"):
    battle: Reference
    points: Annotated[dict[Name, _Points], Meta(max_length=2)]


class Admit(_Tagged, tag="admit"):
    """Lets an account into a further clan."""

    seat: SeatNumber
    clan: Name
    admitted: bool
    name: Name | None = None


class Ban(_Tagged, tag="ban"):
    seat: SeatNumber
    banned: bool


class AppointDuke(_Tagged, tag="appoint_duke"):
    area: Name
    seat: SeatNumber | None


class AppointLeader(_Tagged, tag="appoint_leader"):
    clan: Name
    seat: SeatNumber


class Award(_Tagged, tag="award"):
    seat: SeatNumber
    special_unit: Name
    area: Name | None = None


class Disband(_Tagged, tag="disband"):
    unit: Reference


class AdjustUnit(_Tagged, tag="adjust_unit"):
    unit: Reference
    area: Name | None = None
    depletions: Few | None = None
    experience: _Points | None = None
    upgrade: dict[Rating, Change] = {}
    """Earned now, and in force once the brigade has retrained."""
    elite: Elite | None = None


class SetHolder(_Tagged, tag="set_holder"):
    area: Name
    holder: Name | None
    """A clan, a side (for an area that fights on its own), or None for peace."""


class SetRights(_Tagged, tag="set_rights"):
    area: Name
    clan: Name
    granted: bool


class SetFortification(_Tagged, tag="set_fortification"):
    area: Name
    rating: Few


class CallBreak(_Tagged, tag="call_break"):
    weeks: Annotated[int, Meta(ge=0, le=520)]


class ChangeRules(_Tagged, tag="change_rules"):
    changes: dict[str, Any]


class Verdict(_Tagged, tag="verdict"):
    """A finding that changes nothing by itself."""

    upheld: bool


class EndWar(_Tagged, tag="end_war"):
    winner: Name | None


Decision = (
    Negotiated | QuestPoints | Admit | Ban | AppointDuke | AppointLeader | Award | Disband
    | AdjustUnit | SetHolder | SetRights | SetFortification | CallBreak | ChangeRules | Verdict
    | EndWar
)  # fmt: skip


class Dispute(_Tagged, tag="dispute"):
    """For the judge, in private."""

    text: Remark


class Grievance(_Tagged, tag="grievance"):
    """For the committee, in public, perhaps with settings to change."""

    text: Remark
    changes: dict[str, Any] = {}


Appeal = Dispute | Grievance
Action = Appeal | SignUp
"""Applied at once, so that the judge knows who has come to a battle."""
