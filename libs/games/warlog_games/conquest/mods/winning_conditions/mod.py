"""The hooks: when the conditions are checked, and what winning does."""

from collections.abc import Iterable
from typing import Any

from warlog_engine import Example, Fault, Seat
from warlog_games.conquest.modding import (
    NEUTRAL,
    GameReader,
    OrderCall,
    StartDistributionCall,
    StartGameCall,
    TerritoryChange,
    TurnEndCall,
    TurnStartCall,
)
from warlog_games.conquest.mods.closing import ClosingMod
from warlog_games.conquest.mods.winning_conditions.scoreboard import Scoreboard
from warlog_games.conquest.mods.winning_conditions.settings import WinningSettings
from warlog_games.conquest.state import Owner

_MARKER = "arena"


class ExtendedWinningConditions(ClosingMod[WinningSettings]):
    """The first player to meet enough of the host's conditions wins."""

    name = "extended-winning-conditions"
    game_type = "conquest"
    settings_model = WinningSettings
    example = Example({"territories_owned": 20, "armies_killed": 150})

    _is_won = False

    @classmethod
    def check_game(
        cls, settings: WinningSettings, game_map: Any, game_settings: Any
    ) -> Iterable[Fault]:
        return settings.faults_on(game_map)

    def on_start_distribution(self, call: StartDistributionCall) -> None:
        self._open(call.game)
        self._mark(call)

    def on_start_game(self, call: StartGameCall) -> None:
        self._open(call.game)
        self._mark(call)
        self._publish(call.game)

    def on_turn_start(self, call: TurnStartCall) -> None:
        self._open(call.game)

    def consider(self, call: OrderCall) -> None:
        if self._is_won:
            return
        # An order's outcome is certain only when the next comes up, which must then not run.
        if self._crown_first(call, self._board.catch_up()):
            call.skip()
        else:
            self._board.watch(call)

    def on_turn_end(self, call: TurnEndCall) -> None:
        if not self._crown_first(call, self._board.catch_up()):
            self._end_round(call)
        super().on_turn_end(call)

    def close_round(self, call: OrderCall) -> None:
        self._crown_first(call, self._board.catch_up())
        self._publish(call.game)

    def _open(self, game: GameReader) -> None:
        self._goals = self.settings.goals
        self._holds = [(hold.matches(game.map)[0], hold.turns) for hold in self.settings.hold]
        self._to_hold = {land for land, _ in self._holds}
        self._board = Scoreboard(game, self._to_hold, self.private_data)

    def _mark(self, call: StartDistributionCall | StartGameCall) -> None:
        for land in sorted(self._to_hold):
            if _MARKER not in call.game.structures(land):
                call.edit(TerritoryChange(land, structures={_MARKER: 1}))

    def _end_round(self, call: TurnEndCall) -> None:
        """Territories count in the map's order, which settles a tie."""
        checked = {NEUTRAL}
        for land in call.game.territories:
            owner, is_contested = call.game.owner(land), land in self._to_hold
            if is_contested and owner != NEUTRAL:
                self._board.count_turn_held(land)
            if (is_contested or owner not in checked) and self._crown_first(call, [owner]):
                return
            checked.add(owner)

    def _crown_first(self, call: OrderCall | TurnEndCall, candidates: Iterable[Owner]) -> bool:
        game = call.game
        winner = next((seat for seat in candidates if self._wins(game, seat)), None)
        if winner is not None and not self._is_won:
            self._is_won = True
            self._publish(game)
            prize = (TerritoryChange(land, owner=winner) for land in game.territories)
            call.add_event(f"Seat {winner} meets the winning conditions.", *prize, seat=winner)
        return self._is_won

    def _wins(self, game: GameReader, seat: Owner) -> bool:
        if seat == NEUTRAL or game.status(seat) != "playing":
            return False
        may_win = self.settings.ais_can_win or not game.is_ai(seat)
        return may_win and self._conditions_met(seat) >= self.settings.required

    def _conditions_met(self, seat: Seat) -> int:
        board = self._board
        reached = sum(board.score(seat, measure) >= goal for measure, goal in self._goals.items())
        held = ((board.turns_held(seat, land), turns) for land, turns in self._holds)
        return reached + sum(so_far is not None and so_far >= turns for so_far, turns in held)

    def _publish(self, game: GameReader) -> None:
        board = self._board
        self.private_data = board.saved()
        for seat in game.seats:
            held = ((land, board.turns_held(seat, land)) for land in sorted(self._to_hold))
            self.seat_data[seat] = {
                "scores": {measure: board.known_score(seat, measure) for measure in self._goals},
                "held": [{"territory": land, "turns": n} for land, n in held if n is not None],
            }
