"""The folder in which a local stack keeps its log and its secrets."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import DecodeError

from warlog.files import read_file
from warlog.terminal import CommandError
from warlog_events.record import decode, encode
from warlog_streams.settings import SHORTEST_SECRET, from_file

DEFAULT_FOLDER = Path("warlog-data")
SECRETS_FILE = "secrets.json"

_SECRET_NAMES = ("WARLOG_TOKEN_SECRET", "WARLOG_SIGNING_SECRET", "WARLOG_SEALING_SECRET")


class FolderInUseError(CommandError):
    pass


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Two servers on one store would ruin it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "logs").mkdir(exist_ok=True)
        lock = (folder / "lock").open("w")
    except OSError as error:
        raise CommandError(f"{folder}: cannot be used: {error.strerror}") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise FolderInUseError(f"{folder}: another `warlog up` is using it") from None
        yield


def given_secret(variable: str) -> str:
    try:
        return from_file(variable) or os.environ.get(variable, "")
    except ValueError as error:
        raise CommandError(str(error)) from None


def check_secrets_are_set() -> None:
    """Outside local mode. Anyone could have had a token signed with those in the folder."""
    if unset := [name for name in _SECRET_NAMES if len(given_secret(name)) < SHORTEST_SECRET]:
        raise CommandError(
            f"outside local mode, set {', '.join(unset)} to {SHORTEST_SECRET} characters or more, "
            "such as the output of `openssl rand -hex 32`"
        )


def ensure_secrets(folder: Path) -> dict[str, str]:
    path = folder / SECRETS_FILE
    if not path.exists():
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(encode({name: secrets.token_hex(32) for name in _SECRET_NAMES}))
            file.flush()
            # Games that are on disk could not go on without these.
            os.fsync(file.fileno())
        draft.rename(path)
    return read_secrets(folder)


def read_secrets(folder: Path) -> dict[str, str]:
    """As environment variables. Those that are really set come first."""
    path = folder / SECRETS_FILE
    try:
        stored = decode(read_file(path), dict[str, str])
        return {name: given_secret(name) or stored[name] for name in _SECRET_NAMES}
    except (DecodeError, KeyError) as error:
        raise CommandError(f"{path}: is damaged: {error}") from None
