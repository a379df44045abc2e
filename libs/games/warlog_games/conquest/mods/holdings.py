"""What each owner holds, kept current at a cost that grows with the changes, not with the map."""

from collections import Counter, defaultdict

from warlog_games.conquest.maps.model import Bonus, BonusId, TerritoryId
from warlog_games.conquest.modding import GameReader
from warlog_games.conquest.state import Owner


def bonuses_by_territory(game: GameReader) -> defaultdict[TerritoryId, list[Bonus]]:
    around: defaultdict[TerritoryId, list[Bonus]] = defaultdict(list)
    for bonus in game.bonuses:
        for land in bonus.territories:
            around[land].append(bonus)
    return around


class Holdings:
    def __init__(self, game: GameReader) -> None:
        self.territories: Counter[Owner] = Counter()
        self.armies: Counter[Owner] = Counter()
        self.bonuses: Counter[Owner] = Counter()
        self._game = game
        self._bonuses_at = bonuses_by_territory(game)
        self._shares: Counter[tuple[BonusId, Owner]] = Counter()
        self._counted: dict[TerritoryId, tuple[Owner, int]] = {}
        self._mark, _ = game.changed_since(0)
        for land in game.territories:
            self._counted[land] = game.owner(land), game.armies(land)
            self._count(land, 1)

    def refresh(self) -> dict[TerritoryId, Owner]:
        """Returns the territories that have changed, each with the owner that it had."""
        self._mark, changed = self._game.changed_since(self._mark)
        former_owners = {land: self._counted[land][0] for land in changed}
        for land in changed:
            self._count(land, -1)
            self._counted[land] = self._game.owner(land), self._game.armies(land)
            self._count(land, 1)
        return former_owners

    def _count(self, land: TerritoryId, sign: int) -> None:
        owner, armies = self._counted[land]
        self.territories[owner] += sign
        self.armies[owner] += sign * armies
        for bonus in self._bonuses_at[land]:
            share, whole = (bonus.id, owner), len(bonus.territories)
            self.bonuses[owner] -= self._shares[share] == whole
            self._shares[share] += sign
            self.bonuses[owner] += self._shares[share] == whole
