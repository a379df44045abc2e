"""The path of each order through the mods."""

from warlog_engine import Seat, Table
from warlog_games.conquest.events import OrderSkipped
from warlog_games.conquest.execution import execute, plan
from warlog_games.conquest.hands import Commitments
from warlog_games.conquest.hooks.effects import EventOrder
from warlog_games.conquest.hooks.event_order import run_event
from warlog_games.conquest.hooks.turn_calls import (
    OrderCall,
    Proceedings,
    Queued,
    Ruling,
    TurnEndCall,
    TurnStartCall,
)
from warlog_games.conquest.orders import Order
from warlog_games.conquest.turn import Turn


class Pipeline:
    def __init__(self, turn: Turn, table: Table, commitments: Commitments) -> None:
        self._turn = turn
        self._hooks = table.hooks
        self._proceedings = Proceedings(turn, table, commitments)
        self._mods_see_orders = table.hooks.handles(OrderCall.hook)

    def start_turn(self) -> None:
        self._call(TurnStartCall)

    def end_turn(self) -> None:
        self._call(TurnEndCall)

    def run(self, seat: Seat, order: Order) -> bool:
        """Run a player's order and those that it sets off. Returns whether it took its slot."""
        turn = self._turn
        if turn.is_decided or turn.game.players[seat].status != "playing":
            return False
        if not self._mods_see_orders:
            if turn.clerk.takes_minutes:
                turn.clerk.take_up(seat, order)
            return execute(turn, seat, order, plan(turn, seat, order))
        took_slot, added = self._run_one(Queued(seat, order))
        if added:
            self._run_added(added)
        return took_slot

    def _call(self, kind: type[TurnStartCall | TurnEndCall]) -> None:
        if self._hooks.handles(kind.hook):
            self._turn.clerk.put_down()
            ruling = Ruling()
            self._hooks.run(kind(self._proceedings, ruling))
            self._run_added(ruling.added)
            self._turn.clerk.put_down()

    def _run_added(self, added: list[Queued]) -> None:
        """Depth first: what an order sets off runs directly after it."""
        stack = added[::-1]
        while stack and not self._turn.is_decided:
            queued = stack.pop()
            if isinstance(queued.order, EventOrder) or self._turn.game.is_playing(queued.seat):
                stack.extend(reversed(self._run_one(queued)[1]))

    def _run_one(self, queued: Queued) -> tuple[bool, list[Queued]]:
        turn, seat, order = self._turn, queued.seat, queued.order
        if turn.clerk.takes_minutes:
            turn.clerk.take_up(seat or None, order, queued.mod)
        ruling = Ruling(None if isinstance(order, EventOrder) else plan(turn, seat, order))
        if self._mods_see_orders:
            self._hooks.run(OrderCall(self._proceedings, ruling, queued))
        if ruling.skips:
            self._tell_skip(queued, ruling)
            return ruling.keeps_slot, [added for added in ruling.added if not added.only_if_kept]
        if isinstance(order, EventOrder):
            run_event(turn, queued.mod or "", seat, order)
            return False, ruling.added
        return execute(turn, seat, order, ruling.plan, queued.is_free), ruling.added

    def _tell_skip(self, queued: Queued, ruling: Ruling) -> None:
        game, seat, order = self._turn.game, queued.seat, queued.order
        explained = [(mod, message) for mod, message in ruling.skips if message is not None]
        if explained and not isinstance(order, EventOrder):
            game.tell(OrderSkipped(seat, order, *explained[0]), game.side_audience(seat))
