"""Record golden logs and a golden backup through the real services.

    python -m tests.golden.record NAME [--replace]

A release whose stored formats differ gets a recording of its own. A released one never changes.
"""

import argparse
import asyncio
import gzip
import json
import shutil
import tempfile
from pathlib import Path

from msgspec import to_builtins

from tests.admin.kit import admin, restored_site
from tests.golden.playing import (
    ACCOUNTS,
    RECORDINGS,
    SECRETS,
    play_to_the_end,
    play_until,
    secrets_file,
)
from tests.services.lua_mods import COUNTER
from tests.services.site import PATIENT, running_site
from warlog_events.record import encode
from warlog_games.conquest.maps.generator import generate_map

STOPS_AT = 3
TURN_LIMIT_S = 120
ROTATED = {
    **{f"WARLOG_{kind}_SECRET": f"another-{kind}-" * 4 for kind in ("SIGNING", "SEALING")},
    **{f"WARLOG_OLD_{k}_SECRETS": SECRETS[f"WARLOG_{k}_SECRET"] for k in ("SIGNING", "SEALING")},
}


async def terms_of_each_type(host):
    land = await host.upload_map("conquest", encode(generate_map(16, seed=1)))
    pen = await host.upload_map("arena", b"world\n size 30\nend\noptions\n +r -offa -ms 2\nend\n")
    counter = {"name": "counter", "package": (await host.upload_mod("conquest", COUNTER)).package}
    return {
        "conquest": {"map": land.map, "mods": [{"name": "safe-start"}, counter]},
        "nations": {"settings": {"day_seconds": None, "last_day": 5}, "mods": [{"name": "winter"}]},
        "campaign": {
            "settings": {"fast": True, "last_round": 2},
            "mods": [{"name": "hard-winter"}],
        },
        "arena": {
            "map": pen.map,
            "settings": {"time_limit_s": 4, "turn_ticks": 20},
            "mods": [{"name": "trick-shots"}],
        },
    }


async def started(site, game_type, **terms):
    """The game, and the receipt of its start."""
    host, *players = map(site.client, ACCOUNTS)
    game = (await host.create_game(game_type, seats=len(players), **terms)).game
    for player in players:
        await player.join(game)
    return game, (await host.start(game)).receipt


async def with_a_ruling(site, game):
    host = site.client("host")
    view = await host.view(game)
    nation = (await host.map(game))["start"]["nations"][0]["name"]
    grant = {"type": "adjust", "nation": nation, "stability": 2}
    await host.rule(game, view.turn, grant, "A rousing speech.")


async def belongings(site, game, land):
    """One of each thing that lives outside the log. No event ever reaches the webhook."""
    keeper, player = site.client("keeper"), site.client("seat-1")
    await keeper.set_profile("Keeper")
    await site.client("host").publish("conquest", "maps", land, "Sixteen")
    await player.chat(game).erase((await player.chat(game).post("Erased")).id)
    await player.chat(game).post("Kept")
    await player.save_draft(game, STOPS_AT, [], at_deadline="discard")
    webhook = await keeper.webhooks.create(site.url("notifier") + "/never")
    return {"api_key": (await keeper.create_api_key("bot")).token, "webhook_secret": webhook.secret}


async def record(target, scratch):
    logs, auditor_roles = {}, ["auditor"]

    async def keep(site, name, game, *receipts):
        log = await site.client("auditor", auditor_roles).export(game)
        (target / f"{name}.jsonl.gz").write_bytes(gzip.compress(log, mtime=0))
        logs[name] = {"game": game, "receipts": receipts}

    secrets, backup = secrets_file(scratch / "first"), target / "site.backup"
    variables = {**PATIENT, "WARLOG_PARTITIONS": "2", "WARLOG_WEBHOOK_NETWORKS": "127.0.0.1/32"}
    with running_site(secrets.parent, **variables) as site:
        async with site.closing:
            host = site.client("host")
            all_terms = await terms_of_each_type(host)
            for game_type, terms in all_terms.items():
                for state in ("finished", "unfinished"):
                    game, receipt = await started(site, game_type, **terms)
                    await play_until(site, game, STOPS_AT - 1)
                    if game_type == "nations":
                        await with_a_ruling(site, game)
                    await play_until(site, game, STOPS_AT)
                    if state == "finished":
                        await play_to_the_end(site, game)
                    await keep(site, f"{game_type}-{state}", game, receipt)
            live = {**all_terms["arena"], "settings": {"time_limit_s": 1, "live": True}}
            game, receipt = await started(site, "arena", **live)
            await play_until(site, game)
            await keep(site, "arena-live-finished", game, receipt)

            land = all_terms["conquest"]["map"]
            kept = await belongings(site, logs["conquest-unfinished"]["game"], land)
            clock = {"auto_boot_seconds": TURN_LIMIT_S}
            timed, _ = await started(site, "conquest", map=land, settings=clock)
            await admin(site, "backup", backup, "--settle", 0)
            spanning, keys = logs["nations-unfinished"], await host.public_keys()
            lost = (await site.client("seat-1").commit(spanning["game"], STOPS_AT, [])).receipt

    with restored_site(scratch / "second", backup, secrets) as (site, _):
        async with site.closing:
            site.process("resolver").kill()
            site.stack.add("resolver", **ROTATED)
            await admin(site, "reseal")
            await play_to_the_end(site, spanning["game"])
            await keep(site, "nations-restored-finished", spanning["game"], *spanning["receipts"])

    facts = {"keys": keys, "logs": logs, "lost_receipt": lost, "timed_game": timed, **kept}
    (target / "facts.json").write_text(json.dumps(to_builtins(facts), indent=2) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the release, such as 0.1")
    parser.add_argument("--replace", action="store_true", help="only before that release is out")
    arguments = parser.parse_args()
    target = RECORDINGS / arguments.name
    if target.exists() and not arguments.replace:
        parser.error(f"{target} exists")
    with tempfile.TemporaryDirectory() as folder:
        (draft := Path(folder, "recording")).mkdir()
        asyncio.run(record(draft, Path(folder)))
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(draft, target)


if __name__ == "__main__":
    main()
