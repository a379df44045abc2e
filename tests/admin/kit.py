"""Running admin commands against a site, and starting a site from a backup."""

import asyncio
import json
import os
import shutil
from contextlib import aclosing, contextmanager

import pytest

from tests.cli.running import warlog
from tests.plugins.installing import python_path_with_plugins
from tests.services.site import PATIENT, bid, eventually, running_site


async def admin(site, *arguments, status=0):
    """What the command prints with `--json`, or its complaint if it prints nothing."""
    variables = {
        "WARLOG_NATS_URL": site.stack.nats_url,
        "PYTHONPATH": python_path_with_plugins(site.stack.folder),
    }
    done = await asyncio.to_thread(warlog, "admin", *arguments, "--json", **variables)
    assert done.returncode == status, done.stdout + done.stderr
    return json.loads(done.stdout) if done.stdout else done.stderr


@contextmanager
def restored_site(folder, backup, secrets_file, **variables):
    if os.environ.get("WARLOG_TEST_NATS") == "docker":
        pytest.skip("a restore into a folder needs the local server")
    done = warlog("admin", "restore", backup, "--data", folder, "--json")
    assert done.returncode == 0, done.stderr
    status = json.loads(warlog("admin", "status", "--data", folder, "--json").stdout)
    assert status["waiting_inputs"] >= json.loads(done.stdout)["notices"]
    shutil.copy(secrets_file, folder / "secrets.json")
    with running_site(folder, **PATIENT, **variables) as site:
        yield site, json.loads(done.stdout)


async def first(updates, is_wanted=lambda _: True):
    async with asyncio.timeout(60), aclosing(updates):
        async for update in updates:
            if is_wanted(update):
                return update
    raise AssertionError("the feed ended")


def is_restore_notice(update):
    return [notice.kind for notice in getattr(update, "notices", ())] == ["restored"]


async def bid_to_the_end(game, *bidders):
    """Of a council whose rulings take no time."""

    async def is_over():
        for bidder in bidders:
            view = await bidder.view(game)
            if any(each.seat == view.seat and not each.committed for each in view.awaited):
                await bidder.commit(game, view.turn, bid(1))
        return view.status == "finished"

    await eventually(is_over)
