import json
import re
import signal
from functools import reduce
from pathlib import Path
from typing import get_args

import pytest

from tests.cli.running import warlog
from tests.pushes.kit import feed_of, play_turn, take
from tests.services.site import bid, refusal
from tests.services.test_judges import judged_game, petition
from warlog_engine.told import Update
from warlog_engine.told_chat import ChatUpdate
from warlog_engine.told_notifications import Notification, type_of
from warlog_events.refusal import RefusalError
from warlog_notifier.account_feeds import InboxCursors


async def listening(site):
    client = site.client()
    feed = feed_of(site, client.notifications())
    (subscribed,) = await take(feed, 1)
    return client, feed, subscribed.cursor


async def news(feed, count):
    return [each.notification for each in await take(feed, count)]


async def kinds(feed, count):
    return [type_of(each) for each in await news(feed, count)]


async def test_one_feed_has_all_of_an_accounts_games_and_resumes_anywhere(site):
    red, feed, start = await listening(site)
    first, players = await site.started_game(players=[red, site.client()])
    live = await take(feed, 3)
    second, (host, _) = await site.started_game("council", players=[site.client(), red])
    live += await take(feed, 2)
    await host.chat(second).post("hello")
    live += await take(feed, 1)
    await play_turn(first, players, 1)
    live += await take(feed, 2)

    assert [(each.notification.game, type_of(each.notification)) for each in live] == [
        *((first, kind) for kind in ("player_joined", "game_started", "your_turn")),
        *((second, kind) for kind in ("game_started", "your_turn", "chat_received")),
        *((first, kind) for kind in ("turn_ended", "your_turn")),
    ]
    for index, cursor in enumerate([start, *(each.cursor for each in live[:-1])]):
        rest = feed_of(site, red.notifications(cursor))
        assert await take(rest, len(live) - index) == live[index:]
    assert (await refusal(anext(host.notifications(start)))).code == "invalid_cursor"


async def test_the_lobbys_news_reaches_one_who_is_invited(site):
    (guest, feed, _), host = await listening(site), site.client()
    game = (await host.create_game("conquest", private=True)).game

    await host.invite(game, guest.account)
    assert await kinds(feed, 1) == ["invited"]
    await host.cancel(game)
    assert await kinds(feed, 1) == ["game_cancelled"]


async def test_a_secret_question_and_its_ruling_are_no_news_to_others(site):
    (judge, to_judge, _), (red, to_red, _), (blue, to_blue, _) = [
        await listening(site) for _ in range(3)
    ]
    game, *_ = await judged_game(site, judge, [red, blue])
    await red.act(game, 1, petition(secret=True))
    *_, asked = await news(to_judge, 4)
    (question,) = (await judge.docket(game)).questions

    await judge.rule(game, 1, question.choices[0], "Granted.", question=asked.question)
    await judge.pause(game, 1, "A break.")

    assert (await kinds(to_red, 5))[-2:] == ["ruling_made", "game_paused"]
    assert await kinds(to_blue, 3) == ["game_started", "your_turn", "game_paused"]


async def test_only_those_who_have_not_committed_are_reminded(site, receiver):
    (late, to_late, _), (early, to_early, _) = [await listening(site) for _ in range(2)]
    host = site.client()
    game = (await host.create_game("council", seats=3, settings={"bid_ms": 600_000})).game
    await host.webhooks.create(receiver.url(), game=game, types=["deadline_near"])
    for player in (host, late, early):
        await player.join(game)
    # With no notifier at work, the reminder cannot come before the commitment.
    site.process("notifier").send(signal.SIGSTOP)
    try:
        await host.start(game)
        await early.commit(game, 1, bid(1))
    finally:
        site.process("notifier").send(signal.SIGCONT)

    (posted,) = await receiver.take(1)
    *_, reminder = await news(to_late, 4)
    await late.commit(game, 1, bid(1))
    await host.chat(game).post("done")

    assert (type_of(reminder), reminder.seats) == ("deadline_near", [2])
    assert reminder.deadline_ms - reminder.at_ms == 598_500
    assert posted.json["data"]["seats"] == [2]
    assert "deadline_near" not in await kinds(to_early, 3)


def test_a_cursor_from_before_the_oldest_notification_is_refused():
    cursors = InboxCursors("secret")

    with pytest.raises(RefusalError) as refused:
        cursors.place("a", cursors.make("a", 7, at_ms=0))

    assert refused.value.code == "cursor_expired"


async def test_the_description_and_the_manual_have_everything_that_is_pushed(site):
    served = await site.http(gateway="notifier").get("/feeds/asyncapi.json")
    manual = (Path(__file__).parents[2] / "docs" / "pushes.md").read_text()

    assert json.loads(warlog("asyncapi").stdout) == served.json()
    for path in re.findall(r'"\$ref":"#/([^"]+)"', served.text):
        assert reduce(dict.get, path.split("/"), served.json())
    for kind in get_args(Update | ChatUpdate | Notification):
        assert kind.__name__ in served.json()["components"]["schemas"]
        assert f"`{kind.__struct_config__.tag}`" in manual
