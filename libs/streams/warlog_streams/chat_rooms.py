"""The CHAT stream: one subject for each game, from which messages can be erased."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any

from cachetools import LRUCache
from nats.js.errors import APIError

from warlog_events.record import decode, encode
from warlog_streams.chat_room import ChatRoom, Entry
from warlog_streams.connection import Connection
from warlog_streams.errors import FenceError
from warlog_streams.ids import chat_subject
from warlog_streams.layout import CHAT, CHAT_AUTHORS
from warlog_streams.reading import read_subject

_CACHED_ENTRIES = 50_000
_ENTRY: Any = Entry


class ChatRooms:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rooms: LRUCache[str, ChatRoom] = LRUCache(
            _CACHED_ENTRIES, getsizeof=lambda room: min(room.size + 1, _CACHED_ENTRIES)
        )

    async def current(self, game_id: str) -> ChatRoom:
        """With every entry that was stored before the call."""
        subject = chat_subject(game_id)
        room = self._rooms.get(game_id) or ChatRoom()
        known = room.place
        last = await self._connection.last(CHAT, subject)
        end = last.place if last else 0
        if end < known:
            # The stream is shorter than what we knew of it, as it is after a restore.
            room = ChatRoom()
        async for stored in read_subject(self._connection, CHAT, subject, room.place, end):
            room.add(stored.place, decode(stored.data, _ENTRY))
        if room.place < end:
            # The last message was erased while we read, and what took its place lies further on.
            return await self.current(game_id)
        self._rooms[game_id] = room
        return room

    async def append(self, game_id: str, decide: Callable[[ChatRoom], Entry | None]) -> ChatRoom:
        """Stores what `decide` makes of the room, and asks again if somebody else wrote first."""
        while True:
            room = await self.current(game_id)
            after = room.place
            if (entry := decide(room)) is None:
                return room
            if not room.written_ms(entry.by):
                noted = _author_subject(entry.by, game_id)
                await self._connection.js.publish(noted, game_id.encode())
            with suppress(FenceError):
                subject = chat_subject(game_id)
                place = await self._connection.publish_fenced(subject, encode(entry), {}, after)
                room.add(place, entry)
                return room

    async def delete(self, game_id: str, place: int) -> None:
        """The server overwrites the message on its disk."""
        try:
            await self._connection.js.delete_msg(CHAT, place)
        except APIError:
            following = await self._connection.next(CHAT, chat_subject(game_id), place - 1)
            if following and following.place == place:
                raise

    async def games_of(self, author: str) -> AsyncIterator[str]:
        """Those in whose chat the account has written."""
        subjects, after = _author_subject(author, "*"), 0
        while found := await self._connection.next(f"KV_{CHAT_AUTHORS}", subjects, after):
            yield found.data.decode()
            after = found.place


def _author_subject(account: str, game_id: str) -> str:
    return f"$KV.{CHAT_AUTHORS}.{account}.{game_id}"
