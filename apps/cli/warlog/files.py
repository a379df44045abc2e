"""Reading and writing the files that a user names."""

from pathlib import Path

from warlog.terminal import CommandError

MAX_INPUT_BYTES = 64 * 1024 * 1024
MAX_LOG_BYTES = 2 * 1024 * 1024 * 1024


def read_file(path: Path, limit: int = MAX_INPUT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            # A pipe has no size, so the read itself is bounded too.
            data = b"" if size > limit else file.read(size + 1 if path.is_file() else limit + 1)
    except OSError as error:
        raise CommandError(f"{path}: cannot be read: {error.strerror}") from None
    if max(size, len(data)) > limit:
        raise CommandError(f"{path}: is larger than the limit of {limit // 2**20} MiB")
    return data


def write_file(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise CommandError(f"{path}: cannot be written: {error.strerror}") from None
