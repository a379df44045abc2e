"""Where each special unit stands."""

from collections.abc import Iterable
from functools import cached_property

from warlog_games.conquest.limits import MOST_UNIT_DATA, MOST_UNITS
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.units import Unit


class Garrisons:
    """Right as long as units change by `Game.set_units`."""

    def __init__(self, units: dict[TerritoryId, tuple[Unit, ...]]) -> None:
        self._units = units

    def territory_of(self, unit_id: str) -> TerritoryId | None:
        return self._posts[unit_id][0] if unit_id in self._posts else None

    def admitted(self, units: Iterable[Unit]) -> list[Unit]:
        """Those that the board has room for, if each replaces the one with its id."""
        count, data, admitted = len(self._posts), self._data, []
        for unit in units:
            post = self._posts.get(unit.id)
            more_data = len(unit.data) - (len(post[1].data) if post else 0)
            if (post or count < MOST_UNITS) and data + more_data <= MOST_UNIT_DATA:
                count, data = count + (not post), data + more_data
                admitted.append(unit)
        return admitted

    def put(self, territory: TerritoryId, units: tuple[Unit, ...]) -> None:
        """None of them may stand elsewhere."""
        posts, data = self._posts, self._data
        for unit in self._units.pop(territory, ()):
            del posts[unit.id]
            data -= len(unit.data)
        for unit in units:
            assert unit.id not in posts
            posts[unit.id] = territory, unit
            data += len(unit.data)
        self._data = data
        if units:
            self._units[territory] = units

    @cached_property
    def _posts(self) -> dict[str, tuple[TerritoryId, Unit]]:
        return {unit.id: (land, unit) for land, units in self._units.items() for unit in units}

    @cached_property
    def _data(self) -> int:
        return sum(len(unit.data) for _, unit in self._posts.values())
