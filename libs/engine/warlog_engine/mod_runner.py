"""Running a step with the mods' own code, to learn what they do. The resolver never does this."""

import traceback
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from warlog_engine.catalog import Catalog, UnavailableError
from warlog_engine.dice import Dice, OpenDice, Roll
from warlog_engine.game import Game, Pending
from warlog_engine.hooks import EffectError, HookCall, Mod
from warlog_engine.rulebook import Rulebook
from warlog_engine.scripting import Package, ScriptedMod, ScriptError, Watch
from warlog_engine.steps import run_step
from warlog_engine.transcripts import PinnedHooks
from warlog_events.inputs import HookRun, ModData, ModFailure, ModPin, Transcript
from warlog_events.record import NULL, decode, embed, encode
from warlog_events.refusal import RefusalError

MAX_MOD_DATA_BYTES = 1024 * 1024
MAX_EFFECT_BYTES = 16 * 1024 * 1024
"""For one mod in one step."""
_MAX_ERROR_LENGTH = 500

_Maker = Callable[[Dice], Mod[Any]]


class _ModFailed(BaseException):
    def __init__(self, failure: ModFailure) -> None:
        self.failure = failure


def transcribe(
    catalog: Catalog,
    book: Rulebook,
    game: Game,
    packages: Mapping[str, Package] | None = None,
    watch: Watch | None = None,
    killed: Sequence[ModFailure] = (),
) -> Transcript:
    """Answer the game's open request. When a mod fails, the step starts again without it.

    `packages` are by hash. `killed` are the mods that earlier tries did not survive.
    """
    pending = game.pending
    assert pending is not None, "no step is waiting for mods"
    watch = watch or Watch()
    makers = {
        pin.name: _maker(catalog, book, game, pin, packages or {}, watch)
        for pin in game.terms.mods
        if not any(failure.mod == pin.name for failure in killed)
    }
    failures = list(killed)
    while True:
        hooks = _LiveHooks(book, game, pending, makers, watch)
        try:
            _attempt(book, game, pending, hooks)
            data = hooks.changed_stores()
        except _ModFailed as failed:
            failures.append(failed.failure)
            del makers[failed.failure.mod]
        else:
            runs = tuple(hooks.runs)
            return Transcript(pending.request, pending.state, runs, data, tuple(failures))


def rolls_of_mods(
    catalog: Catalog, book: Rulebook, game: Game, packages: Mapping[str, Package], watch: Watch
) -> dict[tuple[int, str], list[Roll]]:
    """What the mods roll in the open request, by hook call and mod. No transcript has it."""
    assert game.pending is not None, "no step is waiting for mods"
    makers = {
        pin.name: _maker(catalog, book, game, pin, packages, watch) for pin in game.terms.mods
    }
    while True:
        hooks = _OpenHooks(book, game, game.pending, makers, watch)
        try:
            _attempt(book, game, game.pending, hooks)
            return hooks.rolls
        except _ModFailed as failed:
            del makers[failed.failure.mod]


