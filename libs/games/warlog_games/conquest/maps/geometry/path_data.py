"""Reading SVG path data."""

import re

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.geometry.arcs import NEGLIGIBLE, arc_curves
from warlog_games.conquest.maps.geometry.numbers import NUMBER, GeometryError, numbers_in
from warlog_games.conquest.maps.geometry.outline import Outline

_NUMBERS_TAKEN = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
_COMMAND = re.compile(r"([MLHVCSQTAZmlhvcsqtaz])")
_NUMBER = rf"[\s,]*+((?>{NUMBER.pattern}))"
_FLAG = r"[\s,]*+([01])"
_ARC = re.compile(_NUMBER * 3 + _FLAG * 2 + _NUMBER * 2)


def parse_path(text: str) -> Outline:
    before, *pieces = _COMMAND.split(text)
    if before.strip() or (pieces and pieces[0] not in "Mm"):
        raise GeometryError("path data must start with M")
    pen = _Pen()
    for letter, arguments in zip(pieces[::2], pieces[1::2], strict=True):
        _follow(pen, letter, _arc_numbers(arguments) if letter in "Aa" else numbers_in(arguments))
    return Outline("".join(pen.commands), pen.points)


def count_commands(text: str) -> int:
    """Quickly, without parsing."""
    return sum(map(text.upper().count, [*_NUMBERS_TAKEN, "Z"]))


def _arc_numbers(text: str) -> list[float]:
    """Minifiers write an arc's two flags with nothing after them: `a1 1 0 0110 10`."""
    words: list[str] = []
    offset = 0
    while arc := _ARC.match(text, offset):
        words += arc.groups()
        offset = arc.end()
    return numbers_in(" ".join([*words, text[offset:]]))


def _follow(pen: "_Pen", letter: str, numbers: list[float]) -> None:
    command = letter.upper()
    if command == "Z":
        if numbers:
            raise GeometryError("Z takes no numbers")
        pen.close()
        return
    taken = _NUMBERS_TAKEN[command]
    if not numbers or len(numbers) % taken:
        raise GeometryError(f"{letter} takes {taken} numbers at a time, not {len(numbers)}")
    for first in range(0, len(numbers), taken):
        pen.draw(command, numbers[first : first + taken], pen.here if letter.islower() else 0j)
        command = "L" if command == "M" else command


class _Pen:
    """Writes a move only once something is drawn from it, so that stray moves vanish."""

    def __init__(self) -> None:
        self.commands: list[str] = []
        self.points: list[complex] = []
        self.here = self._start = 0j
        self._is_down = False
        self._handle = ("", 0j)

    def draw(self, command: str, numbers: list[float], origin: complex) -> None:
        if command == "H":
            self._add("L", complex(origin.real + numbers[0], self.here.imag))
        elif command == "V":
            self._add("L", complex(self.here.real, origin.imag + numbers[0]))
        elif command == "A":
            self._arc(numbers, origin + complex(*numbers[5:]))
        elif command == "L":
            self._add("L", origin + complex(*numbers))
        elif command == "M":
            self._lift_to(origin + complex(*numbers))
        else:
            pairs = zip(numbers[::2], numbers[1::2], strict=True)
            self._curve(command, [origin + complex(x, y) for x, y in pairs])

    def close(self) -> None:
        if self._is_down:
            self.commands.append("Z")
        self._lift_to(self._start)

    def _lift_to(self, point: complex) -> None:
        self.here = self._start = point
        self._is_down, self._handle = False, ("", 0j)

    def _curve(self, command: str, points: list[complex]) -> None:
        family = "C" if command in "CS" else "Q"
        if command in "ST":
            last_family, handle = self._handle
            points.insert(0, 2 * self.here - handle if last_family == family else self.here)
        handle, end = points[-2:]
        if family == "Q":
            points = [(self.here + 2 * handle) / 3, (end + 2 * handle) / 3, end]
        self._add("C", *points)
        self._handle = (family, handle)

    def _arc(self, numbers: list[float], end: complex) -> None:
        across, down, degrees, large, clockwise = numbers[:5]
        if min(abs(across), abs(down), abs(end - self.here)) < NEGLIGIBLE:
            self._add("L", end)
            return
        radii = complex(abs(across), abs(down))
        points = arc_curves(self.here, end, radii, degrees, bool(large), bool(clockwise))
        for first in range(0, len(points), 3):
            self._add("C", *points[first : first + 3])

    def _add(self, command: str, *points: complex) -> None:
        if not self._is_down:
            self.commands.append("M")
            self.points.append(self.here)
        self.commands.append(command)
        self.points += points
        self.here, self._is_down, self._handle = points[-1], True, ("", 0j)
        if len(self.points) > limits.OUTLINE_POINTS:
            raise GeometryError(f"more than {limits.OUTLINE_POINTS:,} points in one outline")
