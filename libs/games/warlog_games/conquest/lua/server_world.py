"""The game as a mod's server hooks see it during one call."""

from collections.abc import Mapping
from typing import Any

import msgspec

from warlog_engine import EffectError
from warlog_games.conquest.hooks.call import Call, GameCall
from warlog_games.conquest.hooks.effects import Edit, GoldChange
from warlog_games.conquest.hooks.set_up_calls import StartDistributionCall, StartGameCall
from warlog_games.conquest.hooks.turn_calls import TurnCall
from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.lua.board import Board
from warlog_games.conquest.lua.board_edits import edits_of
from warlog_games.conquest.lua.enums import GOLD
from warlog_games.conquest.lua.given import Fields, within
from warlog_games.conquest.lua.order_objects import OrderObjects
from warlog_games.conquest.lua.world import World
from warlog_games.conquest.state import State
from warlog_lua.sandbox import Host
from warlog_lua.values import HostError, Object

TURN_ZERO = "turn_zero"
PREVIOUS = "previous"


class ServerWorld(World):
    def __init__(self, board: Board, call: Call, past_states: Mapping[str, Any]) -> None:
        super().__init__(board, has_started=isinstance(call, GameCall))
        self.call = call
        self._past_states = past_states
        if isinstance(call, GameCall):
            self.now_ms, self.committed = call.now_ms, call.committed
            self.host_seat = call.host_seat

    def answers(self) -> Host:
        return {
            **super().answers(),
            "committed_orders": self._committed_orders,
            "picks": self._picks,
            "move_order": self._move_order,
            "set_resource": self._set_resource,
            "take_edits": self._take_edits,
        }

    def edit(self, standing: Fields) -> None:
        is_before_picks = isinstance(self.call, StartDistributionCall)
        for effect in edits_of(standing, self.board, is_before_picks):
            self.call.emit(effect)

    def _take_edits(self, part: str, table: Any) -> None:
        try:
            self.edit({part: table})
        except EffectError as error:
            raise HostError(str(error)) from None

    def _past_board(self, name: str | int) -> Board | None:
        if (state := self._past_states.get(str(name))) is not None:
            return self.board.at(msgspec.convert(state, State, str_keys=True))
        return self.board if name == TURN_ZERO and self.has_started else None

    def _committed_orders(self) -> dict[int, list[Object]]:
        call, game = self.call, self.board.game
        if not isinstance(call, TurnCall):
            return {}
        lists = OrderObjects(game, self.board.names)
        return {
            self.board.names.player_id(seat): lists.of_list(seat, call.orders_of(seat))
            for seat in game.players
        }

    def _picks(self) -> dict[int, tuple[int, ...]]:
        picks = self.call.picks if isinstance(self.call, StartGameCall) else {}
        return {
            self.board.names.player_id(seat): territories for seat, territories in picks.items()
        }

    def _move_order(self) -> list[int]:
        drawn = self.call.game.move_order if isinstance(self.call, GameCall) else ()
        return [self.board.names.player_id(seat) for seat in drawn or self.board.game.players]

    def _set_resource(self, player: Any, kind: Any, amount: float) -> None:
        if isinstance(self.call, TurnCall) or not self.has_started:
            raise HostError("SetPlayerResource works only at the start and between turns")
        seat, game = self.board.names.owner_of(player), self.board.game
        if seat not in game.players:
            raise HostError(f"the game has no player {player}")
        if kind == GOLD and game.settings.commerce:
            self.call.emit(Edit(GoldChange(seat, gold=within(amount, "gold", 0, LARGEST_COUNT))))
