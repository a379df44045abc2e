"""The protocol for mods that users upload. Their code is not trusted, and runs in a sandbox.

`Scripting.read` runs none of that code. Every other method does, so services call those only in
worker processes, under a `Watch` that can end the process.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

from warlog_engine.dice import Dice
from warlog_engine.hooks import Mod, ModSettings
from warlog_engine.screens import Gesture, Reply, Screen
from warlog_engine.told import GameSummary, GameView, TurnReport
from warlog_events.inputs import ModFailure, ModPin
from warlog_events.record import Record
from warlog_events.refusal import Fault


class Package(Record):
    """A mod's files by their paths. It is stored encoded, and named by the hash of those bytes."""

    files: dict[str, bytes]

    @property
    def size(self) -> int:
        return sum(len(path) + len(content) for path, content in self.files.items())


class Upload(NamedTuple):
    name: str
    package: Package


@dataclass(frozen=True)
class PackageReading:
    package: Package
    """Only the files that a game can need."""
    hooks: Sequence[str]
    """Under the names that modders know. Judged by the files' names alone."""
    description: str
    images: Mapping[str, str]
    """The media type of each file that clients may be sent."""
    warnings: Sequence[Fault] = ()


@dataclass(frozen=True)
class Configured:
    """What a game pins beside the package's hash."""

    settings: Mapping[str, Any]
    hooks: Sequence[str]


class ScriptError(Exception):
    """A mod's code raised an error, or used up a budget."""

    def __init__(
        self,
        message: str,
        hook: str | None = None,
        file: str | None = None,
        line: int | None = None,
        traceback: str = "",
    ) -> None:
        super().__init__(message)
        self.hook = hook
        self.file = file
        self.line = line
        self.traceback = traceback

    def failure_of(self, mod: str) -> ModFailure:
        return ModFailure(mod, str(self), self.hook, self.file, self.line)


class Watch:
    """Is told what mods' code is doing. This base class does not care."""

    def timing(self, mod: str, hook: str) -> AbstractContextManager[None]:
        """The time within is this mod's. The other methods are called only there."""
        return nullcontext()

    def called(self, hook: str, file: str) -> None:
        """A script's hook, under the name that modders know, is about to run."""

    def lingers_at(self, file: str | None, line: int | None) -> None:
        """A call that no budget can interrupt begins here, or (None) is over."""

    def printed(self, text: str) -> None:
        """A line of the mod's own output."""

    def failed(self, error: ScriptError) -> None:
        """The error has the traceback, which the log does not keep."""


class ScriptedMod(Mod[ModSettings], ABC):
    """An uploaded mod during one step."""

    def __init__(self, settings: ModSettings, dice: Dice) -> None:
        super().__init__(settings, dice)
        self.idle_hooks: set[str] = set()
        """Those that it has found its script to lack. It gets no more calls of them."""

    @abstractmethod
    def save_stores(self) -> None:
        """Bring the three stores up to date. Called once, when the step is over."""


@dataclass(frozen=True)
class Scene:
    """A game as one viewer could see it at one moment. It is all that client hooks learn."""

    summary: GameSummary
    view: GameView
    report: Callable[[int], TurnReport | None]
    """Gives None unless the turn was over at that moment."""


@dataclass(frozen=True)
class Stimulus:
    """One thing that happens to a client, with all that it may depend on."""

    gesture: Gesture | Reply
    now_ms: int = 0
    scene: Scene | None = None
    """None for a settings form, which has no game."""
    draft: Sequence[Any] | None = None
    """The orders that the viewer has drafted, as JSON values, if the front end says so."""


class ScriptClient(ABC):
    """One viewer's copy of a mod. The same stimuli always give the same screens."""

    @abstractmethod
    def take(self, stimulus: Stimulus) -> Screen:
        """A script's error is shown on the screen. A gesture that fits nothing on the screen
        raises `RefusalError`, and changes nothing."""


class Scripting(ABC):
    """How one game type runs uploaded mods. Maps and settings are in the game type's shapes."""

    version: int

    @abstractmethod
    def read(self, files: Mapping[str, bytes]) -> PackageReading:
        """Find the mod among an upload's files, or raise `RefusalError`. Reading a package's own
        files again gives the same package."""

    @abstractmethod
    def configure(
        self,
        package: Package,
        name: str,
        typed: Mapping[str, Any],
        game_map: Any,
        game_settings: Any,
        watch: Watch,
    ) -> Configured:
        """Complete what a host typed with the mod's defaults, and let the mod judge the game.
        Raises `RefusalError` if the mod objects or fails."""

    @abstractmethod
    def mod(
        self, package: Package, pin: ModPin, pins: Sequence[ModPin], dice: Dice, watch: Watch
    ) -> ScriptedMod:
        """Its hooks raise `ScriptError`."""

    @abstractmethod
    def form(
        self, package: Package, name: str, typed: Mapping[str, Any], dice: Dice, watch: Watch
    ) -> ScriptClient:
        """A client for the mod's settings, before there is a game."""

    @abstractmethod
    def client(
        self, package: Package, name: str, game_map: Any, dice: Dice, watch: Watch
    ) -> ScriptClient:
        """A client for the mod that has this name in the game of its scenes."""
