"""Warzone's SVG: a shape with the id `Territory_<n>` for each territory, and no borders."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.draft import Draft, DraftTerritory
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats import values
from warlog_games.conquest.maps.formats.path_budget import PathBudget
from warlog_games.conquest.maps.formats.safe_xml import walk_xml
from warlog_games.conquest.maps.geometry import elements
from warlog_games.conquest.maps.geometry.numbers import GeometryError
from warlog_games.conquest.maps.geometry.outline import Outline
from warlog_games.conquest.maps.geometry.transforms import Transform, parse_transform
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.maps.plain_text import quoted

# Illustrator writes an underscore in an id as `_x5F_`.
_TERRITORY_ID = re.compile(r"territory_(?:x5f_)?(.*)", re.IGNORECASE | re.DOTALL)
_NEVER_SHOWN = frozenset(
    {"defs", "clippath", "mask", "marker", "pattern", "symbol", "metadata", "foreignobject"}
)


class Shape(NamedTuple):
    outline: Outline
    line: int


def read_warzone_svg(text: str, findings: Findings) -> Draft:
    draft = Draft("warzone-svg", findings)
    for territory, (outline, line) in read_shapes(text, findings).items():
        draft.add_territory(DraftTerritory(territory, "", line, outline=outline))
    return draft


def read_shapes(text: str, findings: Findings) -> dict[TerritoryId, Shape]:
    """Only numbers leave this function, so no script, style, link or text can."""
    budget = PathBudget(findings)
    search = _Search(findings, budget)
    walk_xml(text, findings, search.enter, search.leave)
    shapes = {}
    for territory, (line, parts) in search.found.items():
        with findings.entry(line):
            if outline := _outline(territory, parts, budget):
                count = len(outline.points)
                findings.limit(count, limits.OUTLINE_POINTS, "points in one shape", line)
                shapes[territory] = Shape(outline, line)
            else:
                findings.warn("empty_shape", f"Territory_{territory} draws nothing", line)
    findings.stop_if_wrong()
    if not shapes:
        findings.stop("no_shapes", 'the SVG has no shape with an id such as "Territory_1"')
    return shapes


@dataclass
class _Element:
    tag: str
    attributes: elements.Attributes
    line: int
    parent: "_Element | None"
    is_shown: bool
    territory: TerritoryId | None

    @cached_property
    def transform(self) -> Transform:
        """Worked out on demand: a broken transform matters only above a territory."""
        own = parse_transform(self.attributes.get("transform", ""))
        if self.parent is None:
            return own
        if self.tag == "svg":
            own = own.after(elements.viewport_of(self.attributes))
        return self.parent.transform.after(own)


@dataclass
class _Search:
    """Finds each territory's elements. Parsing them waits until the file has kept its limits."""

    findings: Findings
    budget: PathBudget
    found: dict[TerritoryId, tuple[int, list[_Element]]] = field(default_factory=dict)
    _inside: _Element | None = None
    _transform_characters: int = 0

    def enter(self, tag: str, attributes: dict[str, str], line: int) -> None:
        parent = self._inside
        if parent is None and tag != "svg":
            self.findings.stop("unknown_format", f"this XML is {quoted(tag)}, not SVG", line)
        self._count_transform(tag, attributes, line)
        is_shown = tag not in _NEVER_SHOWN and (parent is None or parent.is_shown)
        territory = self._claimed(attributes.get("id", ""), line) if is_shown else None
        if territory is None and parent:
            territory = parent.territory
        self._inside = _Element(tag, attributes, line, parent, is_shown, territory)
        if is_shown and territory is not None and tag in elements.SHAPE_TAGS:
            text = "".join(attributes.get(name, "") for name in elements.GEOMETRY_ATTRIBUTES)
            self.budget.spend_text(text, line)
            self.found[territory][1].append(self._inside)

    def leave(self) -> None:
        self._inside = self._inside.parent if self._inside else None

    def _count_transform(self, tag: str, attributes: elements.Attributes, line: int) -> None:
        viewport = ("viewbox", "x", "y", "width", "height") if tag == "svg" else ()
        for name in ("transform", *viewport):
            self._transform_characters += len(attributes.get(name, ""))
        most = limits.TRANSFORM_CHARACTERS
        self.findings.limit(self._transform_characters, most, "characters of transforms", line)

    def _claimed(self, element_id: str, line: int) -> TerritoryId | None:
        if not (match := _TERRITORY_ID.match(element_id.strip())):
            return None
        if not (match[1].isascii() and match[1].isdigit()):
            message = f"the id {quoted(element_id)} is not Territory_<number> and is passed over"
            self.findings.warn("stray_id", message, line)
            return None
        with self.findings.entry(line):
            territory = values.identifier(match[1])
            if territory in self.found:
                first = self.found[territory][0]
                raise EntryError("duplicate_id", f"Territory_{territory} is also on line {first}")
            self.found[territory] = (line, [])
            self.findings.limit(len(self.found), limits.TERRITORIES, "territories", line)
            return territory
        return None


def _outline(territory: TerritoryId, parts: list[_Element], budget: PathBudget) -> Outline:
    outlines = []
    for part in parts:
        try:
            outline = elements.outline_of(part.tag, part.attributes).transformed(part.transform)
            budget.spend_points(outline, part.line)
        except GeometryError as error:
            raise EntryError("bad_shape", f"Territory_{territory}: {error}", part.line) from None
        outlines.append(outline)
    return Outline.joined(outlines)
