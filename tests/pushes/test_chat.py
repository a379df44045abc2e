import asyncio
import secrets

import pytest

from tests.pushes.kit import feed_of, take
from tests.services.site import eventually, refusal
from warlog_engine.told_chat import ChatErased, ChatSilenced
from warlog_events.refusal import RefusalError
from warlog_orders import chat as chat_service
from warlog_orders.chat import BURST, Chat


async def team_game(site, players=None):
    return await site.started_game(seats=4, players=players, settings={"teams": [[1, 2], [3, 4]]})


async def texts(client, game):
    return [message.text for message in (await client.chat(game).page()).messages]


async def test_each_channel_reaches_its_readers_and_nobody_else(site):
    game, (red, mate, blue, other) = await team_game(site)
    readers = (red, mate, blue, other, site.client(), site.client(roles=["operator"]))
    feeds = [feed_of(site, reader.chat(game).updates("start")) for reader in readers]
    inputs = await site.input_count(game)

    await red.chat(game).post("team", "team")
    await red.chat(game).post("private", to=[blue.account])
    await red.chat(game).post("<b>all</b>\n\x00")

    public = ["<b>all</b>\n\x00"]
    expected = [
        ["team", "private", *public],
        ["team", *public],
        ["private", *public],
        *[public] * 3,
    ]
    for reader, feed, seen in zip(readers, feeds, expected, strict=True):
        assert await texts(reader, game) == seen
        assert [update.message.text for update in await take(feed, len(seen))] == seen
    assert (await site.http().get(f"/games/{game}/chat")).json()["messages"][0]["text"] in public
    assert (await red.chat(game).page()).channels == ["public", "team", "private"]
    assert await site.input_count(game) == inputs


async def test_what_is_said_in_private_changes_no_byte_for_others(site):
    game, (red, mate, blue, _) = await team_game(site)
    await red.chat(game).post("hello")
    http = site.http(blue)
    before = (await http.get(f"/games/{game}/chat")).content

    hidden = await red.chat(game).post("secret", "team")
    await mate.chat(game).erase((await mate.chat(game).post("oops", to=[red.account])).id)
    await red.chat(game).mute(blue.account)

    assert (await http.get(f"/games/{game}/chat")).content == before
    for probe in (
        ("GET", f"/games/{game}/chat?before="),
        ("DELETE", f"/games/{game}/chat/messages/"),
    ):
        real, none = [await http.request(probe[0], probe[1] + each) for each in (hidden.id, "0")]
        assert (real.is_error, real.content) == (True, none.content)


async def test_pages_go_back_to_the_start_and_the_feed_goes_on_from_the_newest(site):
    game, (red, blue) = await site.started_game()
    await asyncio.gather(*(red.chat(game).post(str(number)) for number in range(7)))
    chat = blue.chat(game)

    pages = [await chat.page(limit=3)]
    everything = (await chat.page()).messages
    await red.chat(game).erase(pages[0].earlier)
    while pages[-1].earlier:
        pages.append(await chat.page(pages[-1].earlier, limit=3))

    assert [each for page in pages[::-1] for each in page.messages] == everything
    assert sorted(each.text for each in everything) == list("0123456")
    (update,) = await take(feed_of(site, chat.updates(pages[0].cursor)), 1)
    assert update == ChatErased(update.cursor, pages[0].earlier)


async def test_a_retried_message_is_stored_once_and_stays_erased(site):
    game, (red, _) = await site.started_game()
    chat = red.chat(game)

    first, again = await asyncio.gather(chat.post("once", key="k"), chat.post("once", key="k"))

    assert (first, await texts(red, game)) == (again, ["once"])
    assert (await refusal(chat.post("other", key="k"))).code == "idempotency_key_reused"
    await chat.erase(first.id)
    await chat.erase(first.id)
    assert (await refusal(chat.post("once", key="k"))).code == "message_erased"


async def test_muting_hides_an_account_from_one_reader(site):
    game, (red, blue) = await site.started_game()
    await red.chat(game).mute(blue.account)
    feed = feed_of(site, red.chat(game).updates((await red.chat(game).page()).cursor))

    await blue.chat(game).post("noise")
    await red.chat(game).post("quiet")

    assert (await take(feed, 1))[0].message.text == "quiet"
    assert (await texts(red, game), await texts(blue, game)) == (["quiet"], ["noise", "quiet"])
    await red.chat(game).mute(blue.account, False)
    assert await texts(red, game) == ["noise", "quiet"]


