"""One Lua state for one mod. Only strings and numbers cross its border, never an object."""

import struct
import weakref
from collections.abc import Callable, Iterable, Mapping
from hashlib import shake_128
from importlib.resources import files
from typing import Any

import msgspec
from lupa import lua52  # type: ignore[import-untyped]

from warlog_engine.dice import Dice, OpenDice
from warlog_engine.scripting import ScriptError, Watch
from warlog_lua.overhearing import Overhearing
from warlog_lua.sources import Sources
from warlog_lua.values import HostError, literal

MEMORY_BYTES = 64 * 1024 * 1024

_PRELUDE = "warlog_lua.prelude"
_NO_LIMIT = 0
_FRACTIONS_AT_ONCE = 64
_LONGEST_ERROR = 500

Host = Mapping[str, Callable[..., Any]]
"""What the host's Lua can `ask` for, by name."""


class Api:
    """The trusted Lua of one host, compiled once. `constants` is a module beside its files."""

    def __init__(self, package: str, constants: Mapping[str, Any]) -> None:
        sources = {**_sources_in(_PRELUDE), **_sources_in(package)}
        sources["constants"] = f"return {literal(constants)}"
        dump = lua52.LuaRuntime(encoding=None).execute(
            "return function(text) return string.dump(assert(load(text, '=[host]'))) end"
        )
        self.entry = sources.pop("entry").encode()
        self.modules = {name.encode(): dump(text.encode()) for name, text in sources.items()}


class Sandbox:
    """`main` names the module of the API whose functions are called."""

    def __init__(
        self,
        scripts: Mapping[str, bytes],
        api: Api,
        main: str,
        dice: Dice,
        watch: Watch,
        memory_bytes: int = MEMORY_BYTES,
    ) -> None:
        self._sources = Sources(scripts)
        self._overhearing = Overhearing(dice) if isinstance(dice, OpenDice) else None
        self._dice = dice
        self._watch = watch
        self._memory_bytes = memory_bytes
        self._host: Host = {}
        self._crash: BaseException | None = None
        self._runtime = lua52.LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_no_attributes,
            max_memory=_NO_LIMIT,
        )
        # Weakly, or the state and its memory would wait for Python's cycle collector.
        this = weakref.proxy(self)
        self._enter = self._runtime.execute(
            api.entry,
            (Overhearing.modules(api.modules) if self._overhearing else api.modules).get,
            lambda name, arguments: this._answer(name, arguments),
            lambda is_on: this._limit_memory(is_on),
            main.encode(),
            name="=[host]",
        )

    def call(
        self,
        function: str,
        *arguments: Any,
        host: Host | None = None,
        budget: int | None = None,
        hook: str | None = None,
    ) -> Any:
        """A `budget` of instructions also serves the later calls that give none.

        Raises `ScriptError`, which names `hook`.
        """
        return self._call(host or {}, hook, (budget, function.encode(), _encoded(arguments)))

    def call_with_numbers(
        self, function: str, numbers: Iterable[float | bool], host: Host, hook: str | None
    ) -> Any:
        """As `call`, but with no source text to write and compile."""
        return self._call(host, hook, (None, function.encode(), None, *numbers))

    def error(
        self,
        message: str,
        hook: str | None = None,
        file: str | None = None,
        line: int | None = None,
        traceback: str = "",
    ) -> ScriptError:
        error = ScriptError(message[:_LONGEST_ERROR], hook, file, line, traceback)
        self._watch.failed(error)
        return error

    def _call(self, host: Host, hook: str | None, arguments: tuple[Any, ...]) -> Any:
        self._host = host
        try:
            answer = self._enter(*arguments)
        finally:
            self._runtime.set_max_memory(_NO_LIMIT)
            self._host = {}
        if crash := self._crash:
            self._crash = None
            raise crash
        if answer is None:
            return None
        if isinstance(answer, bytes):
            return _decoded(answer)
        raise self.error(hook=hook, **_decoded(answer[1]))

    def _limit_memory(self, is_on: bool) -> None:
        self._runtime.set_max_memory(self._memory_bytes if is_on else _NO_LIMIT)

    def _answer(self, name: bytes, encoded: bytes) -> tuple[bool | None, bytes]:
        """No exception may pass from here into Lua, where `pcall` would hand it to the script."""
        # Running out of memory while the answer is pushed would jump over Python's frames.
        self._limit_memory(False)
        try:
            function = self._host.get(name.decode()) or self._service(name.decode())
            arguments = _decoded(encoded)
            given = (arguments.get(f"n{at}") for at in range(1, arguments["n"] + 1))
            answer = function(*given)
            return True, answer if isinstance(answer, bytes) else _encoded([answer])
        except HostError as error:
            return False, str(error).encode(errors="replace")
        except BaseException as error:
            self._crash = error
            return None, b""

    def _service(self, name: str) -> Callable[..., Any]:
        services: Host = {
            "find_script": self._sources.find,
            "read_script": self._sources.read,
            "compiled_script": self._sources.compiled,
            "fractions": self._fractions,
            "lingers_at": self._watch.lingers_at,
            "printed": self._watch.printed,
        }
        if name == "rolled" and self._overhearing:
            return self._overhearing.rolled
        if name not in services:
            raise HostError("that needs a game, and this hook has none")
        return services[name]

    def _fractions(self, stream: str) -> list[float]:
        key = self._dice.below(f"lua {stream}", 1 << 256).to_bytes(32)
        words = struct.iter_unpack(">Q", shake_128(key).digest(8 * _FRACTIONS_AT_ONCE))
        return [(word >> 11) / (1 << 53) for (word,) in words]


def _sources_in(package: str) -> dict[str, str]:
    found = (each for each in files(package).iterdir() if each.name.endswith(".lua"))
    return {each.name.removesuffix(".lua"): each.read_text("utf-8") for each in found}


def _encoded(values: Any) -> bytes:
    return f"local new=... return {','.join(map(literal, values))}".encode(errors="replace")


def _decoded(encoded: bytes) -> Any:
    # Scripts cut their strings by the byte, so half a character is no error.
    return msgspec.json.decode(encoded.decode(errors="replace"))


def _no_attributes(owner: object, name: object, is_setting: bool) -> None:
    raise AttributeError("Python objects have no attributes here")
