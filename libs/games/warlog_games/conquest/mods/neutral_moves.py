"""Neutral Moves: the neutrals wander."""

from warlog_engine import ModSettings
from warlog_games.conquest.modding import NEUTRAL, OrderCall, TerritoryChange, TurnEndCall
from warlog_games.conquest.mods.aftermath import ReactingMod


class NeutralMoves(ReactingMod[ModSettings]):
    """After each round, neutral territories pass armies to their neutral neighbours at random."""

    name = "neutral-moves"
    game_type = "conquest"

    def on_turn_end(self, call: TurnEndCall) -> None:
        self.after(call, self._wander)

    def _wander(self, call: OrderCall) -> None:
        game = call.game
        armies = {land: game.armies(land) for land in game.territories_of(NEUTRAL)}
        for source in armies:
            for target in game.neighbours(source):
                if target in armies and armies[source]:
                    leaving = self.dice.below("leaving", armies[source] + 1)
                    armies[source] -= leaving
                    armies[target] += leaving
        changes = [
            TerritoryChange(land, add_armies=gain)
            for land, now in armies.items()
            if (gain := now - game.armies(land))
        ]
        if changes:
            call.add_event("Neutral armies move.", *changes, visible_to=())
