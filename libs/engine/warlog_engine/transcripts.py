"""Hooks without mod code: finding out that a step needs mods, and playing a transcript back."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from warlog_engine.game import Game
from warlog_engine.hooks import HookCall, Hooks
from warlog_events.inputs import ModData, ModPin, Transcript
from warlog_events.record import decode

if TYPE_CHECKING:
    from warlog_engine.rulebook import Rulebook


class ModsNeeded(BaseException):
    """Unwinds a step at its first hook. Not an `Exception`, so that no rules swallow it."""


class InvalidTranscriptError(Exception):
    pass


class PinnedHooks(Hooks):
    """Knows which hooks a game's mods have. Running one means that the mods service is needed."""

    def __init__(self, pins: tuple[ModPin, ...]) -> None:
        self._pins = pins
        self._handlers: dict[str, list[str]] = {}
        for pin in pins:
            for hook in dict.fromkeys(pin.hooks):
                self._handlers.setdefault(hook, []).append(pin.name)
        self._calls = 0
        self.overhear: Callable[[int, HookCall[Any], Sequence[Any]], None] | None = None
        """Is told the number of each call and each mod's effects in it, for an auditor."""

    def handles(self, hook: str, mod: str | None = None) -> bool:
        return hook in self._handlers and (mod is None or mod in self._handlers[hook])

    def run(self, call: HookCall[Any], only: str | None = None) -> None:
        if not self.handles(call.hook, only):
            return
        for mod in self._handlers[call.hook] if only is None else (only,):
            call.mod = mod
            before = len(call.effects)
            self._run_mod(self._calls, call)
            if self.overhear:
                self.overhear(self._calls, call, call.effects[before:])
        self._calls += 1

    def _run_mod(self, number: int, call: HookCall[Any]) -> None:
        raise ModsNeeded


class TranscribedHooks(PinnedHooks):
    def __init__(self, book: "Rulebook", game: Game, transcript: Transcript) -> None:
        super().__init__(game.terms.mods)
        self._book = book
        self._runs = deque(transcript.runs)
        pinned = {pin.name for pin in self._pins}
        failed = {failure.mod for failure in transcript.failures}
        active = {run.mod for run in transcript.runs} | transcript.data.keys()
        if not (active | failed) <= pinned:
            raise InvalidTranscriptError("it names a mod that the game does not have")
        if active & failed:
            raise InvalidTranscriptError("it keeps changes of a mod that failed")
        for data in transcript.data.values():
            _check_stores(data)

    def run(self, call: HookCall[Any], only: str | None = None) -> None:
        if self.overhear or (self._runs and self._runs[0].call == self._calls):
            super().run(call, only)
        elif self.handles(call.hook, only):
            self._calls += 1

    def check_used_up(self) -> None:
        if self._runs:
            run = self._runs[0]
            raise InvalidTranscriptError(f"the step makes no call {run.call} of {run.hook}")

    def _run_mod(self, number: int, call: HookCall[Any]) -> None:
        run = self._runs[0] if self._runs else None
        if run is not None and (run.call, run.hook, run.mod) == (number, call.hook, call.mod):
            for effect in self._book.effects(self._runs.popleft().effects):
                call.emit(effect)


def _check_stores(data: ModData) -> None:
    for store in (data.public, data.private, data.spectators, *data.seats.values()):
        if not isinstance(decode(store, object), dict | None):
            raise InvalidTranscriptError("a mod's store is not a JSON object")
