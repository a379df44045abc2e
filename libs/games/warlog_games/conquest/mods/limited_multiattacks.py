"""Limited Multiattacks: a chain of attacks is only so long."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from pydantic import Field

from warlog_engine import Dice, Example, Fault, Mod, ModSettings, Seat
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import CreatedCall, OrderCall
from warlog_games.conquest.mods.aftermath import Tally
from warlog_games.conquest.orders import CardPlay, Move
from warlog_games.conquest.settings import Settings

_Trigger = Literal["reinforcement", "gift", "airlift", "reconnaissance", "spy", "surveillance"]
_UNLIMITED = 0


class LimitedMultiattacksSettings(ModSettings):
    max_attacks: int = Field(
        default=5,
        ge=0,
        le=100_000,
        title="Attacks in a row",
        description="The longest chain of captures. 0 is no limit, and needs a trigger card.",
    )
    continue_after_failure: bool = Field(
        default=True,
        title="Continue after a failure",
        description="Whether armies may leave a territory after a move from it fails.",
    )
    trigger_cards: tuple[_Trigger, ...] = Field(
        default=(),
        max_length=6,
        title="Trigger cards",
        description="If any is listed, a player has chains only in a round in which it plays one.",
    )


class LimitedMultiattacks(Mod[LimitedMultiattacksSettings]):
    """Switches multi-attack on, and limits how many territories in a row an army may take."""

    name = "limited-multiattacks"
    game_type = "conquest"
    settings_model = LimitedMultiattacksSettings
    example = Example({"max_attacks": 2})

    @classmethod
    def check_game(
        cls, settings: LimitedMultiattacksSettings, game_map: Map, game_settings: Settings
    ) -> Iterable[Fault]:
        if settings.max_attacks == _UNLIMITED and not settings.trigger_cards:
            message = "Without a trigger card, no limit is plain multi-attack. Give 1 or more."
            yield Fault("no_trigger_card", message, field="max_attacks")
        for card in settings.trigger_cards:
            if card not in game_settings.cards.in_game():
                yield Fault("no_such_card", f"The game has no {card} card.", field="trigger_cards")

    def __init__(self, settings: LimitedMultiattacksSettings, dice: Dice) -> None:
        super().__init__(settings, dice)
        self._tally = Tally()
        self._allowances: dict[int, int] = {}
        self._triggered: dict[Seat, int] = {}
        """The seats that played a trigger card, each with the mark of the board at that time."""

    def on_created(self, call: CreatedCall) -> None:
        call.change_settings(multi_attack=True)

    def on_order(self, call: OrderCall) -> None:
        self._tally.catch_up()
        order = call.order
        if call.is_skipped:
            return
        if isinstance(order, CardPlay) and order.card in self.settings.trigger_cards:
            self._note_trigger(call)
        elif isinstance(order, Move) and call.game.owner(order.source) == call.seat:
            if self._may_leave(call.seat, order.source):
                self._tally.if_kept(call, partial(self._count, call, order))
            else:
                call.skip("The armies on that territory have no attacks left this round.")

    def _allowance(self, territory: int) -> int:
        at_first = 1 if self.settings.trigger_cards else self.settings.max_attacks
        return self._allowances.get(territory, at_first)

    def _may_leave(self, seat: Seat, territory: int) -> bool:
        has_no_limit = self.settings.max_attacks == _UNLIMITED and seat in self._triggered
        return has_no_limit or self._allowance(territory) > 0

    def _count(self, call: OrderCall, move: Move) -> None:
        result = call.result
        has_failed = result is None or (result.is_attack and not result.captured)
        if result is not None and result.captured:
            self._allowances[move.target] = max(0, self._allowance(move.source) - 1)
        elif has_failed and not self.settings.continue_after_failure:
            self._allowances[move.source] = 0

    def _note_trigger(self, call: OrderCall) -> None:
        game, seat = call.game, call.seat
        mark, changed = game.changed_since(self._triggered.get(seat, 0))
        # A second card can only matter to land that has changed since the first.
        candidates = changed if seat in self._triggered else game.territories
        lands = [land for land in candidates if game.owner(land) == seat]
        self._tally.if_kept(call, partial(self._raise, seat, lands, mark))

    def _raise(self, seat: Seat, lands: list[int], mark: int) -> None:
        self._triggered[seat] = mark
        self._allowances |= dict.fromkeys(lands, max(1, self.settings.max_attacks))
