"""Having every running game's seed sealed with the resolvers' present secret."""

import time

from warlog_events.inputs import Input, Reseal
from warlog_events.outcomes import Accepted
from warlog_events.record import FORMAT_VERSION
from warlog_streams.admin.games import for_each, open_games, outcome_of
from warlog_streams.connection import Connection
from warlog_streams.game_log import GameLog
from warlog_streams.running import now_ms


async def reseal_games(connection: Connection, wait_s: float) -> tuple[int, list[str]]:
    """How many are resealed, and those that no resolver has answered for."""
    log, at_ms = GameLog(connection), now_ms()

    async def ask(game_id: str) -> int:
        asked = Input(FORMAT_VERSION, now_ms(), Reseal())
        return await log.append_input(game_id, asked, once_as=f"reseal:{at_ms}")

    places = await for_each(await open_games(connection), ask)
    give_up_s = time.monotonic() + wait_s
    outcomes = await for_each(
        list(places), lambda game: outcome_of(log, game, places[game], give_up_s - time.monotonic())
    )
    done = sum(isinstance(each.verdict, Accepted) for each in outcomes.values() if each)
    return done, [game_id for game_id, outcome in outcomes.items() if outcome is None]
