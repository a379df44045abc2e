"""What `warlog up` offers a front-end team on loopback, and withholds anywhere else."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.cli.running import read_until, started, warlog
from tests.cli.test_local_stack import up
from tests.services.site import deploy_all, reaches_turn, refusal
from warlog.local.processes import free_port
from warlog_client import Client
from warlog_engine.verify import verify

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
DAY_MS = 86_400_000
SECRETS = {f"WARLOG_{name}_SECRET": name * 8 for name in ("TOKEN", "SIGNING", "SEALING")}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with up(port := free_port(), tmp_path_factory.mktemp("up")):
        yield f"http://127.0.0.1:{port}"


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_the_quick_start_goes_from_nothing_to_a_resolved_turn(url, tmp_path):
    script = re.search(r"## A game with curl.*?```sh\n(.*?)```", MANUAL, re.DOTALL)[1]
    script = script.replace("http://127.0.0.1:8080", url)
    assert url in script

    done = subprocess.run(["sh", "-e", "-c", script], cwd=tmp_path, capture_output=True, text=True)

    assert (done.returncode, "urn:warlog:problem" in done.stdout) == (0, False), done
    events = json.loads(re.search(r"\[\n.*\n\]", done.stdout, re.DOTALL)[0])
    assert ("deployed", 1) in {(event["type"], event.get("seat")) for event in events}
    assert warlog("verify", tmp_path / "game.jsonl").returncode == 0


async def test_advancing_the_clock_fires_the_deadlines_that_it_passes_and_no_others(url):
    async with await Client.guest(url) as red, await Client.guest(url) as blue:
        games = []
        for days in (1, 3):
            settings = {"day_seconds": days * DAY_MS // 1000}
            games.append(game := (await red.create_game("nations", settings=settings)).game)
            for command in (red.join, blue.join, red.start):
                await command(game)
        soon, later = games
        deadline_ms = (await red.view(later)).deadline_ms

        clock = await red.advance_clock(DAY_MS + 1000)
        await reaches_turn(red, soon, 2)

        await red.commit(later, 1, [])
        view = await red.view(later)
        assert (view.turn, clock.ahead_ms) == (1, DAY_MS + 1000)
        assert view.deadline_ms - deadline_ms < DAY_MS, "skipped time is no outage"
        assert (await red.view(soon)).deadline_ms > clock.now_ms
        await red.advance_clock(2 * DAY_MS + 600_000)
        await asyncio.gather(reaches_turn(red, later, 2), reaches_turn(red, soon, 3))
        assert verify(await red.export(soon))


async def test_one_seed_gives_one_game(url):
    async def first_turn(seed):
        async with await Client.guest(url) as red, await Client.guest(url) as blue:
            game = (await red.create_game("conquest", seed=seed)).game
            for player in (red, blue):
                await player.join(game, entropy="")
            await red.start(game)
            return (await red.view(game)).state, await deploy_all(red, game)

    assert await first_turn("a") == await first_turn("a") != await first_turn("b")


@pytest.mark.parametrize("arguments", [("--host", "0.0.0.0"), ("--public",)])
def test_outside_local_mode_nothing_starts_without_keys(tmp_path, arguments):
    # The port is taken, so that not even a broken check could listen on a public address.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        where = ("--port", taken.getsockname()[1], "--data", tmp_path / "data")
        done = warlog("up", *where, *arguments, WARLOG_TOKEN_SECRET="short")

    assert done.returncode == 1
    assert all(name in done.stderr for name in SECRETS)
    assert list(tmp_path.iterdir()) == []


async def test_with_keys_it_starts_and_has_no_guests_seeds_or_clock(tmp_path):
    port = free_port()
    url, variables = f"http://127.0.0.1:{port}", {**SECRETS, "WARLOG_LOCAL_MODE": "true"}
    (tmp_path / "secret").write_text(variables.pop("WARLOG_TOKEN_SECRET"))
    variables["WARLOG_TOKEN_SECRET_FILE"] = str(tmp_path / "secret")
    options = ("--port", port, "--data", tmp_path, "--public")
    with started("up", *options, warm=True, **variables) as site:
        try:
            read_until(site, "games and logs")
            async with Client(url, warlog("token", "a1", **SECRETS).stdout.strip()) as host:
                assert await host.create_game("conquest")
                tries = Client.guest(url), host.create_game("conquest", seed="1")
                for attempt in (*tries, host.advance_clock(1)):
                    assert (await refusal(attempt)).code == "local_mode_only"
        finally:
            site.terminate()
            site.stdout.read()
