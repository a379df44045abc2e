"""The operator's commands on a site that goes on serving. The tests that spoil it come last."""

import asyncio
import signal
import stat

import pytest
from msgspec.structs import replace

from tests.admin.councils import MENDED, python_path_with
from tests.admin.kit import admin, bid_to_the_end
from tests.cli.running import warlog
from tests.services.site import (
    ALL_GAME_TYPES,
    PATIENT,
    bid,
    eventually,
    reaches_turn,
    refusal,
    running_site,
)
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_events.chain import Signer
from warlog_events.outcomes import Failed

QUICK = {"rounds": 2, "ruling_ms": 0}
KINDS = ("SIGNING", "SEALING")


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site"), WARLOG_PARTITIONS="2", **PATIENT) as site:
        yield site


@pytest.fixture
async def site(shared_site):
    async with shared_site.closing:
        yield shared_site


def replace_service(site, service, **variables):
    site.process(service).send(signal.SIGTERM)
    site.process(service).wait()
    site.stack.add(service, **variables).wait_until_listening()


async def finished_game(site, **terms):
    game, (host, red) = await site.started_game("council", settings=QUICK, **terms)
    await bid_to_the_end(game, red)
    return game, host


async def test_finished_games_are_archived_once_as_files_that_verify(site, tmp_path):
    game, host = await finished_game(site, mods=[{"name": "generous"}])
    await site.started_game("council")
    folder = tmp_path / "archive"

    assert (await admin(site, "archive", folder, "--older-than", 1))["verified"] == 0
    assert (await admin(site, "archive", folder, "--deep"))["verified"] == len([*folder.iterdir()])
    assert (await admin(site, "archive", folder, "--jobs", 1))["verified"] == 0

    file = folder / f"{game}.jsonl"
    assert file.read_bytes() == await host.export(game)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert all(verify(each.read_bytes(), ALL_GAME_TYPES).game.finished for each in folder.iterdir())


async def test_a_rebuild_replaces_a_wrong_projection_while_the_game_is_served(site):
    game, host = await finished_game(site)
    told = await host.standings(game)
    async with site.store() as store:
        await eventually(lambda: store.projections.standings(game))
        replica = await store.current(game)
        await store.projections.save(replica, replace(told, turn=99))

        rebuilding = asyncio.create_task(admin(site, "rebuild"))
        await finished_game(site)
        await rebuilding

        assert (await store.projections.standings(game)).standings == told
    assert game in [card.id for card in (await host.my_games()).games]


async def test_status_tells_what_waits_for_a_resolver_that_is_away(site):
    game, (_, red) = await site.started_game("council")
    healthy = await admin(site, "status")
    site.process("resolver").send(signal.SIGTERM)
    site.process("resolver").wait()
    waiting = asyncio.create_task(red.commit(game, 1, bid(1)))
    await eventually(lambda: has_unanswered_input(site, game))

    troubled = await admin(site, "status", status=1)
    site.restart("resolver")
    await waiting

    assert (healthy["resolvers"], healthy["partitions"], healthy["games"] > 0) == (1, 2, True)
    assert troubled["problems"] == ["no resolver service is running"]
    assert troubled["waiting_inputs"] >= 1


async def test_status_names_storage_that_is_full(site):
    done = await asyncio.to_thread(
        warlog, "admin", "status", "--data", site.stack.folder, WARLOG_STORAGE_LIMIT_MIB="1"
    )

    assert done.returncode == 1
    assert "the storage is near its limit of 1048576 bytes" in done.stdout


async def test_a_mistyped_folder_is_not_made(site, tmp_path):
    assert "no such folder" in await admin(site, "backup", f"{tmp_path}/backupz/", status=1)
    assert "is not the folder" in await admin(site, "init", "--data", tmp_path / "typo", status=1)
    assert list(tmp_path.iterdir()) == []


async def has_unanswered_input(site, game):
    return await site.input_count(game) > len(await site.outcomes(game))


