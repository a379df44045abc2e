"""How often the conquest bot wins, how long its games last, and how long it thinks.

Run it from the repository's root: `python -m bench.bot_strength`.
"""

import argparse
import statistics
import time

from tests.conquest.tactics.matches import WORLD, bot, play, random_player, wins
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.generator import generate_map

MOST_ROUNDS = 300
LARGE_MAP_TERRITORIES = 5_000
LARGE_MAP_SEATS = 40


def report_lengths(name: str, seats: int, games: int, preset: str | None = None) -> None:
    states = [
        play(WORLD, [bot] * seats, seed, preset=preset, most_rounds=MOST_ROUNDS)
        for seed in range(games)
    ]
    rounds = [state.round for state in states]
    unfinished = sum(state.ending is None for state in states)
    print(
        f"{name}: median {statistics.median(rounds):g} rounds, longest {max(rounds)}, "
        f"{sum(length <= 60 for length in rounds)} of {games} within 60, {unfinished} unfinished",
        flush=True,
    )


def report_thinking_time() -> None:
    took_ms: list[float] = []

    def timed_bot(*arguments: object) -> object:
        started = time.process_time()
        orders = bot(*arguments)
        took_ms.append(1_000 * (time.process_time() - started))
        return orders

    game_map = generate_map(LARGE_MAP_TERRITORIES, seed=1)
    play(game_map, [timed_bot] * LARGE_MAP_SEATS, 1, {"starts_per_seat": None}, most_rounds=3)
    print(
        f"{LARGE_MAP_SEATS} seats that share {LARGE_MAP_TERRITORIES:,} territories: "
        f"median {statistics.median(took_ms):.0f} ms of CPU a seat and turn"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="games for each figure")
    games = parser.parse_args().games

    print(f"against a random player: {wins(WORLD, bot, random_player, games)} wins of {games}")
    for seats in range(2, 7):
        report_lengths(f"{seats} bots", seats, games)
    for preset in CONQUEST.presets():
        report_lengths(f"4 bots, {preset}", 4, max(1, games // 5), preset)
    report_thinking_time()


if __name__ == "__main__":
    main()
