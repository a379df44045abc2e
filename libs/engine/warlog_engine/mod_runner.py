"""Running a step with the mods' own code, to learn what they do. The resolver never does this."""

import traceback
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from msgspec import Raw

from warlog_engine.catalog import Catalog, ModClass
from warlog_engine.dice import Dice
from warlog_engine.game import Game, Pending
from warlog_engine.hooks import HookCall, Mod
from warlog_engine.rulebook import Rulebook
from warlog_engine.steps import run_step
from warlog_engine.transcripts import PinnedHooks
from warlog_events.inputs import HookRun, ModData, ModFailure, ModPin, Transcript
from warlog_events.record import NULL, decode, embed, encode
from warlog_events.refusal import RefusalError

MAX_MOD_DATA_BYTES = 1024 * 1024
_MAX_ERROR_LENGTH = 500


class _ModFailed(BaseException):
    def __init__(self, failure: ModFailure) -> None:
        self.failure = failure


def transcribe(catalog: Catalog, book: Rulebook, game: Game) -> Transcript:
    """Answer the game's open request. When a mod fails, the step starts again without it."""
    pending = game.pending
    assert pending is not None, "no step is waiting for mods"
    classes = {pin.name: catalog.mod(game.terms.game_type, pin) for pin in game.terms.mods}
    failures: list[ModFailure] = []
    while True:
        hooks = _LiveHooks(book, game, pending, classes)
        try:
            _attempt(book, game, pending, hooks)
            data = hooks.changed_stores()
        except _ModFailed as failed:
            failures.append(failed.failure)
            del classes[failed.failure.mod]
        else:
            runs = tuple(hooks.runs)
            return Transcript(pending.request, pending.state, runs, data, tuple(failures))


def _attempt(book: Rulebook, game: Game, pending: Pending, hooks: "_LiveHooks") -> None:
    try:
        # The fold comes to the same refusal when it plays the transcript back.
        with suppress(RefusalError):
            run_step(book, game, pending.task, hooks)
    except Exception as error:
        # The rules broke after a mod's change. With no such change, the fold reports the rules.
        if hooks.runs:
            last = hooks.runs[-1]
            raise _ModFailed(ModFailure(last.mod, _describe(error), last.hook)) from error


class _LiveHooks(PinnedHooks):
    def __init__(
        self, book: Rulebook, game: Game, pending: Pending, classes: dict[str, ModClass]
    ) -> None:
        super().__init__(game.terms.mods)
        self.runs: list[HookRun] = []
        self._book = book
        self._stores = game.mod_data
        self._dice = Dice(bytes.fromhex(pending.task.dice_key))
        self._classes = classes
        self._mods: dict[str, Mod[Any]] = {}

    def changed_stores(self) -> dict[str, ModData]:
        changed = {}
        for name, mod in self._mods.items():
            try:
                data = _stores_of(mod)
            except Exception as error:
                raise _ModFailed(ModFailure(name, _describe(error))) from error
            if data != self._stores.get(name, ModData()):
                changed[name] = data
        return changed

    def _run_mod(self, number: int, call: HookCall[Any]) -> None:
        name = call.mod
        if name not in self._classes:
            return
        before = len(call.effects)
        try:
            getattr(self._instance(name), f"on_{call.hook}")(call)
            if emitted := call.effects[before:]:
                effects = embed(emitted)
                # What the fold could not read back is this mod's fault, and no other's.
                self._book.effects(effects)
                self.runs.append(HookRun(number, call.hook, name, effects))
        except (Exception, SystemExit) as error:
            raise _ModFailed(_failure(name, self._classes[name], call.hook, error)) from error

    def _instance(self, name: str) -> Mod[Any]:
        if name not in self._mods:
            pin = next(pin for pin in self._pins if pin.name == name)
            stores = self._stores.get(name, ModData())
            self._mods[name] = _load(self._classes[name], pin, stores, self._dice)
        return self._mods[name]


def _load(mod_class: ModClass, pin: ModPin, stores: ModData, dice: Dice) -> Mod[Any]:
    settings = mod_class.settings_model.model_validate_json(bytes(pin.settings))
    mod = mod_class(settings, dice.apart(f"mod {pin.name}"))
    mod.public_data = _opened(stores.public)
    mod.private_data = _opened(stores.private)
    mod.seat_data = {seat: _opened(store) for seat, store in stores.seats.items()}
    return mod


def _opened(store: Raw) -> dict[str, Any]:
    return {} if store == NULL else decode(store, dict[str, Any])


def _stores_of(mod: Mod[Any]) -> ModData:
    seats = {seat: embed(store) for seat, store in mod.seat_data.items() if store}
    public, private = (embed(store or None) for store in (mod.public_data, mod.private_data))
    stored = encode(ModData(public, private, seats))
    if len(stored) > MAX_MOD_DATA_BYTES:
        raise ValueError(f"its data takes {len(stored)} bytes; the limit is {MAX_MOD_DATA_BYTES}")
    data = decode(stored, ModData)
    for store in (data.public, data.private, *data.seats.values()):
        _opened(store)
    return data


def _failure(name: str, mod_class: ModClass, hook: str, error: BaseException) -> ModFailure:
    own_frames = [
        (PurePath(frame.f_code.co_filename).name, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == mod_class.__module__
    ]
    file, line = own_frames[-1] if own_frames else (None, None)
    return ModFailure(name, _describe(error), hook, file, line)


def _describe(error: BaseException) -> str:
    text = f"{type(error).__name__}: {error}"[:_MAX_ERROR_LENGTH]
    return text.encode(errors="replace").decode()
