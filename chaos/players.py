"""Bots that play game after game at each table, through the load balancers."""

import asyncio
import traceback
from collections.abc import Sequence
from contextlib import AsyncExitStack, aclosing
from itertools import count
from typing import Any

import uvloop

from chaos.children import FORKING
from chaos.journal import Began, GaveUp, Journal, Trusted
from chaos.tables import Table
from chaos.witness import Witness
from warlog_client import ProblemError, TurnResolved, judge, play
from warlog_engine.catalog import Catalog
from warlog_streams.running import wall_ms
from warlog_streams.tokens import Tokens

_TOKEN_LIFE_S = 7 * 24 * 3600
_REST_AFTER_LIVE_S = 20
"""A live match costs as much as all the other tables together."""
_LOOK_EVERY_S = 0.25
_GAME_MOVED_ON = ("stale_turn", "stale_request", "unknown_request", "game_over")


class Progress:
    """Shared between the players' process and the one that conducts the run."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables
        self.turns = FORKING.RawArray("q", len(tables))
        self.is_last_game = FORKING.RawValue("b", False)

    def of_busy_tables(self) -> dict[str, int]:
        return {table.name: self.turns[n] for n, table in enumerate(self.tables) if table.is_busy}


class Players:
    def __init__(
        self,
        urls: tuple[str, str],
        tokens: Tokens,
        journal: Journal,
        progress: Progress,
        think_s: float,
        patience_s: float,
    ) -> None:
        self._urls = urls
        self._tokens = tokens
        self._journal = journal
        self._progress = progress
        self._think_s = think_s
        self._patience_s = patience_s
        self._catalog = Catalog()
        self._accounts = count(1)

    def run(self) -> None:
        """Returns once every table has finished its last game."""
        uvloop.run(self._play())

    async def _play(self) -> None:
        async with self._newcomer() as client:
            self._journal.note(Trusted(wall_ms(), await client.public_keys()))
        tables = enumerate(self._progress.tables)
        await asyncio.gather(*(self._keep_playing(number, table) for number, table in tables))

    async def _keep_playing(self, number: int, table: Table) -> None:
        next_game_ms = 0
        while not self._progress.is_last_game.value:
            if wall_ms() < next_game_ms:
                await asyncio.sleep(_LOOK_EVERY_S)
                continue
            try:
                await self._play_game(number, table)
            except Exception as error:
                traceback.print_exc()
                cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                self._journal.note(GaveUp(wall_ms(), f"a player of {table.name}", repr(cause)))
                await asyncio.sleep(1)
            next_game_ms = wall_ms() + table.is_live * _REST_AFTER_LIVE_S * 1000

    async def _play_game(self, number: int, table: Table) -> None:
        async with AsyncExitStack() as clients:
            host = await clients.enter_async_context(self._newcomer())
            seats = [seat for seat in range(1, table.seats + 1) if seat not in table.bots]
            players = {seat: await clients.enter_async_context(self._newcomer()) for seat in seats}
            game = (await host.create_game(table.game_type, **await _terms(host, table))).game
            self._journal.note(Began(wall_ms(), game, table.name, table.sleeper))
            for seat, player in players.items():
                player.uses_socket = (number + seat) % 2 == 0
                await player.join(game, seat)
            async with asyncio.TaskGroup() as playing:
                playing.create_task(self._watch(number, host, game, list(players.values())))
                for seat in players.keys() - {table.sleeper}:
                    playing.create_task(play(players[seat], game))
                if self._catalog.newest_game_type(table.game_type).offices:
                    playing.create_task(judge(host, game))
                await host.start(game)

    async def _watch(
        self, number: int, host: Witness, game: str, players: Sequence[Witness]
    ) -> None:
        """Counts the turns, and has the players vote to end a game that is going on too long."""
        table = self._progress.tables[number]
        vote = self._catalog.newest_game_type(table.game_type).stalemate_action
        async with aclosing(host.updates(game, "start")) as updates:
            async for update in updates:
                if not isinstance(update, TurnResolved) or update.turn == 0:
                    continue
                self._progress.turns[number] += 1
                is_to_end = update.turn >= table.longest or self._progress.is_last_game.value
                if is_to_end and vote is not None and update.view.status == "playing":
                    await asyncio.gather(*(_vote(each, game, vote) for each in players))

    def _newcomer(self) -> Witness:
        """Each game has accounts of its own, and so stays within the ordinary quotas."""
        token = self._tokens.issue(f"bot-{next(self._accounts)}", _TOKEN_LIFE_S)
        gateway, notifier = self._urls
        client = Witness(gateway, token, feed_url=notifier, patience_s=self._patience_s)
        client.journal, client.think = self._journal, self._think
        return client

    async def _think(self) -> None:
        if not self._progress.is_last_game.value:
            await asyncio.sleep(self._think_s)


async def _terms(host: Witness, table: Table) -> dict[str, Any]:
    mods = [{"name": name} for name in table.mods]
    if folder := table.lua_mod:
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
        uploaded = await host.upload_mod(table.game_type, files)
        mods.append({"name": folder.name.lower(), "package": uploaded.package})
    return {"seats": table.seats, "settings": table.settings, "mods": mods, "bots": table.bots}


async def _vote(player: Witness, game: str, vote: Any) -> None:
    try:
        await player.act(game, (await player.view(game)).turn, vote)
    except ProblemError as problem:
        # The rules refuse a seat that is out or has voted, and the turn may have passed.
        if problem.receipt is None and problem.code not in _GAME_MOVED_ON:
            raise
