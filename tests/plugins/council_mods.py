"""Mods for the council game."""

import time
from pathlib import Path

from tests.plugins.council import Bonus
from warlog_engine import Mod, ModSettings


class Generous(Mod):
    """Adds 5 to each bid, and keeps count."""

    name = "generous"
    game_type = "council"

    def on_bid(self, call):
        call.emit(Bonus(5))
        self.public_data["bids"] = self.public_data.get("bids", 0) + 1
        self.private_data["last"] = f"private {call.amount}"
        self.seat_data[call.seat] = {"bid": call.amount}
        self.spectator_data["watched"] = True

    def on_whisper(self, call):
        call.emit(Bonus(len(call.text)))
        self.seat_data[call.seat] = {"whispered": call.text}


class Clumsy(Mod):
    """Does half its work on a bid of 7, and on any whisper."""

    name = "clumsy"
    game_type = "council"

    def on_bid(self, call):
        call.emit(Bonus(1))
        self.public_data["touched"] = True
        if call.amount == 8:
            raise ValueError("the secret bid was 7")

    def on_whisper(self, call):
        raise ValueError("cannot hear")


class GateSettings(ModSettings):
    folder: str

    def wait_at_the_gate(self):
        folder = Path(self.folder)
        (folder / "entered").touch()
        for _ in range(3000):
            if (folder / "open").exists():
                break
            time.sleep(0.02)


class Gated(Mod):
    """Says when it is in its hook, and stays there until let go."""

    name = "gated"
    game_type = "council"
    settings_model = GateSettings

    def on_bid(self, call):
        self.settings.wait_at_the_gate()
        call.emit(Bonus(5))
        self.public_data["bids"] = self.public_data.get("bids", 0) + 1
