"""A turn's orders as they take shape. Every army is accounted for, which keeps them legal."""

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum

from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.maps.model import BonusId, TerritoryId
from warlog_games.conquest.orders import Deploy, Move
from warlog_games.conquest.tactics.position import Position


class Timing(IntEnum):
    """When a move runs among the seat's own."""

    ESCAPE = 0
    RELIEF = 1
    RAID = 2
    EXPANSION = 3
    MARCH = 4
    ASSAULT = 5
    """Last, once the enemy's stacks may have moved or spent themselves."""
    FOLLOW_UP = 6


@dataclass
class Sortie:
    source: TerritoryId
    target: TerritoryId
    armies: int
    timing: Timing
    commander: bool = False
    units: tuple[str, ...] = ()

    def as_move(self) -> Move:
        armies = min(self.armies, LARGEST_COUNT)
        return Move(self.source, self.target, armies, commander=self.commander, units=self.units)


class Plan:
    def __init__(self, position: Position, armies: int) -> None:
        options = position.options
        self.pools = {pool.bonus: pool.armies for pool in options.local_armies}
        """What is left of the armies that must be deployed inside their bonus."""
        self.free = armies - sum(self.pools.values())
        self.deploys: Counter[TerritoryId] = Counter()
        self.idle = {source.territory: source.movable for source in options.sources}
        """Armies that can move and have no task yet."""
        self.sorties: dict[tuple[TerritoryId, TerritoryId], Sortie] = {}
        self.attacks_from: dict[TerritoryId, list[Sortie]] = {}
        self.targets: set[TerritoryId] = set()
        self.garrisons: set[TerritoryId] = set()
        """The territories whose armies stay to defend them."""
        self.walls: set[TerritoryId] = set()
        """Those that a blockade turns neutral, so that a transfer there would be lost."""
        self._no_split = position.settings.no_split
        self._sealed: set[TerritoryId] = set()
        self._pool_at: dict[TerritoryId, BonusId] = {
            land: bonus
            for bonus in self.pools
            for land in position.atlas.bonuses[bonus].territories
        }

    def as_deploys(self) -> list[Deploy]:
        return [
            Deploy(land, min(left, LARGEST_COUNT))
            for land, armies in self.deploys.items()
            for left in range(armies, 0, -LARGEST_COUNT)
        ]

    def can_send_from(self, source: TerritoryId) -> bool:
        return source not in self._sealed

    def seal(self, source: TerritoryId) -> None:
        """Nothing more leaves the territory."""
        self._sealed.add(source)
        self.idle[source] = 0

    def can_muster(self, land: TerritoryId) -> int:
        pool = self.pools[self._pool_at[land]] if land in self._pool_at else 0
        return self.idle[land] + pool + self.free

    def deploy(self, land: TerritoryId, armies: int) -> None:
        from_pool = 0
        if (bonus := self._pool_at.get(land)) is not None:
            from_pool = min(armies, self.pools[bonus])
            self.pools[bonus] -= from_pool
        self.free -= armies - from_pool
        self.deploys[land] += armies
        self.idle[land] += armies

    def deploy_pool(self, bonus: BonusId, land: TerritoryId) -> None:
        """By name, since a mod's income can give a territory two bonuses that pay."""
        self.deploys[land] += self.pools[bonus]
        self.idle[land] += self.pools[bonus]
        self.pools[bonus] = 0

    def assign(self, land: TerritoryId, armies: int) -> None:
        """Give this many armies a task, and deploy those that are lacking."""
        self.deploy(land, max(0, armies - self.idle[land]))
        self.idle[land] -= armies

    def garrison(self, land: TerritoryId, armies: int) -> None:
        self.assign(land, armies)
        self.garrisons.add(land)
        if self._no_split:
            self.seal(land)

    def send(self, source: TerritoryId, target: TerritoryId, armies: int, timing: Timing) -> Sortie:
        self.assign(source, armies)
        sortie = self.sorties.setdefault((source, target), Sortie(source, target, 0, timing))
        sortie.armies += armies
        if self._no_split:
            self.seal(source)
        return sortie

    def attack(
        self, source: TerritoryId, target: TerritoryId, armies: int, timing: Timing
    ) -> Sortie:
        is_new = (source, target) not in self.sorties
        sortie = self.send(source, target, armies, timing)
        if is_new:
            self.attacks_from.setdefault(source, []).append(sortie)
        self.targets.add(target)
        return sortie
