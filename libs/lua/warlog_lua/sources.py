"""Finding the file that `require` names among a mod's own, and compiling it once."""

import codecs
import re
from collections.abc import Mapping
from functools import lru_cache

from lupa import lua52  # type: ignore[import-untyped]

from warlog_events.text import read_text

_SUFFIX = ".lua"
_UTF8_MARKS = re.compile(b"^(%s)+" % codecs.BOM_UTF8)
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LARGEST_KEPT_BYTES = 256 * 1024
_COMPILE = """
local path, text = ...
local chunk = load(text, "@" .. path, "t")
return chunk and string.dump(chunk) or ""
"""


class Sources:
    """There is no file system behind this, so no name can lead out of the mod."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def find(self, name: str) -> str | None:
        stem = name.replace("\\", "/").removeprefix("./")
        stems = (stem, stem.replace(".", "/"), stem.removesuffix(_SUFFIX))
        wanted = [each + _SUFFIX for each in stems]
        exact = next((path for path in wanted if path in self._files), None)
        # Mods are often written on a file system that ignores case.
        folded = [path.lower() for path in wanted]
        return exact or next((path for path in sorted(self._files) if path.lower() in folded), None)

    def read(self, path: str) -> bytes:
        data = self._files[path]
        # UTF-16 without a mark shows by the zero that pads its first letter.
        if data.startswith(_WIDE_MARKS) or 0 in data[:2]:
            data = read_text(data).encode()
        data = _UTF8_MARKS.sub(b"", data).rstrip(b"\x1a")
        return b"--" + data if data.startswith(b"#!") else data

    def compiled(self, path: str) -> bytes:
        """Empty for a file that is large or has an error, which the sandbox must compile itself."""
        is_small = len(self._files[path]) <= _LARGEST_KEPT_BYTES
        return _compiled(path, self.read(path)) if is_small else b""


@lru_cache(maxsize=128)
def _compiled(path: str, text: bytes) -> bytes:
    """In a state of its own, so that a step runs the same whether or not it is the first."""
    code: bytes = lua52.LuaRuntime(encoding=None).execute(_COMPILE, path.encode(), text)
    return code
