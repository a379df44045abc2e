import asyncio
import json
import tempfile
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from warlog.bot_game import BotGame
from warlog.commands.verify import describe_result
from warlog.example_terms import example_terms
from warlog.files import read_file, write_file
from warlog.local.stack import Stack, running_stack
from warlog.map_files import MapFiles, typed_options
from warlog.terminal import CommandError, console, say, standings_table
from warlog_client import ProblemError
from warlog_engine.catalog import AnyGameType, Catalog, read_map
from warlog_engine.verify import verify
from warlog_events.export import LogError

_WATCH_EVERY_S = 0.25


def demo(
    *,
    game: str = "conquest",
    mod: tuple[str, ...] = (),
    out: Path | None = None,
    seats: int | None = None,
    preset: str | None = None,
    map_file: Annotated[Path | None, Parameter(name="--map")] = None,
    companion: Path | None = None,
    options: str | None = None,
) -> None:
    """Start NATS and the four services in a temporary folder, play a bot game, and verify it.

    Parameters
    ----------
    game
        The game type.
    mod
        A mod to play with. It brings the settings, map and seats that show it off. Repeatable.
    out
        Keep the game's log in this file.
    seats
        How many bots play: 4, unless the game type or a mod asks for another number.
    preset
        Named settings of the game type.
    map_file
        A map, a sheet or a guide to upload and play on.
    companion
        A second file to join to the map.
    options
        A JSON object of the game type's options for reading the map.
    """
    game_type = Catalog().newest_game_type(game)
    second = read_file(companion) if companion else None
    own_map = MapFiles(read_file(map_file), second, typed_options(options)) if map_file else None
    terms = _terms(game_type, mod, seats, preset, own_map)
    with tempfile.TemporaryDirectory(prefix="warlog-") as folder:
        say("Starting NATS, the gateway, the resolver, the mods service and the notifier.")
        with running_stack(Path(folder)) as stack:
            played = asyncio.run(_play(stack, game_type, terms, own_map))
    console.print(standings_table(played.standings, "\nFinal standings"))
    if out is not None:
        write_file(out, played.log)
    try:
        verified = verify(played.log, deep=True, trusted_keys=played.keys, receipts=played.receipts)
    except LogError as error:
        raise CommandError(f"the log does not verify: {error}") from None
    say(f"Log {describe_result(verified, keys_are_trusted=True)}")
    if out is not None:
        turn = min(3, verified.game.last_resolved_turn)
        say(f"Saved as {out}. Try: warlog replay {out} --turn {turn} --as 1")
        for document in game_type.documents:
            say(f"  or: warlog document {out} {document.name}")


def _terms(
    game_type: AnyGameType,
    names: tuple[str, ...],
    seats: int | None,
    preset: str | None,
    files: MapFiles | None,
) -> dict[str, Any]:
    """Before anything starts, so that a typo costs no waiting."""
    catalog = Catalog()
    mods = [catalog.newest_mod(game_type.name, name) for name in names]
    own_map = None if files is None else read_map(game_type, *files).map
    terms = example_terms(game_type, mods, seats, preset, own_map)
    if mods:
        shown = {field: value for field, value in terms.items() if value}
        say(f"With the mods' examples: {json.dumps(shown)}")
    return terms


async def _play(
    stack: Stack, game_type: AnyGameType, terms: dict[str, Any], files: MapFiles | None
) -> BotGame:
    gateway, notifier = (f"http://127.0.0.1:{stack.port(name)}" for name in ("orders", "notifier"))
    played = BotGame(gateway, notifier)
    playing = asyncio.create_task(played.play(game_type, terms, files))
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
