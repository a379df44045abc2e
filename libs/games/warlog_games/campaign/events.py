"""What happens in a war, and who is told."""

from typing import Literal

from warlog_engine import Record, Seat
from warlog_games.campaign.orders import Margin, Order, Unlawful

Phase = Literal[
    "enlist", "muster", "reports", "responses", "battles", "update", "committee", "break", "hold"
]
BattleKind = Literal["wilderness", "ambush", "assault", "sally", "naval"]
Result = Literal["done", "failed", "carried_over", "dropped"]
UnitChange = Literal[
    "mustered", "depleted", "healed", "out", "recovered", "lost", "disbanded", "lent", "returned",
    "fell_back", "turned_back", "placed", "elite_earned", "elite", "infested", "expelled",
    "experienced", "changed_hands",
]  # fmt: skip
UnitCause = Literal[
    "battle", "walls", "hunger", "parasite", "enemy_action", "sunk", "no_home", "fortification",
    "duchy_lost", "owner_silent", "escorted", "taken_back", "left_behind", "parted",
    "not_reaffirmed", "ruling", "mod",
]  # fmt: skip
TermCause = Literal[
    "rating", "depletions", "aura", "ally", "enemy_action", "ambushed", "spent", "floor", "mod"
]
Role = Literal["member", "leader", "duke", "deposed", "banned", "pardoned"]


class Told(Record, forbid_unknown_fields=False):
    pass


class Sighting(Told):
    unit: str
    unit_type: str
    clan: str | None
    side: str | None
    area: str
    depletions: int = 0
    fortified: bool = False
    in_ambush: bool = False
    bound_for: str | None = None


class Term(Told):
    cause: TermCause
    amount: int
    name: str = ""
    """The rating, the aura, or what a mod calls its term."""


class Fighter(Told):
    unit: str
    unit_type: str
    clan: str | None
    rating: str
    value: int
    working: tuple[Term, ...] = ()
    """Adds up to the value. Only the brigade's own clan is told."""
    toll: int = 0
    """Depletions paid before the fight."""
    depletions: int = 0


class Champion(Told):
    seat: Seat
    side: str
    charmed: int = 0


class Line(Told):
    """One side of a battle."""

    side: str
    fighters: tuple[Fighter, ...]
    power: int
    modifiers: tuple[Term, ...] = ()
    engine_crews: tuple[str, ...] = ()
    toll: int = 0
    most_quest_points: int = 0
    quest_points: int = 0
    base_depletions: int = 0
    depletions: int = 0
    """What the margin made of `base_depletions`."""

    @property
    def victory_points(self) -> int:
        return self.power + self.quest_points


class Fixture(Told):
    battle: str
    area: str
    kind: BattleKind
    defender: str | None
    lines: tuple[Line, ...]
    champions: tuple[Champion, ...] = ()
    ambush_penalty: int = 0


class _Report(Told, tag_field="type"):
    pass


class PhaseOpened(_Report, tag="phase_opened"):
    round: int
    phase: Phase


class OrderSettled(_Report, tag="order_settled"):
    order: Order
    result: Result
    reason: str = ""
    rule: str = ""
    """The reason as a code."""


def settled(order: Order, result: Result, why: Unlawful | None = None) -> OrderSettled:
    return OrderSettled(order, result, str(why), why.rule) if why else OrderSettled(order, result)


class Scouted(_Report, tag="scouted"):
    unit: str
    area: str
    found: tuple[Sighting, ...]


class UnitChanged(_Report, tag="unit_changed"):
    unit: str
    change: UnitChange
    area: str
    amount: int = 0
    cause: UnitCause | None = None
    name: str = ""
    """The type that was mustered, the escort, or what a mod calls its cause."""


class RightsChanged(_Report, tag="rights_changed"):
    area: str
    clan: str
    change: Literal["negotiating", "granted", "refused", "revoked"]


class AreaChanged(_Report, tag="area_changed"):
    area: str
    side: str | None
    holder: str | None


class FortificationChanged(_Report, tag="fortification_changed"):
    area: str
    rating: int


class Blockaded(_Report, tag="blockaded"):
    area: str
    brigades: int
    needed: int
    stocks: int
    """Rounds of food left."""


class BattleScheduled(_Report, tag="battle_scheduled"):
    fixture: Fixture


class BattleFought(_Report, tag="battle_fought"):
    fixture: Fixture
    winner: str | None
    margin_percent: int
    margin_use: Margin


class Appointed(_Report, tag="appointed"):
    seat: Seat
    name: str
    role: Role
    of: str = ""


class Announced(_Report, tag="announced"):
    text: str


class WarEnded(_Report, tag="war_ended"):
    winner: str | None
    cause: Literal["goal", "last_round", "judge"]


Report = (
    PhaseOpened | OrderSettled | Scouted | UnitChanged | RightsChanged | AreaChanged
    | FortificationChanged | Blockaded | BattleScheduled | BattleFought | Appointed | Announced
    | WarEnded
)  # fmt: skip


class Event(Record):
    report: Report
    seats: tuple[Seat, ...] | None = None
    """Who is told, besides the judges. None is everybody."""
    readers: dict[str, tuple[Seat, ...]] = {}
    """For each brigade in a battle, who may read the working of its value."""
