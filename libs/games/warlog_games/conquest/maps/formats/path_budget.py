"""The limits on the shapes of one file."""

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.findings import Findings, Place
from warlog_games.conquest.maps.geometry.numbers import GeometryError
from warlog_games.conquest.maps.geometry.outline import Outline
from warlog_games.conquest.maps.geometry.path_data import count_commands


class PathBudget:
    """Characters and commands bound the work of parsing, and points the size of what is stored."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._elements = self._characters = self._commands = self._points = 0

    def spend_text(self, text: str, place: Place) -> None:
        self._characters += len(text)
        self._elements += 1
        limit = self._findings.limit
        limit(self._elements, limits.SHAPE_ELEMENTS, "shape elements", place)
        limit(len(text), limits.OUTLINE_CHARACTERS, "characters of path data in one shape", place)
        limit(self._characters, limits.PATH_CHARACTERS, "characters of path data", place)
        self._commands += count_commands(text)
        limit(self._commands, limits.PATH_COMMANDS, "path commands", place)

    def spend_points(self, outline: Outline, place: Place) -> None:
        self._points += len(outline.points)
        self._findings.limit(self._points, limits.PATH_POINTS, "points in all shapes", place)
        most = limits.COORDINATE
        # Written so that NaN, which transforms can produce, fails too.
        if not all(abs(each.real) <= most and abs(each.imag) <= most for each in outline.points):
            raise GeometryError(f"the shape reaches beyond {most:,}")
