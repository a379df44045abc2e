"""How many times faster than real time the arena runs on one core, by CPU time.

Usage: python bench/arena.py WORLD.bzw [--tanks 16] [--seconds 60] [--fire-at-will]

Bots play live, a frame and a control for each tank in each tick. Each part is timed apart.
"""

import argparse
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from warlog_engine import Dice, Table, Viewer
from warlog_events.record import decode, encode
from warlog_games.arena.controls import Control, Options
from warlog_games.arena.game_type import ARENA
from warlog_games.arena.state import State
from warlog_games.arena.variables import TICKS_PER_SECOND

BUSY = {"jumping": True, "ricochet": True, "slots": 3, "random_flags": 30, "shake_s": 20}
UNLIMITED = dict.fromkeys(("time_limit_s", "player_score_limit", "team_score_limit"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path)
    parser.add_argument("--tanks", type=int, default=16)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument(
        "--fire-at-will", action="store_true", help="every tank also fires once a second"
    )
    given = parser.parse_args()

    world = ARENA.read_map(given.world.read_bytes()).map
    typed = {**BUSY, **UNLIMITED, "team_limits": {}, "player_limit": None}
    rules = ARENA.rules(world, ARENA.read_settings(typed, world, given.tanks))
    seats, table = range(1, given.tanks + 1), Table(Dice(b"bench"))
    state, spent, ticks = (
        rules.start(seats, table).state,
        Counter(),
        given.seconds * TICKS_PER_SECOND,
    )
    sizes, shots = Counter(), 0

    @contextmanager
    def timing(part):
        began = time.process_time()
        yield
        spent[part] += time.process_time() - began

    for tick in range(ticks):
        with timing("frames"):
            frames = rules.frames(state, map(Viewer, seats))
            sizes["frame"] += sum(len(encode(frame)) for frame in frames) / given.tanks
        with timing("bots"):
            plans = [rules.bot(frame, Options(tick, 1, 1), table.dice) for frame in frames]
        if given.fire_at_will:
            plans = [[*plan, Control(fire=tick)] if tick % 20 == 0 else plan for plan in plans]
        with timing("simulation"):
            rules.advance(state, dict(zip(seats, plans, strict=True)), 1, table)
        with timing("storing"):
            stored = encode(state)
            state = decode(stored, State)
        sizes["state"] += len(stored)
        shots += len(state.shots)

    deaths = sum(tank.lives for tank in state.tanks) - given.tanks
    print(f"{given.world.name}: {given.tanks} tanks, {given.seconds} s")
    print(f"{state.next_shot - 1} shots ({shots / ticks:.0f} in the air), {deaths} respawns")
    print(f"state {sizes['state'] / ticks:.0f} bytes, frame {sizes['frame'] / ticks:.0f} bytes")
    for part in ("simulation", "storing", "frames", "bots"):
        speed = given.seconds / spent[part]
        print(f"{part:<11}{1000 * spent[part] / ticks:6.2f} ms a tick {speed:7.1f} x real time")


if __name__ == "__main__":
    main()
