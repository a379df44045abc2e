"""A match during one step: its state, its dice, its mods, and what has happened."""

from collections import deque
from typing import TypeVar

from warlog_engine import Table
from warlog_games.arena.commands import Command
from warlog_games.arena.events import Event, Happening, Report
from warlog_games.arena.hooks import Notice, Question
from warlog_games.arena.position import Position
from warlog_games.arena.state import State, Tank
from warlog_games.arena.venue import Venue

T = TypeVar("T")
HappeningT = TypeVar("HappeningT", bound=Happening)

_FRACTIONS = 1 << 53


class Match(Position):
    def __init__(self, venue: Venue, state: State, table: Table) -> None:
        super().__init__(venue, state)
        self._dice, self._hooks = table.dice, table.hooks
        self.events: list[Event] = []
        self.clerk = table.clerk
        self.clerk.follow(self.events)
        self.commands: deque[Command] = deque()
        """What mods have asked for, waiting for the current event to end."""
        self.commands_this_tick = 0
        self.bends_this_tick = 0
        """Bounces and teleports of shots."""
        self.draws = 0

    def draw(self, purpose: str) -> float:
        """From 0 up to 1. It does not depend on how the ticks were split into steps."""
        self.draws += 1
        return self._dice.below(f"{self.state.tick} {purpose}", _FRACTIONS) / _FRACTIONS

    def choose(self, purpose: str, options: list[T] | tuple[T, ...]) -> T:
        return options[int(self.draw(purpose) * len(options))]

    def record(self, report: Report, witnesses: int | None = None) -> None:
        self.events.append(Event(report, witnesses))

    def announce(self, report: Report, witnesses: int | None = None) -> None:
        self.record(report, witnesses)
        self.notify(report)

    def notify(self, event: Happening) -> None:
        hook = str(event.__struct_config__.tag)
        if self._hooks.handles(hook):
            self._hooks.run(Notice(self, hook, event))

    def ask(self, hook: str, event: HappeningT) -> HappeningT | None:
        """What is about to happen, as the mods leave it. None if one of them vetoes it."""
        if not self._hooks.handles(hook):
            return event
        question = Question(self, hook, event)
        self._hooks.run(question)
        return None if question.vetoed else question.event

    def take_shot_id(self) -> int:
        self.state.next_shot += 1
        return self.state.next_shot - 1


def only(tank: Tank) -> int:
    """The witnesses of a private event."""
    return 1 << tank.seat
