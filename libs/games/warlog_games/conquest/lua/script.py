"""One Lua state of a mod, with Warzone's API in it."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from warlog_engine import Dice
from warlog_engine.scripting import Package, ScriptError, Watch
from warlog_games.conquest.limits import MOST_ADDED_ORDERS, MOST_CUSTOM_CARDS
from warlog_games.conquest.lua.enums import ALIASES, CARD_IDS, CARDS, ENUMS, TERRITORY_FOG
from warlog_games.conquest.lua.forces import BLANK_UNIT, BUILT_IN_UNITS
from warlog_games.conquest.lua.game_settings import LUA_TYPES
from warlog_games.conquest.lua.names import OWN_CARD_BASE, OWN_STRUCTURE_PREFIX
from warlog_games.conquest.lua.package import file_of
from warlog_games.conquest.units import COMMANDER_STRENGTH
from warlog_lua.sandbox import MEMORY_BYTES, Api, Host, Sandbox
from warlog_lua.values import HostError

TURN_BUDGET = 200_000_000
CALL_BUDGET = 20_000_000
"""Both are in instructions."""

_BYTES_PER_TERRITORY = 8 * 1024
_CONSTANTS = {
    "version": (5, 41, 0),
    "enums": ENUMS,
    "aliases": ALIASES,
    "cards": {
        title: {**card._asdict(), "id": CARD_IDS[card.kind], "fields": card.fields.split()}
        for title, card in CARDS.items()
    },
    "settings_fields": LUA_TYPES,
    "blank_unit": BLANK_UNIT,
    "built_in_units": BUILT_IN_UNITS,
    "commander_power": COMMANDER_STRENGTH,
    "visible_fog_level": TERRITORY_FOG["Visible"],
    "own_card_base": OWN_CARD_BASE,
    "own_structure_prefix": OWN_STRUCTURE_PREFIX,
    "cancel_click": "CancelClickIntercept",
    "most_added_orders": MOST_ADDED_ORDERS,
    "most_custom_cards": MOST_CUSTOM_CARDS,
    "most_widgets": 10_000,
    "deepest_widget": 60,
    "most_windows": 20,
    "most_alerts": 100,
}


@cache
def _api() -> Api:
    return Api(f"{__package__}.api", _CONSTANTS)


class Script:
    """`side` is "server" or "client". The `budget` serves all calls until it is renewed."""

    def __init__(
        self,
        package: Package,
        side: str,
        mod_id: int | None,
        territories: int,
        dice: Dice,
        watch: Watch,
        budget: int = CALL_BUDGET,
    ) -> None:
        self.host: Host = {}
        self._files = package.files
        self._watch = watch
        self._defined: dict[str, bool] = {}
        memory = MEMORY_BYTES + territories * _BYTES_PER_TERRITORY
        self._sandbox = Sandbox(package.files, _api(), side, dice, watch, memory)
        self._sandbox.call("start", mod_id, budget=budget)

    def has_file_of(self, hook: str) -> bool:
        return file_of(hook) in self._files

    def defines(self, hook: str) -> bool:
        """The first time, this runs the hook's file."""
        if hook not in self._defined:
            is_there = self.has_file_of(hook)
            self._defined[hook] = is_there and self.call("defines", file_of(hook), hook, hook=hook)
        return self._defined[hook]

    def call_hook(self, function: str, hook: str, *arguments: Any) -> Any:
        """`function` is the API's own, which calls the mod's."""
        self._watch.called(hook, file_of(hook))
        return self.call(function, hook, *arguments, hook=hook)

    def call_hook_with_numbers(self, function: str, hook: str, numbers: Iterable[int]) -> Any:
        self._watch.called(hook, file_of(hook))
        return self._sandbox.call_with_numbers(function, numbers, self.host, hook)

    def call(
        self, function: str, *arguments: Any, hook: str | None = None, budget: int | None = None
    ) -> Any:
        return self._sandbox.call(function, *arguments, host=self.host, hook=hook, budget=budget)

    def error(
        self, cause: Exception, hook: str | None, file: str | None = None, line: int | None = None
    ) -> ScriptError:
        """For what the host finds wrong after the hook has returned."""
        if isinstance(cause, HostError) and cause.line:
            file, line = cause.file, cause.line
        return self._sandbox.error(str(cause), hook, file or (hook and file_of(hook)), line)
