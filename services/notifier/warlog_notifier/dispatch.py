"""Turning outcomes, chat messages and coming deadlines into notifications for those who listen.

Each step can be taken twice: a notification's id comes from its content, and repeats are dropped.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import aclosing, contextmanager

import structlog
from msgspec.structs import replace

from warlog_engine.game import Game, evolve
from warlog_engine.notifications import (
    about,
    may_be_news,
    news_between,
    reminder,
    reminder_times_ms,
)
from warlog_engine.seating import members
from warlog_engine.told_notifications import ChatReceived
from warlog_events.record import decode
from warlog_notifier.listeners import Listeners
from warlog_streams.chat_room import Said
from warlog_streams.chat_rooms import ChatRooms
from warlog_streams.deliveries import set_reminder
from warlog_streams.errors import PASSING, describe
from warlog_streams.pulling import Delivery, chat_to_tell, due_reminders, outcomes_to_tell
from warlog_streams.running import now_ms
from warlog_streams.store import Store, game_of

log = structlog.get_logger(__name__)

_RETRY_S = 2.0

_Tell = Callable[[str, Sequence[Delivery]], Awaitable[None]]


class Dispatch:
    def __init__(
        self, store: Store, rooms: ChatRooms, listeners: Listeners, leads_s: Sequence[float]
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._listeners = listeners
        self._leads_ms = [int(lead_s * 1000) for lead_s in leads_s]

    async def outcomes(self) -> None:
        await self._consume(outcomes_to_tell(self._store.connection), self._tell_outcomes)

    async def chat(self) -> None:
        await self._consume(chat_to_tell(self._store.connection), self._tell_chat)

    async def reminders(self) -> None:
        await self._consume(due_reminders(self._store.connection), self._remind)

    async def _consume(self, source: AsyncGenerator[list[Delivery]], tell: _Tell) -> None:
        async with aclosing(source) as batches:
            async for batch in batches:
                if not batch:
                    continue
                by_game = defaultdict(list)
                for delivery in batch:
                    by_game[delivery.game_id].append(delivery)
                if await self._listeners.are_there_any():
                    await asyncio.gather(*(_settle(tell, *each) for each in by_game.items()))
                else:
                    for delivery in batch:
                        await delivery.ack()

    async def _tell_outcomes(self, game_id: str, deliveries: Sequence[Delivery]) -> None:
        store, places = self._store, {each.message.place for each in deliveries}
        start = min(places) - 1
        outcomes = [each async for each in store.log.outcomes(game_id, start, max(places))]
        if not any(may_be_news(each.outcome) for each in outcomes):
            return
        latest = game_of(await store.at_least(game_id, max(places)))
        if not (audience := await self._listeners.of(latest)):
            return
        book = await store.rulebook(latest.terms)
        game = await store.game_at(game_id, start) if start >= latest.openings[0] else None
        for stored in outcomes:
            outcome = stored.outcome
            # A creation may bring invitations and seats with it.
            creation = replace(outcome, facts=outcome.facts[:1])
            before = game or evolve(game_id, None, creation, stored.place)
            game = evolve(game_id, game, outcome, stored.place)
            if before and game and stored.place in places:
                for listener in audience:
                    with _sparing_the_others(game_id):
                        for news in news_between(
                            book, before, game, listener.reader, outcome.at_ms
                        ):
                            await self._listeners.tell(listener, news)
        await self._set_reminders(latest, after_ms=outcomes[0].outcome.at_ms)

    async def _tell_chat(self, game_id: str, deliveries: Sequence[Delivery]) -> None:
        game = await self._store.existing(game_id)
        places = sorted(each.message.place for each in deliveries)
        for listener in await self._listeners.of(game):
            if listener.reader not in (None, *members(game)):
                continue
            room = await self._rooms.current(game_id)
            for said in map(room.at, places):
                reader = listener.reader
                if isinstance(said, Said) and said.by != reader and room.shows(said, reader):
                    common = about(game, said.turn, said.at_ms)
                    news = ChatReceived(said.id, said.by, said.seat, said.channel, **common)
                    await self._listeners.tell(listener, news)

    async def _remind(self, game_id: str, deliveries: Sequence[Delivery]) -> None:
        """A reminder names only its time. Whether anybody needs it is decided now."""
        game = await self._store.existing(game_id)
        times_ms = {decode(each.message.data, int) for each in deliveries}
        due_ms = times_ms & reminder_times_ms(game, self._leads_ms)
        for listener in await self._listeners.of(game) if due_ms else ():
            for at_ms in sorted(due_ms):
                for deadline_ms in (at_ms + lead_ms for lead_ms in self._leads_ms):
                    news = reminder(game, listener.reader, deadline_ms, at_ms)
                    if news and deadline_ms > now_ms():
                        await self._listeners.tell(listener, news)
        if not due_ms:
            await self._set_reminders(game, after_ms=now_ms())

    async def _set_reminders(self, game: Game, after_ms: int) -> None:
        """One whose time has passed, while no notifier was at work, comes at once."""
        for at_ms in reminder_times_ms(game, self._leads_ms):
            if at_ms > after_ms:
                await set_reminder(self._store.connection, game.id, at_ms)


@contextmanager
def _sparing_the_others(game_id: str) -> Iterator[None]:
    try:
        yield
    except PASSING:
        raise
    except Exception:
        log.exception("a notification failed", game=game_id)


async def _settle(tell: _Tell, game_id: str, deliveries: Sequence[Delivery]) -> None:
    try:
        await tell(game_id, deliveries)
    except PASSING as error:
        log.warning("will retry notifications", game=game_id, cause=describe(error))
        for delivery in deliveries:
            await delivery.retry_in(_RETRY_S)
        return
    except Exception:
        log.exception("notifications failed", game=game_id)
    for delivery in deliveries:
        await delivery.ack()
