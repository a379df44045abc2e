"""Following a live game's stored outcomes once, for all the sockets that watch it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import structlog
from msgspec import Raw

from warlog_engine.catalog import UnavailableError
from warlog_engine.game import Game, Moment, apply
from warlog_engine.game_type import Viewer
from warlog_engine.rulebook import Rulebook
from warlog_engine.told import GameView
from warlog_engine.views import view_of
from warlog_events import outcomes as facts
from warlog_events.record import decode
from warlog_streams.errors import PASSING, describe
from warlog_streams.replica import Replica
from warlog_streams.running import cancel_all
from warlog_streams.store import Store, game_of
from warlog_streams.tail import live_tail

log = structlog.get_logger(__name__)

_POLL_S = 1.0
_MOST_UNTOLD_EVENTS = 20_000


class Onlooker:
    """A slow socket skips frames, and gets their events with the next."""

    def __init__(self) -> None:
        self._events: list[Any] = []
        self._has_news = asyncio.Event()
        self._has_news.set()
        self._is_cut_off = False

    def tell(self, events: Sequence[Any]) -> None:
        if len(self._events) > _MOST_UNTOLD_EVENTS:
            self.cut_off()
        else:
            self._events += events
            self._has_news.set()

    def cut_off(self) -> None:
        self._is_cut_off = True
        self._has_news.set()

    async def news(self) -> list[Any]:
        await self._has_news.wait()
        self._has_news.clear()
        events, self._events = self._events, []
        if self._is_cut_off:
            raise UnavailableError("the socket has lost track of its game")
        return events


class Stage:
    def __init__(self, store: Store, book: Rulebook, replica: Replica) -> None:
        self.book = book
        self.game: Game = game_of(replica)
        self.onlookers: set[Onlooker] = set()
        self._views: dict[Viewer, GameView] = {}
        self._told = len(book.ticks.so_far(self.game).events)
        """How many of the events since the last stored state are old news."""
        self.following = asyncio.create_task(self._follow_or_cut_off(store, replica))

    def view(self, viewer: Viewer) -> GameView:
        if viewer not in self._views:
            self._views[viewer] = view_of(self.book, self.game, viewer)
        return self._views[viewer]

    async def _follow_or_cut_off(self, store: Store, replica: Replica) -> None:
        try:
            await self._follow(store, replica)
        except PASSING as error:
            log.warning("lost a live game", game=replica.game_id, cause=describe(error))
        except Exception:
            log.exception("lost a live game", game=replica.game_id)
        for onlooker in self.onlookers:
            onlooker.cut_off()

    async def _follow(self, store: Store, replica: Replica) -> None:
        async with live_tail(store, replica, _POLL_S) as tail:
            async for stored in tail:
                moment = Moment(stored.outcome.number, stored.outcome.at_ms, stored.place)
                news = [each for fact in stored.outcome.facts for each in self._take(fact, moment)]
                if any(not isinstance(fact, facts.TicksOpened) for fact in stored.outcome.facts):
                    self._views = {}
                    events = [decode(event, self.book.shapes.event) for event in news]
                    for onlooker in self.onlookers:
                        onlooker.tell(events)

    def _take(self, fact: facts.Fact, moment: Moment) -> Sequence[Raw]:
        self.game, told = apply(self.game.id, self.game, fact, moment), self._told
        if isinstance(fact, facts.Advanced):
            events = self.book.ticks.so_far(self.game).events
            self._told = len(events)
            return events[told:]
        if isinstance(fact, facts.Acted | facts.Ruled | facts.Resolved):
            self._told = 0
            return decode(fact.change.events, list[Raw])[told:]
        return ()


class Stages:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._stages: dict[str, Stage] = {}

    @asynccontextmanager
    async def watching(self, replica: Replica) -> AsyncIterator[tuple[Stage, Onlooker]]:
        game_id = replica.game_id
        stage, onlooker = await self._stage(replica), Onlooker()
        stage.onlookers.add(onlooker)
        try:
            yield stage, onlooker
        finally:
            stage.onlookers.discard(onlooker)
            if not stage.onlookers:
                if self._stages.get(game_id) is stage:
                    del self._stages[game_id]
                await cancel_all(stage.following)

    async def _stage(self, replica: Replica) -> Stage:
        game_id = replica.game_id
        book = await self.store.rulebook(game_of(replica).terms)
        if game_id not in self._stages or self._stages[game_id].following.done():
            self._stages[game_id] = Stage(self.store, book, replica)
        return self._stages[game_id]
