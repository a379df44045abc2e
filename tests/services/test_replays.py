"""A log file, replayed through the public API."""

import asyncio

import pytest

from tests.audit.logs import GAMES, played
from tests.services.site import refusal
from warlog_engine import REFEREE, SPECTATOR, RefusalError, Viewer
from warlog_events.record import recast
from warlog_orders.replay_process import Wanted
from warlog_orders.replays import MAX_LOG_BYTES, Replays


@pytest.mark.parametrize("name", GAMES)
async def test_a_log_of_any_type_comes_back_turn_by_turn(site, name):
    game = played(name)

    replay = await site.client().replay(game.export())

    assert (replay.ok, replay.verification.trust) == (True, "self-consistent")
    assert (replay.game.game_type, replay.next_turn) == (name, None)
    assert replay.map == recast(game.map(), object)
    assert [each.report.turn for each in replay.turns] == [*range(replay.verification.turns + 1)]
    assert recast(replay.turns[2].report, object) == recast(game.report(2, REFEREE), object)
    assert len(replay.turns[-1].standings) == GAMES[name][0]


async def test_a_page_shows_what_a_seat_or_a_spectator_saw_at_the_time(site):
    game, client = played("conquest"), site.client()

    pages = await asyncio.gather(
        *(client.replay(game.export(), who, from_turn=3, limit=2) for who in (2, "spectator"))
    )

    for page, viewer in zip(pages, (Viewer(2), SPECTATOR), strict=True):
        seen = [game.report(turn, viewer) for turn in (3, 4)]
        assert recast([each.report for each in page.turns], object) == recast(seen, object)
        assert page.next_turn == 5
    assert pages[0].turns[0].report.events != recast(game.report(3).events, object)


async def test_the_server_trusts_its_own_signatures_and_names_a_changed_line(site):
    game, (red, blue) = await site.started_game()
    await blue.act(game, 1, {"type": "surrender"})
    log = await red.export(game)

    own = await red.replay(log)
    forged = await red.replay(log.replace(b'"surrender"', b'"vote_to_end"', 1))

    assert (own.verification.trust, own.verification.finished) == ("trusted-key", True)
    assert (forged.ok, forged.turns, forged.error.record) == (False, [], 5)


async def test_what_is_no_log_or_names_no_seat_or_is_too_large_gets_a_clear_answer(site):
    client = site.client()

    assert "not the header" in (await client.replay(b"\x00\xff")).error.cause
    assert (await refusal(client.replay(played("conquest").export(), 9))).code == "no_such_seat"
    assert (await refusal(client.replay(bytes(MAX_LOG_BYTES + 1)))).code == "body_too_large"


async def test_a_log_that_takes_too_long_is_given_up():
    wanted = Wanted([], None, 0, 1, limit_s=1e-6)

    with pytest.raises(RefusalError) as refused:
        await Replays().read(played("conquest").export(), wanted)

    assert refused.value.code == "replay_too_costly"


def test_one_account_cannot_fill_the_queue():
    replays = Replays()

    with replays.place_for("a"), replays.place_for("a"), replays.place_for("b"):
        third = replays.place_for("a")
        with pytest.raises(RefusalError, match="Too many"), third:
            pass
