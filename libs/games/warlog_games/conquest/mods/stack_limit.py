"""Stack Limit: only so many armies on one territory."""

from msgspec.structs import replace
from pydantic import Field

from warlog_engine import Example, ModSettings
from warlog_games.conquest.modding import (
    NEUTRAL,
    GameReader,
    OrderCall,
    Outcome,
    StartGameCall,
    TerritoryChange,
    TurnStartCall,
)
from warlog_games.conquest.mods.aftermath import ReactingMod
from warlog_games.conquest.mods.board import is_special
from warlog_games.conquest.orders import Airlift, Deploy, Move


class StackLimitSettings(ModSettings):
    limit: int = Field(
        default=20,
        ge=2,
        le=100_000,
        title="Stack limit",
        description="The most armies on a territory. Special units do not count.",
    )
    include_neutral: bool = Field(
        default=True, title="Limit neutrals too", description="Whether neutral stacks are cut too."
    )
    reissue_moves: bool = Field(
        default=False,
        title="Give shrunk moves anew",
        description="A move or airlift that asks for too many is skipped and given anew,"
        " so the player's next one follows at once.",
    )


class StackLimit(ReactingMod[StackLimitSettings]):
    """Cuts stacks to a limit, and deploys and moves to what fits under it."""

    name = "stack-limit"
    game_type = "conquest"
    settings_model = StackLimitSettings
    example = Example({"limit": 12})

    def on_start_game(self, call: StartGameCall) -> None:
        call.edit(*self._cuts(call.game))

    def on_turn_start(self, call: TurnStartCall) -> None:
        self.after(call, self._cut_stacks)

    def consider(self, call: OrderCall) -> None:
        order, result = call.order, call.result
        if call.is_skipped:
            return
        if isinstance(order, Deploy) and call.game.owner(order.territory) == call.seat:
            self._limit_deploy(call, order)
        elif isinstance(order, Move | Airlift) and result is not None:
            self._limit_move(call, order, result)

    @property
    def _rule(self) -> str:
        return f"A stack holds up to {self.settings.limit} armies."

    def _room(self, game: GameReader, territory: int) -> int:
        return max(0, self.settings.limit - game.armies(territory))

    def _cuts(self, game: GameReader) -> list[TerritoryChange]:
        limit, include_neutral = self.settings.limit, self.settings.include_neutral
        return [
            TerritoryChange(land, armies=limit)
            for land in game.territories
            if game.armies(land) > limit and (include_neutral or game.owner(land) != NEUTRAL)
        ]

    def _cut_stacks(self, call: OrderCall) -> None:
        if cuts := self._cuts(call.game):
            call.add_event(f"{self._rule} The others disband.", *cuts, visible_to=())

    def _limit_deploy(self, call: OrderCall, deploy: Deploy) -> None:
        room = self._room(call.game, deploy.territory)
        if deploy.armies > room:
            call.skip(f"{self._rule} There is room for {room}.")
            if room:
                call.add_order(call.seat, Deploy(deploy.territory, room), free=call.is_free)

    def _limit_move(self, call: OrderCall, order: Move | Airlift, result: Outcome) -> None:
        room = self.settings.limit if result.is_attack else self._room(call.game, order.target)
        message = f"{self._rule} Only {room} can go."
        if not room and not is_special(result.sent):
            call.skip(f"{self._rule} That one is full.")
        elif self.settings.reissue_moves and order.armies > room:
            call.skip(message)
            call.add_order(call.seat, replace(order, armies=room), free=call.is_free)
        elif result.sent.armies > room:
            call.change_result(armies=room)
            call.add_event(message, seat=call.seat, visible_to=(), only_if_kept=True)
