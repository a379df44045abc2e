"""A map under one game's settings, indexed for the rules."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from warlog_games.conquest.maps.model import BonusId, Map, TerritoryId
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.views import TerritoryView


class Atlas:
    def __init__(self, game_map: Map, settings: Settings) -> None:
        self.map = game_map
        self.ids = tuple(territory.id for territory in game_map.territories)
        self.place = {territory: place for place, territory in enumerate(self.ids)}
        """Where a territory comes in the state's lists."""
        self.neighbours = {land.id: land.neighbours for land in game_map.territories}
        self.borders = frozenset(
            (source, target) for source, targets in self.neighbours.items() for target in targets
        )
        self.places_leading_to = self._places_by_target(self.borders)
        backwards = {(target, source) for source, target in self.borders}
        self.places_beside = self._places_by_target(self.borders | backwards)
        """Sight crosses a one-way border in both directions."""
        self.distributions = {each.id: each.territories for each in game_map.distributions}
        values = {override.bonus: override.value for override in settings.bonus_values}
        self.bonuses = {
            bonus.id: replace(bonus, value=values.get(bonus.id, bonus.value))
            for bonus in game_map.bonuses
        }
        """With the host's values in place of the map's."""
        self.paying_bonuses = tuple(bonus for bonus in self.bonuses.values() if bonus.value > 0)
        self.bonus_places: dict[BonusId, frozenset[int]] = {
            bonus.id: frozenset(self.place[territory] for territory in bonus.territories)
            for bonus in game_map.bonuses
        }

    @cached_property
    def fogged(self) -> tuple[TerritoryView, ...]:
        """Each territory as it is to whoever sees nothing of it."""
        return tuple(TerritoryView(land, None, None, None, None) for land in self.ids)

    def beside(self, territory: TerritoryId) -> list[TerritoryId]:
        return [self.ids[place] for place in self.places_beside[self.place[territory]]]

    def leading_to(self, territory: TerritoryId) -> list[TerritoryId]:
        return [self.ids[place] for place in self.places_leading_to[self.place[territory]]]

    def _places_by_target(self, borders: Iterable[tuple[int, int]]) -> list[tuple[int, ...]]:
        sources: list[list[int]] = [[] for _ in self.ids]
        for source, target in borders:
            sources[self.place[target]].append(self.place[source])
        return [tuple(sorted(places)) for places in sources]
