"""A game's chat as a feed. It goes on after the game is over."""

from cachetools import LRUCache

from warlog_engine.told_feeds import Subscribed
from warlog_notifier.bells import Bells
from warlog_notifier.pushes import Push, Pushes
from warlog_notifier.watching import watched_game
from warlog_streams.chat_room import update_of
from warlog_streams.chat_rooms import ChatRooms
from warlog_streams.store import Store, game_of
from warlog_streams.tokens import Caller

_SHARED_PUSHES = 256


class ChatFeeds:
    def __init__(self, store: Store, rooms: ChatRooms) -> None:
        self.bells = Bells(rooms.current)
        self._store = store
        self._rooms = rooms
        self._pushes: LRUCache[str, Push] = LRUCache(_SHARED_PUSHES)

    async def open(self, game_id: str, caller: Caller | None, cursor: str | None) -> Pushes:
        is_private = game_of(await watched_game(self._store, game_id, caller)).terms.private
        reader = caller.account if caller else None
        with self.bells.listening(game_id) as bell:
            room = await self._rooms.current(game_id)
            if cursor is None:
                place = room.place
                yield Push.of(Subscribed(room.last_cursor(reader)))
            else:
                place = room.place_of(cursor, reader)
                yield None
            while True:
                entries, place = room.after(place, reader), max(place, room.place)
                for entry in entries:
                    if is_private:
                        await watched_game(self._store, game_id, caller)
                    if (push := self._pushes.get(entry.id)) is None:
                        push = self._pushes[entry.id] = Push.of(update_of(entry))
                    yield push
                room = await bell.next()
