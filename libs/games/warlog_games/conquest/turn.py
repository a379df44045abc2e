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
        self.pacts = {frozenset(play.seats) for play in plays if isinstance(play, Diplomacy)}
        self._held = Counter(game.state.owners)
        self.fallen: set[Owner] = set()
        """Those to be eliminated once the order in hand is through."""

    def at_peace(self, one: Owner, other: Owner) -> bool:
        return frozenset((one, other)) in self.pacts

    def movable(self, seat: Seat, territory: TerritoryId) -> Force:
        game = self.game
        free = game.armies(territory) - game.settings.one_army_stands_guard
        free -= self.spent.get(territory, 0)
        commander = game.players[seat].commander == territory and seat not in self.spent_commanders
        if units := game.state.units.get(territory, ()):
            units = tuple(unit for unit in units if unit.id not in self.spent_units)
        return Force(free if free > 0 else 0, commander, units)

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
        self.fallen.add(seat)

    def hand_over(self, owners: dict[TerritoryId, Owner], witnesses: Audience = NOBODY) -> None:
        held, losers = self._held, list(map(self.game.owner, owners))
        for loser, winner in zip(losers, owners.values(), strict=True):
            held[loser] -= 1
            held[winner] += 1
        for loser in losers:
            if not held[loser]:
                self.fallen.add(loser)
        self.cities_owned.clear()
        hand_over(self.game, owners, witnesses)

    def eliminate_fallen(self) -> None:
        if fallen := [player for player in self.game.playing() if player.seat in self.fallen]:
            eliminate(self.game, fallen)
            self.is_decided = len(self.game.sides_left()) <= 1
        self.fallen.clear()
