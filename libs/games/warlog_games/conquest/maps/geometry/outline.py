"""A territory's shape, reduced to moves, lines and cubic curves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from warlog_games.conquest.maps.geometry.transforms import Transform

Ring = list[complex]

_POINTS_TAKEN = {"M": 1, "L": 1, "C": 3, "Z": 0}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[complex]) -> "Box":
        listed = list(points)
        xs, ys = [point.real for point in listed], [point.imag for point in listed]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def span(self) -> float:
        return max(self.width, self.height)

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2


@dataclass(frozen=True)
class Outline:
    """Absolute commands from `MLCZ`, and the points that they take. False when empty."""

    commands: str = ""
    points: Sequence[complex] = ()

    @classmethod
    def polygon(cls, corners: Sequence[complex]) -> "Outline":
        return cls("M" + "L" * (len(corners) - 1) + "Z", corners) if len(corners) > 1 else cls()

    @classmethod
    def joined(cls, parts: Sequence["Outline"]) -> "Outline":
        points = [point for part in parts for point in part.points]
        return cls("".join(part.commands for part in parts), points)

    def __bool__(self) -> bool:
        return bool(self.commands)

    def transformed(self, transform: Transform) -> "Outline":
        if transform == Transform():
            return self
        return Outline(self.commands, [transform(point) for point in self.points])

    def path_data(self) -> str:
        """Reading this and writing it again gives the same text."""
        return "".join(
            command + " ".join(map(written_point, points)) for command, points in self._segments()
        )

    def rings(self) -> list[Ring]:
        """A polygon for each part, with each curve cut into three lines."""
        rings: list[Ring] = []
        for command, points in self._segments():
            if command == "M":
                rings.append([])
            elif command == "C":
                start, (first, second, end) = rings[-1][-1], points
                rings[-1].append((8 * start + 12 * first + 6 * second + end) / 27)
                rings[-1].append((start + 6 * first + 12 * second + 8 * end) / 27)
            rings[-1].extend(points[-1:])
        return rings

    def _segments(self) -> Iterator[tuple[str, Sequence[complex]]]:
        start = 0
        for command in self.commands:
            end = start + _POINTS_TAKEN[command]
            yield command, self.points[start:end]
            start = end


def edges(ring: Ring) -> Iterator[tuple[complex, complex]]:
    return zip(ring, ring[1:] + ring[:1], strict=True)


def area(ring: Ring) -> float:
    return abs(sum((start.conjugate() * end).imag for start, end in edges(ring))) / 2


def written(number: float) -> str:
    return f"{number:z.2f}".rstrip("0").rstrip(".")


def written_point(point: complex) -> str:
    return f"{written(point.real)} {written(point.imag)}"
