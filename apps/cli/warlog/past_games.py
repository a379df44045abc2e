"""Opening an export in order to look at it through someone's eyes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warlog.files import MAX_LOG_BYTES, read_file
from warlog.terminal import CommandError
from warlog_engine import RefusalError, Viewer
from warlog_engine.audit import replays
from warlog_engine.feed import turn_places
from warlog_engine.game import Game
from warlog_engine.verify import Verified, verify
from warlog_events.export import LogError


@contextmanager
def blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except (LogError, RefusalError) as error:
        raise CommandError(f"{file}: {error}") from None


def verified_log(file: Path) -> Verified:
    with blaming(file):
        return verify(read_file(file, MAX_LOG_BYTES))


def check_turn(file: Path, game: Game, turn: int) -> None:
    with blaming(file):
        turn_places(game, turn)


def named_viewer(game: Game, named: str | None) -> Viewer:
    try:
        return replays.named_viewer(game, named)
    except RefusalError:
        seats = ", ".join(map(str, sorted(game.accounts)))
        raise CommandError(f"--as takes `spectator` or one of the seats {seats}") from None
