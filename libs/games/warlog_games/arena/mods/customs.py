"""Customs: teleporters confiscate flags, and a new flag is worth the walk."""

from pydantic import Field

from warlog_engine import Mod, ModSettings
from warlog_games.arena.modding import FlagType, Notice, events

SNIPER = FlagType(
    "SN",
    "Sniper",
    "good",
    "Shots fly three times as fast, and no further.",
    {"shot_speed": 3.0, "shot_life": "1 / 3", "turn": 0.6},
    drawback="Turns slowly.",
)


class CustomsSettings(ModSettings):
    snipers: int = Field(4, ge=0, le=100, description="How many Sniper flags are in the world.")


class Customs(Mod[CustomsSettings]):
    """A tank that teleports loses its flag, good or bad. Adds the flag Sniper (SN)."""

    name = "customs"
    game_type = "arena"
    settings_model = CustomsSettings

    def on_game_start(self, call: Notice[events.GameStart]) -> None:
        call.register_flag(SNIPER, self.settings.snipers)

    def on_teleported(self, call: Notice[events.Teleported]) -> None:
        seat = call.event.seat
        if call.event.shot is None and seat is not None and call.remove_player_flag(seat):
            self.public_data["confiscated"] = self.public_data.get("confiscated", 0) + 1
