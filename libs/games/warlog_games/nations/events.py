"""What happens in a world. There is no fog, so everybody is told the same."""

from typing import Literal

from warlog_engine import Record
from warlog_games.nations.orders import Order
from warlog_games.nations.settings import Fate, Supply
from warlog_games.nations.state import Aim, Status, Stock, Transport

Cause = Literal[
    "opening",
    "income",
    "supply",
    "upkeep",
    "attack",
    "defeat",
    "unit_killed",
    "exhaustion",
    "recovery",
    "occupation",
    "oppression",
    "ruling",
    "mod",
]
Death = Literal["battle", "no_retreat", "rout", "no_food", "no_money"]
Ending = Literal["victory", "surrender", "repelled", "peace", "ruling"]
ModifierCause = Literal[
    "unit_type", "soldier_stats", "command_of_the_sea", "air_superiority", "better_armor",
    "better_guns", "trained_troops", "no_food", "no_fuel", "no_money", "no_ammo", "bonus", "mod",
]  # fmt: skip


class Modifier(Record):
    cause: ModifierCause
    bp: int
    name: str = ""
    """The unit type, or what a mod calls its modifier."""

    @property
    def label(self) -> str:
        return (self.name or self.cause).replace("_", " ")


class Detail(Record):
    """What a ledger line was for. Its cause says which fields it has."""

    units: tuple[int, ...] = ()
    province: str | None = None
    margin: int | None = None
    war: int | None = None
    occupied: str | None = None
    day: int | None = None
    """Counted from the start of the war or the occupation."""
    once: bool = False
    mod: str | None = None
    reason: str = ""
    """As a judge or a mod wrote it."""


NO_DETAIL = Detail()


class Roll(Record):
    """One side's working: the die and the modifiers add up to the total."""

    nation: str
    unit: int
    unit_type: str
    die: int
    modifiers: tuple[Modifier, ...]
    total: int


class _Event(Record, tag_field="type"):
    pass


class Booked(_Event, tag="ledger"):
    nation: str
    stock: Stock
    change: int
    balance: int
    cause: Cause
    detail: Detail = NO_DETAIL
    beyond_limit: int = 0
    """The rest of the change, which the stock's floor or ceiling stopped."""


class BattleFought(_Event, tag="battle"):
    province: str
    attacker: Roll
    defender: Roll
    margin: int
    winner: Literal["attacker", "defender"] | None
    fate: Fate | None
    eco: int


class DayEnded(_Event, tag="day_ended"):
    day: int


class OrderVoided(_Event, tag="order_void"):
    nation: str
    order: Order
    rule: str
    message: str


class WarDeclared(_Event, tag="war_declared"):
    war: int
    attacker: str
    target: str
    aim: Aim
    aim_text: str = ""


class WarJoined(_Event, tag="war_joined"):
    war: int
    nation: str
    side: Literal["attackers", "defenders"]


class Withdrew(_Event, tag="withdrew"):
    war: int
    nation: str
    cause: Literal["unstable", "beaten", "surrender", "ruling"]
    leaves_war: bool


class WarEnded(_Event, tag="war_ended"):
    war: int
    ending: Ending
    days: int
    winners: tuple[str, ...] = ()


class Offered(_Event, tag="offered"):
    kind: Literal["alliance", "peace", "peace_with_conquests"]
    by: str
    to: str


class AllianceChanged(_Event, tag="alliance"):
    nation: str
    other: str
    allied: bool


class Subjugated(_Event, tag="puppet"):
    nation: str
    overlord: str


class RecruitStarted(_Event, tag="recruiting"):
    nation: str
    unit: int
    unit_type: str
    province: str
    ready_day: int


class UnitFielded(_Event, tag="unit_fielded"):
    nation: str
    unit: int
    unit_type: str
    province: str


class UnitMoved(_Event, tag="unit_moved"):
    nation: str
    unit: int
    unit_type: str
    source: str | None
    target: str | None
    """None on either side is the sea."""
    how: Literal["march", "advance", "retreat", "pushed", "home"]


class UnitHalted(_Event, tag="unit_halted"):
    nation: str
    unit: int
    unit_type: str
    rule: str
    message: str


class UnitRemoved(_Event, tag="unit_removed"):
    nation: str
    unit: int
    unit_type: str
    cause: Death | Literal["disbanded", "no_home", "ruling"]


class SupplyChanged(_Event, tag="supply"):
    nation: str
    unit: int
    unit_type: str
    supply: Supply
    short: bool


class ArmyFormed(_Event, tag="army_formed"):
    nation: str
    army: str | None
    units: tuple[int, ...]


class InvasionLaunched(_Event, tag="invasion"):
    nation: str
    units: tuple[int, ...]
    by: Transport
    beach: str
    arrives_day: int


class ProvinceChanged(_Event, tag="province"):
    province: str
    owner: str | None
    controller: str | None
    status: Status
    cause: Literal["captured", "liberated", "reverted", "released", "aim", "annexed", "ruling"]


class OppressionChanged(_Event, tag="oppression"):
    occupier: str
    nation: str
    oppressed: bool


class PressCurbed(_Event, tag="press_freedom"):
    nation: str
    press_freedom: int


class AnnexationRolled(_Event, tag="annexation_roll"):
    occupier: str
    nation: str
    die: int
    needed: int


class AnnexationDecided(_Event, tag="annexation"):
    occupier: str
    nation: str
    annexed: bool


class Announced(_Event, tag="announcement"):
    mod: str
    text: str


Event = (
    Booked
    | BattleFought
    | DayEnded
    | OrderVoided
    | WarDeclared
    | WarJoined
    | Withdrew
    | WarEnded
    | Offered
    | AllianceChanged
    | Subjugated
    | RecruitStarted
    | UnitFielded
    | UnitMoved
    | UnitHalted
    | UnitRemoved
    | SupplyChanged
    | ArmyFormed
    | InvasionLaunched
    | ProvinceChanged
    | OppressionChanged
    | PressCurbed
    | AnnexationRolled
    | AnnexationDecided
    | Announced
)
