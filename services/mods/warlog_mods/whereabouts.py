"""What a worker is doing, in memory that its parent can still read after its death."""

import mmap
import os
import struct
import tempfile
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Doing(IntEnum):
    OWN_WORK = 0
    MOD = 1
    MOD_LATE_IN_JOB = 2
    """The job's time will run out before the mod's does."""


class Place(NamedTuple):
    doing: Doing
    mod: str = ""
    hook: str = ""
    file: str = ""
    line: int = 0


_PLACE = struct.Struct("=B1024s256s1024sq")
_JOB = struct.Struct("=d1024s")
_SIZE = _PLACE.size + _JOB.size


class Whereabouts:
    def __init__(self, descriptor: int | None = None) -> None:
        """A parent makes new memory, and its worker is given the descriptor."""
        self.descriptor = _new_memory() if descriptor is None else descriptor
        self._memory = mmap.mmap(self.descriptor, _SIZE)

    def close(self) -> None:
        self._memory.close()
        os.close(self.descriptor)

    def set_place(
        self, doing: Doing, mod: str = "", hook: str = "", file: str = "", line: int = 0
    ) -> None:
        self._memory[: _PLACE.size] = _packed(doing, mod, hook, file, line)

    def place(self) -> Place:
        doing, mod, hook, file, line = _PLACE.unpack_from(self._memory)
        return Place(Doing(doing), _text(mod), _text(hook), _text(file), line)

    def set_job(self, ends_s: float, slowest_mod: str) -> None:
        _JOB.pack_into(self._memory, _PLACE.size, ends_s, _bytes(slowest_mod))

    def job(self) -> tuple[float, str]:
        """When its time is up, by the monotonic clock, and the mod that has taken most of it."""
        ends_s, slowest_mod = _JOB.unpack_from(self._memory, _PLACE.size)
        return ends_s, _text(slowest_mod)


@lru_cache(maxsize=1024)
def _packed(doing: Doing, mod: str, hook: str, file: str, line: int) -> bytes:
    return _PLACE.pack(doing, _bytes(mod), _bytes(hook), _bytes(file), line)


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def _text(data: bytes) -> str:
    return data.rstrip(b"\0").decode(errors="replace")


def _new_memory() -> int:
    if hasattr(os, "memfd_create"):
        descriptor = os.memfd_create("warlog-worker")
    else:
        with tempfile.TemporaryFile() as file:
            descriptor = os.dup(file.fileno())
    os.ftruncate(descriptor, _SIZE)
    return descriptor
