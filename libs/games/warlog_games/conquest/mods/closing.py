"""Looking at the board as a round leaves it, whichever mods come later in the game's list."""

from warlog_engine.hooks import ModSettingsT
from warlog_games.conquest.modding import (
    NEUTRAL,
    EventOrder,
    IncomeChange,
    OrderCall,
    TerritoryChange,
    TurnEndCall,
)
from warlog_games.conquest.mods.aftermath import ReactingMod

_CUE = EventOrder()
"""Unlike the cue of a reaction, so that one order can be followed by both."""


class ClosingMod(ReactingMod[ModSettingsT]):
    _is_closing = False

    def close_round(self, call: OrderCall) -> None:
        """After the players' orders, and again after each change that a mod makes later."""

    def on_turn_end(self, call: TurnEndCall) -> None:
        self._is_closing = True
        call.add_order(NEUTRAL, _CUE)

    def on_order(self, call: OrderCall) -> None:
        if call.added_by == self.name and call.order == _CUE:
            self.close_round(call)
            return
        super().on_order(call)
        if self._is_closing and _changes_the_board(call):
            call.add_order(NEUTRAL, _CUE, only_if_kept=True)


def _changes_the_board(call: OrderCall) -> bool:
    """Other events must pass, or two such mods would answer each other's cues for ever."""
    if not isinstance(call.order, EventOrder):
        return True
    return any(isinstance(each, TerritoryChange | IncomeChange) for each in call.order.changes)
