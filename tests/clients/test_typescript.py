import json

import pytest

from tests.cli.running import read_until, warlog
from tests.clients.node import CLIENT, node, output_of
from warlog_engine.verify import verify
from warlog_events.chain import Receipt
from warlog_events.outcomes import Committed
from warlog_events.record import decode, encode


async def test_a_whole_game_is_played_through_a_restart_of_gateway_and_notifier(site, tmp_path):
    with node("tests/whole-game.js", site.url(), site.url("notifier"), tmp_path) as players:
        read_until(players, "about to commit")
        for name in ("orders", "notifier"):
            site.process(name).kill()
        players.stdin.close()
        for name in ("orders", "notifier"):
            site.process(name).start()
        game = output_of(players).strip()

    played = json.loads((tmp_path / "players.json").read_text())
    receipts = [decode(encode(each), Receipt) for seat in played for each in seat["receipts"]]
    log = (tmp_path / "game.jsonl").read_bytes()
    verified = verify(log, receipts=receipts)
    facts = [fact for outcome in verified.outcomes for fact in outcome.facts]
    assert sum(isinstance(fact, Committed) for fact in facts) == len(receipts)
    standings = (await site.client().standings(game)).standings
    assert {row.seat: row.result for row in standings} == {1: "won", 2: "lost"}
    for seat in played:
        unbroken = site.client(seat["account"]).updates(game, "start")
        assert seat["updates"] == [json.loads(encode(update)) async for update in unbroken]


def test_a_live_control_that_is_sent_while_the_notifier_is_down_is_played(site):
    program = ("--experimental-websocket", "tests/live-match.js")

    with node(*program, site.url(), site.url("notifier")) as driver:
        read_until(driver, "shown 1")
        site.process("notifier").kill()
        driver.stdin.close()
        site.restart("notifier")

        assert output_of(driver) == "shown 2\n"


def test_the_example_in_the_readme_plays_a_game(site):
    with node("examples/play-a-bot.js", site.url(), site.url("notifier")) as example:
        assert sorted(output_of(example).splitlines()) == ["seat 1 lost", "seat 2 won"]

    source = (CLIENT / "examples" / "play-a-bot.ts").read_text()
    assert f"```ts\n{source}```" in (CLIENT / "README.md").read_text()


@pytest.mark.parametrize("subject", ["retries", "feeds", "routes"])
def test_the_clients_own_tests_pass(site, subject):
    addresses = {"GATEWAY_URL": site.url(), "NOTIFIER_URL": site.url("notifier")}

    with node("--experimental-websocket", f"tests/{subject}.test.js", **addresses) as tests:
        assert "pass 0" not in output_of(tests)


async def test_the_types_are_generated_from_the_document_that_the_gateway_serves(site):
    served = (await site.http().get("/openapi.json")).json()

    assert json.loads(warlog("openapi").stdout) == served
