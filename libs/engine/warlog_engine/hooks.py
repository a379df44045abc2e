"""Hooks as rules and mods see them.

A mod changes a game only through effects. That is what lets a transcript stand in for the mod.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from warlog_engine.dice import Dice
from warlog_events.record import Seat
from warlog_events.refusal import Fault

EffectT = TypeVar("EffectT")
ModSettingsT = TypeVar("ModSettingsT", bound="ModSettings")


class EffectError(Exception):
    """A mod asked for something that the rules cannot do."""

    def __init__(self, message: str, culprit: str | None = None) -> None:
        super().__init__(message)
        self.culprit = culprit
        """The mod to blame, if it is not the one that asked."""


class HookCall(ABC, Generic[EffectT]):
    """The argument of one hook: what a mod may read, and methods that `emit` effects."""

    hook: ClassVar[str]
    """A mod handles the call in its method `on_<hook>`."""

    def __init__(self) -> None:
        self.effects: list[EffectT] = []
        self.mod = ""
        """The mod whose turn it is."""

    def emit(self, effect: EffectT) -> None:
        self.apply(effect)
        self.effects.append(effect)

    @abstractmethod
    def apply(self, effect: EffectT) -> None:
        """Take the effect in, or raise `EffectError`. Effects also come from transcripts."""


class Hooks:
    """A game's mods as the rules see them. This base class stands for a game with none."""

    def handles(self, hook: str, mod: str | None = None) -> bool:
        """Whether any mod, or the named one, has this hook."""
        return False

    def run(self, call: HookCall[Any], only: str | None = None) -> None:
        """Hand the call to each mod in the game's order, or only to the named one."""


class ModSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Example:
    """A game in which a mod has something to do. `warlog demo` plays it."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    game_settings: Mapping[str, Any] = field(default_factory=dict)
    map: str | None = None
    seats: int | None = None


class Mod(Generic[ModSettingsT]):
    """Found through the `warlog.mods` entry point. Each step gets a new instance.

    The four stores hold JSON values, and are saved when the step ends.
    """

    name: ClassVar[str]
    game_type: ClassVar[str]
    version: ClassVar[int] = 1
    settings_model: ClassVar[type[ModSettings]] = ModSettings
    message_model: ClassVar[Any] = None
    order_model: ClassVar[Any] = None
    """Both are pydantic types of the payloads that players send, shown to front ends as schemas."""
    example: ClassVar[Example] = Example()

    @classmethod
    def check_game(
        cls, settings: ModSettingsT, game_map: Any, game_settings: Any
    ) -> Iterable[Fault]:
        """Why the mod cannot be used in the game that a host is creating."""
        return ()

    def __init__(self, settings: ModSettingsT, dice: Dice) -> None:
        self.settings = settings
        self.dice = dice
        self.public_data: dict[str, Any] = {}
        self.private_data: dict[str, Any] = {}
        self.seat_data: dict[Seat, dict[str, Any]] = {}
        self.spectator_data: dict[str, Any] = {}
