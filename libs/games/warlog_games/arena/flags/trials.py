"""Playing a flag out in small worlds, to see what its declaration cannot show."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from msgspec.structs import replace

from warlog_engine import Dice, Table, Viewer
from warlog_games.arena.controls import FULL, Control
from warlog_games.arena.flag_play import give_flag
from warlog_games.arena.flags.declaration import FlagType
from warlog_games.arena.frames import Contacts, Frame
from warlog_games.arena.match import Match
from warlog_games.arena.position import Position
from warlog_games.arena.set_up import empty_state
from warlog_games.arena.space.angles import wrapped
from warlog_games.arena.space.vectors import length, minus
from warlog_games.arena.state import Flag
from warlog_games.arena.tick import play
from warlog_games.arena.typed_settings import read_settings
from warlog_games.arena.variables import ticks
from warlog_games.arena.venue import Venue
from warlog_games.arena.viewing import Scene
from warlog_games.arena.worlds.model import World
from warlog_games.arena.worlds.reading import read_world

_SEEDS = 20
_IDLE_TICKS = ticks(60.0)
_TASK_TICKS = ticks(15.0)
_TICKS_A_LOOK = 5
_YARD = b"""
teleporter
  position 20 0 0
end
box
  position 60 0 0
  size 5 30 10
end
"""

Others = Sequence[tuple[float, float, str | None]]
"""Where each stands, facing west, and the flag that it holds."""

_FIRING = [Control(tick, fire=tick) for tick in range(0, 100, 5)]
_DRIVING = [
    Control(0, FULL, FULL),
    Control(15, -FULL, -FULL),
    Control(30, 0, 0),
    Control(40, jump=True),
    Control(50, FULL, FULL, jump=True),
]
_RAMMING = [Control(0, FULL, 0), *_FIRING]
_BUSY = {"jumping": True, "ricochet": True}

# The world, its settings, the holder's controls, the other tanks, and whether those fire.
_Scene = tuple[bytes | None, Mapping[str, Any], list[Control], Others, bool]
_SCENES: list[_Scene] = [
    (None, _BUSY, _DRIVING, [], False),
    (None, {}, _DRIVING, [], False),
    (None, {}, _FIRING, [(200.0, 20.0, None), (100.0, 0.0, None), (150.0, 40.0, None)], False),
    (None, {}, _FIRING, [], False),
    (_YARD, {}, _RAMMING, [], False),
    (_YARD, _BUSY, _FIRING, [], False),
    (None, {"radar": False}, [], [(10.0, 0.0, None), (90.0, 0.0, "CL")], False),
    (None, {}, [], [(60.0, 0.0, None)], True),
    (None, {}, [], [(60.0, 3.0, None)], True),
    (None, {}, [], [(60.0, 6.0, None)], True),
]


class Trials:
    def __init__(self, flag: FlagType, added: Sequence[FlagType]) -> None:
        self._flag, self._added = flag, added

    def spares_its_holder(self) -> bool:
        settled: set[str] = set()
        for seed in range(_SEEDS):
            match = self._match(None, {}, [], self._flag.code, seed)
            if (effect := match.tanks[1].effect) in settled:
                continue
            draws = match.draws
            play(match, {}, _IDLE_TICKS)
            if match.tanks[1].losses:
                return False
            if match.draws == draws:
                # Nothing was left to chance, so this effect would go the same way with any seed.
                settled.add(effect)
        return True

    def leaves_a_tank_able(self) -> bool:
        return any(self._does_the_task(*signs) for signs in product((FULL, -FULL), repeat=2))

    def makes_a_difference(self) -> bool:
        immunities = self._match(None, {}, [], None).traits[self._flag.code].immune_to
        shot_at: list[_Scene] = [
            (None, {}, [], [(40.0, 0.0, code or None)], True) for code in immunities
        ]
        return any(
            one != other
            for scene in (*_SCENES, *shot_at)
            for one, other in zip(
                self._looks(scene, self._flag.code), self._looks(scene, None), strict=True
            )
        )

    def _does_the_task(self, speed: int, turn: int) -> bool:
        match = self._match(None, {}, [], self._flag.code)
        tank, driven, turned = match.tanks[1], 0.0, 0.0
        for tick in range(_TASK_TICKS):
            start, heading = tank.position, tank.heading
            play(match, {1: [Control(0, speed, turn, fire=tick)]}, 1)
            driven += length((*minus(tank.position, start)[:2], 0.0))
            turned += abs(wrapped(tank.heading - heading))
            if driven >= 50.0 and turned >= 0.25 and match.state.next_shot > 1:
                return True
        return False

    def _looks(self, scene: _Scene, code: str | None) -> Iterator[object]:
        """What each tank would notice as the scene goes on, but for the flag's name."""
        world, settings, controls, others, they_fire = scene
        match = self._match(world, settings, others, code)
        plans = dict.fromkeys(match.tanks, _FIRING[:1] * they_fire) | {1: controls}
        for start in range(0, 100, _TICKS_A_LOOK):
            due = {
                seat: [replace(each, tick=each.tick - start) for each in plan]
                for seat, plan in plans.items()
            }
            play(match, due, _TICKS_A_LOOK)
            shown = Scene(Position(match.venue, match.state))
            yield [_nameless(shown.frame(Viewer(seat))) for seat in match.tanks]

    def _match(
        self,
        text: bytes | None,
        typed: Mapping[str, Any],
        others: Others,
        code: str | None,
        seed: int = 0,
    ) -> Match:
        world, seats = _world(text), range(1, len(others) + 2)
        teams = ["red", "red", "green", "green"] if len(others) > 2 else ["red", "green", "green"]
        settings = read_settings({**typed, "teams": teams[: len(seats)]}, world, len(seats))
        venue = Venue(world, settings, lambda flag, added: [])
        state = empty_state(venue, seats)
        state.flag_types = list(self._added)
        state.flags.append(Flag("fixed", "US", position=(-30.0, 0.0, 0.0)))
        match = Match(venue, state, Table(Dice(bytes([seed]))))
        for tank, (x, y, held) in zip(state.tanks, [(0.0, 0.0, code), *others], strict=True):
            tank.alive, tank.x, tank.y, tank.heading = True, x, y, 0.5 if x else 0.0
            if held in match.tuning.types:
                give_flag(match, tank, held)
        return match


@cache
def _world(text: bytes | None) -> World:
    return read_world(text).map if text else World()


def _nameless(frame: Frame) -> object:
    def of(contacts: Contacts | None) -> object:
        return contacts and (
            sorted((tank.position, tank.team) for tank in contacts.tanks),
            [replace(shot, flag=None) for shot in contacts.shots],
        )

    return frame.me, of(frame.radar), of(frame.sight), [each.alive for each in frame.players]
