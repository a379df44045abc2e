"""A game's updates. Each is worked out and encoded once for all the readers who see the same."""

from collections.abc import Hashable

from warlog_engine.feed import Cursor, Feed, SharedUpdates
from warlog_notifier.hub import Hub
from warlog_notifier.pushes import Push, Pushes
from warlog_notifier.watching import check_may_follow, watched_game
from warlog_streams.store import Store, game_of
from warlog_streams.tokens import Caller

_SHARED_UPDATES = 512


class GameFeeds:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store = store
        self._hub = hub
        self._updates: SharedUpdates = {}
        self._pushes: dict[Hashable, Push] = {}

    async def open(self, game_id: str, caller: Caller | None, cursor: str | None) -> Pushes:
        replica = await watched_game(self._store, game_id, caller)
        game = game_of(replica)
        after = Cursor(game.last_resolved_turn + 1, 0) if cursor is None else Cursor.parse(cursor)
        book = await self._store.rulebook(game.terms)
        feed = Feed(book, game, caller.account if caller else None, after, self._updates)
        with self._hub.watching(game_id, after=feed.first_place - 1) as tail:
            async for stored in tail:
                self._make_room()
                for name, build in feed.planned(stored.outcome):
                    if (push := self._pushes.get(name)) is None:
                        push = self._pushes[name] = Push.of(build())
                    yield push
                if game.terms.private and stored.place > replica.place:
                    # After the push, so that one who is put out of the game learns why.
                    await check_may_follow(
                        self._store, await self._store.at_least(game_id, stored.place), caller
                    )
                if stored.place == replica.place or feed.finished:
                    feed.check_cursor_was_reached()
                    if feed.finished:
                        return
                    yield None

    def _make_room(self) -> None:
        """Readers come in a burst, so starting afresh now and then loses next to nothing."""
        if len(self._updates) > _SHARED_UPDATES:
            self._updates.clear()
            self._pushes.clear()
