"""The same controls give the same bits, on any machine and any version of Python."""

import ast
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.arena.recording import TICKS_A_LINE, hash_of, lines, start
from warlog_events.record import recast
from warlog_games import arena
from warlog_games.arena.state import State

WORLDS = ["courtyard", "bastions"]
EXACT = {"sqrt", "floor", "ceil", "inf", "isfinite", "factorial"}
SUMS_OF_INTEGERS = {"text.py", "links.py", "reading.py"}


@pytest.mark.parametrize("world", WORLDS)
def test_the_recorded_match_gives_its_hashes(world):
    rules, state, table = start(world)

    for plans, recorded in lines(world):
        assert hash_of(state, rules.advance(state, plans, TICKS_A_LINE, table)) == recorded
    assert state.tick == 900


@pytest.mark.parametrize("world", WORLDS)
def test_it_gives_them_too_when_played_and_stored_tick_by_tick(world):
    rules, state, table = start(world)

    for plans, recorded in lines(world):
        events = []
        for tick in range(TICKS_A_LINE):
            now = {
                s: [replace(c, tick=0) for c in plan if c.tick == tick] for s, plan in plans.items()
            }
            events += rules.advance(state, now, 1, table)
            state = recast(state, State)
        assert hash_of(state, events) == recorded


def inexact(path):
    for node in ast.walk(ast.parse(path.read_text())):
        match node:
            case ast.ImportFrom(module="math", names=names):
                yield from {alias.name for alias in names} - EXACT
            case ast.Import(names=names):
                yield from {alias.name for alias in names} & {
                    "math",
                    "cmath",
                    "numpy",
                    "statistics",
                }
            case ast.Pow() | ast.Name(id="pow"):
                yield "pow"
            case ast.Name(id="sum") if path.name not in SUMS_OF_INTEGERS:
                yield "sum"


def test_the_rules_use_only_arithmetic_that_ieee_754_fixes():
    found = {path: [*inexact(path)] for path in Path(arena.__file__).parent.rglob("*.py")}

    assert len(found) > 50
    assert {path: names for path, names in found.items() if names} == {}
