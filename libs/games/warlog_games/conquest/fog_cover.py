"""Which fog mod decides what each viewer sees of a territory."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from warlog_games.conquest.events import EVERYONE, NOBODY, Audience
from warlog_games.conquest.fog_mods import OVER_OWN_LAND, FogLevel, FogMod
from warlog_games.conquest.limits import MOST_FOG_MODS, MOST_FOGGED_TERRITORIES
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.state import Owner

Decisions = list[tuple[Audience, FogMod]]
"""No viewer is in two of the audiences."""

_THICKEST_FIRST: tuple[FogLevel, ...] = ("fogged", "owner_only", "visible")


class Hindered(NamedTuple):
    """The viewers from whom some fog mod may hide each of these, somewhere."""

    armies: Audience
    owners: Audience
    own_land: Audience


_UNHINDERED = Hindered(NOBODY, NOBODY, NOBODY)


class FogCover:
    def __init__(self, mods: dict[str, FogMod]) -> None:
        self._mods = mods
        self._decisions: dict[tuple[TerritoryId, Owner], Decisions] = {}
        self._hindered = None if mods else _UNHINDERED

    def lay(self, fog: FogMod) -> None:
        """It is left out if the game has no room for it."""
        old = self._mods.get(fog.id)
        named = self._index.named + len(fog.territories) - (len(old.territories) if old else 0)
        if (old or len(self._mods) < MOST_FOG_MODS) and named <= MOST_FOGGED_TERRITORIES:
            self.lift(fog.id)
            self._index.add(fog)
            self._mods[fog.id] = fog

    def lift(self, fog_id: str) -> None:
        if fog_id in self._mods:
            self._index.remove(self._mods[fog_id])
            del self._mods[fog_id]
        self._decisions.clear()
        self._hindered = None

    def deciding(self, territory: TerritoryId, owner: Owner) -> Decisions:
        if not self._mods:
            return []
        if (territory, owner) not in self._decisions:
            ids = self._index.by_territory[territory] | self._index.by_owner[owner]
            self._decisions[territory, owner] = _decide([self._mods[each] for each in ids])
        return self._decisions[territory, owner]

    @property
    def hindered(self) -> Hindered:
        if self._hindered is None:
            armies = owners = own_land = NOBODY
            for fog in self._mods.values():
                viewers = NOBODY if fog.level == "visible" else _viewers(fog)
                armies |= viewers
                owners |= viewers if fog.level == "fogged" else NOBODY
                own_land |= viewers if fog.priority >= OVER_OWN_LAND else NOBODY
            self._hindered = Hindered(armies, owners, own_land)
        return self._hindered

    @cached_property
    def _index(self) -> "_Index":
        index = _Index()
        for fog in self._mods.values():
            index.add(fog)
        return index


class _Index:
    def __init__(self) -> None:
        self.by_territory: defaultdict[TerritoryId, set[str]] = defaultdict(set)
        self.by_owner: defaultdict[Owner | None, set[str]] = defaultdict(set)
        self.named = 0

    def add(self, fog: FogMod) -> None:
        self.named += len(fog.territories)
        self.by_owner[fog.land_of].add(fog.id)
        for territory in fog.territories:
            self.by_territory[territory].add(fog.id)

    def remove(self, fog: FogMod) -> None:
        self.named -= len(fog.territories)
        self.by_owner[fog.land_of].discard(fog.id)
        for territory in fog.territories:
            self.by_territory[territory].discard(fog.id)


def _viewers(fog: FogMod) -> Audience:
    return EVERYONE if fog.seats is None else sum(1 << seat for seat in set(fog.seats))


def _decide(mods: list[FogMod]) -> Decisions:
    mods.sort(key=lambda fog: (-fog.priority, _THICKEST_FIRST.index(fog.level), fog.id))
    decisions, undecided = [], EVERYONE
    for fog in mods:
        if viewers := _viewers(fog) & undecided:
            decisions.append((viewers, fog))
            undecided &= ~viewers
    return decisions
