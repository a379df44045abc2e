"""One WebSocket on a game: its updates go out, and a seat's commands come in."""

import asyncio
from contextlib import aclosing

from warlog_events.record import encode
from warlog_notifier.game_feeds import GameFeeds
from warlog_notifier.pushes import Pushes
from warlog_notifier.seat_commands import SeatCommands
from warlog_notifier.sockets import Socket
from warlog_notifier.watching import signed_in
from warlog_streams.tokens import Caller


class GameSocket:
    def __init__(
        self, feeds: GameFeeds, commands: SeatCommands, socket: Socket, game_id: str
    ) -> None:
        self._feeds = feeds
        self._commands = commands
        self._socket = socket
        self._game_id = game_id
        self._caller: Caller | None = None
        self._is_admitted = asyncio.Event()
        self._answering = asyncio.Lock()

    async def open(self, caller: Caller | None, cursor: str | None) -> Pushes:
        self._caller = caller
        async with aclosing(self._feeds.open(self._game_id, caller, cursor)) as pushes:
            async for push in pushes:
                self._is_admitted.set()
                yield push
        # The command that ended the game is still owed its answer.
        await self._answering.acquire()

    async def hear(self, text: str) -> None:
        """One command at a time, so that they reach the log in the order in which they came."""
        await self._is_admitted.wait()
        async with self._answering:
            caller = signed_in(self._caller)
            reply = await self._commands.reply(self._game_id, caller, text.encode())
            await self._socket.send_text(encode(reply).decode())
