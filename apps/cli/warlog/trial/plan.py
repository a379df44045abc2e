"""What a trial is asked to do, and what it tells while it runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from warlog_engine.scripting import ScriptError, Watch
from warlog_events.inputs import ModFailure
from warlog_games.conquest.maps.model import Map
from warlog_mods.watch import WorkerWatch


@dataclass(frozen=True)
class Plan:
    settings: Mapping[str, Any] | None
    game_settings: Mapping[str, Any]
    map: Map | None
    seats: int | None
    turns: int
    seed: str
    is_thorough: bool


@dataclass(frozen=True)
class Called:
    hook: str


@dataclass(frozen=True)
class Printed:
    text: str


@dataclass(frozen=True)
class Noted:
    """What the trial chose or met, which is no fault of the mod."""

    text: str


@dataclass(frozen=True)
class Failed:
    message: str
    hook: str | None = None
    file: str | None = None
    line: int | None = None
    traceback: str = ""

    @classmethod
    def of(cls, failure: ModFailure) -> "Failed":
        return cls(failure.error, failure.hook, failure.file, failure.line)


News = Called | Printed | Noted | Failed


class Reporter(Watch):
    """Sends news out of the worker at once, since the worker may not live to return them."""

    def __init__(self, watch: WorkerWatch) -> None:
        self.watch = watch
        self._send: Callable[[News], Any] = watch.ask
        self._told: set[object] = set()
        watch.observer = self

    def called(self, hook: str, file: str) -> None:
        self.tell(Called(hook))

    def printed(self, text: str) -> None:
        self._send(Printed(text))

    def failed(self, error: ScriptError) -> None:
        self.tell(Failed(str(error), error.hook, error.file, error.line, error.traceback))

    def tell(self, news: Called | Noted | Failed) -> None:
        """Each thing only once."""
        key = (news.message, news.file, news.line) if isinstance(news, Failed) else news
        if key not in self._told:
            self._told.add(key)
            self._send(news)

    @property
    def has_failure(self) -> bool:
        return any(isinstance(key, tuple) for key in self._told)
