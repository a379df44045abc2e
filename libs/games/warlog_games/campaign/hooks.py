"""What a Python mod of `campaign` can read and do."""

from copy import deepcopy
from typing import Annotated

from msgspec import Meta

from warlog_engine import EffectError, HookCall, Record
from warlog_games.campaign import casualties, views
from warlog_games.campaign.events import Announced, Fixture, Term
from warlog_games.campaign.guide.model import Change, Guide
from warlog_games.campaign.names import Name, Remark
from warlog_games.campaign.orders import Reference
from warlog_games.campaign.war import War

__all__ = ["BattleCall", "RoundEndCall", "RoundStartCall"]

_MOST_CHANGE = 1000


class _Effect(Record, tag_field="type"):
    pass


class Announce(_Effect, tag="announce"):
    text: Remark


class Deplete(_Effect, tag="deplete"):
    unit: Reference
    depletions: Annotated[int, Meta(ge=-_MOST_CHANGE, le=_MOST_CHANGE)]
    cause: Name


class AddPower(_Effect, tag="add_power"):
    side: Name
    amount: Change
    cause: Name


ModEffect = Announce | Deplete | AddPower


class _Call(HookCall[ModEffect]):
    def __init__(self, war: War) -> None:
        super().__init__()
        self._war = war
        self.round = war.state.round

    @property
    def guide(self) -> Guide:
        return deepcopy(self._war.guide)

    def view(self) -> views.View:
        """The war as the judge sees it now."""
        return deepcopy(views.judges_view(self._war))

    def announce(self, text: str) -> None:
        self.emit(Announce(text))

    def apply(self, effect: ModEffect) -> None:
        if not isinstance(effect, Announce):
            raise EffectError(f"on_{self.hook} cannot do that")
        self._war.announce(Announced(effect.text))


class _RoundCall(_Call):
    def deplete(self, unit: str, depletions: int, cause: str) -> None:
        """Below 0 it heals."""
        self.emit(Deplete(unit, depletions, cause))

    def apply(self, effect: ModEffect) -> None:
        if not isinstance(effect, Deplete):
            return super().apply(effect)
        unit = self._war.unit(effect.unit)
        if unit is None or not unit.is_brigade:
            raise EffectError(f"there is no brigade {effect.unit!r}")
        if effect.depletions < 0:
            return casualties.heal(self._war, unit, -effect.depletions)
        return casualties.deplete(self._war, unit, effect.depletions, "mod", effect.cause)


class RoundStartCall(_RoundCall):
    """Before the report days."""

    hook = "round_start"


class RoundEndCall(_RoundCall):
    """After blockades and trespass, before the goals are checked."""

    hook = "round_end"


class BattleCall(_Call):
    """As a battle goes on the schedule."""

    hook = "battle"

    def __init__(self, war: War, fixture: Fixture) -> None:
        super().__init__(war)
        self.fixture = fixture

    def add_power(self, side: str, amount: int, cause: str) -> None:
        self.emit(AddPower(side, amount, cause))

    def apply(self, effect: ModEffect) -> None:
        if not isinstance(effect, AddPower):
            return super().apply(effect)
        if effect.side not in self._war.atlas.sides:
            raise EffectError(f"there is no side {effect.side!r}")
        battle = next(each for each in self._war.state.battles if each.id == self.fixture.battle)
        return battle.modifiers.setdefault(effect.side, []).append(
            Term("mod", effect.amount, effect.cause)
        )
