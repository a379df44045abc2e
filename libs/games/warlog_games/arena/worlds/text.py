"""From an upload's bytes to lines of words, with its includes in place."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import NoReturn

from warlog_engine import Fault, refusal_of
from warlog_games.arena.space.vectors import Vector

MOST_BYTES = 16 * 1024 * 1024
MOST_LINES = 1_000_000
LARGEST_NUMBER = 1e9
LONGEST_NAME = 200
_MOST_FILES = 100
_DEEPEST_INCLUDE = 10
_MOST_WARNINGS = 50
_LINE_END = re.compile(r"\r{0,3}\n|\r")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_NUMBER = re.compile(r"[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf|infinity)", re.I | re.A)


def refuse(rule: str, message: str, number: int | None = None, file: str | None = None) -> NoReturn:
    raise refusal_of("invalid_map", [Fault(rule, message, field=file, line=number)])


def quoted(word: str) -> str:
    return repr(word[:40])


@dataclass(slots=True)
class Line:
    key: str
    """The first word, in lower case."""
    words: list[str]
    """The others, up to a comment."""
    number: int
    file: str | None
    text: str

    def refuse(self, rule: str, message: str) -> NoReturn:
        refuse(rule, message, self.number, self.file)

    def rest(self) -> "Line":
        """Without its first word."""
        return Line(self.name(), self.words[1:], self.number, self.file, self.text)

    def name(self) -> str:
        if not self.words:
            self.refuse("malformed", f"{quoted(self.key)} needs a word after it")
        if len(self.words[0]) > LONGEST_NAME:
            self.refuse("too_large", f"a name may have {LONGEST_NAME} characters")
        return self.words[0].lower()

    def numbers(self, count: int | None = None) -> list[float]:
        """So many, or all that come before any other word."""
        found: list[float] = []
        for word in self.words[:count]:
            digits = word.partition("#")[0]
            if not _NUMBER.fullmatch(digits):
                if count is None and found and not digits[:1].isdigit():
                    break
                self.refuse("malformed", f"{quoted(self.key)} needs a number, not {quoted(word)}")
            if not abs(number := float(digits)) <= LARGEST_NUMBER:
                self.refuse("out_of_range", f"{quoted(word)} is not a number within 1e9 of zero")
            found.append(number)
            if digits != word:
                break
        if len(found) < (count or 1):
            wanted = f"{count} numbers" if count and count > 1 else "a number"
            self.refuse("malformed", f"{quoted(self.key)} needs {wanted}")
        return found

    def scalar(self) -> float:
        return self.numbers(1)[0]

    def vector(self) -> Vector:
        x, y, z = self.numbers(3)
        return x, y, z

    def integers(self, least: int, most: int, count: int | None = None) -> list[int]:
        numbers = self.numbers(count)
        for number in numbers:
            if not (number.is_integer() and least <= number <= most):
                wanted = f"a whole number from {least} to {most}"
                self.refuse("out_of_range", f"{quoted(self.key)} needs {wanted}, not {number:g}")
        return [int(number) for number in numbers]


@dataclass
class Warnings:
    _faults: list[Fault] = field(default_factory=list)
    _left_out: int = 0

    def add(self, line: Line, rule: str, message: str) -> None:
        if len(self._faults) < _MOST_WARNINGS:
            self._faults.append(Fault(rule, message, field=line.file, line=line.number))
        else:
            self._left_out += 1

    def unknown_key(self, line: Line, kind: str) -> None:
        self.add(
            line, "unknown_key", f"{quoted(line.key)} means nothing in a {kind}, and is skipped"
        )

    def listed(self) -> list[Fault]:
        more = [Fault("more_warnings", f"and {self._left_out} more")] if self._left_out else []
        return sorted(self._faults, key=lambda fault: (fault.field or "", fault.line)) + more


class Upload:
    """One BZW file, or a zip archive of one with the files that it includes."""

    def __init__(self, data: bytes, companion: bytes | None = None) -> None:
        _check_size(len(data) + len(companion or b""))
        self._is_archive = data.startswith(b"PK\x03\x04")
        files = _unzipped(data) if self._is_archive else {"": data}
        self._texts = {name: _text_of(content) for name, content in files.items()}
        self._companion = companion
        self._budget = MOST_BYTES
        self._line_budget = MOST_LINES

    def main_lines(self) -> list[Line]:
        if not self._is_archive:
            return list(self._lines(""))
        worlds = {name: list(self._lines(name)) for name in self._texts if name.endswith(".bzw")}
        included = {
            _base_name(line.name())
            for lines in worlds.values()
            for line in lines
            if line.key == "include"
        }
        mains = [name for name in worlds if name not in included]
        if len(mains) != 1:
            rule = "ambiguous_archive" if worlds else "unknown_format"
            refuse(rule, "an archive must hold just one .bzw file that no other includes")
        return worlds[mains[0]]

    def expanded(self, lines: list[Line], depth: int = 0) -> Iterator[Line]:
        for line in lines:
            if line.key != "include":
                yield line
                continue
            name = _base_name(line.name())
            if name not in self._texts and self._companion is not None:
                self._texts[name], self._companion = _text_of(self._companion), None
            if not name or name not in self._texts:
                advice = "upload a zip archive of the world and all that it includes"
                line.refuse("missing_include", f"{quoted(line.words[0])} is not here: {advice}")
            elif depth >= _DEEPEST_INCLUDE:
                line.refuse("too_large", f"includes go more than {_DEEPEST_INCLUDE} deep")
            else:
                yield from self.expanded(list(self._lines(name)), depth + 1)

    def _lines(self, name: str) -> Iterator[Line]:
        text = self._texts[name]
        self._budget -= len(text)
        self._line_budget -= max(text.count("\n"), text.count("\r")) + 1
        if self._budget < 0 or self._line_budget < 0:
            refuse("too_large", f"a world may have {MOST_LINES} lines and {MOST_BYTES} bytes")
        for number, whole in enumerate(_LINE_END.split(text), start=1):
            if words := (_COMMENT.sub("", whole) if "#" in whole else whole).split():
                key = words[0].partition("#")[0].strip("\ufeff\x1a").lower()
                if key:
                    yield Line(key, words[1:], number, name or None, whole)


def _text_of(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def _base_name(path: str) -> str:
    return path.strip('"').replace("\\", "/").rpartition("/")[2].lower()


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        refuse("too_large", f"a world may have {MOST_BYTES} bytes; this has {size}")


def _unzipped(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            members = [each for each in members if not _base_name(each.filename).startswith(".")]
            _check_size(sum(each.file_size for each in members))
            if len(members) > _MOST_FILES:
                refuse("too_large", f"an archive may hold {_MOST_FILES} files")
            files = {}
            for each in members:
                if _base_name(each.filename) in files:
                    refuse(
                        "ambiguous_archive", f"two files are named as {quoted(each.filename)} is"
                    )
                if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # Python unpacks the other methods without regard to the stated size.
                    refuse("unknown_format", "an archive's files must be stored or deflated")
                with archive.open(each) as stream:
                    files[_base_name(each.filename)] = stream.read(each.file_size)
            return files
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError) as error:
        refuse("unknown_format", f"this zip archive cannot be read: {error}")
