"""The limits on the shapes of one file."""

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.findings import Findings, Place
from warlog_games.conquest.maps.geometry.numbers import GeometryError
from warlog_games.conquest.maps.geometry.outline import Outline


class PathBudget:
    """Characters bound the work of parsing, and points the size of what is stored."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._characters = self._points = 0

    def spend_characters(self, count: int, place: Place) -> None:
        self._characters += count
        limit = self._findings.limit
        limit(count, limits.OUTLINE_CHARACTERS, "characters of path data in one shape", place)
        limit(self._characters, limits.PATH_CHARACTERS, "characters of path data", place)

    def spend_points(self, outline: Outline, place: Place) -> None:
        self._points += len(outline.points)
        self._findings.limit(self._points, limits.PATH_POINTS, "points in all shapes", place)
        most = limits.COORDINATE
        # Written so that NaN, which transforms can produce, fails too.
        if not all(abs(each.real) <= most and abs(each.imag) <= most for each in outline.points):
            raise GeometryError(f"the shape reaches beyond {most:,}")