async def test_failed_inputs_are_listed_and_go_through_once_the_rules_are_mended(site, tmp_path):
    asked, (_, red) = await site.started_game("council", settings=QUICK)
    assert (await refusal(red.commit(asked, 1, bid(13)))).code == "rules_failed"
    timed, (_, bidder, _) = await site.started_game("council", 3, settings={"bid_ms": 60_000})
    await bidder.commit(timed, 1, bid(13))
    await bidder.advance_clock(60_000)

    async def has_failed():
        return isinstance((await site.outcomes(timed))[-1].verdict, Failed)

    await eventually(has_failed)
    listed = {each["game"]: each for each in await admin(site, "failed")}
    assert (listed[asked]["command"], listed[asked]["account"]) == ("commit", red.account)
    assert (listed[timed]["command"], listed[timed]["account"]) == ("deadline", None)
    record = listed[asked]["record"]
    again = await admin(site, "retry", asked, record, status=1)
    assert (again["verdict"], again["record"]) == ("failed", record + 1)
    assert "taken its place" in await admin(site, "retry", asked, record, status=1)
    assert "no failed input" in await admin(site, "retry", asked, 1, status=1)

    replace_service(site, "resolver", PYTHONPATH=python_path_with(tmp_path, "MENDED"))
    for game, number in ((asked, record + 1), (timed, listed[timed]["record"])):
        assert (await admin(site, "retry", game, number))["verdict"] == "accepted"
        await reaches_turn(red, game, 2)

    assert await admin(site, "failed") == []
    await bid_to_the_end(asked, red)
    notes = verify(await red.export(asked), Catalog([MENDED])).notes
    assert f"record {record + 2} is the operator's retry of record {record + 1}" in notes


async def test_a_game_spans_a_change_of_both_secrets(site):
    game, (host, red) = await site.started_game("council", settings=QUICK)
    [old_key] = await host.public_keys()
    before = (await red.act(game, 1, {"type": "whisper", "text": "a"})).receipt
    old, new = site.stack.secrets, {f"WARLOG_{kind}_SECRET": kind * 5 for kind in KINDS}
    olds = {f"WARLOG_OLD_{kind}_SECRETS": old[f"WARLOG_{kind}_SECRET"] for kind in KINDS}

    replace_service(site, "resolver", **new, **olds)
    after = (await red.commit(game, 1, bid(1))).receipt
    assert (await admin(site, "reseal"))["unanswered"] == []
    replace_service(site, "resolver", **new)
    site.stack.secrets = old | new
    await bid_to_the_end(game, red)

    log = await host.export(game)
    assert await host.public_keys() == sorted([old_key, after.signer])
    for receipt in (before, after):
        assert verify(log, ALL_GAME_TYPES, receipts=[receipt]).receipts_matched == 1
        assert verify(log, ALL_GAME_TYPES, trusted_keys=[receipt.signer]).game.finished


async def test_an_audit_names_the_game_with_a_record_that_no_resolver_wrote(site):
    sound, _ = await finished_game(site)
    forged, _ = await finished_game(site)
    lobby = (await site.client().create_game("council", seats=2)).game
    async with site.store() as store:
        last = await store.log.last_outcome(forged)
        await store.log.append_outcome(forged, last.sealed, last.input_place, after=last.place)

    report = await admin(site, "audit", sound, forged, lobby, "--jobs", 2, status=1)
    distrusted = await admin(site, "audit", sound, "--key", Signer(b"another").public_key, status=1)

    assert (report["verified"], report["skipped"]) == (1, 1)
    assert [(each["game"], each["result"]) for each in report["findings"]] == [(forged, "wrong")]
    assert "not a trusted key" in distrusted["findings"][0]["cause"]


async def test_a_game_of_newer_rules_waits_untouched_for_a_resolver_that_has_them(site, tmp_path):
    newer = {"PYTHONPATH": python_path_with(tmp_path, "BOTH_VERSIONS")}
    for service in ("orders", "resolver"):
        replace_service(site, service, **newer)
    game, (_, red) = await site.started_game("council", settings=QUICK)
    assert (await red.game(game)).rules_version == 2
    recorded = await site.outcomes(game)

    replace_service(site, "resolver")
    waiting = asyncio.create_task(red.commit(game, 1, bid(1)))
    await eventually(lambda: "version 2 of the game type" in site.logs())
    await site.started_game("conquest")
    assert await site.outcomes(game) == recorded
    assert "tried again and again" in (await admin(site, "status", status=1))["problems"][-1]

    replace_service(site, "resolver", **newer)
    assert (await waiting).status == "accepted"
    await reaches_turn(red, game, 2)
