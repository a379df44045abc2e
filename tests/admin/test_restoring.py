"""Backup, wipe, restore, on real servers."""

import asyncio
import json
import os
import signal
import stat
from contextlib import contextmanager

import pytest

from tests.admin.kit import admin, bid_to_the_end, first, is_restore_notice, restored_site
from tests.cli.running import warlog
from tests.plugins.installing import python_path_with_plugins
from tests.services.site import PATIENT, bid, clean_environment, eventually, refusal, running_site
from tests.warm import Forked
from warlog.local.data_folder import claimed
from warlog.local.nats_server import local_cluster, local_nats
from warlog_events.record import encode
from warlog_streams.admin.backup_file import BackupWriter, Kept, Opening, read_entries
from warlog_streams.admin.survey import running_services
from warlog_streams.connection import connect_and
from warlog_streams.follow_ups import schedule_headers
from warlog_streams.layout import (
    BLOBS,
    DELIVERIES,
    GAMES,
    LAYOUT_VERSION,
    Layout,
    config_of,
    read_layout,
    wanted_streams,
)
from warlog_streams.settings import ServiceSettings

QUICK = {"rounds": 2, "ruling_ms": 0}


def verify_with(folder, log, *receipts):
    (folder / "game.jsonl").write_bytes(log)
    (folder / "receipts.json").write_bytes(encode(receipts))
    arguments = (folder / "game.jsonl", "--receipt", folder / "receipts.json", "--json")
    done = warlog("verify", *arguments, PYTHONPATH=python_path_with_plugins(folder))
    return done.returncode, json.loads(done.stdout)


async def test_a_site_comes_back_from_a_backup_that_was_made_while_it_served(tmp_path):
    old_folder, backup = tmp_path / "old", tmp_path / "site.backup"
    old_folder.mkdir()
    accounts = ("judge", "red", "blue")
    with running_site(old_folder, **PATIENT) as old:
        async with old.closing:
            host, red, blue = players = [*map(old.client, accounts)]
            game, _ = await old.started_game("council", players=players, settings=QUICK)
            busy, (_, bidder) = await old.started_game("council")
            kept = (await red.commit(game, 1, bid(1))).receipt
            erased, said = [await red.chat(game).post(text) for text in ("oops", "hello")]
            await red.chat(game).erase(erased.id)
            inbox_cursor = (await first(red.notifications())).cursor

            backing_up = asyncio.create_task(admin(old, "backup", backup, "--settle", "1"))
            for _ in range(400):
                await bidder.act(busy, 1, {"type": "whisper", "text": "a"})
                if (await asyncio.wait([backing_up], timeout=0.05))[0]:
                    break
            await backing_up
            lost = (await blue.commit(game, 1, bid(2))).receipt
            lost_cursor = (await first(blue.updates(game), lambda each: each.turn == 2)).cursor
            lost_message = await red.chat(game).post("lost")
            assert "not empty" in await admin(old, "restore", backup, status=1)
            assert "never replaces" in await admin(old, "backup", backup, status=1)

    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with restored_site(tmp_path / "new", backup, old_folder / "secrets.json") as (site, report):
        async with site.closing:
            host, red, blue = players = [*map(site.client, accounts)]
            notice = await first(host.updates(game), is_restore_notice)
            resumed = await first(blue.updates(game, lost_cursor))
            assert (report["games"], report["notices"]) == (2, 2)
            assert notice.notices[0].since_ms == report["complete_until_ms"]
            assert is_restore_notice(resumed)
            assert [each.committed for each in resumed.view.awaited] == [True, False]
            assert (await refusal(first(red.notifications(inbox_cursor)))).code == "cursor_expired"
            assert (await refusal(first(red.chat(game).updates(lost_message.id)))).status < 500
            assert (await red.chat(game).page()).messages == [said]

            await bid_to_the_end(game, red, blue)
            log = await host.export(game)
            audit = await admin(site, "audit", "--jobs", "1")

    assert (audit["verified"], audit["wrong"]) == (2, 0)
    assert verify_with(tmp_path, log, kept)[0] == 0
    status, result = verify_with(tmp_path, log, kept, lost)
    assert (status, result["ok"], result["lost_in_restore"]) == (3, False, True)


def large_backup(path, replicas=1, messages=1500):
    with path.open("wb") as file:
        writer = BackupWriter(file, Opening(0, 0, LAYOUT_VERSION, (4, 8), replicas))
        writer.begin(GAMES)
        for sequence in range(1, messages + 1):
            writer.add(
                Kept(sequence, "games.0.a.in", b"not JSON %d" % sequence, {"Warlog-Extra": "x"})
            )
        writer.begin(DELIVERIES)
        writer.add(Kept(1, "d.later.a.b", b"0", schedule_headers(2**42, "d.remind.a")))
        writer.begin(BLOBS)
        writer.add(Kept(1, "blobs.a.0", b"last"))
        writer.finish()
    return path


def messages_in(path):
    with path.open("rb") as file:
        return [each for each in read_entries(file) if isinstance(each, Kept)]


@contextmanager
def bare_servers(folder, size):
    with claimed(folder):
        if size == 1:
            server, url = local_nats(folder)
        servers, url = ([server], url) if size == 1 else local_cluster(folder, size)
        try:
            for server in servers:
                server.start()
            for server in servers:
                server.wait_until_listening()
            yield url
        finally:
            for server in servers:
                server.kill()


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.long(after=1)
async def test_a_restore_that_was_cut_off_keeps_services_away_and_can_be_run_again(tmp_path, size):
    backup, again = large_backup(tmp_path / "site.backup", size), tmp_path / "again.backup"

    with bare_servers(tmp_path / "nats", size) as url:
        assert warlog("admin", "init", "--replicas", size, WARLOG_NATS_URL=url).returncode == 0
        async with connect_and(ServiceSettings(nats_url=url), "test", read_layout) as (nats, js, _):
            written = await nats.subscribe("games.0.a.in", max_msgs=100)
            await nats.flush()
            variables = {**clean_environment(), "WARLOG_NATS_URL": url}
            restoring = Forked(["admin", "restore", backup], variables, os.devnull, os.devnull)
            for _ in range(100):
                await written.next_msg(timeout=60)
            restoring.kill()
            assert restoring.wait() == -signal.SIGKILL
            for command in (("admin", "init"), ("serve", "mods")):
                assert "restore is unfinished" in warlog(*command, WARLOG_NATS_URL=url).stderr

            done = warlog("admin", "restore", backup, WARLOG_NATS_URL=url)

            assert done.returncode == 0, done.stderr
            assert await read_layout(js) == Layout(LAYOUT_VERSION, (4, 8), size)
            assert (await config_of(js, GAMES)).deny_delete
        assert warlog("admin", "backup", again, "--settle", 0, WARLOG_NATS_URL=url).returncode == 0

    *log, reminder, blob = messages_in(backup)
    assert messages_in(again)[: len(log)] == log
    assert messages_in(again)[-2:] == [reminder, blob]


@pytest.mark.long
async def test_a_restore_is_refused_while_services_run(tmp_path):
    backup = large_backup(tmp_path / "site.backup", messages=1)
    with running_site(tmp_path) as site:

        async def are_all_up():
            async with site.store() as store:
                return len(await running_services(store.connection, wanted_streams())) == 4

        await eventually(are_all_up)

        assert "stop the services first" in await admin(site, "restore", backup, status=1)
