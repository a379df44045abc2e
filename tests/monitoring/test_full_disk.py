"""Running out of room in each of three ways, with a turn's clock ticking."""

import asyncio
import os
import signal
import subprocess
from contextlib import contextmanager, nullcontext, suppress

import nats.errors
import pytest

from tests.monitoring.watched import watched_site
from tests.services.site import ALL_GAME_TYPES, bid, eventually, reaches_turn
from warlog_engine.verify import verify
from warlog_events.outcomes import Committed, Expired
from warlog_streams.running import now_ms

TURN_MS = 14_000


class ServerLimit:
    """JetStream's own limit, which no client is told."""

    def prepared(self, _folder):
        return nullcontext()

    def config(self, text):
        return text.replace("jetstream {", "jetstream { max_file_store: 8MB,")

    async def fill(self, site):
        async with site.store() as store:
            with pytest.raises(nats.errors.Error, match="resource"):
                await store.log.blobs.put(os.urandom(9 * 2**20))

    def make_room(self, site):
        config = site.stack.folder / "nats.conf"
        config.write_text(config.read_text().replace("8MB", "64MB"))
        restart_nats(site)


class AccountLimit(ServerLimit):
    """As the chart sets it. Small writes go on succeeding after large ones have failed."""

    def config(self, text):
        account = "accounts { W { jetstream { max_file: 8MB }, users: [{ user: w }] } }"
        return f"{text}{account}\nno_auth_user: w\n"

    async def fill(self, site):
        await super().fill(site)
        await site.until_metric("orders", "warlog_clocks_paused", 1, reason="storage")

    def make_room(self, site):
        config = site.stack.folder / "nats.conf"
        config.write_text(config.read_text().replace("8MB", "64MB"))
        site.process("nats").send(signal.SIGHUP)


class FileSystem:
    """A real ENOSPC, which freezes each stream that meets it until NATS is restarted."""

    @contextmanager
    def prepared(self, folder):
        store = folder / "nats"
        store.mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", store]
        if subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("this user may not mount a small file system")
        try:
            yield
        finally:
            subprocess.run(["umount", "--lazy", store], check=True)

    def config(self, text):
        # Or JetStream would set its own limit from the file system's size.
        return text.replace("jetstream {", "jetstream { max_file_store: 1GB,")

    async def fill(self, site):
        with suppress(OSError):
            (site.stack.folder / "nats/ballast").write_bytes(bytes(17 * 2**20))

    def make_room(self, site):
        (site.stack.folder / "nats/ballast").unlink()
        restart_nats(site)


class OnlyTheLog(FileSystem):
    """The disk is full for a moment, so the log freezes while heartbeats could still be stored."""

    async def fill(self, site):
        gateway = site.process("orders")
        async with site.store() as store:
            gateway.send(signal.SIGSTOP)
            await super().fill(site)
            await store.connection.client.publish(f"games.0.0-{'a' * 24}.in", bytes(8192))
            await eventually(lambda: "no space left" in site.process("nats").log_file.read_text())
        (site.stack.folder / "nats/ballast").write_bytes(b"")
        gateway.send(signal.SIGCONT)


def restart_nats(site):
    site.process("nats").send(signal.SIGTERM)
    site.process("nats").wait()
    site.restart("nats")


@pytest.mark.parametrize("disk", [OnlyTheLog, AccountLimit, FileSystem, ServerLimit])
@pytest.mark.long(after=1)
async def test_a_full_disk_gives_503s_loses_nothing_and_boots_nobody(tmp_path, disk):
    disk = disk()
    with disk.prepared(tmp_path), watched_site(tmp_path, disk.config) as site:
        async with site.closing:
            await site.until_ready()
            settings = {"bid_ms": TURN_MS}
            game, (_, red, blue) = await site.started_game("council", seats=3, settings=settings)
            deadline_ms = (await red.view(game)).deadline_ms
            receipts = [(await red.commit(game, 1, bid(1))).receipt]

            await disk.fill(site)
            http, path = site.http(red), f"/games/{game}/turns/1/orders"
            # A file's last page may have room for a few more records.
            for _ in range(20):
                answer = await http.put(path, json={"orders": bid(2)})
                if answer.status_code != 200:
                    break
                receipts.append((await red.answer(game, answer.json()["request"])).receipt)
            stored = [answer.json()["request"]] if answer.status_code == 202 else []
            refused = await site.http(blue).put(path, json={"orders": bid(3)})

            assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
            assert int(refused.headers["Retry-After"]) >= 1
            await asyncio.sleep((deadline_ms + 500 - now_ms()) / 1000)
            assert (await blue.view(game)).turn == 1
            assert (await site.ask("orders", "/healthz")).status_code == 200

            disk.make_room(site)

            async def is_extended():
                view = await blue.view(game)
                assert view.turn == 1
                return view.deadline_ms > now_ms() + 2000

            await eventually(is_extended)
            receipts.append((await blue.commit(game, 1, bid(3))).receipt)
            await reaches_turn(red, game, 2)
            receipts += [(await red.answer(game, request)).receipt for request in stored]
            export = await site.client(roles=["auditor"]).export(game)

    outcomes = verify(export, ALL_GAME_TYPES, receipts=receipts).outcomes
    facts = [fact for outcome in outcomes if outcome.turn == 1 for fact in outcome.facts]
    assert sum(isinstance(fact, Committed) for fact in facts) == len(receipts)
    assert not any(isinstance(fact, Expired) for fact in facts)
