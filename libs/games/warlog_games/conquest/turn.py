"""What the rules keep track of while one round's orders run."""

from collections import Counter, defaultdict

from warlog_engine import Clerk, Dice, Seat
from warlog_games.conquest.combat import Force
from warlog_games.conquest.events import NOBODY, Audience
from warlog_games.conquest.game import Game
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import Diplomacy
from warlog_games.conquest.ownership import eliminate, hand_over
from warlog_games.conquest.state import Owner


class Turn:
    def __init__(self, game: Game, dice: Dice, clerk: Clerk | None = None) -> None:
        self.game = game
        self.clerk = clerk or Clerk()
        self.dice = dice
        self.is_decided = False
        """Whether at most one side is left, which stops the turn."""
        self.spent: defaultdict[TerritoryId, int] = defaultdict(int)
        """Armies that cannot move again."""
        self.spent_commanders: set[Seat] = set()
        self.spent_units: set[str] = set()
        self.capturers: set[Seat] = set()
        self.priority: defaultdict[Seat, int] = defaultdict(int)
        self.free_armies: defaultdict[Seat, int] = defaultdict(int)
        self.bought_armies: defaultdict[Seat, int] = defaultdict(int)
        self.cities_owned: dict[Seat, int] = {}
        """Counted when a seat first builds, and again after any change that could alter it."""
        self.active_card_counts = Counter(card.seat for card in game.state.active_cards)
        plays = [card.play for card in game.state.active_cards]
        self._pacts = {frozenset(play.seats) for play in plays if isinstance(play, Diplomacy)}
        self._held = Counter(game.state.owners)
        self._fallen: set[Owner] = set()

    def at_peace(self, one: Owner, other: Owner) -> bool:
        return bool(self._pacts) and frozenset((one, other)) in self._pacts

    def movable(self, seat: Seat, territory: TerritoryId) -> Force:
        game = self.game
        fixed = self.spent.get(territory, 0) + game.settings.one_army_stands_guard
        commander = game.players[seat].commander == territory and seat not in self.spent_commanders
        units = game.units(territory)
        if units:
            units = tuple(unit for unit in units if unit.id not in self.spent_units)
        return Force(max(0, game.armies(territory) - fixed), commander, units)

    def kill(self, territory: TerritoryId, armies: int) -> None:
        """Spent armies die first."""
        self.game.add_armies(territory, -armies)
        if territory in self.spent:
            self.spent[territory] = max(0, self.spent[territory] - armies)

    def kill_commander(self, seat: Seat) -> None:
        self.game.set_commander(seat, None)
        self.doom(seat)

    def doom(self, seat: Seat) -> None:
        """The seat is eliminated once the order is through."""
        self._fallen.add(seat)

    def hand_over(self, owners: dict[TerritoryId, Owner], witnesses: Audience = NOBODY) -> None:
        for territory, owner in owners.items():
            self._held[self.game.owner(territory)] -= 1
            self._held[owner] += 1
        losers = [self.game.owner(territory) for territory in owners]
        self._fallen.update(loser for loser in losers if not self._held[loser])
        self.cities_owned.clear()
        hand_over(self.game, owners, witnesses)

    def eliminate_fallen(self) -> None:
        if not self._fallen:
            return
        if fallen := [player for player in self.game.playing() if player.seat in self._fallen]:
            eliminate(self.game, fallen)
            self.is_decided = len(self.game.sides_left()) <= 1
        self._fallen.clear()
