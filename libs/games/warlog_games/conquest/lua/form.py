"""A mod's settings form, which runs before there is a game."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from warlog_engine import Dice, screens
from warlog_engine.screens import Screen
from warlog_engine.scripting import Package, Stimulus, Watch
from warlog_games.conquest.lua import stores
from warlog_games.conquest.lua.card_settings import read_card
from warlog_games.conquest.lua.client import WINDOW_HOOKS, Client
from warlog_games.conquest.lua.gestures import require
from warlog_games.conquest.lua.script import Script
from warlog_lua.values import HostError, as_object, members

_SAVE_HOOK = "Client_SaveConfigureUI"


class Form(Client):
    def __init__(
        self, package: Package, name: str, typed: Mapping[str, Any], dice: Dice, watch: Watch
    ) -> None:
        super().__init__(package, name, dice, watch)
        self.written: dict[str, Any] | None = None
        """What the latest gesture saved, even if the mod then objected."""
        self._script = Script(package, "client", None, 0, dice, self._tap)
        settings = stores.scripts_own(typed)
        self._script.host = {
            "store": lambda store: settings if store == "Settings" else {},
            "players": dict,
            "clock": int,
        }

    def _offers(self, stimulus: Stimulus) -> tuple[str, ...]:
        return ("configure", "settings") if self._has("settings") else ("configure",)

    def _prepare(self, stimulus: Stimulus) -> Script:
        needs_game = screens.PlayCard | screens.DraftOrder | screens.Commit | screens.ClickMap
        require(not isinstance(stimulus.gesture, needs_game), "A settings form has no game.")
        self.written = None
        return self._script

    def _act(self, script: Script, stimulus: Stimulus) -> None:
        if stimulus.gesture == screens.Open("configure"):
            # Forms call functions that only the file of the save hook defines.
            script.defines(WINDOW_HOOKS["configure"])
            script.defines(_SAVE_HOOK)
        if not isinstance(stimulus.gesture, screens.Save):
            return super()._act(script, stimulus)
        save = script.call_hook if script.defines(_SAVE_HOOK) else script.call
        saved = save("save", _SAVE_HOOK)
        try:
            cards = [read_card(card) for card in members(saved["cards"])]
        except HostError as error:
            raise script.error(error, _SAVE_HOOK) from None
        self.written = as_object(saved.get("settings")) | {stores.CARDS: cards}
        return None

    def _completed(self, screen: Screen) -> Screen:
        return screen if screen.vetoed or screen.failure else replace(screen, settings=self.written)
