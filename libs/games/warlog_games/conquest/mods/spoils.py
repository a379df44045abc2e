"""Pay for battles, which Commerce Plus and Advanced Diplomacy both offer."""

from collections import Counter
from functools import partial
from typing import Annotated

from pydantic import Field

from warlog_engine import ModSettings, Seat
from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.modding import GameReader, GoldChange, OrderCall
from warlog_games.conquest.mods.aftermath import Tally
from warlog_games.conquest.mods.board import attack_in
from warlog_games.conquest.mods.holdings import bonuses_by_territory
from warlog_games.conquest.state import Owner

Rate = Annotated[int, Field(ge=-10_000, le=10_000)]


class Bounties(ModSettings):
    per_army_killed: Rate = Field(
        default=1, description="Paid to attacker and defender for each army that they kill."
    )
    per_territory_captured: Rate = Field(default=5, description="Paid for each capture.")
    per_bonus_completed: Rate = Field(
        default=10, description="Paid for each bonus that a capture completes."
    )


def payment(seat: Seat, gold: int) -> GoldChange:
    """A huge battle at a high rate can come to more than a seat can hold."""
    return GoldChange(seat, max(-LARGEST_COUNT, min(gold, LARGEST_COUNT)))


class Spoils:
    """One round's earnings. Show it every order."""

    def __init__(self, bounties: Bounties, game: GameReader) -> None:
        self._bounties = bounties
        self._bonuses_at = bonuses_by_territory(game)
        self._tally = Tally()
        self._earned: Counter[Owner] = Counter()

    def watch(self, call: OrderCall) -> None:
        self._tally.catch_up()
        if attack := attack_in(call):
            defender = call.game.owner(attack.target)
            self._tally.if_kept(call, partial(self._count, call, attack.target, defender))

    def collect(self) -> Counter[Owner]:
        """What has been earned since the last time."""
        self._tally.catch_up()
        earned, self._earned = self._earned, Counter()
        return earned

    def _count(self, call: OrderCall, target: int, defender: Owner) -> None:
        game, seat, result, pay = call.game, call.seat, call.result, self._bounties
        if result is None:
            return
        self._earned[seat] += pay.per_army_killed * result.defenders_killed.armies
        self._earned[defender] += pay.per_army_killed * result.attackers_killed.armies
        if result.captured:
            completed = sum(
                all(game.owner(land) == seat for land in bonus.territories)
                for bonus in self._bonuses_at[target]
            )
            self._earned[seat] += pay.per_territory_captured + pay.per_bonus_completed * completed
