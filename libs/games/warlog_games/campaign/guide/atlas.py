"""Look-ups in a guide."""

from collections import deque

from warlog_games.campaign.guide.model import Guide, Leaning, Spell
from warlog_games.campaign.names import folded


class Atlas:
    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self.sides = sorted(guide.sides)
        self.borders = {name: area.borders for name, area in guide.areas.items()}
        self.borders |= {name: sea.borders for name, sea in guide.seas.items()}
        self._places = {
            f"{word}{area.number}": name
            for name, area in guide.areas.items()
            for word in ("", "area")
            if area.number is not None
        } | {folded(name): name for name in self.borders}

    def place(self, typed: str) -> str | None:
        """A land or sea area, by name or number."""
        return self._places.get(folded(typed))

    def enemy_of(self, side: str) -> str:
        return self.sides[side == self.sides[0]]

    def side_of(self, clan: str) -> str:
        return self.guide.clans[clan].side

    def is_port(self, place: str) -> bool:
        return place in self.guide.areas and self.guide.areas[place].port

    def land_around(self, place: str) -> list[str]:
        return [other for other in self.borders[place] if other in self.guide.areas]

    def leaning(self, area: str, clan: str) -> Leaning:
        leanings = self.guide.areas[area].leanings
        return leanings.get(clan) or leanings.get(self.side_of(clan), "unbiased")

    def spells(self, clan: str, schools: tuple[str, ...]) -> dict[str, Spell]:
        taught = self.guide.clans[clan].schools
        return {spell.name: spell for school in schools for spell in taught[school]}

    def voyages(self, start: str) -> dict[str, list[str]]:
        """The shortest way by sea to each place, without its start. Only its ends are ports."""
        ways: dict[str, list[str]] = {start: []}
        edge = deque([start])
        while edge:
            here = edge.popleft()
            for there in self.borders[here]:
                is_sea = there in self.guide.seas
                docks = self.is_port(there) and here in self.guide.seas
                if there not in ways and (is_sea or docks):
                    ways[there] = [*ways[here], there]
                    edge.extend([there] if is_sea else [])
        return ways
