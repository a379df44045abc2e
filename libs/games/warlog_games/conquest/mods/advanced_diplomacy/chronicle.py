"""Telling players what has happened, now and in their history."""

from collections.abc import Sequence
from typing import Any

from warlog_engine import Mod, Seat
from warlog_games.conquest.modding import MessageCall, OrderCall

_PUBLIC_ENTRIES = 200
_ENTRIES_PER_SEAT = 50
"""With 40 seats, longer histories would outgrow what a mod may store."""


class Chronicle:
    def __init__(self, mod: Mod[Any], call: MessageCall | OrderCall) -> None:
        self._mod = mod
        self._call = call

    def tell(self, text: str, only: Sequence[Seat] | None = None) -> None:
        if isinstance(self._call, MessageCall):
            self._call.announce(text, only)
        else:
            self._call.add_event(text, visible_to=only)

    def record(self, text: str, only: Sequence[Seat] | None = None, **facts: Any) -> None:
        self.tell(text, only)
        entry = {"round": self._call.game.round, **facts}
        if only is None:
            _append(self._mod.public_data, entry, _PUBLIC_ENTRIES)
        for seat in only or ():
            _append(self._mod.seat_data.setdefault(seat, {}), entry, _ENTRIES_PER_SEAT)


def _append(store: dict[str, Any], entry: dict[str, Any], most: int) -> None:
    store["history"] = [*store.get("history", []), entry][-most:]
