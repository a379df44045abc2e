"""The protocol between the engine and a game type.

A *turn* is one window for secret orders, with a dice key of its own. A game type maps its days,
phases or batches of ticks onto turns, and labels each with a round and a phase.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from warlog_engine.dice import Dice
from warlog_engine.hooks import Hooks
from warlog_events.outcomes import Prompt
from warlog_events.record import Record, Seat
from warlog_events.refusal import Fault, RefusalError

MapT = TypeVar("MapT")
SettingsT = TypeVar("SettingsT")
StateT = TypeVar("StateT")
OrderT = TypeVar("OrderT")


@dataclass(frozen=True)
class Viewer:
    seat: Seat | None = None
    sees_all: bool = False


SPECTATOR = Viewer()
REFEREE = Viewer(sees_all=True)


class Standing(Record, forbid_unknown_fields=False):
    seat: Seat
    rank: int
    """From 1. Seats that cannot be told apart share a rank."""
    result: Literal["playing", "won", "lost", "drawn"]
    status: str
    """The game type's own word for it, such as `surrendered`."""
    figures: dict[str, int]
    """Only what the viewer may see."""


@dataclass(frozen=True)
class Commitment(Generic[OrderT]):
    orders: Sequence[OrderT]
    elapsed_ms: int = 0
    by_bot: bool = False


@dataclass(frozen=True)
class Table:
    """All that a step may use beside the state."""

    dice: Dice
    hooks: Hooks = field(default_factory=Hooks)
    now_ms: int = 0
    """When the input that caused the step was stamped, since 1970."""
    elapsed_ms: int = 0
    """How long the turn has been open, less the time for which no gateway was up."""
    committed: frozenset[Seat] = frozenset()


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    events: Sequence[Any]
    prompt: Prompt | None
    """None ends the game, which only `start` and `resolve` may do."""
    reply: Any = None
    """Told to the seat that acted."""


@dataclass(frozen=True)
class Shapes:
    """The msgspec types of a game type's values. A union must be of tagged Structs."""

    map: Any
    settings: Any
    state: Any
    order: Any
    action: Any
    event: Any
    """As stored, with whatever is needed to tell who saw it."""
    effect: Any
    """What a mod can do in a hook."""
    view: Any
    options: Any
    report: Any
    """An event as a viewer is told it."""


class Rules(ABC, Generic[SettingsT, StateT, OrderT]):
    """A game type bound to one map and one set of settings.

    Every method is pure. The steps (`start`, `act`, `time_out` and `resolve`) get a state of their
    own, which they may change and return; the other methods must leave theirs as it is.
    """

    def prepare(self, table: Table) -> SettingsT | None:
        """Let the mods change the settings of a new game. Only called for games with mods."""
        return None

    @abstractmethod
    def start(self, seats: Sequence[Seat], table: Table) -> Step[StateT]:
        """Set the game up for the seats that were taken, or raise `RefusalError`."""

    @abstractmethod
    def check_orders(
        self,
        state: StateT,
        seat: Seat,
        orders: Sequence[OrderT],
        others: Mapping[Seat, Commitment[OrderT]],
    ) -> Sequence[Fault]:
        """Everything wrong with the list, judged only on what the seat may see."""

    @abstractmethod
    def resolve(
        self, state: StateT, commitments: Mapping[Seat, Commitment[OrderT]], table: Table
    ) -> Step[StateT]:
        """Close the turn. A seat that ran out of time has no commitment."""

    def act(self, state: StateT, seat: Seat, action: Any, table: Table) -> Step[StateT]:
        """Apply a surrender, a vote or a judge's ruling at once, or raise `RefusalError`."""
        raise RefusalError("action_refused", "This game type has no actions.")

    def time_out(self, state: StateT, late: Sequence[Seat], table: Table) -> Step[StateT] | None:
        """A limit of the prompt has passed. Seats that stay late are no longer waited for."""
        return None

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> Any:
        """What the viewer may know of the state."""

    @abstractmethod
    def report(self, events: Sequence[Any], viewer: Viewer) -> Sequence[Any]:
        """What the viewer may know of a step's events."""

    @abstractmethod
    def standings(self, state: StateT, viewer: Viewer) -> Sequence[Standing]:
        """Best first. Ranks and order must give away no more than the figures do."""

    @abstractmethod
    def options(self, state: StateT, seat: Seat, others: Mapping[Seat, Commitment[OrderT]]) -> Any:
        """What the seat may legally order now."""

    @abstractmethod
    def bot(self, view: Any, options: Any, dice: Dice) -> Sequence[OrderT]:
        """Legal orders from a seat's own view. They are logged, so a bot may change freely."""

    def odds(self, question: Mapping[str, Any]) -> Any:
        """The chances of an imagined battle under these settings."""
        raise RefusalError("no_odds", "This game type does not work out odds.")

    def hides_nothing(self) -> bool:
        """Whether anyone may export the game while it runs."""
        return False


@dataclass(frozen=True)
class MapReading(Generic[MapT]):
    """A user's file, understood."""

    map: MapT
    kind: str
    counts: Mapping[str, int]
    warnings: Sequence[Fault] = ()


class GameType(ABC, Generic[MapT, SettingsT]):
    """Found through the `warlog.games` entry point. Games keep `name` and `version` for life."""

    name: str
    version: int
    shapes: Shapes

    @abstractmethod
    def read_map(self, data: bytes, drawing: bytes | None = None) -> MapReading[MapT]:
        """Read a map file, and perhaps a drawing to join to it, or raise `RefusalError`."""

    @abstractmethod
    def built_in_maps(self) -> Mapping[str, MapT]:
        """By name. The first is the default."""

    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        """Named settings, which a host's own settings are laid over."""
        return {}

    @abstractmethod
    def settings_schema(self) -> Mapping[str, Any]:
        """The JSON Schema of what `read_settings` takes."""

    @abstractmethod
    def read_settings(
        self, typed: Mapping[str, Any], game_map: MapT, seats: int, preset: str | None = None
    ) -> SettingsT:
        """Check what a host typed, or raise `RefusalError` naming each bad field."""

    @abstractmethod
    def rules(self, game_map: MapT, settings: SettingsT) -> Rules[SettingsT, Any, Any]:
        """The result is cached, so this is the place to build indexes."""
