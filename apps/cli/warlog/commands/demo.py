import asyncio
import tempfile
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warlog.bot_game import BotGame
from warlog.commands.verify import describe_result
from warlog.files import read_file, write_file
from warlog.local.stack import Stack, running_stack
from warlog.terminal import CommandError, console, say, standings_table
from warlog_client import ProblemError
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_events.export import LogError

_WATCH_EVERY_S = 0.25


def demo(
    *,
    game: str = "conquest",
    mod: tuple[str, ...] = (),
    out: Path | None = None,
    seats: int = 4,
    preset: str | None = None,
    map_file: Annotated[Path | None, Parameter(name="--map")] = None,
) -> None:
    """Start NATS and the four services in a temporary folder, play a bot game, and verify it.

    Parameters
    ----------
    game
        The game type.
    mod
        A mod to play with, at its default settings. Repeatable.
    out
        Keep the game's log in this file.
    seats
        How many bots play.
    preset
        Named settings of the game type.
    map_file
        A map file to upload and play on.
    """
    map_data = read_file(map_file) if map_file else None
    _check_names(game, mod)
    terms = {"seats": seats, "preset": preset, "mods": [{"name": name} for name in mod]}
    with tempfile.TemporaryDirectory(prefix="warlog-") as folder:
        say("Starting NATS, the gateway, the resolver, the mods service and the notifier.")
        with running_stack(Path(folder)) as stack:
            played = asyncio.run(_play(stack, game, terms, map_data))
    console.print(standings_table(played.standings, "\nFinal standings"))
    if out is not None:
        write_file(out, played.log)
    try:
        verified = verify(played.log, deep=True, trusted_keys=played.keys, receipts=played.receipts)
    except LogError as error:
        raise CommandError(f"the log does not verify: {error}") from None
    say(f"Log {describe_result(verified, keys_are_trusted=True)}")
    if out is not None:
        say(f"Saved as {out}. Try: warlog replay {out} --turn 3 --as 1")


def _check_names(game: str, mods: tuple[str, ...]) -> None:
    """Before anything starts, so that a typo costs no waiting."""
    catalog = Catalog()
    catalog.newest_game_type(game)
    for name in mods:
        catalog.newest_mod(game, name)


async def _play(stack: Stack, game: str, terms: dict[str, Any], map_data: bytes | None) -> BotGame:
    gateway, notifier = (f"http://127.0.0.1:{stack.port(name)}" for name in ("orders", "notifier"))
    played = BotGame(gateway, notifier)
    playing = asyncio.create_task(played.play(game, terms, map_data))
    while not playing.done():
        await asyncio.wait([playing], timeout=_WATCH_EVERY_S)
        for process in stack.processes.values():
            if not process.is_running:
                raise CommandError(f"{process.name} stopped: {process.last_words()}")
    try:
        playing.result()
    except ProblemError as problem:
        raise CommandError(problem.detail) from None
    return played
