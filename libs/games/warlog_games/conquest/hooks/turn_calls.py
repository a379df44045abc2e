"""The hooks that run while a round resolves."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from warlog_engine import EffectError, Seat, Table
from warlog_games.conquest.combat import Force, Outcome
from warlog_games.conquest.events import Failure
from warlog_games.conquest.execution import Plan
from warlog_games.conquest.hands import Commitments
from warlog_games.conquest.hooks.call import GameCall
from warlog_games.conquest.hooks.effects import (
    AddOrder,
    Change,
    ChangeResult,
    Effect,
    EventOrder,
    Skip,
)
from warlog_games.conquest.hooks.validation import check_added_order, require
from warlog_games.conquest.limits import MOST_ADDED_ORDERS
from warlog_games.conquest.moves import battle
from warlog_games.conquest.orders import Airlift, Move, Order
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_games.conquest.turn import Turn


class Queued(NamedTuple):
    seat: Owner
    order: Order | EventOrder
    mod: str | None = None
    only_if_kept: bool = False
    is_free: bool = False


@dataclass
class Proceedings:
    """What the calls of one round share."""

    turn: Turn
    table: Table
    commitments: Commitments
    orders_added: int = 0


@dataclass
class Ruling:
    """What the mods made of one call. The pipeline reads this, never the call that mods held."""

    plan: Plan = None
    added: list[Queued] = field(default_factory=list)
    skips: list[tuple[str, str | None]] = field(default_factory=list)
    """Each mod that skipped the order, with its message."""


class TurnCall(GameCall):
    def __init__(self, proceedings: Proceedings, ruling: Ruling) -> None:
        super().__init__(proceedings.turn.game, proceedings.table)
        self._proceedings = proceedings
        self._ruling = ruling

    def orders_of(self, seat: Seat) -> tuple[Order, ...]:
        """The whole list that the seat committed."""
        commitment = self._proceedings.commitments.get(seat)
        return tuple(commitment.orders) if commitment else ()

    def add_order(
        self, seat: Owner, order: Order | EventOrder, only_if_kept: bool = False, free: bool = False
    ) -> None:
        """Run an order next. A free one costs no gold and needs no card."""
        self.emit(AddOrder(seat, order, only_if_kept, free))

    def add_event(
        self,
        message: str,
        *changes: Change,
        seat: Owner = NEUTRAL,
        visible_to: Iterable[Seat] | None = None,
        only_if_kept: bool = False,
    ) -> None:
        told = None if visible_to is None else tuple(visible_to)
        self.add_order(seat, EventOrder(message, changes, told), only_if_kept)

    def _take(self, effect: Effect) -> bool:
        if not isinstance(effect, AddOrder):
            return False
        check_added_order(self._game, effect.seat, effect.order)
        has_room = self._proceedings.orders_added < MOST_ADDED_ORDERS
        require(has_room, f"mods may add {MOST_ADDED_ORDERS} orders to a turn")
        self._proceedings.orders_added += 1
        added = Queued(effect.seat, effect.order, self.mod, effect.only_if_kept, effect.free)
        self._ruling.added.append(added)
        return True


class TurnStartCall(TurnCall):
    """Before any player's order."""

    hook = "turn_start"


class TurnEndCall(TurnCall):
    """After the last order and the card pieces, unless the game is decided by then."""

    hook = "turn_end"


class OrderCall(TurnCall):
    """An order's result is known, and it has yet to be carried out."""

    hook = "order"

    def __init__(self, proceedings: Proceedings, ruling: Ruling, queued: Queued) -> None:
        super().__init__(proceedings, ruling)
        self._queued = queued

    @property
    def seat(self) -> Owner:
        return self._queued.seat

    @property
    def order(self) -> Order | EventOrder:
        return self._queued.order

    @property
    def added_by(self) -> str | None:
        """The mod that added the order. A player cannot forge this."""
        return self._queued.mod

    @property
    def result(self) -> Outcome | None:
        """For a move or an airlift that sends something, with earlier mods' changes."""
        plan = self._ruling.plan
        return plan if isinstance(plan, Outcome) else None

    @property
    def failure(self) -> Failure | None:
        """Why a move or an airlift sends nothing."""
        plan = self._ruling.plan
        return plan if isinstance(plan, str) else None

    @property
    def is_skipped(self) -> bool:
        """So far: a later mod may still skip it, which is what `only_if_kept` is for."""
        return bool(self._ruling.skips)

    def skip(self, message: str | None = None) -> None:
        """Drop the order, at no cost in gold or cards. With a message, its side is told."""
        self.emit(Skip(message))

    def change_result(
        self,
        *,
        armies: int | None = None,
        attackers_killed: int | None = None,
        defenders_killed: int | None = None,
        attacking_commander_killed: bool | None = None,
        defending_commander_killed: bool | None = None,
    ) -> None:
        """Other `armies` fight the battle anew. Losses stop at those who took part."""
        commanders = attacking_commander_killed, defending_commander_killed
        self.emit(ChangeResult(armies, attackers_killed, defenders_killed, *commanders))

    def _take(self, effect: Effect) -> bool:
        match effect:
            case Skip():
                self._ruling.skips.append((self.mod, effect.message))
            case ChangeResult():
                self._ruling.plan = self._changed_result(effect)
            case _:
                return super()._take(effect)
        return True

    def _changed_result(self, change: ChangeResult) -> Plan:
        result, order = self.result, self.order
        if result is None or not isinstance(order, Move | Airlift):
            raise EffectError("the order has no result to change")
        names_losses = change != ChangeResult(change.armies)
        require(result.is_attack or not names_losses, "only an attack has losses")
        if change.armies is not None and change.armies != result.sent.armies:
            present = self._game.armies(order.source)
            require(change.armies <= present, f"the source has only {present} armies")
            sent = Force(change.armies, result.sent.commander)
            if sent.is_empty:
                return "no_armies"
            result = (
                battle(self._proceedings.turn, order, sent) if result.is_attack else Outcome(sent)
            )

        attacking = change.attackers_killed, change.attacking_commander_killed
        defending = change.defenders_killed, change.defending_commander_killed
        return result._replace(
            attackers_killed=_losses(result.sent, result.attackers_killed, *attacking),
            defenders_killed=_losses(result.defenders, result.defenders_killed, *defending),
        )


def _losses(force: Force, before: Force, armies: int | None, commander: bool | None) -> Force:
    return Force(
        before.armies if armies is None else min(armies, force.armies),
        before.commander if commander is None else commander and force.commander,
    )
