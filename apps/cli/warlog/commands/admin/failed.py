from typing import Annotated

from cyclopts import Parameter

from warlog.commands.admin.site import Data, Json, on_site, site_settings, time_text
from warlog.terminal import CommandError, say, say_json
from warlog_events.inputs import Input
from warlog_events.outcomes import Accepted, Deferred, Outcome, Refused
from warlog_streams.admin import failures
from warlog_streams.admin.failures import Failure, failures_of
from warlog_streams.admin.games import for_each, game_ids, open_games, outcome_of
from warlog_streams.connection import Connection
from warlog_streams.game_log import GameLog
from warlog_streams.ids import checked_game_id
from warlog_streams.store import unknown_game

_ANSWER_WAIT_S = 10
_WHY_NOT = {
    "past": "its turn is over",
    "superseded": "a later input has taken its place",
    "unreadable": "no Warlog wrote it",
}


def failed(
    game: str | None = None,
    /,
    *,
    every: Annotated[bool, Parameter(name="--all")] = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """List the inputs on which the rules raised. The resolvers' logs have the errors.

    Parameters
    ----------
    game
        Look at this game only.
    every
        Also those that can no longer be retried, and the games that are over.
    """

    async def find(connection: Connection) -> list[Failure]:
        log = GameLog(connection)
        if game is not None:
            return [failure for failure, _ in await _failures_in(log, game)]
        games = await (game_ids if every else open_games)(connection)
        by_game = await for_each(games, lambda game_id: failures_of(log, game_id))
        return [failure for each in by_game.values() for failure, _ in each]

    with site_settings(data) as settings:
        found = [each for each in on_site(settings, find) if every or each.state == "open"]
    if json:
        say_json(found)
    else:
        none = "No input has failed." if every else "No failed input waits for a retry."
        say("\n".join(map(_line, found)) or none)


def retry(game: str, record: int, /, *, data: Data = None, json: Json = False) -> int:
    """Send a failed input again, as a new one. Install the mended rules first.

    Parameters
    ----------
    game
        The game's id.
    record
        The number that `warlog admin failed` shows.
    """

    async def work(connection: Connection) -> Outcome | None:
        log = GameLog(connection)
        found = [each for each in await _failures_in(log, game) if each[0].record == record]
        if not found:
            raise CommandError(f"record {record} of {game} is no failed input")
        failure, asked = found[-1]
        if failure.state != "open" or asked is None:
            raise CommandError(f"record {record} cannot be retried: {_WHY_NOT[failure.state]}")
        return await outcome_of(
            log, game, await failures.retry(log, failure, asked), _ANSWER_WAIT_S
        )

    with site_settings(data) as settings:
        outcome = on_site(settings, work)
    verdict = _verdict(outcome)
    if json:
        say_json({"game": game, "record": outcome and outcome.number, "verdict": verdict})
    elif outcome is None:
        say("The retry is stored, and waits for a resolver.")
    else:
        why = f": {outcome.verdict.detail}" if isinstance(outcome.verdict, Refused) else "."
        say(f"The retry is record {outcome.number}, and its verdict is {verdict}{why}")
    return 0 if outcome is None or isinstance(outcome.verdict, Accepted | Deferred) else 1


async def _failures_in(log: GameLog, game: str) -> list[tuple[Failure, Input | None]]:
    if await log.last_outcome(checked_game_id(game)) is None:
        raise unknown_game(game)
    return await failures_of(log, game)


def _verdict(outcome: Outcome | None) -> str:
    return "pending" if outcome is None else str(outcome.verdict.__struct_config__.tag)


def _line(failure: Failure) -> str:
    what = f"{failure.command or 'an input'} by {failure.account or 'the services'}"
    when = f"turn {failure.turn}, {time_text(failure.at_ms)}"
    return f"{failure.game} {failure.record}: {what}, {when}, {failure.state}"
