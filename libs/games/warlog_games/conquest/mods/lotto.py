"""Lotto: the winner is drawn."""

from collections.abc import Iterable

from warlog_engine import Fault, Mod, ModSettings
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import CreatedCall, TerritoryChange, TurnStartCall
from warlog_games.conquest.settings import Settings


class Lotto(Mod[ModSettings]):
    """A player drawn at random gets every territory when round 1 resolves."""

    name = "lotto"
    game_type = "conquest"

    @classmethod
    def check_game(
        cls, settings: ModSettings, game_map: Map, game_settings: Settings
    ) -> Iterable[Fault]:
        if scenario := game_settings.scenario:
            slots = {territory.slot for territory in scenario.territories}
            seats = range(1, game_settings.seats + 1)
            if any(scenario.slot_of(seat) not in slots for seat in seats):
                message = "There will be no picks, so the scenario must give every seat a start."
                yield Fault("empty_slot", message)

    def on_created(self, call: CreatedCall) -> None:
        call.change_settings(manual_picks=False, instant_surrender=True)

    def on_turn_start(self, call: TurnStartCall) -> None:
        winner = self.dice.choice("winner", call.game.playing)
        prize = (TerritoryChange(land, owner=winner) for land in call.game.territories)
        call.add_event(f"Seat {winner} wins the draw.", *prize, seat=winner)
