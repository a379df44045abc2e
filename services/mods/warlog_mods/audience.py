"""Who attends a live game, and the controls that wait for its next batch."""

from time import monotonic

from warlog_engine.game import Game
from warlog_engine.told_live import MAX_WAITING_CONTROLS, NumberedControl
from warlog_events.inputs import SeatControls
from warlog_events.record import Seat, embed
from warlog_streams.live_play import ATTEND_EVERY_S, Attendance

ABSENT_AFTER_S = 6 * ATTEND_EVERY_S


class Audience:
    def __init__(self) -> None:
        self.last_attended_s: float | None = None
        self._waiting: dict[Seat, dict[int, NumberedControl]] = {}
        self._given_up: dict[Seat, int] = {}

    def hear(self, game: Game, attendance: Attendance) -> None:
        """Spectators keep a game going only if no person plays in it."""
        players = _players(game)
        seat = game.seat_of(attendance.account)
        if seat in players or not players:
            self.last_attended_s = monotonic()
        if seat is not None and seat in players and attendance.controls:
            new = {each.number: each for each in attendance.controls}
            both = sorted((new | self._waiting.get(seat, {})).items())
            self._waiting[seat] = dict(both[-MAX_WAITING_CONTROLS:])

    def controls(self, game: Game) -> list[SeatControls]:
        """Those that the log does not show yet."""
        found = []
        for seat in _players(game) & self._waiting.keys():
            done = max(game.ticking.control_numbers.get(seat, 0), self._given_up.get(seat, 0))
            if new := [each for number, each in self._waiting[seat].items() if number > done]:
                sent = embed([each.control for each in new])
                found.append(SeatControls(seat, sent, new[-1].number))
        return found

    def give_up(self, controls: list[SeatControls]) -> None:
        """So that a control on which the rules raise cannot stop the game."""
        self._given_up |= {each.seat: each.number for each in controls}


def _players(game: Game) -> set[Seat]:
    return {due.seat for due in (game.prompt.awaited if game.prompt else ()) if not due.bot}
