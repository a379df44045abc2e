"""The arena in live play: ticks come in batches, and closing a turn plays none."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from warlog_engine import Due, Live, Prompt, Seat, Step, Table
from warlog_games.arena.controls import Control, Options
from warlog_games.arena.ending import limit_reached
from warlog_games.arena.events import Event
from warlog_games.arena.match import Match
from warlog_games.arena.rules import ArenaRules, Commitments
from warlog_games.arena.state import EndReason, State
from warlog_games.arena.tick import finish
from warlog_games.arena.variables import TICK_S

_PACE = Live(tick_ms=round(TICK_S * 1000), ticks=60, bot_ticks=4, limit_ms=600_000)


class LiveArenaRules(ArenaRules):
    def advance(
        self, state: State, controls: Mapping[Seat, Sequence[Control]], ticks: int, table: Table
    ) -> list[Event]:
        at_once = {
            seat: [replace(control, tick=0) for control in sent] for seat, sent in controls.items()
        }
        return super().advance(state, at_once, ticks, table)

    def is_decided(self, state: State) -> bool:
        return state.ending is not None

    def resolve(self, state: State, commitments: Commitments, table: Table) -> Step[State]:
        match = Match(self.venue, state, table)
        is_abandoned = table.elapsed_ms >= _PACE.limit_ms
        reason = self._ended_by_players(state) or ("abandoned" if is_abandoned else None)
        if reason and state.ending is None:
            finish(match, reason)
        return self._step(match, is_over=state.ending is not None)

    def options(self, state: State, seat: Seat, others: Commitments) -> Options:
        return Options(state.tick, _PACE.bot_ticks, 1)

    def _ended_by_players(self, state: State) -> EndReason | None:
        if limit_reached(state, self.settings) == "last_side":
            return "last_side"
        return "vote" if all(tank.left or tank.votes_to_end for tank in state.tanks) else None

    def _step(self, match: Match, is_over: bool = False) -> Step[State]:
        state = match.state
        number = state.tick // _PACE.ticks + 1
        if self._ended_by_players(state):
            # With nothing to wait for, the turn closes even if nobody attends.
            prompt = Prompt(number, "live", ())
        else:
            playing = tuple(Due(tank.seat) for tank in state.tanks if not tank.left)
            prompt = Prompt(number, "live", playing, live=_PACE)
        return Step(state, match.events, None if is_over else prompt)
