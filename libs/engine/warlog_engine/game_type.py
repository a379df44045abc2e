"""The protocol between the engine and a game type.

A *turn* is one window for secret orders, with a dice key of its own. A game type maps its days,
phases or batches of ticks onto turns, and labels each with a round and a phase.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from msgspec import Struct

from warlog_engine.clerk import Clerk, Deed, Luck, Minute, Working
from warlog_engine.dice import Dice
from warlog_engine.hooks import Example, Hooks
from warlog_engine.judging import ImportReading, Question, Ruling
from warlog_engine.paperwork import Advice, Document, DocumentFormat, DocumentSource, NoteReading
from warlog_events.inputs import Office
from warlog_events.outcomes import Prompt
from warlog_events.record import Record, Seat
from warlog_events.refusal import Fault, RefusalError

if TYPE_CHECKING:
    from warlog_engine.scripting import Scripting

MapT = TypeVar("MapT")
SettingsT = TypeVar("SettingsT")
StateT = TypeVar("StateT")
OrderT = TypeVar("OrderT")


class Viewer(Struct, frozen=True):
    seat: Seat | None = None
    sees_all: bool = False
    office: str | None = None
    """That of a judge. One who has a seat sees no more than the seat does."""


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
    by_judge: bool = False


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
    host_seat: Seat | None = None
    open_questions: frozenset[str] = frozenset()
    """The ids of those that wait for a judge. In `rule`, the one being answered is gone."""
    next_settings: Any = None
    """In `resolve`, the settings of the turn that it opens, if they differ from these."""
    bots: frozenset[Seat] = frozenset()
    """The seats that are a bot's from the start. The engine marks their `Due`s itself."""
    clerk: Clerk = field(default_factory=Clerk)


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    events: Sequence[Any]
    prompt: Prompt | None
    """None ends the game, which only `start`, `resolve` and `rule` may do."""
    reply: Any = None
    """Told to the seat that acted, or to the judge who ruled."""
    asks: Sequence[Question] = ()
    drops: Sequence[str] = ()
    """The ids of open questions that no longer need an answer."""
    setting_changes: Mapping[str, Any] | None = None
    """As `GameType.change_settings` takes them. They apply from the next turn."""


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
    decision: Any = None
    """What a judge's ruling does, in a game type that has offices."""


