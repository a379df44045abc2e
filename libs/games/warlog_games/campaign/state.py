"""A war between two steps."""

from typing import Literal

from msgspec import Struct

from warlog_engine import Seat
from warlog_games.campaign.decisions import Decision, Elite
from warlog_games.campaign.events import BattleKind, Champion, Phase, Sighting, Term, WarEnded
from warlog_games.campaign.guide.model import Effect, FleetType, Leaning, Rating
from warlog_games.campaign.orders import Margin, UnitAction


class _Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Underway(_Stored):
    action: UnitAction
    paid: int


class Loan(_Stored):
    commander: Seat
    escort: str
    affirmed: int
    """The round in which the owner last stood by it."""


class Unit(_Stored):
    id: str
    unit_type: str
    origin: Literal["military", "support", "special", "militia"]
    clan: str | None
    side: str | None
    owner: Seat | None
    home: str
    area: str
    arrived: int
    came_from: str | None = None
    depletions: int = 0
    out_since: int | None = None
    """The round in which it was put out, until it has healed in full."""
    fortified: bool = False
    in_ambush: bool = False
    spotted: bool = False
    engine: bool = False
    aboard: str | None = None
    landed_from: str | None = None
    underway: Underway | None = None
    loan: Loan | None = None
    starves_first: bool = False
    wins: int = 0
    losses: int = 0
    elite: Elite = "no"
    upgrades: dict[Rating, int] = {}
    earned_upgrades: dict[Rating, int] = {}
    experience: int = 0
    spells: list[str] = []
    skills: dict[str, int] = {}

    @property
    def is_brigade(self) -> bool:
        return self.origin != "support"

    @property
    def is_hidden(self) -> bool:
        return self.in_ambush and not self.spotted

    @property
    def commander(self) -> Seat | None:
        return self.loan.commander if self.loan else self.owner


class Fleet(_Stored):
    id: str
    build: FleetType
    clan: str | None
    area: str
    port: str | None = None
    """The port with which it changes hands. A clan's own fleet has none."""
    commander: Seat | None = None
    came_from: str | None = None
    depletions: int = 0
    blockading: str | None = None


class Land(_Stored):
    rating: int
    holder: str | None = None
    side: str | None = None
    duke: Seat | None = None
    contested_by: str | None = None
    rights: list[str] = []
    leanings: dict[str, Leaning] = {}
    """Those that the war has changed."""
    stocks_used: int = 0
    blockaders: list[str] = []


class Player(_Stored):
    characters: dict[str, str] = {}
    """A name for each clan."""
    margin: Margin = "cut"
    heard: int = 0
    """The round of the last orders."""
    units_raised: int = 0
    wins: int = 0
    losses: int = 0
    banned: bool = False
    benched: list[Unit] = []
    """A banned player's units, in case the ban is overturned."""


class Aura(_Stored):
    """An effect at work. A parasite's has a host, and lasts until it is rooted out."""

    source: str
    name: str
    area: str
    effect: Effect
    rank: int = 1
    """Multiplies every figure of the effect."""
    host: str | None = None

    @property
    def stealth(self) -> int:
        return self.effect.parasite * self.rank


class Battle(_Stored):
    id: str
    area: str
    kind: BattleKind
    instigator: str | None = None
    """The side that ambushes, sallies, assaults, or attacks a port."""
    vanguard: list[str] = []
    """Those that do so; at sea, every fleet."""
    walls_ignored: bool = False
    champions: list[Champion] = []
    quest_points: dict[str, int] = {}
    modifiers: dict[str, list[Term]] = {}


class Petition(_Stored):
    area: str
    clan: str


class State(_Stored):
    lands: dict[str, Land]
    players: dict[Seat, Player]
    round: int = 0
    phase: Phase = "enlist"
    ends_at_ms: int = 0
    break_weeks: int = 0
    units: list[Unit] = []
    fleets: list[Fleet] = []
    leaders: dict[str, Seat] = {}
    elites_named: list[str] = []
    auras: list[Aura] = []
    battles: list[Battle] = []
    petitions: list[Petition] = []
    pleas: dict[str, dict[Seat, str]] = {}
    scouted: dict[str, list[Sighting]] = {}
    """What each side's scouts found this round."""
    reversals: dict[str, list[Decision]] = {}
    """What would undo each ruling."""
    ending: WarEnded | None = None
