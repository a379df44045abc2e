"""What the parts of the mod have at hand while they deal with one call."""

from warlog_engine import Mod, Seat
from warlog_games.conquest.modding import MessageCall, OrderCall
from warlog_games.conquest.mods.advanced_diplomacy.affairs import Affairs
from warlog_games.conquest.mods.advanced_diplomacy.chronicle import Chronicle
from warlog_games.conquest.mods.advanced_diplomacy.settings import AdvancedDiplomacySettings
from warlog_games.conquest.mods.advanced_diplomacy.treasury import Treasury


class Desk:
    def __init__(
        self, mod: Mod[AdvancedDiplomacySettings], affairs: Affairs, call: MessageCall | OrderCall
    ) -> None:
        self.settings = mod.settings
        self.affairs = affairs
        self.game = call.game
        self.seat = call.seat
        self.chronicle = Chronicle(mod, call)
        self.treasury = Treasury(mod.settings, call.game, affairs.earnings)

    def record_alliance(self, text: str, kind: str, one: Seat, other: Seat) -> None:
        only = None if self.settings.public_alliances else (one, other)
        self.chronicle.record(text, only, type=kind, seats=[one, other])
