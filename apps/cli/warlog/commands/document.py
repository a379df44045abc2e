import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from warlog.files import write_file
from warlog.past_games import named_viewer, verified_log
from warlog.terminal import CommandError, plain, say
from warlog_engine import documents
from warlog_engine.catalog import AnyGameType


def document(
    file: Path,
    name: str | None = None,
    /,
    *,
    file_format: Annotated[str | None, Parameter(name="--format")] = None,
    turn: int | None = None,
    round_number: Annotated[int | None, Parameter(name="--round")] = None,
    seat: Annotated[str | None, Parameter(name="--as")] = None,
    out: Path | None = None,
) -> None:
    """Render a report or a sheet from a log, checking the log on the way.

    Parameters
    ----------
    file
        A game's export.
    name
        The document. Without it, those that the game has are listed.
    file_format
        Such as md, json, csv or xlsx. The default follows the name of --out.
    turn
        The default is the last.
    round_number
        Stands for the last turn of that round.
    seat
        A seat's number, or `spectator`: show only what they saw at the time.
    out
        Write to this file.
    """
    verified = verified_log(file)
    game, book = verified.game, verified.book
    if name is None:
        _list(book.game_type)
        return
    suffix = out.suffix.removeprefix(".").lower() if out else None
    file_format = file_format or (suffix if suffix in documents.MEDIA_TYPES else None)
    wanted = documents.wanted(book, game, name, file_format, turn, round_number)
    first, last = wanted.places(game)
    outcomes = verified.outcomes[first - 1 : last]
    content = documents.render(book, game, named_viewer(game, seat), wanted, outcomes)
    if out is not None:
        write_file(out, content)
    elif not sys.stdout.isatty():
        sys.stdout.buffer.write(content)
    elif wanted.file_format == "xlsx":
        raise CommandError("an xlsx file is not text: name a file with --out", status=2)
    else:
        print(plain(content.decode(errors="replace").replace("\r\n", "\n").expandtabs()))


def _list(game_type: AnyGameType) -> None:
    for each in game_type.documents:
        say(f"{each.name}  {each.title} ({', '.join(each.formats)})")
    if not game_type.documents:
        say(f"{game_type.name} has no documents.")
