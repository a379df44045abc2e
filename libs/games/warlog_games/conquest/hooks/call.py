"""What the hook calls have in common."""

from abc import abstractmethod

from warlog_engine import EffectError, HookCall, Seat, Table
from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.effects import Effect, as_stored
from warlog_games.conquest.hooks.game_reader import GameReader


class Call(HookCall[Effect]):
    def apply(self, effect: Effect) -> None:
        if not self._take(as_stored(effect)):
            raise EffectError(f"{type(effect).__name__} is not allowed in on_{self.hook}")

    @abstractmethod
    def _take(self, effect: Effect) -> bool:
        """Whether this hook has such an effect. A bad one must raise before it changes anything."""


class GameCall(Call):
    def __init__(self, game: Game, table: Table) -> None:
        super().__init__()
        self._game = game
        self.game = GameReader(game)
        self.now_ms = table.now_ms
        self.committed: frozenset[Seat] = table.committed
        self.host_seat = table.host_seat
