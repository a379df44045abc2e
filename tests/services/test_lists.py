import itertools
import secrets

import pytest
from openskill.models import PlackettLuce

from tests.services.lua_mods import COUNTER
from tests.services.site import deploy_all, eventually, refusal
from warlog_engine.results import GameResult, Side
from warlog_orders.ladders import Ladder
from warlog_streams.buckets import Bucket
from warlog_streams.layout import GAME_LISTS, PROJECTIONS


async def listed(client, which, **options):
    return [card.id for card in (await client.my_games(which, **options)).games]


async def comes_to(client, which, games):
    async def is_so():
        return set(await listed(client, which)) == set(games)

    await eventually(is_so)


async def lost_game(site, loser, winner, **terms):
    game, _ = await site.started_game(players=[loser, winner], **terms)
    await loser.act(game, 1, {"type": "surrender"})
    return game


async def test_games_move_between_the_lists_as_they_are_played(site):
    host, guest = site.client(), site.client()
    secret = (await host.create_game("conquest", private=True)).game
    await host.invite(secret, guest.account)
    waiting = (await host.create_game("conquest", title="<b>Join</b>")).game
    running, _ = await site.started_game(players=[host, guest])
    await host.commit(running, 1, await deploy_all(host, running))

    await comes_to(guest, "all", [secret, running])
    await comes_to(host, "active", [secret, waiting, running])
    await comes_to(guest, "my_turn", [running])
    await comes_to(host, "my_turn", [])
    assert await listed(guest, "invited") == [secret]
    assert await listed(host, "all", game_type="nations") == []
    cards = {card.id: card for card in (await guest.games(game_type="conquest", limit=100)).games}
    assert (cards[waiting].title, cards[waiting].free_seats) == ("<b>Join</b>", 2)
    assert not {secret, running} & set(cards)
    assert running in [card.id for card in (await guest.games("playing")).games]
    first = await host.my_games(limit=2)
    second = await host.my_games(limit=2, cursor=first.next)
    assert {card.id for card in first.games + second.games} == {secret, waiting, running}
    assert (len(second.games), second.next) == (1, None)

    await guest.decline(secret)
    await host.cancel(waiting)
    await guest.act(running, 1, {"type": "surrender"})

    await comes_to(host, "finished", [waiting, running])
    await comes_to(guest, "all", [running])
    assert waiting not in [card.id for card in (await guest.games(limit=100)).games]


async def test_only_rated_games_count_and_deleting_the_projections_loses_nothing(own_site):
    red, blue = own_site.client(), own_site.client()
    games = [
        await lost_game(own_site, red, blue),
        await lost_game(own_site, blue, red),
        await lost_game(own_site, red, blue),
        await lost_game(own_site, blue, red, practice=True),
        await lost_game(own_site, blue, red, seed="known"),
    ]

    async def full_board():
        board = (await red.leaderboard("conquest")).ratings
        return board if board and board[0].games == 3 else None

    await comes_to(red, "finished", games)
    board = await eventually(full_board)
    assert [(each.account, each.rank, each.wins) for each in board] == [
        (blue.account, 1, 2),
        (red.account, 2, 1),
    ]
    assert await red.ratings(red.account) == board[1:]
    page = await red.leaderboard("conquest", limit=1)
    assert (await red.leaderboard("conquest", cursor=page.next)).ratings == board[1:]

    for bucket in GAME_LISTS, PROJECTIONS:
        async with own_site.store() as store:
            await store.connection.js.delete_key_value(bucket)

        await comes_to(red, "finished", games)
        assert await eventually(full_board) == board


def test_ratings_are_openskills_in_whatever_order_the_results_arrive():
    def won(place, winners, losers):
        return GameResult(str(place), place, (Side(winners, 0, "won"), Side(losers, 3, "lost")))

    results = [won(1, ("a",), ("b",)), won(2, ("b", "c"), ("a", "d")), won(3, ("d",), ("b",))]
    model = PlackettLuce()
    [a], [b] = model.rate([[model.rating()], [model.rating()]])
    [b, c], [a, d] = model.rate([[b, model.rating()], [a, model.rating()]])
    [d], [b] = model.rate([[d], [b]])

    for arriving in itertools.permutations([*results, results[0]]):
        ladder = Ladder("conquest")
        for result in arriving:
            ladder.add([result])
        found = [ladder.by_account[account].rating for account in "abcd"]
        assert found == pytest.approx([each.ordinal() for each in (a, b, c, d)])


