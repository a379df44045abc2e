"""Going through all the games, and asking one of them something as the operator."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec import DecodeError

from warlog_engine.catalog import UnavailableError
from warlog_events.outcomes import Cancelled, Outcome, Refused, Resolved, Restored
from warlog_events.record import NewerVersionError, decode, encode
from warlog_streams.connection import Connection
from warlog_streams.game_log import GameLog
from warlog_streams.ids import game_in
from warlog_streams.layout import GAMES
from warlog_streams.running import cancel_all

T = TypeVar("T")

DAMAGE = (AssertionError, DecodeError, KeyError, zlib.error)
"""What reading a game raises if something other than Warlog has written to its subjects."""

_AT_ONCE = 32
_LISTING_TIMEOUT_S = 60
_POLL_S = 0.05


async def game_ids(connection: Connection) -> list[str]:
    """Of all that have an input. The server lists subjects in order, 100,000 at a time."""
    subjects: set[str] = set()
    while True:
        request = encode({"subjects_filter": "games.*.*.in", "offset": len(subjects)})
        asked = f"$JS.API.STREAM.INFO.{GAMES}"
        reply = await connection.client.request(asked, request, timeout=_LISTING_TIMEOUT_S)
        answer = decode(reply.data, dict)
        if "error" in answer:
            raise UnavailableError(f"the games cannot be listed: {answer['error']['description']}")
        page = answer["state"].get("subjects") or {}
        is_last = len(subjects) + len(page) >= answer.get("total", 0) or subjects >= page.keys()
        subjects.update(page)
        if is_last:
            return sorted(map(game_in, subjects))


async def for_each(games: Sequence[str], work: Callable[[str], Awaitable[T]]) -> dict[str, T]:
    results: dict[str, T] = {}
    waiting = iter(games)

    async def take_turns() -> None:
        for game_id in waiting:
            results[game_id] = await work(game_id)

    workers = [asyncio.create_task(take_turns()) for _ in range(_AT_ONCE)]
    try:
        await asyncio.gather(*workers)
    finally:
        await cancel_all(*workers)
    return {game_id: results[game_id] for game_id in games}


def _shows_the_end(last: Outcome) -> bool:
    """Spares reading a whole game. It may miss an end, and never sees one that is not there."""
    if isinstance(last.verdict, Refused):
        return last.verdict.code in ("game_over", "game_cancelled")
    return any(
        isinstance(fact, Cancelled)
        or (isinstance(fact, Resolved) and fact.seed is not None)
        or (isinstance(fact, Restored) and fact.new_seed is None)
        for fact in last.facts
    )


async def ended_at(log: GameLog, game_id: str) -> int | None:
    """The place of the last outcome, if the game is over. A damaged one counts as open."""
    with suppress(*DAMAGE, NewerVersionError):
        if (last := await log.last_outcome(game_id)) and _shows_the_end(last.outcome):
            return last.place
    return None


async def open_games(connection: Connection) -> list[str]:
    ends = await for_each(await game_ids(connection), partial(ended_at, GameLog(connection)))
    return [game_id for game_id, place in ends.items() if place is None]


async def outcome_of(log: GameLog, game_id: str, input_place: int, wait_s: float) -> Outcome | None:
    """None if no resolver has answered in time. The input stays, and one will."""
    give_up_s = asyncio.get_running_loop().time() + wait_s
    while True:
        with suppress(UnavailableError):
            async for stored in log.outcomes(game_id, after=input_place):
                if stored.input_place == input_place:
                    return stored.outcome
        if asyncio.get_running_loop().time() >= give_up_s:
            return None
        await asyncio.sleep(_POLL_S)
