"""Acting on what really happened.

While a mod looks at an order, a later one may still skip it or change its result. A mod that holds
on to the call can read their verdict from it afterwards.
"""

from collections.abc import Callable
from functools import cached_property

from warlog_engine import Mod
from warlog_engine.hooks import ModSettingsT
from warlog_games.conquest.modding import NEUTRAL, EventOrder, OrderCall, TurnEndCall, TurnStartCall

_Cause = OrderCall | TurnStartCall | TurnEndCall
_Reaction = Callable[[OrderCall], None]
_CUE = EventOrder(visible_to=())


class ReactingMod(Mod[ModSettingsT]):
    """Its reactions wait for a cue: an empty event of its own that comes back to `on_order`."""

    def consider(self, call: OrderCall) -> None:
        """Every order but the cues."""

    def after(self, call: _Cause, reaction: _Reaction) -> None:
        """React once the call's order has run, and what earlier mods added. Once for a call."""
        self._waiting.append((call, reaction))
        call.add_order(NEUTRAL, _CUE, only_if_kept=True)

    def on_order(self, call: OrderCall) -> None:
        if call.added_by != self.name or call.order != _CUE:
            self.consider(call)
            return
        # Added orders run depth first, so the cue is that of the latest order that was kept.
        cause, reaction = self._waiting.pop()
        while isinstance(cause, OrderCall) and cause.is_skipped:
            cause, reaction = self._waiting.pop()
        reaction(call)

    @cached_property
    def _waiting(self) -> list[tuple[_Cause, _Reaction]]:
        return []


class Tally:
    """For a mod's own bookkeeping, which can wait for the next order and so needs no cue."""

    def __init__(self) -> None:
        self._last: tuple[OrderCall, Callable[[], None]] | None = None

    def if_kept(self, call: OrderCall, entry: Callable[[], None]) -> None:
        self._last = call, entry

    def catch_up(self) -> None:
        if self._last is not None:
            (call, entry), self._last = self._last, None
            if not call.is_skipped:
                entry()
