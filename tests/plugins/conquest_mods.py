"""Mods for conquest."""

from tests.plugins.council_mods import GateSettings
from warlog_engine import Mod
from warlog_games.conquest.modding import TerritoryChange
from warlog_games.conquest.orders import Deploy


class Ubiquitous(Mod):
    """Leaves a mark from every hook."""

    name = "ubiquitous"
    game_type = "conquest"

    def on_created(self, call):
        call.change_settings(base_income=9)

    def on_start_distribution(self, call):
        call.set_pickable(2, False)

    def on_start_game(self, call):
        call.edit(TerritoryChange(2, armies=77))

    def on_turn_start(self, call):
        call.add_event("dawn")

    def on_order(self, call):
        if isinstance(call.order, Deploy):
            call.add_event(f"{call.order.armies} deployed", seat=call.seat, visible_to=[])

    def on_turn_end(self, call):
        call.add_event("dusk")

    def on_message(self, call):
        call.reply({"heard": call.payload["word"], "from": call.seat})


class GatedConquest(Mod):
    """Holds a turn up after all its other hooks have run."""

    name = "gated"
    game_type = "conquest"
    settings_model = GateSettings

    def on_turn_end(self, call):
        self.settings.wait_at_the_gate()
