"""The installed game types and mods, by name and version."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from importlib.metadata import entry_points
from typing import Any

from warlog_engine.game_type import GameType, MapReading
from warlog_engine.hooks import Mod
from warlog_engine.scripting import Scripting
from warlog_events.inputs import ModPin
from warlog_events.refusal import RefusalError

AnyGameType = GameType[Any, Any]
ModClass = type[Mod[Any]]


class UnavailableError(Exception):
    """This process lacks something that another may have. Never recorded: the work is retried."""


class Catalog:
    """What the entry points offer, unless told otherwise. Mods are imported only when asked for."""

    def __init__(
        self,
        game_types: Iterable[AnyGameType] | None = None,
        mods: Iterable[ModClass] | None = None,
    ) -> None:
        self._given_game_types = game_types
        self._given_mods = mods

    @cached_property
    def game_types(self) -> list[AnyGameType]:
        given = self._given_game_types
        found = _installed("warlog.games") if given is None else given
        return sorted(found, key=lambda game_type: (game_type.name, game_type.version))

    @cached_property
    def mods(self) -> list[ModClass]:
        found = _installed("warlog.mods") if self._given_mods is None else self._given_mods
        return sorted(found, key=lambda mod: (mod.game_type, mod.name, mod.version))

    def newest_game_types(self) -> dict[str, AnyGameType]:
        return {game_type.name: game_type for game_type in self.game_types}

    def newest_mods(self, game_type: str) -> dict[str, ModClass]:
        return {mod.name: mod for mod in self.mods if mod.game_type == game_type}

    def newest_game_type(self, name: str) -> AnyGameType:
        newest = self.newest_game_types()
        if name not in newest:
            detail = f"There is no game type {name!r}. There is: {', '.join(newest)}."
            raise RefusalError("unknown_game_type", detail)
        return newest[name]

    def newest_mod(self, game_type: str, name: str) -> ModClass:
        newest = self.newest_mods(game_type)
        if name not in newest:
            detail = f"{game_type} has no mod {name!r}. It has: {', '.join(newest) or 'none'}."
            raise RefusalError("unknown_mod", detail)
        return newest[name]

    def game_type(self, name: str, version: int) -> AnyGameType:
        for game_type in self.game_types:
            if (game_type.name, game_type.version) == (name, version):
                return game_type
        raise UnavailableError(f"version {version} of the game type {name!r} is not installed")

    def mod(self, game_type: str, pin: ModPin) -> ModClass:
        for mod in self.mods:
            if (mod.game_type, mod.name, mod.version) == (game_type, pin.name, pin.version):
                return mod
        raise UnavailableError(f"version {pin.version} of the mod {pin.name!r} is not installed")


def scripting_of(game_type: AnyGameType) -> Scripting:
    if (scripting := game_type.scripting()) is None:
        raise RefusalError("no_uploaded_mods", f"{game_type.name} takes no uploaded mods.")
    return scripting


def read_map(
    game_type: AnyGameType, data: bytes, companion: bytes | None, options: Mapping[str, Any]
) -> MapReading[Any]:
    check_map_options(game_type, options)
    return game_type.read_map(data, companion, options)


def check_map_options(game_type: AnyGameType, options: Mapping[str, Any]) -> None:
    if options and game_type.map_options_schema() is None:
        raise RefusalError("invalid_map", f"{game_type.name} reads its files without options.")


@lru_cache
def _installed(group: str) -> list[Any]:
    """An entry point names one thing, or a tuple of them."""
    loaded = [entry.load() for entry in entry_points(group=group)]
    return [each for found in loaded for each in (found if isinstance(found, tuple) else [found])]
