"""What any release has stored must verify, restore and play on, for ever.

If one of these fails, mend the code. Rules that must change get a new version, beside the old.
"""

import asyncio
import gzip
import json
import os

import msgspec
import pytest

from tests.admin.kit import admin, first, is_restore_notice, restored_site
from tests.golden.playing import RECORDINGS, SECRETS, play_to_the_end, secrets_file
from tests.services.site import eventually
from warlog_client import Client
from warlog_engine.catalog import Catalog
from warlog_engine.dice import Dice
from warlog_engine.keys import SealedKeys
from warlog_engine.offline import OfflineGame
from warlog_engine.offline_log import OfflineLog
from warlog_engine.receipts import LostReceiptError
from warlog_engine.scripting import Package, Watch
from warlog_engine.verify import verify
from warlog_events.chain import Receipt, Signer
from warlog_events.export import read_export
from warlog_events.outcomes import Ruled
from warlog_events.record import decode
from warlog_streams.running import now_ms
from warlog_streams.webhooks import Owner, Webhooks

RELEASES = sorted(RECORDINGS.iterdir())
LOGS = sorted(RECORDINGS.glob("*/*.jsonl.gz"))
UNFINISHED = [path for path in LOGS if "-unfinished" in path.name]


def name_of(path):
    return str(path.relative_to(RECORDINGS)).removesuffix(".jsonl.gz")


def facts_of(release):
    return json.loads((release / "facts.json").read_text())


def log_in(path):
    return gzip.decompress(path.read_bytes())


def records_of(log):
    return [(pair.input, pair.sealed) for pair in read_export(log).pairs]


class LoadedGame(OfflineGame):
    """Goes on from an export, with the secrets of the server that wrote it."""

    def __init__(self, data):
        export, verified = read_export(data), verify(data)
        self._book, self._catalog, self._watch = verified.book, Catalog(), Watch()
        self._packages = {name: decode(each, Package) for name, each in export.packages.items()}
        self._bot_dice, self.mod_failures = Dice(bytes(32)), []
        log = self._log = OfflineLog(self._book, "")
        log.game_id, log.game, log.now_ms = export.game, verified.game, verified.outcomes[-1].at_ms
        log.outcomes, log.pairs = [*verified.outcomes], records_of(data)
        log.signer = Signer(SECRETS["WARLOG_SIGNING_SECRET"].encode())
        log._keys = SealedKeys(SECRETS["WARLOG_SEALING_SECRET"].encode(), export.game, os.urandom)
        self._serve()


@pytest.mark.parametrize("release", RELEASES, ids=name_of)
def test_a_recording_has_every_game_type_finished_and_unfinished(release):
    names = {path.name.removesuffix(".jsonl.gz") for path in LOGS if path.parent == release}
    types = ("arena", "campaign", "conquest", "nations")

    assert names == facts_of(release)["logs"].keys()
    assert names >= {f"{each}-{state}" for each in types for state in ("finished", "unfinished")}


@pytest.mark.parametrize("path", LOGS, ids=name_of)
def test_a_golden_log_verifies_deeply_with_its_key_and_receipts(path):
    facts, name = facts_of(path.parent), path.name.removesuffix(".jsonl.gz")
    receipts = msgspec.convert(facts["logs"][name]["receipts"], list[Receipt])

    verified = verify(log_in(path), deep=True, trusted_keys=facts["keys"], receipts=receipts)

    assert verified.game.finished == (path not in UNFINISHED)
    assert verified.receipts_matched == 1
    assert verified.game.terms.mods
    assert verified.transcripts_rerun or name.startswith("arena")
    has_ruling = any(isinstance(f, Ruled) for each in verified.outcomes for f in each.facts)
    assert has_ruling or not name.startswith("nations")


@pytest.mark.parametrize("release", RELEASES, ids=name_of)
def test_a_receipt_from_a_golden_gap_is_still_known_as_lost(release):
    lost = msgspec.convert(facts_of(release)["lost_receipt"], Receipt)

    with pytest.raises(LostReceiptError):
        verify(log_in(release / "nations-restored-finished.jsonl.gz"), receipts=[lost])


@pytest.mark.parametrize("path", UNFINISHED, ids=name_of)
def test_an_unfinished_golden_log_plays_on_to_an_end(path):
    game, golden = LoadedGame(log_in(path)), records_of(log_in(path))
    last_turn = game.turn + (3 if "conquest" in path.name else 40)

    for _ in range(200):
        if game.finished:
            break
        if game.questions():
            game.judge_by_bot()
        elif game.turn >= last_turn:
            game.act(2, {"type": "surrender"})
        elif game.awaited:
            game.commit(game.awaited[0], game.bot_orders(game.awaited[0]))
        else:
            game.advance(game.deadline_ms - game.now_ms)

    keys = facts_of(path.parent)["keys"]
    assert verify(game.export(), deep=True, trusted_keys=keys).game.finished
    assert records_of(game.export())[: len(golden)] == golden


@pytest.mark.parametrize("release", RELEASES, ids=name_of)
async def test_the_golden_backup_restores_and_its_games_play_on(release, tmp_path):
    facts, secrets = facts_of(release), secrets_file(tmp_path)
    games = {name: log["game"] for name, log in facts["logs"].items() if "restored" not in name}
    running = [game for name, game in games.items() if name.endswith("-unfinished")]

    with restored_site(tmp_path / "site", release / "site.backup", secrets) as (site, report):
        async with site.closing:
            await check_belongings(site, facts, games["conquest-unfinished"])
            await check_nobody_is_late(site, facts["timed_game"])
            await asyncio.gather(*(play_to_the_end(site, game) for game in running))

            host = site.client("host")
            for name, game in games.items():
                golden = records_of(log_in(release / f"{name}.jsonl.gz"))
                assert records_of(await host.export(game))[: len(golden)] == golden
            audit = await admin(site, "audit", "--deep", "--jobs", 1, "--key", facts["keys"][0])

    assert audit["verified"] == report["games"] == len(games) + 1
    assert report["notices"] == len(running) + 1


async def check_belongings(site, facts, game):
    player = site.client("seat-1")
    async with Client(site.url(), facts["api_key"]) as bot:
        assert (await bot.identity()).account == "keeper"
    assert (await player.profile("keeper")).name == "Keeper"
    assert [each.text for each in (await player.chat(game).page()).messages] == ["Kept"]
    assert (await player.draft(game, (await player.view(game)).turn)).orders == []
    assert [each.title for each in (await player.catalogue("conquest", "maps")).entries] == [
        "Sixteen"
    ]
    assert len((await site.client("host").mods("conquest")).uploaded) == 1
    async with site.store() as store:
        [webhook] = await Webhooks(store.connection).of(Owner("account", "keeper"))
    assert webhook.secret == facts["webhook_secret"]


async def check_nobody_is_late(site, game):
    """The turn's limit has passed in the gap, unless the recording is only minutes old."""
    player = site.client("seat-1")
    notice = await first(player.updates(game), is_restore_notice)

    async def has_time_left():
        view = await player.view(game)
        assert (view.status, view.turn) == ("playing", notice.turn)
        return all(each.deadline_ms > now_ms() for each in view.awaited) and view.awaited

    assert len(await eventually(has_time_left)) == 2
