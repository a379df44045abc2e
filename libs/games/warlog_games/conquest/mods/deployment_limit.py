"""Deployment Limit: only so many new armies on one territory in a round."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial

from pydantic import Field

from warlog_engine import Dice, Mod, ModSettings, Seat
from warlog_games.conquest.modding import GameReader, OrderCall
from warlog_games.conquest.mods.aftermath import Tally
from warlog_games.conquest.orders import Deploy


class DeploymentLimitSettings(ModSettings):
    limit: int = Field(
        default=5,
        ge=1,
        le=100_000,
        title="Deployment limit",
        description="The most armies deployed on a territory a round.",
    )


class DeploymentLimit(Mod[DeploymentLimitSettings]):
    """Caps the deploys on each territory. The surplus goes to the player's other territories."""

    name = "deployment-limit"
    game_type = "conquest"
    settings_model = DeploymentLimitSettings

    def __init__(self, settings: DeploymentLimitSettings, dice: Dice) -> None:
        super().__init__(settings, dice)
        self._tally = Tally()
        self._deployed: Counter[int] = Counter()
        self._maybe_open: dict[Seat, deque[int]] = {}
        """A seat's territories by id, less those found full, which are not looked at again."""

    def on_order(self, call: OrderCall) -> None:
        self._tally.catch_up()
        order, seat = call.order, call.seat
        if not isinstance(order, Deploy):
            # Land may change hands before a mod adds the next deploy.
            self._maybe_open.clear()
            return
        if call.is_skipped or call.game.owner(order.territory) != seat:
            return
        room = self._room(order.territory)
        if order.armies <= room:
            count = partial(self._deployed.update, {order.territory: order.armies})
            self._tally.if_kept(call, count)
            return

        deploys = [Deploy(order.territory, room)] if room else []
        deploys += self._spread(call.game, seat, order.armies - room, but=order.territory)
        lost = order.armies - sum(deploy.armies for deploy in deploys)
        rest = f"There is no room anywhere for {lost}." if lost else "The rest go elsewhere."
        call.skip(f"A territory takes {self.settings.limit} new armies a round. {rest}")
        for deploy in deploys:
            call.add_order(seat, deploy, free=call.is_free)

    def _room(self, territory: int) -> int:
        return self.settings.limit - self._deployed[territory]

    def _spread(self, game: GameReader, seat: Seat, surplus: int, but: int) -> Iterator[Deploy]:
        if seat not in self._maybe_open:
            self._maybe_open[seat] = deque(game.territories_of(seat))
        lands, still_open = self._maybe_open[seat], []
        while surplus and lands:
            land = lands.popleft()
            if self._room(land) and game.owner(land) == seat:
                # Another mod may skip the deploy, so the territory is not full yet.
                still_open.append(land)
                if land != but:
                    armies = min(surplus, self._room(land))
                    surplus -= armies
                    yield Deploy(land, armies)
        lands.extendleft(reversed(still_open))
