"""Late Airlifts: airlifts fly when all else is done."""

from warlog_engine import Dice, Example, Mod, ModSettings, Seat
from warlog_games.conquest.modding import OrderCall, TurnEndCall
from warlog_games.conquest.orders import Airlift


class LateAirlifts(Mod[ModSettings]):
    """Airlifts run at the end of the round, if the player's side then holds both ends."""

    name = "late-airlifts"
    game_type = "conquest"
    # Bots airlift only armies that are stranded far behind the front.
    example = Example(
        game_settings={
            "cards": {"airlift": {"pieces": 1, "initial_pieces": 2}},
            "teams": 2,
            "starts_per_seat": None,
            "start_armies": 30,
        }
    )

    def __init__(self, settings: ModSettings, dice: Dice) -> None:
        super().__init__(settings, dice)
        self._held_back: list[tuple[Seat, Airlift, bool]] = []
        self._is_late = False

    def on_order(self, call: OrderCall) -> None:
        airlift, game = call.order, call.game
        if call.is_skipped or not isinstance(airlift, Airlift):
            return
        owners = game.owner(airlift.source), game.owner(airlift.target)
        if not self._is_late:
            self._held_back.append((call.seat, airlift, call.is_free))
            call.skip()
        elif not all(game.same_side(call.seat, owner) for owner in owners):
            call.skip("Your side no longer holds both ends of the airlift. You keep the card.")

    def on_turn_end(self, call: TurnEndCall) -> None:
        self._is_late = True
        for seat, airlift, is_free in self._held_back:
            call.add_order(seat, airlift, free=is_free)