async def test_a_bucket_is_read_backwards_through_dense_and_empty_stretches(site):
    own = secrets.token_hex(4)
    async with site.store() as store:
        bucket = Bucket(store.connection, GAME_LISTS, int)
        for number in range(750):
            await bucket.put(f"{own}.{'other' if 450 <= number < 700 else 'ours'}.{number}", number)
        await bucket.remove(f"{own}.ours.749")
        found = [each async for each in bucket.newest_first(f"{own}.ours.*", None)]
        rest = [each async for each in bucket.newest_of_few(f"{own}.ours.*", found[99][0])]

    assert [number for _, number in found] == [*range(748, 699, -1), *range(449, -1, -1)]
    assert rest == found[100:]


async def test_erasing_a_profile_takes_all_that_the_account_kept(site):
    game, (me, other) = await site.started_game()
    profile = await me.set_profile("<i>Fox</i>", "Plays slowly.", "#aa5500")
    preset = await me.save_preset("Duel. * > é", "conquest", settings={"luck_percent": 0})
    await me.save_draft(game, 1, [])
    package = (await me.upload_mod("conquest", COUNTER)).package
    entry = await me.publish("conquest", "mods", package, "Counter")
    assert await other.profiles([me.account, other.account, "bot:2", "*"]) == [profile]
    assert (await me.presets(), await other.presets()) == ([preset], [])
    assert (await me.create_game(**preset.game)).status == "accepted"
    assert (await other.catalogue("conquest", "mods", publisher=me.account)).entries == [entry]
    assert (await refusal(other.erase_profile(me.account))).code == "not_your_account"

    await me.erase_profile(me.account)

    assert (await refusal(other.profile(me.account))).code == "unknown_profile"
    assert (await refusal(me.draft(game, 1))).code == "unknown_draft"
    assert await me.presets() == []
    assert (await other.catalogue("conquest", "mods", publisher=me.account)).entries == []


async def test_the_catalogue_pages_what_was_published_and_only_its_publisher_removes_it(site):
    maker, other = site.client(), site.client()
    world = await other.preview_map("conquest", "world")
    stored = await site.http().get("/game-types/conquest/maps/pentagram")
    upload = await maker.upload_map("conquest", stored.content)
    entry = await maker.publish("conquest", "maps", upload.map, "Star")
    later = await other.publish("conquest", "maps", upload.map, "The same star")

    first = await other.catalogue("conquest", "maps", limit=1)
    second = await other.catalogue("conquest", "maps", limit=1, cursor=first.next)
    assert (first.built_in, first.entries, second.entries) == (
        ["world", "pentagram"],
        [later],
        [entry],
    )
    assert await other.preview_map("conquest", upload.map) == stored.json() != world
    assert await maker.publish("conquest", "maps", upload.map, "Star") == entry
    await other.unpublish("conquest", "maps", upload.map)
    assert (await other.catalogue("conquest", "maps")).entries == [entry]
    await site.client(roles=["operator"]).unpublish("conquest", "maps", upload.map)
    assert (await other.catalogue("conquest", "maps")).entries == []


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("GET", "/games?list=secret", None, "invalid_request"),
        ("GET", "/games?cursor=-1", None, "invalid_request"),
        ("GET", "/games?limit=101", None, "invalid_request"),
        ("GET", "/games?game_type=chess", None, "unknown_game_type"),
        ("GET", "/profiles/*", None, "invalid_request"),
        ("GET", "/profiles?" + "account=a&" * 101, None, "invalid_request"),
        ("GET", "/game-types/conquest/catalogue/*", None, "invalid_request"),
        ("GET", "/game-types/conquest/catalogue/maps?publisher=>", None, "invalid_request"),
        ("GET", f"/game-types/conquest/maps/{'0' * 64}", None, "unknown_map"),
        ("DELETE", "/profiles/*", None, "invalid_request"),
        ("DELETE", "/game-types/conquest/catalogue/maps/*", None, "invalid_request"),
        (
            "PUT",
            f"/game-types/conquest/catalogue/mods/{'0' * 64}",
            {"title": "x"},
            "unknown_package",
        ),
        ("PUT", "/me/profile", {"name": " "}, "invalid_request"),
        ("PUT", "/me/profile", {"name": "a\nb"}, "invalid_request"),
        ("PUT", "/me/profile", {"name": "a", "colour": "red"}, "invalid_request"),
        (
            "PUT",
            "/me/presets/x",
            {"game_type": "conquest", "settings": {"x": 1}},
            "invalid_settings",
        ),
        ("POST", "/games", {"game_type": "conquest", "bots": [3]}, "no_such_seat"),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_bad_requests_are_refused_clearly(site, method, path, body, code):
    response = await site.http(site.client()).request(method, path, json=body)

    assert response.json()["code"] == code
