"""A game's updates. Each is worked out and encoded once for all the readers who see the same."""

from collections.abc import Hashable

from cachetools import LRUCache

from warlog_engine.feed import Cursor, Feed, SharedUpdates
from warlog_notifier.hub import Hub
from warlog_notifier.pushes import Push, Pushes
from warlog_notifier.watching import watched_game
from warlog_streams.store import Store, game_of
from warlog_streams.tokens import Caller

_SHARED_UPDATES = 512


class GameFeeds:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store = store
        self._hub = hub
        self._updates: SharedUpdates = LRUCache(_SHARED_UPDATES)
        self._pushes: LRUCache[Hashable, Push] = LRUCache(_SHARED_UPDATES)

    async def open(self, game_id: str, caller: Caller | None, cursor: str | None) -> Pushes:
        replica = await watched_game(self._store, game_id, caller)
        game = game_of(replica)
        after = Cursor(game.last_resolved_turn + 1, 0) if cursor is None else Cursor.parse(cursor)
        book = await self._store.rulebook(game.terms)
        feed = Feed(book, game, caller.account if caller else None, after, self._updates)
        with self._hub.watching(game_id, after=feed.first_place - 1) as tail:
            async for stored in tail:
                for update in feed.updates(stored.outcome):
                    key = (stored.sealed.link, feed.viewer, update.cursor, type(update))
                    if (push := self._pushes.get(key)) is None:
                        push = self._pushes[key] = Push.of(update)
                    yield push
                if game.terms.private and stored.place > replica.place:
                    # After the push, so that one who is put out of the game learns why.
                    await watched_game(self._store, game_id, caller)
                if stored.place == replica.place or feed.finished:
                    feed.check_cursor_was_reached()
                    if feed.finished:
                        return
                    yield None
