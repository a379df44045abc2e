"""Whether each built-in mod gives the same boards as the Lua mod that it follows.

Run it from the repository's root: `python -m bench.mod_parity FOLDER`.
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from bench.mod_parity import board_cases, social_cases
from bench.mod_parity.case import Case
from bench.mod_parity.comparison import compare
from warlog.trial.folder import files_of
from warlog_engine import RefusalError
from warlog_engine.scripting import Package
from warlog_games.conquest.game_type import CONQUEST

CASES = sorted((*board_cases.CASES, *social_cases.CASES), key=lambda case: case.mod)
KNOWN_BY_FILE = {"PicksSwap": "SwapPicks.lua"}
"""Its folder is just called `mod`."""


def find_original(clones: Path, name: str) -> Package:
    if name in KNOWN_BY_FILE:
        folders = [file.parent for file in clones.rglob(KNOWN_BY_FILE[name])]
    else:
        folders = [path for path in clones.rglob("*") if path.name.lower() == name.lower()]
    found = [folder for folder in folders if any(folder.glob("Server_*.lua"))]
    if len(found) != 1:
        sys.exit(f"{clones} must hold one mod called {name}, but holds {len(found)}.")
    return CONQUEST.scripting().read(files_of(found[0])).package


def report(cases: list[Case], original: Package, games: int, most_turns: int) -> bool:
    turns, mattered, faults = 0, 0, []
    for number, case in enumerate(cases, start=1):
        mattered_before = mattered
        for seed in range(games):
            try:
                verdict = compare(case, original, f"case {number} game {seed}", most_turns)
            except RefusalError as refusal:
                faults.append(f"case {number}, game {seed}: {refusal.detail} {refusal.faults}")
                continue
            turns, mattered = turns + verdict.turns, mattered + verdict.mod_mattered
            if verdict.mismatch:
                where = f"case {number}, game {seed}, turn {verdict.turns}"
                faults.append(f"{where}: {verdict.mismatch}")
        if mattered == mattered_before:
            faults.append(f"case {number}: the mod changed nothing")
    print(
        f"{'FAILED' if faults else 'same':6} {cases[0].mod} ({cases[0].original}): "
        f"{len(cases)} cases, {len(cases) * games} games, {turns} turns, "
        f"the mod mattered in {mattered} games",
        *(f"       {fault}" for fault in faults),
        sep="\n",
        flush=True,
    )
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with the originals' repositories")
    mods = sorted({case.mod for case in CASES})
    parser.add_argument("--mod", action="append", choices=mods, help="only these mods")
    parser.add_argument("--games", type=int, default=3, help="games for each case")
    parser.add_argument("--turns", type=int, default=20, help="the most turns of a game")
    asked = parser.parse_args()

    by_original = defaultdict(list)
    for case in CASES:
        if case.mod in (asked.mod or mods):
            by_original[case.original].append(case)
    packages = {name: find_original(asked.clones, name) for name in by_original}
    are_same = [
        report(cases, packages[name], asked.games, asked.turns)
        for name, cases in by_original.items()
    ]
    sys.exit(not all(are_same))


if __name__ == "__main__":
    main()
