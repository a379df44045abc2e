"""What several mods ask of the game that they are added to."""

from collections.abc import Iterable
from typing import Any

from warlog_engine import Fault, Mod
from warlog_engine.hooks import ModSettingsT
from warlog_games.conquest.settings import Settings


def commerce_faults(game_settings: Settings, field: str | None = None) -> Iterable[Fault]:
    if not game_settings.commerce:
        yield Fault("no_commerce", "The game has no gold. Turn on commerce.", field=field)


class CommerceMod(Mod[ModSettingsT]):
    @classmethod
    def check_game(
        cls, settings: ModSettingsT, game_map: Any, game_settings: Any
    ) -> Iterable[Fault]:
        return commerce_faults(game_settings)
