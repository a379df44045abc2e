"""Games in progress, with a WebSocket for each seat, and playing their turns."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from msgspec import Raw, Struct
from websockets.asyncio.client import ClientConnection, connect

from warlog.bench.grid import Board, Grid
from warlog.bench.rig import Rig
from warlog.terminal import CommandError
from warlog_client import Client
from warlog_events.record import NULL, decode, encode
from warlog_streams.running import cancel_all

_OPENED_AT_ONCE = 8


@dataclass(frozen=True)
class Load:
    games: int
    grid: Grid = field(default_factory=Grid)
    by_http: bool = False
    mods: Sequence[dict[str, str]] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    is_notified: bool = False
    """Each player also follows the feed of their account."""


class _Territory(Struct):
    id: int
    owner: int | None
    armies: int | None


class _State(Struct):
    territories: list[_Territory]


class _View(Struct):
    state: _State


class _Answer(Struct):
    status: str


class _Message(Struct):
    type: str
    turn: int = 0
    view: Raw = NULL
    answer: _Answer | None = None
    mod_failures: list[Any] = []


class Reader:
    """Decodes only what it must, since it shares the machine with what is measured."""

    def __init__(self, socket: ClientConnection) -> None:
        self.turn = 0
        self._socket = socket
        self._view = NULL
        self._commits_told = 0
        self._unanswered = 0

    @property
    def board(self) -> Board:
        territories = decode(self._view, _View).state.territories
        return {each.id: (each.owner, each.armies) for each in territories}

    async def send_commit(self, orders: list[dict[str, Any]]) -> None:
        self._unanswered += 1
        commit = {"type": "commit", "key": str(self.turn), "turn": self.turn, "orders": orders}
        await self._socket.send(encode(commit), text=True)

    async def until_a_commit(self) -> None:
        while not self._commits_told:
            await self._read()

    async def until_turn(self, turn: int) -> None:
        while self.turn < turn:
            await self._read()

    async def until_answered(self) -> None:
        while self._unanswered:
            await self._read()

    async def _read(self) -> None:
        data = await self._socket.recv(decode=False)
        match decode(data, _Message):
            case _Message("turn_resolved", turn, view, mod_failures=[]):
                self.turn, self._view, self._commits_told = turn + 1, view, 0
            case _Message("committed"):
                self._commits_told += 1
            case _Message("answer", answer=_Answer("accepted")):
                self._unanswered -= 1
            case _:
                raise CommandError(f"the benchmark's game went wrong: {data[:500]!r}")


@asynccontextmanager
async def reading(rig: Rig, game: str, token: str) -> AsyncIterator[Reader]:
    url = rig.feed_url(game)
    async with connect(url, max_size=None, ping_interval=None, proxy=None) as socket:
        await socket.send(encode({"token": token}), text=True)
        reader = Reader(socket)
        await reader.until_turn(1)
        yield reader


class Table:
    def __init__(
        self, load: Load, game: str, seats: list[tuple[Client, Reader]], seed: int
    ) -> None:
        self.game = game
        self.readers = [reader for _, reader in seats]
        self._load = load
        self._clients = [client for client, _ in seats]
        self._chance = random.Random(seed)

    async def play(self, turns: int, pace_s: float = 0) -> list[float]:
        """Gives the seconds of each turn. With `pace_s`, a turn begins that often."""
        latencies_s, due_s = [], time.perf_counter() + self._chance.random() * pace_s
        for _ in range(turns):
            if pace_s:
                await asyncio.sleep(max(0, due_s - time.perf_counter()))
                due_s += pace_s
            latencies_s.append(await self.play_turn())
        return latencies_s

    async def play_turn(self, watchers: Sequence[Reader] = ()) -> float:
        """Gives the seconds from the last commit until all have the next turn."""
        first, second = self.readers
        lists = [
            self._load.grid.orders(reader.board, seat, self._chance)
            for seat, reader in enumerate(self.readers, start=1)
        ]
        following = first.turn + 1
        await self._commit(0, lists[0])
        for reader in (second, *watchers):
            await reader.until_a_commit()
        began_s = time.perf_counter()
        await self._commit(1, lists[1])
        for reader in (*self.readers, *watchers):
            await reader.until_turn(following)
        latency_s = time.perf_counter() - began_s
        for reader in self.readers:
            await reader.until_answered()
        return latency_s

    async def _commit(self, index: int, orders: list[dict[str, Any]]) -> None:
        if self._load.by_http:
            await self._clients[index].commit(self.game, self.readers[index].turn, orders)
        else:
            await self.readers[index].send_commit(orders)


@asynccontextmanager
async def open_tables(rig: Rig, load: Load) -> AsyncIterator[list[Table]]:
    async with AsyncExitStack() as opened:
        async with rig.client() as host:
            uploaded = await host.upload_map("conquest", load.grid.map_file())
        settings = load.grid.settings() | load.settings
        terms = {"map": uploaded.map, "settings": settings, "mods": load.mods}
        room = asyncio.Semaphore(_OPENED_AT_ONCE)

        async def open_table(seed: int) -> Table:
            async with room:
                return await _open_table(rig, load, terms, seed, opened)

        yield await asyncio.gather(*map(open_table, range(load.games)))


async def _open_table(
    rig: Rig, load: Load, terms: dict[str, Any], seed: int, opened: AsyncExitStack
) -> Table:
    clients = [await opened.enter_async_context(rig.client()) for _ in range(2)]
    game = (await clients[0].create_game("conquest", **terms)).game
    for client in clients:
        await client.join(game)
        if load.is_notified:
            opened.push_async_callback(cancel_all, asyncio.create_task(_listen(client)))
    await clients[0].start(game)
    seats = [(c, await opened.enter_async_context(reading(rig, game, c.token))) for c in clients]
    return Table(load, game, seats, seed)


async def _listen(client: Client) -> None:
    async for _ in client.notifications():
        pass
