"""Reading a mod from the user's disk."""

import os
from collections.abc import Iterator
from pathlib import Path

from warlog.files import read_file
from warlog.terminal import CommandError
from warlog_engine.archives import MAX_UNPACKED_BYTES, checked_files, unzip


def files_of(path: Path) -> dict[str, bytes]:
    if path.is_dir():
        return checked_files(_walk(path))
    if path.suffix.lower() == ".lua" and path.is_file():
        raise CommandError(f"{path}: give the mod's folder, not one of its files")
    return unzip(read_file(path))


def _walk(root: Path) -> Iterator[tuple[str, bytes]]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = Path(folder, name)
            if not name.startswith(".") and path.is_file():
                yield path.relative_to(root).as_posix(), read_file(path, MAX_UNPACKED_BYTES)
