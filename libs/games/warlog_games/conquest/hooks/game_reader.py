"""The game as mods read it: without fog, and with nothing that can be written to."""

from warlog_engine import Seat
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import hand_of
from warlog_games.conquest.income import bonuses_within, income
from warlog_games.conquest.maps.model import Bonus, BonusId, Map, TerritoryId
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import ActiveCard, HeldCards, IncomeEntry, Owner, Status
from warlog_games.conquest.units import Unit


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

    @property
    def fog_mods(self) -> tuple[FogMod, ...]:
        return tuple(fog for _, fog in sorted(self._game.state.fog_mods.items()))

    @property
    def income_changes(self) -> tuple[IncomeEntry, ...]:
        """Those for this round, and while it resolves, then those made for the next."""
        coming = (each for player in self._game.playing() for each in player.income_changes)
        return *self._game.paid_income_changes, *coming

    @property
    def move_order(self) -> tuple[Seat, ...]:
        """Of the round that is resolving, or else of the open one if it has been drawn."""
        game = self._game
        return tuple(game.move_order or filter(game.is_playing, game.state.move_order))

    def changed_since(self, mark: int) -> tuple[int, list[TerritoryId]]:
        """A new mark, and the territories written to since the given one. A step starts at 0."""
        changed = self._game.changed
        return len(changed), list(dict.fromkeys(changed[mark:]))

    def owner(self, territory: TerritoryId) -> Owner:
        return self._game.owner(territory)

    def armies(self, territory: TerritoryId) -> int:
        return self._game.armies(territory)

    def cities(self, territory: TerritoryId) -> int:
        return self._game.cities(territory)

    def units(self, territory: TerritoryId) -> tuple[Unit, ...]:
        return self._game.units(territory)

    def structures(self, territory: TerritoryId) -> dict[str, int]:
        """Without the cities."""
        return self._game.structures(territory)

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

    def team(self, seat: Seat) -> int | None:
        return self._game.sides.team.get(seat)

    def commander(self, seat: Seat) -> TerritoryId | None:
        return self._game.players[seat].commander

    def is_ai(self, seat: Seat) -> bool:
        return self._game.players[seat].ai

    def same_side(self, one: Owner, other: Owner) -> bool:
        return self._game.sides.together(one, other)

    def sees_armies(self, seat: Seat, territory: TerritoryId) -> bool:
        return bool(self._game.sight.of_armies(territory) >> seat & 1)

    def income(self, seat: Seat) -> int:
        return income(self._game, seat).total

    def local_armies(self, seat: Seat) -> dict[BonusId, int]:
        """The part of the income that must be deployed inside each bonus."""
        return {pool.bonus: pool.armies for pool in income(self._game, seat).local}

    def gold(self, seat: Seat) -> int:
        return self._game.players[seat].gold

    def cards(self, seat: Seat) -> tuple[HeldCards, ...]:
        return tuple(hand_of(self._game, seat).cards)

    def pieces(self, seat: Seat, card: str) -> int:
        return hand_of(self._game, seat).pieces.get(card, 0)


def game_behind(reader: GameReader) -> Game:
    """For the host of Lua mods, which is trusted not to write."""
    return reader._game
