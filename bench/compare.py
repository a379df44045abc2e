"""`warlog bench` and boardgame.io in one run, against the targets of docs/performance.md.

The two take turns, so that a change in the machine's speed hits both. Linux only.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

PEER = Path(__file__).parent / "peer"


def figures_of(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return json.loads(done.stdout)


def measure(rounds, studies):
    ours = [sys.executable, "-m", "warlog", "bench", "--json"]
    runs = {"warlog": [], "peer_file_store": [], "peer_in_memory": []}
    for left in reversed(range(rounds)):
        print(f"Round {rounds - left} of {rounds}", file=sys.stderr)
        runs["peer_file_store"].append(figures_of("node", "bench.js", "flat", cwd=PEER))
        runs["peer_in_memory"].append(figures_of("node", "bench.js", "memory", cwd=PEER))
        also = [] if left else [f"--also={name}" for name in studies]
        runs["warlog"].append(figures_of(*ours, *also))
    return runs


def medians(runs):
    """Of each figure that all the runs have. The studies are those of the last."""
    plain = [name for name, value in runs[0].items() if isinstance(value, int | float)]
    return runs[-1] | {name: statistics.median(run[name] for run in runs) for name in plain}


def verdicts(ours, peer):
    """Each target as its name, the measured value, and its lower or upper bound."""
    rate = ours["turns_per_cpu_second"]
    yield (
        "turns per CPU-second, to the file store's",
        rate / peer["turns_per_cpu_second"],
        1.5,
        None,
    )
    yield "p99, to the file store's", ours["p99_ms"] / peer["p99_ms"], None, 1.5
    yield "verify, to our live rate", ours["replay_turns_per_cpu_second"] / rate, 5, None
    for study, figure, name, most in (
        ("mods", "cpu_ratio", "CPU with three Lua mods", 4),
        ("scale", "cpu_ratio", "CPU at 10 times the size", 12),
        ("scale", "replay_cpu_ratio", "a replay's CPU at 10 times the size", 12),
        ("scale", "replay_memory_ratio", "a replay's memory at 10 times the size", 12),
        ("long_game", "cpu_ratio", "CPU at turn 2,000", 1.5),
        ("long_game", "cold_load_ratio", "cold load at turn 2,000", 1.5),
        ("waiting_games", "cpu_ratio", "CPU among 100,000 waiting games", 1.3),
        ("watchers", "slowest_ms", "ms until 2,000 watchers have a turn", 1000),
    ):
        yield name, ours.get(study, {}).get(figure), None, most
    sizes_mb = ours.get("waiting_games", {}).get("memory_mb", {})
    largest_mb = max((mb for name, mb in sizes_mb.items() if name != "nats"), default=None)
    yield "MB of the largest service, NATS aside", largest_mb, None, 300


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 21), metavar="N")
    parser.add_argument("--also", action="append", default=[], help="as for warlog bench")
    asked = parser.parse_args()
    if not shutil.which("npm"):
        sys.exit("The peer needs Node and npm.")
    subprocess.run(["npm", "ci", "--silent", "--no-audit", "--no-fund"], cwd=PEER, check=True)
    runs = measure(asked.rounds, asked.also)
    found = {name: medians(each) for name, each in runs.items()}
    print(json.dumps({"medians": found, "runs": runs}, indent=1))
    for name, value, least, most in verdicts(found["warlog"], found["peer_file_store"]):
        if value is None:
            print(f"{name:<44}not measured: pass --also all", file=sys.stderr)
            continue
        is_met = value >= least if least else value <= most
        bound = f"at least {least}" if least else f"at most {most}"
        print(
            f"{name:<44}{value:>9.2f}  {bound:<14}{'met' if is_met else 'MISSED'}", file=sys.stderr
        )


if __name__ == "__main__":
    main()
