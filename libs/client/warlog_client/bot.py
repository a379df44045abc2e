"""Playing a seat with the game type's bot, on nothing but what the seat is shown."""

import asyncio
import os
from contextlib import aclosing
from typing import Any

from warlog_client.client import Client
from warlog_client.errors import ProblemError
from warlog_engine.catalog import Catalog
from warlog_engine.dice import Dice
from warlog_engine.keys import chosen_seed
from warlog_engine.told import GameChanged, GameSummary, GameView, TurnResolved
from warlog_events.record import recast

_OVERTAKEN = (
    "stale_turn",
    "stale_request",
    "unknown_request",
    "game_over",
    "game_paused",
    "not_awaited",
    "seat_played_by_bot",
)
"""The game moved on between the push and our orders. Another push follows."""
_TRIES = 3


async def play(client: Client, game: str, *, seed: str | None = None) -> None:
    """Play the client's seat until the game is over. The game type must be installed here."""
    bot = None
    async with aclosing(client.updates(game)) as updates:
        async for update in updates:
            if isinstance(update, TurnResolved | GameChanged) and _is_awaited(update.view):
                # Not sooner: mods may change the settings until the game starts.
                bot = bot or await _Bot.of(client, game, seed)
                await bot.take_turn(update.view)


def _is_awaited(view: GameView) -> bool:
    own = [each for each in view.awaited if each.seat == view.seat]
    return view.status == "playing" and any(not (each.committed or each.bot) for each in own)


class _Bot:
    @classmethod
    async def of(cls, client: Client, game: str, seed: str | None) -> "_Bot":
        return cls(client, await client.game(game), await client.map(game), seed)

    def __init__(self, client: Client, game: GameSummary, game_map: Any, seed: str | None) -> None:
        game_type = Catalog().game_type(game.game_type, game.rules_version)
        self._client = client
        self._shapes = game_type.shapes
        self._rules = game_type.rules(
            recast(game_map, self._shapes.map), recast(game.settings, self._shapes.settings)
        )
        self._dice = Dice(os.urandom(32) if seed is None else chosen_seed(seed))

    async def take_turn(self, view: GameView) -> None:
        for tries_left in reversed(range(_TRIES)):
            try:
                await self._commit(view)
                return
            except ProblemError as problem:
                if problem.code in _OVERTAKEN:
                    return
                # A teammate may have played a shared card since we asked for our options.
                if problem.code != "orders_refused" or not tries_left:
                    raise

    async def _commit(self, view: GameView) -> None:
        options = recast(await self._client.options(view.game), self._shapes.options)
        dice = self._dice.apart(f"turn {view.turn} seat {view.seat}")
        state = recast(view.state, self._shapes.view)
        orders = await asyncio.to_thread(self._rules.bot, state, options, dice)
        await self._client.commit(view.game, view.turn, orders)