def _maker(
    catalog: Catalog,
    book: Rulebook,
    game: Game,
    pin: ModPin,
    packages: Mapping[str, Package],
    watch: Watch,
) -> _Maker:
    if pin.package is None:
        mod_class = catalog.mod(game.terms.game_type, pin)
        model = mod_class.settings_model
        return lambda dice: mod_class(model.model_validate_json(bytes(pin.settings)), dice)
    scripting = book.game_type.scripting()
    if scripting is None or scripting.version != pin.version:
        raise UnavailableError(
            f"version {pin.version} of the API for uploaded mods is not installed"
        )
    if (package := packages.get(pin.package)) is None:
        raise UnavailableError(f"the files of the mod {pin.name!r} are missing")
    return lambda dice: scripting.mod(package, pin, game.terms.mods, dice, watch)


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
        self, book: Rulebook, game: Game, pending: Pending, makers: dict[str, _Maker], watch: Watch
    ) -> None:
        super().__init__(game.terms.mods)
        self.runs: list[HookRun] = []
        self._book = book
        self._stores = game.mod_data
        self._dice = Dice(bytes.fromhex(pending.task.dice_key))
        self._makers = makers
        self._watch = watch
        self._mods: dict[str, Mod[Any]] = {}
        self._idle_hooks: dict[str, set[str]] = {}
        self._effect_bytes: Counter[str] = Counter()

    def changed_stores(self) -> dict[str, ModData]:
        changed = {}
        for name, mod in self._mods.items():
            try:
                with self._watch.timing(name, ""):
                    data = _stores_of(mod)
            except (Exception, SystemExit) as error:
                raise _ModFailed(self._blame(name, None, error)) from error
            if data != self._stores.get(name, ModData()):
                changed[name] = data
        return changed

    def _run_mod(self, number: int, call: HookCall[Any]) -> None:
        name, hook, before = call.mod, call.hook, len(call.effects)
        if name not in self._makers or hook in self._idle_hooks.get(name, ()):
            return
        try:
            with self._watch.timing(name, hook):
                getattr(self._mods.get(name) or self._instance(name), "on_" + hook)(call)
                if len(call.effects) > before:
                    self._keep(HookRun(number, hook, name, embed(call.effects[before:])))
        except (Exception, SystemExit) as error:
            raise _ModFailed(self._blame(name, hook, error)) from error

    def _keep(self, run: HookRun) -> None:
        # What the fold could not read back is this mod's fault, and no other's.
        self._book.effects(run.effects)
        self._effect_bytes[run.mod] += len(run.effects)
        if self._effect_bytes[run.mod] > MAX_EFFECT_BYTES:
            raise EffectError(f"its effects take more than {MAX_EFFECT_BYTES} bytes")
        self.runs.append(run)

    def _blame(self, name: str, hook: str | None, error: BaseException) -> ModFailure:
        if isinstance(error, ScriptError):
            return error.failure_of(name)
        if isinstance(error, EffectError) and error.culprit not in (None, name):
            return ModFailure(error.culprit or name, _describe(error), hook)
        return _failure(name, self._mods.get(name), hook, error)

    def _dice_of(self, name: str) -> Dice:
        return self._dice.apart(f"mod {name}")

    def _instance(self, name: str) -> Mod[Any]:
        if name not in self._mods:
            stores = self._stores.get(name, ModData())
            mod = self._mods[name] = self._makers[name](self._dice_of(name))
            if isinstance(mod, ScriptedMod):
                self._idle_hooks[name] = mod.idle_hooks
            mod.public_data = _opened(stores.public)
            mod.private_data = _opened(stores.private)
            mod.spectator_data = _opened(stores.spectators)
            mod.seat_data = {seat: _opened(store) for seat, store in stores.seats.items()}
        return self._mods[name]


class _OpenHooks(_LiveHooks):
    @cached_property
    def rolls(self) -> dict[tuple[int, str], list[Roll]]:
        return {}

    def _dice_of(self, name: str) -> Dice:
        def report(roll: Roll) -> None:
            self.rolls.setdefault((self._calls, name), []).append(replace(roll, mod=name))

        return OpenDice(super()._dice_of(name), report)


def _opened(store: Raw) -> dict[str, Any]:
    return {} if store == NULL else decode(store, dict[str, Any])


def _stores_of(mod: Mod[Any]) -> ModData:
    if isinstance(mod, ScriptedMod):
        mod.save_stores()
    seats = {seat: embed(store) for seat, store in mod.seat_data.items() if store}
    public, private = (embed(store or None) for store in (mod.public_data, mod.private_data))
    stored = encode(ModData(public, private, seats, embed(mod.spectator_data or None)))
    if len(stored) > MAX_MOD_DATA_BYTES:
        raise ValueError(f"its data takes {len(stored)} bytes; the limit is {MAX_MOD_DATA_BYTES}")
    data = decode(stored, ModData)
    for store in (data.public, data.private, data.spectators, *data.seats.values()):
        _opened(store)
    return data


def _failure(name: str, mod: Mod[Any] | None, hook: str | None, error: BaseException) -> ModFailure:
    own_frames = [
        (PurePath(frame.f_code.co_filename).name, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == type(mod).__module__
    ]
    file, line = own_frames[-1] if own_frames else (None, None)
    return ModFailure(name, _describe(error), hook, file, line)


def _describe(error: BaseException) -> str:
    text = f"{type(error).__name__}: {error}"[:_MAX_ERROR_LENGTH]
    return text.encode(errors="replace").decode()
