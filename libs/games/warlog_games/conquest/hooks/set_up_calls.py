"""The hooks that run before round 1."""

from bisect import bisect_left
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from warlog_engine import EffectError, RefusalError, Seat, Table
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.call import Call, GameCall
from warlog_games.conquest.hooks.changes import change_fog, change_seat, change_territory
from warlog_games.conquest.hooks.effects import (
    Change,
    ChangeSettings,
    Edit,
    Effect,
    LiftFog,
    SetPickable,
    TerritoryChange,
)
from warlog_games.conquest.hooks.validation import check_change, check_territory, require
from warlog_games.conquest.maps.model import BonusId, Map, TerritoryId
from warlog_games.conquest.read_settings import changed_settings
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import NEUTRAL

Picks = Mapping[Seat, tuple[TerritoryId, ...]]


class CreatedCall(Call):
    """The game was just created. This is the only time that its settings can change."""

    hook = "created"

    def __init__(self, game_map: Map, settings: Settings) -> None:
        super().__init__()
        self._map = game_map
        self._settings = settings

    @property
    def map(self) -> Map:
        return self._map

    @property
    def settings(self) -> Settings:
        return self._settings

    def change_settings(self, **changes: Any) -> None:
        """In the form that a host types, and under the same checks."""
        self.emit(ChangeSettings(changes))

    def set_bonus_values(self, values: Mapping[BonusId, int]) -> None:
        """The host's values for other bonuses stay."""
        merged = {each.bonus: each.value for each in self._settings.bonus_values} | dict(values)
        listed = [{"bonus": bonus, "value": value} for bonus, value in sorted(merged.items())]
        self.change_settings(bonus_values=listed)

    def add_card(self, name: str, **fields: Any) -> None:
        """Put a card named `<mod>/<card>` in the game, with room for its minimum of pieces."""
        settings, cards = self._settings, self._settings.cards.in_game()
        minimums = {card: rules.minimum_per_turn for card, rules in cards.items()}
        if isinstance(minimum := fields.get("minimum_per_turn"), int):
            minimums[name] = minimum
        pieces = max(settings.pieces_per_turn, sum(minimums.values()))
        self.change_settings(cards={"custom": {name: fields}}, pieces_per_turn=pieces)

    def _take(self, effect: Effect) -> bool:
        if not isinstance(effect, ChangeSettings):
            return False
        try:
            self._settings = changed_settings(self._settings, effect.changes, self._map)
        except RefusalError as refusal:
            raise EffectError(refusal.detail) from None
        return True


class _BoardCall(GameCall):
    def edit(self, *changes: Change) -> None:
        """Change the starting position, before anybody sees it."""
        for change in changes:
            self.emit(Edit(change))

    def _take(self, effect: Effect) -> bool:
        if not isinstance(effect, Edit):
            return False
        game, change = self._game, effect.change
        check_change(game, change)
        if isinstance(change, TerritoryChange):
            owner = change_territory(game, change, game.owner(change.territory))
            game.set_owner(change.territory, owner)
            if owner != NEUTRAL:
                self._offer(change.territory, is_pickable=False)
        elif isinstance(change, FogMod | LiftFog):
            change_fog(game, change)
        else:
            change_seat(game, change)
        return True

    def _offer(self, territory: TerritoryId, is_pickable: bool) -> None:
        pickable = self._game.state.pickable
        at = bisect_left(pickable, territory)
        was_pickable = pickable[at : at + 1] == [territory]
        pickable[at : at + was_pickable] = [territory] if is_pickable else []


class StartDistributionCall(_BoardCall):
    """The board is laid out for manual picks, and the first cards are dealt."""

    hook = "start_distribution"

    def set_pickable(self, territory: TerritoryId, pickable: bool = True) -> None:
        self.emit(SetPickable(territory, pickable))

    def _take(self, effect: Effect) -> bool:
        if not isinstance(effect, SetPickable):
            return super()._take(effect)
        check_territory(self._game, effect.territory)
        is_neutral = self._game.owner(effect.territory) == NEUTRAL
        require(is_neutral or not effect.pickable, "only a neutral territory can be picked")
        self._offer(effect.territory, effect.pickable)
        return True


class StartGameCall(_BoardCall):
    """The starts are handed out, and round 1 is about to open."""

    hook = "start_game"

    def __init__(self, game: Game, table: Table, picks: Picks) -> None:
        super().__init__(game, table)
        self.picks: Picks = MappingProxyType(picks)
        """What each seat asked for. Empty in a game without picks."""
