"""What a row of headings stands for: which tab, and which of its columns."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.nations.sheets.columns import TABS, SheetOptions, heading_of, words
from warlog_games.nations.sheets.findings import Cell, Findings

TITLES = {words(tab.title): name for name, tab in TABS.items()}
_NUMBER = re.compile(r"[-+]?\d[\d.,% ]*")


class Headers:
    def __init__(self, options: SheetOptions, findings: Findings) -> None:
        self._options, self._findings = options, findings

    def score(self, headings: Sequence[str]) -> int:
        return self.kind(headings, "")[0]

    def kind(self, headings: Sequence[str], title: str) -> tuple[int, str]:
        """How many columns this row would name, in the tab whose header it would best make."""
        named = [heading for heading in headings if heading]
        if 2 * sum(bool(_NUMBER.fullmatch(heading)) for heading in named) >= len(named):
            return 0, ""
        named = [heading for heading in named if self._options.knows(heading)]
        best = (0, False, "")
        for name in ["nations"] if self._is_of_nations(named) else TABS:
            columns = {self._options.column(name, heading) for heading in named} - {None}
            fit = (len(columns), TITLES.get(words(title)) == name, name)
            if columns.issuperset(TABS[name].keys) and fit[:2] > best[:2]:
                best = fit
        return best[0], best[2]

    def goes_on(self, tab: str, header: list[Cell], line: list[Cell]) -> bool:
        """As when "Soldiers" spans "Armor" and "Guns", and "Nation" spans both rows."""
        column, key = self._options.column, TABS[tab].keys[0]
        below_key = [
            b.text for a, b in zip(header, line, strict=False) if column(tab, a.text) == key
        ]
        return not any(below_key) and any(column(tab, cell.text) for cell in line)

    def joined(self, tab: str, upper: list[Cell], lower: list[Cell]) -> list[Cell]:
        """Under a merged "Food", the heading "Income" is the income of food."""
        header, group = [], ""
        for above, below in zip_longest(upper, lower, fillvalue=Cell("", "")):
            group = above.text or group
            both = f"{group} {below.text}".strip()
            if not below.text:
                header.append(above)
            elif self._options.column(tab, both) and not self._options.ignores(below.text):
                header.append(below._replace(text=both))
            else:
                header.append(below)
        return header

    def places(self, tab: str, header: list[Cell]) -> dict[str, int]:
        places: dict[str, int] = {}
        for place, cell in enumerate(header):
            column = self._options.column(tab, cell.text)
            if column in places:
                other = quoted(header[places[column]].text)
                message = f"{quoted(cell.text)} and {other} mean the same. Map one to `ignore`."
                self._findings.error("repeated_column", message, cell)
            elif column:
                places[column] = place
                if self._options.passes_over_a_remark(tab, cell.text):
                    read_as = quoted(heading_of(tab, column))
                    message = f"The column {quoted(cell.text)} is read as plain {read_as}."
                    self._findings.warn("guessed_column", message, cell)
            elif cell.text and not self._options.ignores(cell.text):
                message = f"The column {quoted(cell.text)} is not read."
                self._findings.warn("unknown_column", message, cell)
        return places

    def _is_of_nations(self, known: Sequence[str]) -> bool:
        """However many of its other headings, such as "Type" or "Region", suit another tab."""
        columns = [self._options.column("nations", heading) for heading in known]
        return columns[:1] == ["name"] and "stability" in columns
