"""Playing a seat with the game type's bot, on nothing but what the seat is shown."""

import asyncio
import os
from contextlib import aclosing

from warlog_client.client import Client
from warlog_client.errors import ProblemError
from warlog_engine.catalog import Catalog
from warlog_engine.dice import Dice
from warlog_engine.game_type import Shapes
from warlog_engine.keys import chosen_seed
from warlog_engine.rulebook import AnyRules
from warlog_engine.told import GameChanged, GameView, SeatTaken, TurnResolved
from warlog_events.record import recast

_OVERTAKEN = (
    "stale_turn",
    "stale_request",
    "unknown_request",
    "game_over",
    "game_paused",
    "not_awaited",
    "not_seated",
    "seat_played_by_bot",
)
"""The game moved on between the push and our orders. Another push follows."""
_TRIES = 3


async def play(client: Client, game: str, *, seed: str | None = None) -> None:
    """Play the client's seat until the game is over. The game type must be installed here."""
    local = LocalRules(client, game, seed)
    while await _play_until_live(client, local, game):
        await _play_live(client, local, game)


async def _play_until_live(client: Client, local: "LocalRules", game: str) -> bool:
    """False once the game is over."""
    played_turn = None
    async with aclosing(client.updates(game)) as updates:
        async for update in updates:
            if isinstance(update, TurnResolved | GameChanged):
                view = update.view
            elif isinstance(update, SeatTaken) and update.turn > 0:
                # The seat may be ours from now on, in the middle of a turn.
                view = await client.view(game)
            else:
                continue
            if was_restored(update):
                played_turn = None
            if view.live is not None and _is_awaited(view):
                return True
            if _is_awaited(view) and view.turn != played_turn:
                played_turn = view.turn if await _take_turn(client, local, view) else None
    return False


async def _play_live(client: Client, local: "LocalRules", game: str) -> None:
    socket = client.live(game)
    options, decided, number = None, (0, 0), 0
    async with aclosing(socket.frames()) as frames:
        async for frame in frames:
            if frame.live is None:
                return
            moment = (frame.turn, frame.tick // frame.live.bot_ticks)
            # Deciding on a frame that does not show the last decision would steer twice.
            is_shown = frame.control_number >= number or any(
                refused.number == number for refused in socket.refused
            )
            if moment == decided or (not is_shown and frame.turn == decided[0]):
                continue
            rules, shapes = await local.in_turn(frame.turn)
            if frame.turn != decided[0]:
                try:
                    options = recast(await client.options(game), shapes.options)
                except ProblemError as problem:
                    if problem.code not in _OVERTAKEN:
                        raise
            decided = moment
            if options is not None:
                dice = local.dice.apart(f"turn {frame.turn} tick {frame.tick} seat {frame.seat}")
                for control in rules.bot(recast(frame.state, shapes.view), options, dice):
                    number = await socket.send(control)


class LocalRules:
    """A game's rules in this process, on the map as the client sees it."""

    def __init__(self, client: Client, game: str, seed: str | None) -> None:
        self.dice = Dice(os.urandom(32) if seed is None else chosen_seed(seed))
        self._client = client
        self._game = game
        self._bound: tuple[AnyRules, Shapes] | None = None
        self._bound_in: int | None = None
        """The turn, where a judge can change the settings or a map can show more."""

    async def in_turn(self, turn: int) -> tuple[AnyRules, Shapes]:
        """Not before the game has started: until then, mods may change the settings."""
        if self._bound is None or self._bound_in not in (None, turn):
            game = await self._client.game(self._game)
            game_type = Catalog().game_type(game.game_type, game.rules_version)
            shapes = game_type.shapes
            game_map = recast(await self._client.map(self._game), shapes.map)
            self._bound = game_type.rules(game_map, recast(game.settings, shapes.settings)), shapes
            self._bound_in = turn if game.offices or game.map is None else None
        return self._bound


def was_restored(update: object) -> bool:
    """The game has gone back to a backup, and may have lost what we sent."""
    return isinstance(update, GameChanged) and any(n.kind == "restored" for n in update.notices)


def _is_awaited(view: GameView) -> bool:
    own = [each for each in view.awaited if each.seat == view.seat]
    return view.status == "playing" and any(not (each.committed or each.bot) for each in own)


async def _take_turn(client: Client, local: LocalRules, view: GameView) -> bool:
    """Whether the orders were committed."""
    for tries_left in reversed(range(_TRIES)):
        try:
            await _commit(client, local, view)
            return True
        except ProblemError as problem:
            if problem.code in _OVERTAKEN:
                break
            if problem.code != "orders_refused" or not tries_left:
                raise
        # A teammate or a judge may have changed something since the push.
        if (fresh := await client.view(view.game)).turn != view.turn:
            break
        view = fresh
    return False


async def _commit(client: Client, local: LocalRules, view: GameView) -> None:
    rules, shapes = await local.in_turn(view.turn)
    options = recast(await client.options(view.game), shapes.options)
    dice = local.dice.apart(f"turn {view.turn} seat {view.seat}")
    orders = await asyncio.to_thread(rules.bot, recast(view.state, shapes.view), options, dice)
    await client.commit(view.game, view.turn, orders)