class Rules(ABC, Generic[SettingsT, StateT, OrderT]):
    """A game type bound to one map and one set of settings.

    Every method is pure. The steps (those that return a `Step`) get a state of their own, which
    they may change and return; the other methods must leave theirs as it is.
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
        """Apply a surrender, a vote or a message at once, or raise `RefusalError`."""
        raise RefusalError("action_refused", "This game type has no actions.")

    def advance(
        self, state: StateT, controls: Mapping[Seat, Sequence[OrderT]], ticks: int, table: Table
    ) -> Sequence[Any]:
        """Play some ticks of a live turn by changing `state`, and return their events.

        The controls are for the first tick, and nothing has checked them but their type.
        """
        raise RefusalError("not_live", "This game type has no live play.")

    def is_decided(self, state: StateT) -> bool:
        """Whether to close a live turn at once, without the rest of its ticks."""
        return False

    def time_out(self, state: StateT, late: Sequence[Seat], table: Table) -> Step[StateT] | None:
        """A limit of the prompt has passed. Seats that stay late are no longer waited for."""
        return None

    def rule(self, state: StateT, ruling: Ruling, table: Table) -> Step[StateT]:
        """Apply a judge's decision, a vote's or a default at once, or raise `RefusalError`.

        Orders that are already committed stay so, and `resolve` must cope with them.
        """
        raise RefusalError("ruling_refused", "This game type takes no rulings.")

    def join(self, state: StateT, seat: Seat, table: Table) -> Step[StateT]:
        """Let a seat that was empty into the running game, or raise `RefusalError`."""
        raise RefusalError("already_started", "The game has already started.")

    def resume(self, state: StateT, paused_ms: int, table: Table) -> Step[StateT] | None:
        """A judge's pause is over. A prompt with a new `ends_at_ms` sets the calendar afresh."""
        return None

    def fork(self, state: StateT, prompt: Prompt, table: Table) -> Step[StateT]:
        """Start a fork from another game's state, under what may be other settings and bots.

        The prompt is that game's, with `ends_at_ms` moved on to today. No ruling comes along.
        """
        return Step(state, (), prompt)

    def audience(self, state: StateT, decision: Any) -> Collection[Seat] | None:
        """Who besides the judges sees a ruling that answers no question. None is everybody."""
        return None

    def teammates(self, state: StateT | None, seat: Seat) -> Collection[Seat]:
        """Who reads the seat's team chat, whether or not it is among them. A lobby has no state."""
        return ()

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

    def judge_bot(self, view: Any, question: Question, dice: Dice) -> tuple[Any, str]:
        """A decision or a vote, and the reason for it, from a judge's view."""
        return question.default, "Nothing speaks against the default."

    def read_note(
        self, state: StateT, seat: Seat, text: str, committed: Sequence[OrderT]
    ) -> NoteReading:
        """Orders from plain text. The note is logged, so its grammar is part of the version."""
        raise RefusalError("no_notes", "This game type takes no orders as text.")

    def advise(self, state: StateT, seat: Seat, orders: Sequence[OrderT]) -> Advice:
        """Odds and warnings for orders that `check_orders` passed, on what the seat may see."""
        return Advice()

    def read_import(
        self, state: StateT, data: bytes, companion: bytes | None, options: Mapping[str, Any]
    ) -> ImportReading:
        """Compare a judge's file with the running game, or raise `RefusalError`."""
        raise RefusalError("no_imports", "This game type imports nothing into a running game.")

    def render(self, name: str, file_format: DocumentFormat, source: DocumentSource) -> Any:
        """One of `GameType.documents`: any value for `json`, bytes for `xlsx`, else text."""
        raise RefusalError("unknown_document", "This game type has no documents.")

    def map_view(self, state: StateT | None, viewer: Viewer) -> Any:
        """The map less what the viewer may not see, for a game type with `has_private_maps`.

        The state is None in the lobby. A client's bot gives the result to `GameType.rules`.
        """
        raise RefusalError("map_is_private", "This game's map is private.")

    def odds(self, question: Mapping[str, Any]) -> Any:
        """The chances of an imagined battle under these settings."""
        raise RefusalError("no_odds", "This game type does not work out odds.")

    def teams(self) -> Mapping[Seat, str]:
        """The name of each seat's team, where the settings fix it. Other seats play alone."""
        return {}

    def explain(self, minute: Minute) -> Iterable[Working]:
        """The rules that gave an order its result, with their sums. The wording may change."""
        return ()

    def luck(self, minute: Minute) -> Iterable[Luck]:
        """What its dice did for each seat that they concerned."""
        return ()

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
    offices: Sequence[Office] = ()
    """The kinds of judge. The host holds the first, unless they name judges themselves."""
    documents: Sequence[Document] = ()
    has_private_maps: bool = False
    """Whether a map holds secrets. Viewers then get `Rules.map_view`, and not the map's hash."""
    set_up_hooks: Collection[str] = ()
    """The hooks that run only as a game begins. A fork cannot add a mod that has one."""
    example: Example = Example()
    """The game that `warlog demo` plays: fast clocks, and an end that bots reach."""
    stalemate_action: Any = None
    """What each bot of `warlog demo` does to end a game that nobody is winning."""

    @abstractmethod
    def read_map(
        self, data: bytes, companion: bytes | None = None, options: Mapping[str, Any] | None = None
    ) -> MapReading[MapT]:
        """Read a map file, and perhaps a second one to join to it, or raise `RefusalError`."""

    def map_options_schema(self) -> Mapping[str, Any] | None:
        """The JSON Schema of the options of `read_map` and `read_import`, if they take any."""
        return None

    def recognises(self, data: bytes) -> bool:
        """Whether the file is meant for this game type, even if it has faults."""
        return False

    @abstractmethod
    def built_in_maps(self) -> Mapping[str, MapT]:
        """By name. The first is the default."""

    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        """Named settings, which a host's own settings are laid over."""
        return {}

    def scripting(self) -> "Scripting | None":
        """How mods that users upload are run, if the game type takes any."""
        return None

    @abstractmethod
    def settings_schema(self) -> Mapping[str, Any]:
        """The JSON Schema of what `read_settings` takes."""

    @abstractmethod
    def read_settings(
        self, typed: Mapping[str, Any], game_map: MapT, seats: int, preset: str | None = None
    ) -> SettingsT:
        """Check what a host typed, or raise `RefusalError` naming each bad field."""

    def change_settings(
        self, settings: SettingsT, changes: Mapping[str, Any], game_map: MapT, seats: int
    ) -> SettingsT:
        """Lay what a judge typed over a running game's settings, or raise `RefusalError`."""
        raise RefusalError("settings_fixed", "This game type's settings are fixed at creation.")

    def describe(self, event: Any) -> str | None:
        """A reported event or a decision in words, for the command line. None shows its fields."""
        return None

    def deed_of(self, effect: Any) -> Deed:
        """How `warlog explain` puts a mod's effect."""
        return "changed"

    @abstractmethod
    def rules(self, game_map: MapT, settings: SettingsT) -> Rules[SettingsT, Any, Any]:
        """The result is cached, so this is the place to build indexes."""
