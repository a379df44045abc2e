"""Mods for the arena."""

import os

from warlog_engine import Mod


class Crashing(Mod):
    """Takes its worker down in every tick."""

    name = "crashing"
    game_type = "arena"

    def on_tick(self, call):
        os._exit(1)
