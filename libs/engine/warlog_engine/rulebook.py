"""A game type and a map, with the conversions between stored bytes and the rules' values."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from msgspec import Raw

from warlog_engine.catalog import AnyGameType, scripting_of
from warlog_engine.game import Game
from warlog_engine.game_type import Commitment, Rules
from warlog_engine.scripting import Scripting
from warlog_engine.tick_replay import TickReplay
from warlog_events.outcomes import Committed
from warlog_events.record import Seat, decode

AnyRules = Rules[Any, Any, Any]

_CACHED_SETTINGS = 64


class Rulebook:
    """Shared by all games of one type on one map."""

    def __init__(self, game_type: AnyGameType, stored_map: bytes) -> None:
        self.game_type = game_type
        self.shapes = game_type.shapes
        self.stored_map = stored_map
        self._order_list: Any = list[self.shapes.order]  # type: ignore[name-defined]
        self._event_list: Any = list[self.shapes.event]  # type: ignore[name-defined]
        self._effect_list: Any = list[self.shapes.effect]  # type: ignore[name-defined]
        self.ticks = TickReplay(self)
        self._rules_for = lru_cache(_CACHED_SETTINGS)(self._bind)
        self._last_state = lru_cache(1)(partial(decode, kind=self.shapes.state))
        self._last_events = lru_cache(1)(partial(decode, kind=self._event_list))

    @cached_property
    def map(self) -> Any:
        return decode(self.stored_map, self.shapes.map)

    @property
    def scripting(self) -> Scripting:
        return scripting_of(self.game_type)

    def rules(self, game: Game) -> AnyRules:
        return self.rules_under(game.settings)

    def rules_under(self, settings: Raw) -> AnyRules:
        return self._rules_for(bytes(settings))

    def state(self, game: Game) -> Any:
        """A copy of its own for each caller, so live play and replay start from the same value."""
        return decode(self.stored_state(game), self.shapes.state)

    def state_to_read(self, game: Game) -> Any:
        """Shared by the views of one moment, none of which may change it."""
        return self._last_state(bytes(self.stored_state(game)))

    def events_to_read(self, stored: Raw) -> Sequence[Any]:
        events: Sequence[Any] = self._last_events(bytes(stored))
        return events

    def stored_state(self, game: Game) -> Raw:
        return self.ticks.so_far(game).state if game.ticking.batches else game.state

    def orders(self, stored: Raw) -> list[Any]:
        return list(decode(stored, self._order_list))

    def events(self, stored: Raw) -> list[Any]:
        return list(decode(stored, self._event_list))

    def effects(self, stored: Raw) -> list[Any]:
        return list(decode(stored, self._effect_list))

    def decision(self, stored: Raw) -> Any:
        return decode(stored, self.shapes.decision)

    def commitments(self, game: Game, but: Seat | None = None) -> Mapping[Seat, Commitment[Any]]:
        stored = game.turn.commitments
        return _Commitments(self, {seat: stored[seat] for seat in sorted(stored) if seat != but})

    def _bind(self, settings: bytes) -> AnyRules:
        return self.game_type.rules(self.map, decode(settings, self.shapes.settings))


class _Commitments(Mapping[Seat, Commitment[Any]]):
    """Decodes on demand: most order lists are checked without a look at anyone else's."""

    def __init__(self, book: Rulebook, stored: dict[Seat, Committed]) -> None:
        self._book = book
        self._stored = stored
        self._decoded: dict[Seat, Commitment[Any]] = {}

    def __getitem__(self, seat: Seat) -> Commitment[Any]:
        if seat not in self._decoded:
            stored = self._stored[seat]
            orders = self._book.orders(stored.orders)
            self._decoded[seat] = Commitment(
                orders, stored.elapsed_ms, stored.by_bot, stored.by_judge
            )
        return self._decoded[seat]

    def __contains__(self, seat: object) -> bool:
        return seat in self._stored

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)
