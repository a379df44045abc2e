"""Finding the file that `require` names among a mod's own."""

import codecs
import re
from collections.abc import Mapping

from warlog_events.text import read_text

_SUFFIX = ".lua"
_UTF8_MARKS = re.compile(b"^(%s)+" % codecs.BOM_UTF8)
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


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
