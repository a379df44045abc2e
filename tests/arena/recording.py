"""A match whose controls are on file. Run this module to record it anew for a new rules version."""

import json
from pathlib import Path

from warlog_engine import Dice, Table, Viewer
from warlog_events.record import decode, digest, encode, recast
from warlog_games.arena.controls import Control, Options
from warlog_games.arena.game_type import ARENA

FILE = Path(__file__).with_name("recorded_match.jsonl")
SEATS = range(1, 7)
TICKS_A_LINE = 60
SETTINGS = {"flags": {"good": 2, "bad": 1, "GM": 8, "L": 4}, "antidotes": True, "shake_s": 5}


def start(world):
    world = ARENA.built_in_maps()[world]
    unlimited = {"player_score_limit": None, "team_score_limit": None}
    rules = ARENA.rules(world, ARENA.read_settings(SETTINGS | unlimited, world, len(SEATS)))
    table = Table(Dice(b"recorded"))
    return rules, rules.start(SEATS, table).state, table


def lines(world):
    found = [
        line for line in map(json.loads, FILE.read_text().splitlines()) if line["world"] == world
    ]
    return [(recast(line["plans"], dict[int, list[Control]]), line["hash"]) for line in found]


def hash_of(state, events):
    return digest(encode((state, events)))


def record(world):
    rules, state, table = start(world)
    for _ in range(15):
        options = Options(state.tick, TICKS_A_LINE, TICKS_A_LINE)
        plans = {
            seat: rules.bot(rules.view(state, Viewer(seat)), options, Dice(b"")) for seat in SEATS
        }
        events = rules.advance(state, plans, TICKS_A_LINE, table)
        line = {
            "world": world,
            "hash": hash_of(state, events),
            "plans": decode(encode(plans), object),
        }
        yield encode(line) + b"\n"


if __name__ == "__main__":
    FILE.write_bytes(b"".join(line for world in ARENA.built_in_maps() for line in record(world)))
