"""The board as a seat knows it, for order checks and options.

A fog mod can hide even a seat's own land. The seat is still told which territories it holds, or it
could not deploy, but what stands there is taken on trust until the orders run.
"""

from functools import cached_property

from warlog_engine import Seat
from warlog_games.conquest.game import Game
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.units import Unit


class Knowledge:
    def __init__(self, game: Game, seat: Seat) -> None:
        self.game = game
        self.seat = seat
        self._bit = 1 << seat
        self._may_be_blind = bool(game.sight.cover.hindered.own_land & self._bit)

    @cached_property
    def hidden_own_land(self) -> frozenset[TerritoryId]:
        own = self.game.territories_of(self.seat) if self._may_be_blind else ()
        return frozenset(land for land in own if not self.game.sight.of_armies(land) & self._bit)

    def sees_own(self, territory: TerritoryId) -> bool:
        return self.game.owner(territory) == self.seat and territory not in self.hidden_own_land

    def is_friendly(self, territory: TerritoryId) -> bool:
        game, owner = self.game, self.game.owner(territory)
        if owner != self.seat and self._may_be_blind:
            is_seen = bool(game.sight.of_owner(territory) & self._bit)
            return is_seen and game.is_friend(self.seat, owner)
        return game.is_friend(self.seat, owner)

    def has_commander(self, territory: TerritoryId) -> bool:
        return self.game.has_commander(territory) and self.sees_own(territory)

    def units(self, territory: TerritoryId) -> tuple[Unit, ...]:
        units = self.game.units(territory)
        return units if units and self.sees_own(territory) else ()

    def cities(self, territory: TerritoryId) -> int:
        return self.game.cities(territory) if self.sees_own(territory) else 0

    def cities_owned(self) -> int:
        own = self.game.territories_of(self.seat) if self.game.state.cities else ()
        return sum(map(self.cities, own))

    def may_have_commander(self, source: TerritoryId, after_moving: bool = False) -> bool:
        return self._may_be_on(self.game.players[self.seat].commander, source, after_moving)

    def may_have_unit(self, unit_id: str, source: TerritoryId, after_moving: bool = False) -> bool:
        return self._may_be_on(self.game.garrisons.territory_of(unit_id), source, after_moving)

    def _may_be_on(self, post: TerritoryId | None, source: TerritoryId, after_moving: bool) -> bool:
        if post is not None and self.sees_own(post):
            return after_moving or post == source
        return bool(self.hidden_own_land) if after_moving else source in self.hidden_own_land
