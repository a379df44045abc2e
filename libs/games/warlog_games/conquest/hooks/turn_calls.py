"""The hooks that run while a round resolves."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from warlog_engine import EffectError, Seat, Table
from warlog_games.conquest.combat import Outcome
from warlog_games.conquest.events import Failure
from warlog_games.conquest.execution import Plan
from warlog_games.conquest.hands import Commitments
from warlog_games.conquest.hints import Hints
from warlog_games.conquest.hooks.call import GameCall
from warlog_games.conquest.hooks.effects import (
    AddOrder,
    Change,
    ChangeResult,
    Effect,
    EventOrder,
    Skip,
)
from warlog_games.conquest.hooks.results import (
    NO_CHANGE,
    laid_over,
    losses_named,
    with_force,
    with_losses,
)
from warlog_games.conquest.hooks.validation import check_added_order
from warlog_games.conquest.limits import MOST_ADDED_ORDERS
from warlog_games.conquest.orders import Airlift, Move, Order
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_games.conquest.turn import Turn


class Queued(Struct, frozen=True):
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
    orders_added: Counter[str] = field(default_factory=Counter)
    """By mod."""

    def count_added_order(self, mod: str) -> None:
        if self.orders_added.total() >= MOST_ADDED_ORDERS:
            # The last straw may come from a mod that only answers another's flood.
            [(culprit, _)] = self.orders_added.most_common(1)
            message = f"mods may add {MOST_ADDED_ORDERS} orders to a turn"
            raise EffectError(message, culprit=culprit)
        self.orders_added[mod] += 1


class Ruling(Struct):
    """What the mods made of one call. The pipeline reads this, never the call that mods held."""

    plan: Plan = None
    added: list[Queued] = []
    skips: list[tuple[str, str | None]] = []
    """Each mod that skipped the order, with its message."""
    keeps_slot: bool = False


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
        hints: Hints | None = None,
    ) -> None:
        told = None if visible_to is None else tuple(visible_to)
        self.add_order(seat, EventOrder(message, changes, told, hints), only_if_kept)

    def _take(self, effect: Effect) -> bool:
        if not isinstance(effect, AddOrder):
            return False
        check_added_order(self._game, effect.seat, effect.order)
        self._proceedings.count_added_order(self.mod)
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
        self._fought = ruling.plan if isinstance(ruling.plan, Outcome) else None
        """The result before any losses that mods named."""
        self._losses = NO_CHANGE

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
    def is_free(self) -> bool:
        """Whether a mod added the order at no cost in gold or cards."""
        return self._queued.is_free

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

    @property
    def skipped_by(self) -> tuple[str, ...]:
        return tuple(mod for mod, _ in self._ruling.skips)

    def skip(self, message: str | None = None, keep_slot: bool = False) -> None:
        """Drop the order, at no cost in gold or cards. With a message, its side is told."""
        self.emit(Skip(message, keep_slot))

    def change_result(
        self,
        *,
        armies: int | None = None,
        attackers_killed: int | None = None,
        defenders_killed: int | None = None,
        attacking_commander_killed: bool | None = None,
        defending_commander_killed: bool | None = None,
        commander: bool | None = None,
        units: Sequence[str] | None = None,
        units_killed: Sequence[str] | None = None,
        wounds: Mapping[str, int] | None = None,
    ) -> None:
        """Another force fights the battle anew, but losses that any mod named stand."""
        change = ChangeResult(
            armies=armies,
            attackers_killed=attackers_killed,
            defenders_killed=defenders_killed,
            attacking_commander_killed=attacking_commander_killed,
            defending_commander_killed=defending_commander_killed,
            commander=commander,
            units=None if units is None else tuple(units),
            units_killed=None if units_killed is None else tuple(units_killed),
            wounds=None if wounds is None else dict(wounds),
        )
        self.emit(change)

    def _take(self, effect: Effect) -> bool:
        match effect:
            case Skip():
                self._ruling.skips.append((self.mod, effect.message))
                self._ruling.keeps_slot |= effect.keep_slot
            case ChangeResult():
                self._change_result(effect)
            case _:
                return super()._take(effect)
        return True

    def _change_result(self, change: ChangeResult) -> None:
        order, losses = self.order, losses_named(change)
        is_revived = self.failure == "no_armies" and change != losses
        if not isinstance(order, Move | Airlift) or not (self.result or is_revived):
            raise EffectError("the order has no result to change")
        self._fought = with_force(self._proceedings.turn, self.seat, order, self._fought, change)
        self._losses = laid_over(self._losses, losses)
        self._ruling.plan = with_losses(self._fought, self._losses)
