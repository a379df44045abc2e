"""A state joined to its map and settings, with the small questions that every rule asks."""

from collections.abc import Iterable

from warlog_engine import Seat
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.events import EVERYONE, NOBODY, Audience, Event, Report
from warlog_games.conquest.garrisons import Garrisons
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.sight import Sight
from warlog_games.conquest.state import PICKS_ROUND, IncomeEntry, Owner, Player, Side, State
from warlog_games.conquest.surroundings import Surroundings
from warlog_games.conquest.units import Unit
from warlog_games.conquest.views import Stage


class Game:
    """Lives for one call of the rules, and collects that call's events."""

    def __init__(self, atlas: Atlas, settings: Settings, sides: Sides, state: State) -> None:
        self.atlas = atlas
        self.settings = settings
        self.sides = sides
        self.state = state
        self.players = {player.seat: player for player in state.players}
        self.sight = Sight(atlas, settings, sides, state)
        self.garrisons = Garrisons(state.units)
        self.events: list[Event] = []
        self.changed: list[TerritoryId] = []
        """Every write to the board, so that mods can keep a copy of it up to date cheaply."""
        self.move_order: list[Seat] = []
        """That of the round which is resolving."""
        self.paid_income_changes: list[IncomeEntry] = []
        """Those that paid for that round."""
        self._place = atlas.place
        self._approaches = Surroundings(atlas.places_leading_to, state.owners)

    @property
    def stage(self) -> Stage:
        if self.state.ending:
            return "over"
        return "picks" if self.state.round == PICKS_ROUND else "orders"

    def tell(self, report: Report, audience: Audience = EVERYONE) -> None:
        self.events.append(Event(report, audience))

    def side_audience(self, seat: Seat, is_public: bool = False) -> Audience:
        return self.sides.audience[seat] | (EVERYONE if is_public else NOBODY)

    def owner(self, territory: TerritoryId) -> Owner:
        return self.state.owners[self._place[territory]]

    def armies(self, territory: TerritoryId) -> int:
        return self.state.armies[self._place[territory]]

    def cities(self, territory: TerritoryId) -> int:
        return self.state.cities[self._place[territory]] if self.state.cities else 0

    def units(self, territory: TerritoryId) -> tuple[Unit, ...]:
        return self.state.units.get(territory, ())

    def structures(self, territory: TerritoryId) -> dict[str, int]:
        return dict(sorted(self.state.structures.get(territory, {}).items()))

    def has_commander(self, territory: TerritoryId) -> bool:
        player = self.players.get(self.owner(territory))
        return player is not None and player.commander == territory

    def set_owner(self, territory: TerritoryId, owner: Owner) -> None:
        place = self._place[territory]
        for surroundings in (self._approaches, self.sight.surroundings):
            surroundings.note_change(place, self.state.owners[place], owner)
        self.state.owners[place] = owner
        self.changed.append(territory)

    def set_armies(self, territory: TerritoryId, armies: int) -> None:
        self.state.armies[self._place[territory]] = armies
        self.changed.append(territory)

    def add_armies(self, territory: TerritoryId, armies: int) -> None:
        self.state.armies[self._place[territory]] += armies
        self.changed.append(territory)

    def set_cities(self, territory: TerritoryId, cities: int) -> None:
        if not self.state.cities:
            self.state.cities = [0] * len(self._place)
        self.state.cities[self._place[territory]] = cities
        self.changed.append(territory)

    def set_units(self, territory: TerritoryId, units: Iterable[Unit]) -> None:
        self.garrisons.put(territory, tuple(units))
        self.changed.append(territory)

    def set_structures(self, territory: TerritoryId, structures: dict[str, int]) -> None:
        self.state.structures.pop(territory, None)
        if structures:
            self.state.structures[territory] = structures
        self.changed.append(territory)

    def set_commander(self, seat: Seat, territory: TerritoryId | None) -> None:
        player = self.players[seat]
        self.changed += (land for land in (player.commander, territory) if land is not None)
        player.commander = territory

    def territories_of(self, owner: Owner) -> list[TerritoryId]:
        held = zip(self.atlas.ids, self.state.owners, strict=True)
        return [territory for territory, holder in held if holder == owner]

    def borders_on(self, seat: Seat, territory: TerritoryId) -> bool:
        return seat in self._approaches.owners_around(self._place[territory])

    def is_playing(self, seat: Owner) -> bool:
        return seat in self.players and self.players[seat].status == "playing"

    def is_friend(self, seat: Seat, owner: Owner) -> bool:
        """Whether the owner is the seat itself or a teammate that still plays."""
        return self.sides.together(seat, owner) and self.is_playing(owner)

    def playing(self) -> list[Player]:
        return [player for player in self.state.players if player.status == "playing"]

    def humans(self) -> list[Player]:
        return [player for player in self.playing() if not player.ai]

    def sides_left(self) -> set[Side]:
        return {self.sides.side[player.seat] for player in self.playing()}
