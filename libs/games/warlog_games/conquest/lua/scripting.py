"""Conquest's host for uploaded mods. Lua is loaded only by the methods that run it."""

from collections.abc import Mapping, Sequence
from typing import Any

from warlog_engine import Dice
from warlog_engine.scripting import (
    Configured,
    Package,
    PackageReading,
    ScriptClient,
    ScriptedMod,
    Scripting,
    Watch,
)
from warlog_events.inputs import ModPin
from warlog_games.conquest.lua.package import read_package


class WarzoneScripting(Scripting):
    version = 1

    def read(self, files: Mapping[str, bytes]) -> PackageReading:
        return read_package(files)

    def configure(
        self,
        package: Package,
        name: str,
        typed: Mapping[str, Any],
        game_map: Any,
        game_settings: Any,
        watch: Watch,
    ) -> Configured:
        from warlog_games.conquest.lua.configuring import configure

        return configure(package, name, typed, game_map, game_settings, watch)

    def mod(
        self, package: Package, pin: ModPin, pins: Sequence[ModPin], dice: Dice, watch: Watch
    ) -> ScriptedMod:
        from warlog_games.conquest.lua.server import LuaMod

        return LuaMod(package, pin, pins, dice, watch)

    def form(
        self, package: Package, name: str, typed: Mapping[str, Any], dice: Dice, watch: Watch
    ) -> ScriptClient:
        from warlog_games.conquest.lua.configuring import check_depth
        from warlog_games.conquest.lua.form import Form

        check_depth(name, typed)
        return Form(package, name, typed, dice, watch)

    def client(
        self, package: Package, name: str, game_map: Any, dice: Dice, watch: Watch
    ) -> ScriptClient:
        from warlog_games.conquest.lua.game_client import GameClient

        return GameClient(package, name, game_map, dice, watch)
