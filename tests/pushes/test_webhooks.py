import asyncio
import signal

from standardwebhooks import Webhook

from tests.pushes.kit import play_turn
from tests.services.site import eventually, refusal
from warlog_orders.webhooks import MOST_WEBHOOKS


async def failure_where(client, webhook, is_wanted):
    async def found():
        return [each for each in await client.webhooks.failures(webhook.id) if is_wanted(each)]

    return (await eventually(found))[0]


async def test_the_specifications_own_library_accepts_what_is_posted(site, receiver):
    red = site.client()
    hook = await red.webhooks.create(receiver.url(), types=["your_turn", "game_ended"])
    game, players = await site.started_game(players=[red, site.client()])
    await play_turn(game, players, 1)
    await red.act(game, 2, {"type": "surrender"})

    posts = await receiver.take(3)

    payloads = [Webhook(hook.secret).verify(each.body, each.headers) for each in posts]
    assert [(each["type"], each["data"]["game"], each["data"]["turn"]) for each in payloads] == [
        ("your_turn", game, 1),
        ("your_turn", game, 2),
        ("game_ended", game, 2),
    ]
    assert [each.headers["webhook-id"] for each in posts] == [p["data"]["id"] for p in payloads]
    assert [each.secret for each in await red.webhooks.all()] == [None]
    assert hook.secret not in site.logs()


async def test_a_games_webhook_gets_only_what_the_public_sees(site, receiver):
    game, (host, blue) = await site.started_game()
    assert (
        await refusal(blue.webhooks.create(receiver.url(), game=game))
    ).code == "not_a_moderator"
    hook = await host.webhooks.create(receiver.url(), "discord", game=game)

    await blue.chat(game).post("secret", to=[host.account])
    await blue.chat(game).post("@everyone **hi**")
    (said,) = await receiver.take(1)
    await play_turn(game, (host, blue), 1)
    await blue.act(game, 2, {"type": "surrender"})

    assert said.json["content"].endswith("(public): @\u200beveryone \\*\\*hi\\*\\*")
    assert said.json["allowed_mentions"] == {"parse": []}
    assert [each.json["content"].split("\n")[1] for each in await receiver.take(2)] == [
        "Turn 1 is over.",
        "The game is over, won by seat 1.",
    ]
    assert (await refusal(blue.webhooks.failures(hook.id))).code == "not_a_moderator"


async def test_a_delivery_is_tried_again_and_listed_until_it_succeeds(site, receiver):
    game, (red, blue) = await site.started_game()
    hook = await red.webhooks.create(receiver.url())
    receiver.statuses = [500, 404, 503, 500]

    await blue.chat(game).post("lost")
    tries = await receiver.take(3)
    given_up = await failure_where(red, hook, lambda each: each.next_try_ms is None)
    await blue.chat(game).post("late")
    await receiver.take(2)

    async def only_the_first_is_listed():
        return await red.webhooks.failures(hook.id) == [given_up]

    await eventually(only_the_first_is_listed)
    assert {each.headers["webhook-id"] for each in tries} == {given_up.id}
    assert (given_up.attempts, given_up.cause, given_up.status) == (3, "bad_status", 503)


async def test_a_target_that_is_gone_is_sent_nothing_more(site, receiver):
    red = site.client()
    hook = await red.webhooks.create(receiver.url())
    receiver.statuses = [410]

    test = await red.webhooks.test(hook.id)

    assert (await failure_where(red, hook, lambda each: each.id == test.id)).status == 410
    assert [each.disabled for each in await red.webhooks.all()] == [True]
    await red.webhooks.delete(hook.id)
    assert (await refusal(red.webhooks.failures(hook.id))).code == "unknown_webhook"


async def test_the_next_notifier_posts_what_a_killed_one_had_begun_or_missed(site, receiver):
    game, (red, blue) = await site.started_game()
    await red.webhooks.create(receiver.url(), types=["chat_received", "your_turn"])
    receiver.statuses = [None]
    await blue.chat(game).post("hello")
    (unanswered,) = await receiver.take(1)

    site.process("notifier").send(signal.SIGKILL)
    site.process("notifier").wait()
    await play_turn(game, (red, blue), 1)
    await asyncio.to_thread(site.restart, "notifier")

    posts = {each.json["type"]: each for each in await receiver.take(2)}
    assert posts["chat_received"].body == unanswered.body
    assert posts["your_turn"].json["data"]["turn"] == 2


async def test_webhooks_are_their_owners_alone_and_limited(site, receiver):
    red, create = site.client(), lambda **more: red.webhooks.create(receiver.url(), **more)
    first, again = await create(key="k"), await create(key="k")

    assert first == again
    assert (await refusal(create(key="k", types=["your_turn"]))).code == "idempotency_key_reused"
    assert (await refusal(create(types=["nothing"]))).code == "invalid_request"
    assert (await refusal(red.webhooks.create("nowhere"))).code == "invalid_url"
    assert (await refusal(site.client().webhooks.delete(first.id))).code == "unknown_webhook"
    assert (await refusal(red.webhooks.delete("*"))).code == "unknown_webhook"
    await asyncio.gather(*(create() for _ in range(MOST_WEBHOOKS - 1)))
    assert (await refusal(create())).code == "too_many_webhooks"
