"""Nations through the services: bots, a judge, and a moderator's sheet."""

import asyncio
import io
import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.cli.running import warlog
from tests.nations.kit import assert_stocks_equal_their_ledgers
from tests.services.site import reaches_turn, refusal
from warlog_client import play
from warlog_engine.verify import verify

TEMPLATE = Path(__file__).parents[2] / "examples" / "nations" / "template.xlsx"


@pytest.mark.parametrize(("seed", "mods"), [("first", []), ("second", [{"name": "winter"}])])
@pytest.mark.long(after=1)
async def test_a_sixty_day_bot_war_verifies_and_every_stock_equals_its_ledger(site, seed, mods):
    settings = {"day_seconds": None, "last_day": 60}
    game, players = await site.started_game("nations", 3, settings=settings, seed=seed, mods=mods)

    await asyncio.gather(*(play(player, game, seed=seed) for player in players))

    events = [event for day in range(61) for event in (await players[0].turn(game, day)).events]
    world = (await players[0].view(game)).state["world"]
    assert_stocks_equal_their_ledgers(world, [each for each in events if each["type"] == "ledger"])
    assert {"battle", "war_ended"} <= {event["type"] for event in events}
    assert world["day"] == 61
    assert verify(await players[0].export(game), deep=True).transcripts_rerun >= 60 * len(mods)


async def test_a_moderator_runs_a_war_from_their_workbook(site, tmp_path):
    host, red, blue = site.client("moderator"), site.client(), site.client()
    world = await host.upload_map("nations", TEMPLATE.read_bytes())
    game = (await host.create_game("nations", seats=3, map=world.map, preset="no-clock")).game
    await red.join(game)
    await blue.join(game)
    await host.start(game)

    grant = {"type": "adjust", "nation": "Brévanne", "stability": 2}
    assert (await refusal(blue.rule(game, 1, grant, "We deserve it."))).status == 403
    await host.rule(game, 1, grant, "A rousing speech.")
    preview = await host.preview_import(
        game,
        "Land;Fuel\r\nBrévanne;40\r\n".encode("cp1252"),
        options={"columns": {"Land": "Nation"}},
    )
    assert preview.changes == ["Brévanne: Fuel from 8 to 40"]
    await host.rule(game, 1, preview.decision, "A trade deal.")

    attack = [{"type": "move", "army": "Spearhead", "path": ["Vinelands"]}]
    assert (await red.options(game))["attacks"][0]["odds"]["win"]["fraction"]
    await red.commit(game, 1, attack)
    await host.commit(game, 1, [], seat=2, reason="Said so in the channel.")
    await reaches_turn(red, game, 2)

    report = json.loads(await blue.document(game, "report", "json"))
    assert report["battles"][0]["province"] == "Vinelands"
    assert "Judge moderator: Brévanne: +2 S." in (await blue.document(game, "report")).decode()
    book = load_workbook(io.BytesIO(await blue.document(game, "sheet")))
    assert (book["Nations"]["A3"].value, book["Nations"]["C3"].value) == ("Brévanne", 0.63)

    log = tmp_path / "war.jsonl"
    log.write_bytes(await blue.export(game))
    replay = warlog("replay", log, "--turn", "1").stdout
    assert "moderator" in replay
    assert "A rousing speech." in replay
