"""How long a live control takes to show in a pushed frame, and how fast the log grows.

Usage: python bench/arena_live.py [WORLD.bzw] [--players 4] [--bots 4] [--seconds 60] [--mod NAME]

Starts NATS and the four services. Each player has a socket, and sends controls at random times,
whether or not the last has shown. A time runs from the send to the first frame that shows it.
"""

import argparse
import asyncio
import os
import random
import tempfile
import time
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from warlog.local.stack import running_stack
from warlog_client import Client
from warlog_engine.verify import verify
from warlog_games.arena.variables import TICKS_PER_SECOND
from warlog_streams.connection import connect
from warlog_streams.layout import GAMES
from warlog_streams.running import in_background
from warlog_streams.settings import ServiceSettings

WARM_UP_TICKS = 2 * TICKS_PER_SECOND
CONTROLS_A_SECOND = 5
NO_SCORE_LIMITS = dict.fromkeys(("player_score_limit", "team_score_limit"))


class Player:
    def __init__(self, socket, seed):
        self.socket, self.chance = socket, random.Random(seed)
        self.sent_s, self.delays_ms, self.frames_s = {}, [], []
        self.is_warm = asyncio.Event()

    async def play(self):
        async with in_background(self.steer()), aclosing(self.socket.frames()) as frames:
            async for frame in frames:
                now_s = time.perf_counter()
                if frame.state["tick"] >= WARM_UP_TICKS:
                    self.is_warm.set()
                    self.frames_s.append(now_s)
                for number in [each for each in self.sent_s if each <= frame.control_number]:
                    self.delays_ms.append(1000 * (now_s - self.sent_s.pop(number)))

    async def steer(self):
        await self.is_warm.wait()
        for shot in range(10**6):
            await asyncio.sleep(self.chance.expovariate(CONTROLS_A_SECOND))
            control = {"speed": 1000, "turn": self.chance.randint(-1000, 1000)}
            if shot % CONTROLS_A_SECOND == 0:
                control["fire"] = shot
            began_s = time.perf_counter()
            self.sent_s[await self.socket.send(control)] = began_s


async def log_bytes(stack):
    async with connect(ServiceSettings(nats_url=stack.nats_url), "bench") as connection:
        return (await connection.js.stream_info(GAMES)).state.bytes


async def measure(stack, asked):
    gateway, notifier = (f"http://127.0.0.1:{stack.port(name)}" for name in ("orders", "notifier"))
    async with AsyncExitStack() as closing:
        clients = [
            await closing.enter_async_context(await Client.guest(gateway, feed_url=notifier))
            for _ in range(asked.players)
        ]
        host, seats = clients[0], asked.players + asked.bots
        terms = {"seats": seats, "bots": list(range(asked.players + 1, seats + 1))}
        if asked.world:
            terms["map"] = (await host.upload_map("arena", asked.world.read_bytes())).map
        settings = {**NO_SCORE_LIMITS, "time_limit_s": asked.seconds}
        created = await host.create_game(
            "arena", preset="live", settings=settings, mods=[{"name": asked.mod}], **terms
        )
        for client in clients:
            await client.join(created.game)
        await host.start(created.game)
        before = await log_bytes(stack)
        players = [Player(client.live(created.game), n) for n, client in enumerate(clients)]
        await asyncio.gather(*(player.play() for player in players))
        return players, await log_bytes(stack) - before, await host.export(created.game)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path, nargs="?")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--bots", type=int, default=4)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--mod", default="trick-shots")
    asked = parser.parse_args()
    if asked.players < 1 or asked.seconds < 5:
        parser.error("it takes at least 1 player and 5 seconds")
    load_before = os.getloadavg()[0]
    with tempfile.TemporaryDirectory(prefix="warlog-") as folder, running_stack(Path(folder)) as up:
        players, grown_bytes, export = asyncio.run(measure(up, asked))
    load_after = os.getloadavg()[0]

    delays_ms = sorted(delay for player in players for delay in player.delays_ms)
    p50, p90, p99 = (delays_ms[int(len(delays_ms) * share)] for share in (0.5, 0.9, 0.99))
    frames_s = players[0].frames_s
    wall_s, ticks = frames_s[-1] - frames_s[0], asked.seconds * TICKS_PER_SECOND - WARM_UP_TICKS
    print(f"{asked.players} players, {asked.bots} bots and {asked.mod}, for {asked.seconds} s")
    print(f"{os.cpu_count()} cores, load {load_before:.1f} before and {load_after:.1f} after")
    print(f"control to frame, of {len(delays_ms)}: ", end="")
    print(f"p50 {p50:.0f} ms, p90 {p90:.0f} ms, p99 {p99:.0f} ms, most {delays_ms[-1]:.0f} ms")
    print(f"{ticks / wall_s:.1f} ticks and {(len(frames_s) - 1) / wall_s:.1f} frames a second")
    print(f"the log grew by {grown_bytes * 60 / asked.seconds / 1e6:.2f} MB a minute")
    print(f"{verify(export, deep=True).transcripts_rerun} batches verified with the mod run again")


if __name__ == "__main__":
    main()
