"""What taking or keeping a territory is worth, in armies of income."""

from collections import Counter
from typing import NamedTuple

from warlog_games.conquest.maps.model import Bonus, BonusId, TerritoryId
from warlog_games.conquest.state import Owner
from warlog_games.conquest.tactics.position import Position
from warlog_games.conquest.tactics.routes import Routes

_ANY_LAND = 0.1
_TOWARDS_THE_ENEMY = 0.1
_ENEMY_LAND = 0.5
_MANY_RIVALS = 3
_COMMANDER = 100.0
_KEEPING = 0.6
"""A threat may never be carried out, while an attack that is ordered is."""


class _Progress(NamedTuple):
    owners: Counter[Owner | None]
    missing: int
    price: int
    """The armies that it takes to capture what is missing."""


class Worth:
    def __init__(self, position: Position, routes: Routes) -> None:
        self._position = position
        self._routes = routes
        self._progress: dict[BonusId, _Progress] = {}

    def of_taking(self, target: TerritoryId) -> float:
        position, settings = self._position, self._position.settings
        seen = position.seen[target]
        worth = _ANY_LAND + _TOWARDS_THE_ENEMY / (1 + self._routes.to_enemy(target))
        is_led = seen.commander or position.has_extra_commander(target, of=position.enemies)
        worth += self._of_hurting(target) + _COMMANDER * is_led
        worth += 1 / settings.territories_per_army if settings.territories_per_army else 0
        worth += (seen.cities or 0) * settings.commerce.city_income if settings.commerce else 0
        for bonus in position.bonuses_at.get(target, ()):
            worth += self._of_gaining(bonus) + self._of_breaking(bonus, target)
        # Even the last territory of a bonus that costs income may be the only way forward.
        return max(worth, _ANY_LAND / 10)

    def of_keeping(self, land: TerritoryId) -> float:
        position = self._position
        has_extra = position.has_extra_commander(land, of=position.friends)
        worth = _ANY_LAND + _COMMANDER * (position.own[land].commander or has_extra)
        if commerce := position.settings.commerce:
            worth += (position.seen[land].cities or 0) * commerce.city_income
        for bonus in position.bonuses_at.get(land, ()):
            worth += max(0, bonus.value) / (1 + self._of(bonus).missing) ** 2
        return worth * _KEEPING

    def is_held(self, bonus: Bonus) -> bool:
        return not self._of(bonus).missing

    def _of_hurting(self, target: TerritoryId) -> float:
        """An enemy keeps its base income until its last territory falls, so the small go first."""
        position = self._position
        if not position.is_enemy(target):
            return 0
        in_sight = position.land_in_sight[position.owner[target]]
        return _ENEMY_LAND + position.settings.base_income / in_sight

    def _of_gaining(self, bonus: Bonus) -> float:
        position = self._position
        owners, missing, price = self._of(bonus)
        if any(owners[mate] for mate in position.friends if mate != position.seat):
            return 0
        if bonus.value < 0:
            return bonus.value if missing == 1 else 0
        turns = max(1, price / position.income)
        return bonus.value / missing / turns

    def _of_breaking(self, bonus: Bonus, target: TerritoryId) -> float:
        """An enemy that holds all that we can see of a bonus may well hold the rest."""
        owners, owner = self._of(bonus).owners, self._position.owner[target]
        if not self._position.is_enemy(target) or owners[owner] + owners[None] < owners.total():
            return 0
        likelihood = (1 + owners[owner] / owners.total()) / 2
        # What one rival loses, the others gain from as much as we do.
        return bonus.value * likelihood / min(len(self._position.opponents), _MANY_RIVALS)

    def _of(self, bonus: Bonus) -> _Progress:
        if bonus.id not in self._progress:
            position = self._position
            missing = [land for land in bonus.territories if land not in position.own]
            self._progress[bonus.id] = _Progress(
                Counter(position.owner[land] for land in bonus.territories),
                len(missing),
                sum(map(position.to_capture, missing)),
            )
        return self._progress[bonus.id]