async def test_only_a_moderator_silences_and_erases_others(site):
    game, (host, blue) = await site.started_game()
    own, rude = [await each.chat(game).post("words") for each in (host, blue)]
    feed = feed_of(site, blue.chat(game).updates(rude.id))

    assert (await refusal(blue.chat(game).erase(own.id))).code == "not_a_moderator"
    assert (await refusal(blue.chat(game).silence(host.account))).code == "not_a_moderator"
    await host.chat(game).erase(rude.id)
    await host.chat(game).silence(blue.account)

    assert [type(each) for each in await take(feed, 2)] == [ChatErased, ChatSilenced]
    assert (await refusal(blue.chat(game).post("more"))).code == "silenced"
    await host.chat(game).silence(blue.account, False)
    await blue.chat(game).post("sorry")
    assert await texts(host, game) == ["words", "sorry"]


async def test_erasing_an_account_leaves_none_of_its_text_in_any_stream(site):
    first, (red, blue) = await site.started_game()
    second, _ = await site.started_game(players=[red, blue])
    inbox = feed_of(site, blue.notifications())
    await take(inbox, 1)
    text = secrets.token_hex()
    for game in (first, second):
        await red.chat(game).post(text, to=[blue.account])
    await blue.chat(first).post("stays")

    async def is_told():
        return getattr((await anext(inbox)).notification, "text", None) == text

    await eventually(is_told)
    assert (await refusal(blue.erase_chat(red.account))).code == "not_your_account"
    await site.client(roles=["operator"]).erase_chat(red.account)

    assert (await texts(blue, first), await texts(blue, second)) == (["stays"], [])
    files = [path for path in site.stack.folder.rglob("*.blk") if "streams" in path.parts]
    assert [path for path in files if text.encode() in path.read_bytes()] == []


async def test_one_who_is_put_out_of_a_private_game_loses_its_feeds(site):
    host, guest = site.client(), site.client()
    game = (await host.create_game("conquest", private=True)).game
    assert (await refusal(anext(guest.chat(game).updates()))).code == "game_is_private"
    await host.invite(game, guest.account)
    await guest.join(game)
    chat, updates = (
        feed_of(site, each) for each in (guest.chat(game).updates("start"), guest.updates(game))
    )
    await host.chat(game).post("welcome")
    await take(chat, 1)
    await take(updates, 2)

    await host.kick(game, guest.account)
    await host.chat(game).post("between ourselves")

    assert (await take(updates, 1))[0].how == "kicked"
    for feed in (chat, updates):
        assert (await refusal(anext(feed))).code == "game_is_private"


@pytest.mark.parametrize("game_type", ["conquest", "nations", "campaign", "arena"])
async def test_every_game_type_has_chat(site, game_type):
    game, (red, blue) = await site.started_game(game_type)

    await red.chat(game).post("good luck")

    assert await texts(blue, game) == ["good luck"]


async def test_bad_messages_are_refused(site):
    game, (red, blue) = await site.started_game()
    http = site.http(red)

    for body, code in [
        ({"text": ""}, "invalid_request"),
        ({"text": " \n"}, "invalid_request"),
        ({"text": "x" * 2001}, "invalid_request"),
        ({"text": "x", "channel": "private"}, "invalid_request"),
        ({"text": "x", "to": [blue.account]}, "invalid_request"),
        ({"text": "x", "channel": "private", "to": ["a.*"]}, "invalid_request"),
        ({"text": "x", "channel": "private", "to": ["stranger"]}, "unknown_recipient"),
        ({"text": "x", "channel": "team"}, "no_team"),
    ]:
        assert (await http.post(f"/games/{game}/chat", json=body)).json()["code"] == code
    assert (await http.put(f"/games/{game}/chat/mutes/a.>")).json()["code"] == "invalid_request"
    assert (await refusal(site.client().chat(game).post("hi"))).code == "not_in_game"
    flood = [http.post(f"/games/{game}/chat", json={"text": "x"}) for _ in range(BURST + 2)]
    assert {each.status_code for each in await asyncio.gather(*flood)} == {201, 429}


async def test_erasing_makes_no_room_under_the_limit_on_any_gateway(site, monkeypatch):
    monkeypatch.setattr(chat_service, "MOST_ENTRIES_PER_ACCOUNT", 2)
    game, (red, blue) = await site.started_game()
    first, _ = [await red.chat(game).post(text) for text in ("one", "two")]
    await red.chat(game).erase(first.id)

    async with site.store() as store:
        fresh, played = Chat(store), await store.existing(game)
        with pytest.raises(RefusalError) as refused:
            await fresh.post(played, red.account, "key", "public", [], "three")
        await fresh.post(played, blue.account, "key", "public", [], "mine")

    assert (refused.value.code, await texts(red, game)) == ("chat_full", ["two", "mine"])
