"""One round of a game that is played twice: with our mod, and with the original."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from warlog_engine import Dice, Seat, Viewer
from warlog_engine.offline import OfflineGame
from warlog_games.conquest.actions import ModMessage
from warlog_games.conquest.orders import Order
from warlog_games.conquest.rules import ConquestRules
from warlog_games.conquest.views import TerritoryView

Json = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Intent:
    """An order that each mod takes in a form of its own."""

    ours: Order
    theirs: Order


@dataclass
class Table:
    """Scripts decide by our game. That is sound for as long as the two are alike."""

    mod: str
    ours: OfflineGame
    theirs: OfflineGame
    dice: Dice

    @cached_property
    def orders(self) -> dict[Seat, list[Order | Intent]]:
        """The bot's, until a script changes them. Send the round's messages before asking."""
        return {seat: list(self.ours.bot_orders(seat)) for seat in self.ours.awaited}

    @cached_property
    def lands(self) -> dict[int, TerritoryView]:
        return {land.id: land for land in self.ours.view().territories}

    @property
    def playing(self) -> list[Seat]:
        return [player.seat for player in self.ours.state.players if player.status == "playing"]

    def is_ai(self, seat: Seat) -> bool:
        return any(player.ai for player in self.ours.state.players if player.seat == seat)

    def lands_of(self, owner: int) -> list[int]:
        return [land.id for land in self.lands.values() if land.owner == owner]

    def neighbours(self, land: int) -> list[int]:
        rules = self.ours.rules
        assert isinstance(rules, ConquestRules)
        return rules.atlas.beside(land)

    def pairs(self) -> list[tuple[Seat, Seat]]:
        """Drawn at random, with nobody in two of them, and a human first."""
        seats = self.dice.shuffled("pairs", self.playing)
        drawn = (
            sorted(pair, key=self.is_ai) for pair in zip(seats[::2], seats[1::2], strict=False)
        )
        return [(first, second) for first, second in drawn if not self.is_ai(first)]

    def any_of(self, options: list[T] | tuple[T, ...]) -> T:
        return self.dice.choice("script", options)

    def between(self, least: int, most: int) -> int:
        return least + self.dice.below("script", most - least + 1)

    def one_in(self, times: int) -> bool:
        return self.between(1, times) == 1

    def send(self, seat: Seat, ours: Json, theirs: Json) -> None:
        self.ours.act(seat, ModMessage(self.mod, ours))
        self.theirs.act(seat, ModMessage(self.mod, theirs))


def public_data(game: OfflineGame, mod: str) -> Any:
    return game.scene(Viewer(None)).view.mods[mod].public


def own_data(game: OfflineGame, mod: str, seat: Seat | None) -> Any:
    return game.scene(Viewer(seat)).view.mods[mod].own
