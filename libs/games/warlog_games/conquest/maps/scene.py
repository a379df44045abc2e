"""What a drawing of a map shows and where, apart from how it is written down."""

import math
from collections.abc import Iterator
from functools import cached_property
from statistics import median
from typing import NamedTuple

from warlog_games.conquest.maps.geometry.contact import Contacts, closest_pair, landings
from warlog_games.conquest.maps.geometry.outline import Box, area
from warlog_games.conquest.maps.geometry.path_data import parse_path
from warlog_games.conquest.maps.model import Map, Territory, TerritoryId

_WRAPPING_SHARE = 0.6
_FEWEST_TO_WRAP = 20


class Stroke(NamedTuple):
    start: complex
    end: complex
    has_arrow: bool


class Scene:
    """A territory is its shape or, without one, a disc at its position."""

    def __init__(self, game_map: Map) -> None:
        self.map = game_map
        self.positions = {each.id: complex(each.x, each.y) for each in game_map.territories}
        outlines = {each.id: parse_path(each.outline) for each in game_map.territories}
        self.outlines = {each: outline for each, outline in outlines.items() if outline}
        self.rings = {each: outline.rings() for each, outline in self.outlines.items()}

    @cached_property
    def unit(self) -> float:
        """How far a usual territory is across. Lines, discs and letters are sized by it."""
        share = math.sqrt(self.map.width * self.map.height / len(self.positions))
        if self.rings:
            sizes = [math.sqrt(sum(map(area, rings))) for rings in self.rings.values()]
        else:
            sizes = [self._room_around(each) or share for each in self.map.territories]
        return min(max(median(sizes), share / 10), share * 1.5)

    @property
    def disc_radius(self) -> float:
        return self.unit / 5

    def label_width(self, territory: TerritoryId) -> float:
        rings = self.rings.get(territory)
        return max(Box.around(max(rings, key=area)).width, self.unit / 2) if rings else self.unit

    def unseen_borders(self) -> Iterator[Stroke]:
        """The borders that touching shapes do not show. One-way borders are always among them."""
        span = max(self.map.width, self.map.height)
        contacts = Contacts(self.rings, tolerance=min(self.unit / 20, span / 600))
        ends = {each: [position] for each, position in self.positions.items()}
        ends |= landings(self.rings)
        borders = {(each.id, near) for each in self.map.territories for near in each.neighbours}
        for source, target in sorted(borders):
            is_one_way = (target, source) not in borders
            if is_one_way and contacts.touch(source, target):
                yield self._arrow_across(source, target)
            elif is_one_way or (source < target and not contacts.touch(source, target)):
                yield from self._strokes(ends[source], ends[target], target, is_one_way)

    def _room_around(self, territory: Territory) -> float:
        here = self.positions[territory.id]
        return min((abs(self.positions[near] - here) for near in territory.neighbours), default=0)

    def _arrow_across(self, source: TerritoryId, target: TerritoryId) -> Stroke:
        start, end = self.positions[source], self.positions[target]
        return Stroke(start + (end - start) * 0.3, start + (end - start) * 0.7, has_arrow=True)

    def _strokes(
        self, ours: list[complex], theirs: list[complex], target: TerritoryId, is_one_way: bool
    ) -> Iterator[Stroke]:
        """A border across most of the map leaves by one side and comes back by the other."""
        width, gap = self.map.width, theirs[0].real - ours[0].real
        wraps = abs(gap) > _WRAPPING_SHARE * width and len(self.positions) >= _FEWEST_TO_WRAP
        shift = math.copysign(width, gap) if wraps else 0
        start, end = closest_pair(ours, [point - shift for point in theirs])
        if is_one_way and target not in self.rings and abs(end - start) > self.disc_radius:
            end -= (end - start) / abs(end - start) * self.disc_radius
        yield Stroke(start, end, is_one_way)
        if wraps:
            yield Stroke(start + shift, end + shift, is_one_way)
