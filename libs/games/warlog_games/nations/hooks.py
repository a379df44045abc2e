"""What a Python mod can see and do."""

from copy import deepcopy
from typing import Annotated, Literal

import msgspec

from warlog_engine import EffectError, HookCall, Record
from warlog_games.nations import limits
from warlog_games.nations.events import Announced, Detail, Modifier
from warlog_games.nations.game import Game
from warlog_games.nations.orders import Order
from warlog_games.nations.state import Name, Province, State, Stock, Text, Unit

Side = Literal["attacker", "defender"]


class _Effect(Record, tag_field="type"):
    pass


class Book(_Effect, tag="book"):
    nation: Name
    stock: Stock
    amount: Annotated[int, msgspec.Meta(ge=-limits.AMOUNT, le=limits.AMOUNT)]
    reason: Text


class Announce(_Effect, tag="announce"):
    text: Text


class Modify(_Effect, tag="modify"):
    side: Side
    name: Name
    bp: Annotated[int, msgspec.Meta(ge=-100, le=100)]


class Forbid(_Effect, tag="forbid"):
    reason: Text


Effect = Book | Announce | Modify | Forbid


class _Call(HookCall[Effect]):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.day = game.day

    def world(self) -> State:
        """A copy of the world as it is now."""
        return self._game.state.copy()

    def book(self, nation: str, stock: Stock, amount: int, reason: str) -> None:
        """Change a stock, with a line in the ledger."""
        self.emit(Book(nation, stock, amount, reason))

    def announce(self, text: str) -> None:
        """Add a line to the day's report."""
        self.emit(Announce(text))

    def apply(self, effect: Effect) -> None:
        try:
            checked: Effect = msgspec.json.decode(msgspec.json.encode(effect), type=Effect)
        except (msgspec.MsgspecError, TypeError, ValueError) as error:
            raise EffectError(str(error)) from None
        match checked:
            case Book(nation, stock, amount, reason):
                if nation not in self._game.nations:
                    raise EffectError(f"there is no nation called {nation!r}")
                self._game.book(nation, stock, amount, "mod", Detail(mod=self.mod, reason=reason))
            case Announce(text):
                self._game.events.append(Announced(self.mod, text))
            case _:
                self._take(checked)

    def _take(self, effect: Effect) -> None:
        raise EffectError(f"{type(effect).__name__} is not allowed in on_{self.hook}")


class DayStartCall(_Call):
    """Before the day's diplomacy."""

    hook = "day_start"


class DayEndCall(_Call):
    """After exhaustion, and before nations that are unstable withdraw."""

    hook = "day_end"


class OrderCall(_Call):
    """Before an order is carried out."""

    hook = "order"

    def __init__(self, game: Game, nation: str, order: Order) -> None:
        super().__init__(game)
        self.nation = nation
        self.order = order
        self._objection: str | None = None

    @property
    def objection(self) -> str | None:
        return self._objection

    def forbid(self, reason: str) -> None:
        self.emit(Forbid(reason))

    def _take(self, effect: Effect) -> None:
        if isinstance(effect, Forbid):
            self._objection = f"{self.mod}: {effect.reason}"
        else:
            super()._take(effect)


class BattleCall(_Call):
    """Before the dice are rolled. The province and the units are copies."""

    hook = "battle"

    def __init__(
        self,
        game: Game,
        province: Province,
        attacker: tuple[Unit, list[Modifier]],
        defender: tuple[Unit, list[Modifier]],
    ) -> None:
        super().__init__(game)
        self.province = deepcopy(province)
        self.attacker = deepcopy(attacker[0])
        self.defender = deepcopy(defender[0])
        self._modifiers = {"attacker": attacker[1], "defender": defender[1]}

    def modifiers(self, side: Side) -> tuple[Modifier, ...]:
        return tuple(self._modifiers[side])

    def modify(self, side: Side, name: str, bp: int) -> None:
        """Add a bonus or a penalty, which the battle's working shows by this name."""
        self.emit(Modify(side, name, bp))

    def _take(self, effect: Effect) -> None:
        if isinstance(effect, Modify):
            self._modifiers[effect.side].append(Modifier("mod", effect.bp, effect.name))
        else:
            super()._take(effect)
