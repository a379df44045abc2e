"""A map as a file states it, before anything is checked."""

from dataclasses import dataclass, field
from typing import NamedTuple

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.findings import Findings, Place
from warlog_games.conquest.maps.geometry.outline import Outline
from warlog_games.conquest.maps.model import TerritoryId


class DraftTerritory(NamedTuple):
    id: TerritoryId
    name: str
    place: Place
    position: complex | None = None
    outline: Outline | None = None


class DraftGroup(NamedTuple):
    """A bonus or a distribution."""

    id: int
    name: str
    place: Place
    value: int = 0


class Link(NamedTuple):
    """A border from a territory, or a group's claim on one."""

    owner: int
    territory: TerritoryId
    place: Place


@dataclass
class Draft:
    """Its methods refuse the file as soon as it passes a limit."""

    kind: str
    findings: Findings
    name: str = ""
    size: tuple[int, int] | None = None
    """Stated only by a stored map, whose positions and outlines are then kept as they are."""
    territories: list[DraftTerritory] = field(default_factory=list)
    borders: list[Link] = field(default_factory=list)
    bonuses: list[DraftGroup] = field(default_factory=list)
    bonus_members: list[Link] = field(default_factory=list)
    distributions: list[DraftGroup] = field(default_factory=list)
    distribution_members: list[Link] = field(default_factory=list)

    def add_territory(self, territory: DraftTerritory) -> None:
        self.territories.append(territory)
        count = len(self.territories)
        self.findings.limit(count, limits.TERRITORIES, "territories", territory.place)

    def add_border(self, source: TerritoryId, target: TerritoryId, place: Place) -> None:
        self.borders.append(Link(source, target, place))
        self.findings.limit(len(self.borders), limits.BORDERS, "borders", place)

    def add_bonus(self, bonus: DraftGroup) -> None:
        self.bonuses.append(bonus)
        self.findings.limit(len(self.bonuses), limits.BONUSES, "bonuses", bonus.place)

    def add_distribution(self, distribution: DraftGroup) -> None:
        self.distributions.append(distribution)
        count = len(self.distributions)
        self.findings.limit(count, limits.DISTRIBUTIONS, "distributions", distribution.place)

    def add_to_bonus(self, bonus: int, territory: TerritoryId, place: Place) -> None:
        self._add_member(self.bonus_members, Link(bonus, territory, place))

    def add_to_distribution(self, distribution: int, territory: TerritoryId, place: Place) -> None:
        self._add_member(self.distribution_members, Link(distribution, territory, place))

    def _add_member(self, members: list[Link], member: Link) -> None:
        members.append(member)
        count = len(self.bonus_members) + len(self.distribution_members)
        what = "members of bonuses and distributions"
        self.findings.limit(count, limits.MEMBERS, what, member.place)
