import asyncio
import signal
import socket
import subprocess
import sys
import threading
from contextlib import aclosing, contextmanager
from pathlib import Path

import psutil
import pytest

from tests.cli.running import read_until, started, survivors, warlog
from tests.services.site import deploy_all
from warlog.local.processes import free_port
from warlog_client import Client

ROOT = Path(__file__).parents[2]


def test_the_demo_plays_to_the_end_shows_the_standings_and_verifies_its_log(tmp_path):
    log, scratch = tmp_path / "logs" / "game.jsonl", tmp_path / "scratch"
    scratch.mkdir()
    with started("demo", "--mod", "safe-start", "--out", log, TMPDIR=str(scratch)) as demo:
        read_until(demo, "bots play conquest")
        children = psutil.Process(demo.pid).children()
        shown = demo.stdout.read()

    assert demo.returncode == 0, shown
    assert all(
        words in shown
        for words in ("turn ", "Final standings", " won ", "Log verified", "finished")
    )
    assert (len(children), survivors(children), list(scratch.iterdir())) == (5, [], [])
    assert warlog("verify", log, "--deep", PYTHONHASHSEED="12345").returncode == 0


@pytest.mark.parametrize(
    ("number", "when"),
    [
        (signal.SIGINT, "starting"),
        (signal.SIGINT, "playing"),
        (signal.SIGTERM, "playing"),
        (signal.SIGKILL, "playing"),
    ],
)
@pytest.mark.long(after=2)
def test_a_demo_that_is_stopped_leaves_no_process_behind(tmp_path, number, when):
    if number == signal.SIGKILL and sys.platform != "linux":
        pytest.skip("only Linux ends the children of a process that is killed")
    with started("demo", warm=when == "playing", TMPDIR=str(tmp_path)) as demo:
        read_until(demo, "bots play" if when == "playing" else "Starting")
        while len(children := psutil.Process(demo.pid).children()) < 5:
            assert demo.poll() is None
        demo.send_signal(number)
        shown = demo.stdout.read()

    assert survivors(children) == []
    assert "Traceback" not in shown
    assert number == signal.SIGKILL or (demo.returncode, list(tmp_path.iterdir())) == (130, [])


@contextmanager
def up(port, folder):
    with started("up", "--port", port, "--data", folder, warm=True) as process:
        try:
            read_until(process, "games and logs")
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            shown = process.stdout.read()
    assert (process.returncode, "Traceback" in shown) == (0, False), shown


async def test_up_has_one_address_restarts_what_dies_and_keeps_games_between_runs(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with up(port, tmp_path) as first_run:
        async with await Client.guest(url) as red, await Client.guest(url) as blue:
            game = (await red.create_game("conquest")).game
            for command in (red.join, blue.join, red.start):
                await command(game)
            children = psutil.Process(first_run.pid).children()
            next(child for child in children if "resolver.log" in str(child.open_files())).kill()
            await red.commit(game, 1, orders := await deploy_all(red, game))
        assert (
            "another `warlog up`" in warlog("up", "--port", free_port(), "--data", tmp_path).stderr
        )
        assert f"port {port}" in warlog("up", "--port", port, "--data", tmp_path / "other").stderr

    with up(port, tmp_path):
        async with Client(url, red.token) as red, aclosing(red.updates(game)) as updates:
            assert (await red.view(game)).orders == orders
            assert (await anext(updates)).view.turn == 1
        token = warlog("token", "a1", "--role", "auditor", "--data", tmp_path).stdout.strip()
        async with Client(url, token) as auditor:
            assert game.encode() in await auditor.export(game)
        example = [sys.executable, ROOT / "examples" / "play_a_bot.py", url]
        played = await asyncio.to_thread(subprocess.run, example, capture_output=True, text=True)
        assert "won" in played.stdout, played.stderr


def test_a_service_that_lacks_its_secrets_names_them():
    done = warlog("serve", "resolver", WARLOG_SIGNING_SECRET="too short a secret")

    assert done.returncode == 1
    assert "WARLOG_SIGNING_SECRET" in done.stderr
    assert "WARLOG_SEALING_SECRET: must be set" in done.stderr
    assert "too short a secret" not in done.stderr
    assert "32 characters" in warlog("token", "a1", WARLOG_TOKEN_SECRET="short").stderr


def test_local_mode_is_refused_on_a_public_address():
    variables = {
        "WARLOG_LOCAL_MODE": "1",
        "WARLOG_HOST": "0.0.0.0",
        "WARLOG_TOKEN_SECRET": "s" * 32,
    }

    done = warlog("serve", "orders", WARLOG_NATS_URL=f"nats://127.0.0.1:{free_port()}", **variables)

    assert (done.returncode, "loopback" in done.stderr) == (1, True)


def test_a_service_refuses_a_nats_server_that_is_too_old():
    def greet_as_an_old_server(listener):
        with listener.accept()[0] as peer:
            peer.sendall(b'INFO {"server_id":"old","version":"2.9.10","max_payload":1048576}\r\n')
            while data := peer.recv(4096):
                peer.sendall(b"PONG\r\n" * data.count(b"PING"))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=greet_as_an_old_server, args=(listener,), daemon=True).start()
        url = f"nats://127.0.0.1:{listener.getsockname()[1]}"
        done = warlog("serve", "mods", WARLOG_NATS_URL=url)

    assert (done.returncode, "2.9.10; Warlog needs 2.14.5" in done.stderr) == (1, True)
