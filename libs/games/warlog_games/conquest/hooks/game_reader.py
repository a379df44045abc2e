"""The game as mods read it: without fog, and with nothing that can be written to."""

from warlog_engine import Seat
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import hand_of
from warlog_games.conquest.income import bonuses_within, income
from warlog_games.conquest.maps.model import Bonus, Map, TerritoryId
from warlog_games.conquest.settings import CardKind, Settings
from warlog_games.conquest.state import ActiveCard, HeldCards, Owner, Status


class GameReader:
    """Always current: it shows every order that has run, and not the one being looked at."""

    __slots__ = ("_game",)

    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def map(self) -> Map:
        return self._game.atlas.map

    @property
    def settings(self) -> Settings:
        return self._game.settings

    @property
    def round(self) -> int:
        """0 during the set-up and the picks."""
        return self._game.state.round

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self._game.players)

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(player.seat for player in self._game.playing())

    @property
    def territories(self) -> tuple[TerritoryId, ...]:
        return self._game.atlas.ids

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        """With the values that they have in this game."""
        return tuple(self._game.atlas.bonuses.values())

    @property
    def wastelands(self) -> tuple[TerritoryId, ...]:
        return tuple(self._game.state.wastelands)

    @property
    def pickable(self) -> tuple[TerritoryId, ...]:
        return tuple(self._game.state.pickable)

    @property
    def active_cards(self) -> tuple[ActiveCard, ...]:
        return tuple(self._game.state.active_cards)

    def owner(self, territory: TerritoryId) -> Owner:
        return self._game.owner(territory)

    def armies(self, territory: TerritoryId) -> int:
        return self._game.armies(territory)

    def cities(self, territory: TerritoryId) -> int:
        return self._game.cities(territory)

    def has_commander(self, territory: TerritoryId) -> bool:
        return self._game.has_commander(territory)

    def neighbours(self, territory: TerritoryId) -> tuple[TerritoryId, ...]:
        return self._game.atlas.neighbours[territory]

    def territories_of(self, owner: Owner) -> list[TerritoryId]:
        return self._game.territories_of(owner)

    def bonuses_of(self, seat: Seat) -> list[Bonus]:
        places = {self._game.atlas.place[land] for land in self.territories_of(seat)}
        return bonuses_within(self._game, places)

    def status(self, seat: Seat) -> Status:
        return self._game.players[seat].status

    def is_ai(self, seat: Seat) -> bool:
        return self._game.players[seat].ai

    def same_side(self, one: Owner, other: Owner) -> bool:
        return self._game.sides.together(one, other)

    def sees_armies(self, seat: Seat, territory: TerritoryId) -> bool:
        return bool(self._game.sight.of_armies(territory) >> seat & 1)

    def income(self, seat: Seat) -> int:
        return income(self._game, seat).total

    def gold(self, seat: Seat) -> int:
        return self._game.players[seat].gold

    def cards(self, seat: Seat) -> tuple[HeldCards, ...]:
        return tuple(hand_of(self._game, seat).cards)

    def pieces(self, seat: Seat, card: CardKind) -> int:
        return hand_of(self._game, seat).pieces.get(card, 0)
