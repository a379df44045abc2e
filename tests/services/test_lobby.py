import pytest

from tests.services.site import eventually, reaches_turn, refusal
from warlog_client import Client
from warlog_engine.verify import verify


async def code_of(command):
    return (await refusal(command)).code


def anonymous(site):
    client = Client(site.url(), feed_url=site.url("notifier"))
    site.closing.push_async_callback(client.close)
    return client


async def test_a_private_game_is_only_for_those_who_were_invited(site):
    host, guest, stranger = site.client(), site.client(), site.client()
    game = (await host.create_game("conquest", private=True, title="Sunday")).game

    assert await code_of(stranger.join(game)) == "not_invited"
    assert await code_of(stranger.invite(game, stranger.account)) == "game_is_private"
    assert await code_of(stranger.decline(game)) == "unknown_invitation"
    assert await site.input_count(game) == 1

    await host.invite(game, guest.account, seat=2)
    summary = await guest.game(game)
    assert (summary.title, summary.private) == ("Sunday", True)
    assert [(each.account, each.seat) for each in summary.invitations] == [(guest.account, 2)]
    assert await code_of(host.join(game, 2)) == "seat_taken"
    assert (await guest.join(game)).seat == 2
    assert (await site.client(roles=["auditor"]).game(game)).invitations == []


async def test_no_route_or_feed_shows_a_private_game_to_an_outsider(site):
    host, stranger = site.client(), site.client()
    game = (await host.create_game("conquest", private=True, bots=[2])).game
    await host.join(game)
    await host.start(game)
    paths = (await site.http().get("/openapi.json")).json()["paths"]
    blanks = {"game": game, "turn": 0, "name": "report"}
    readable = [path for path, item in paths.items() if "get" in item and "{game}" in path]
    addresses = [p[3:].format(**blanks) for p in readable if "{request_id}" not in p]

    for http in site.http(stranger), site.http():
        answers = {address: (await http.get(address)).json()["code"] for address in addresses}
        assert answers == dict.fromkeys(addresses, "game_is_private")
    assert len(addresses) >= 10
    for outsider in stranger, anonymous(site):
        assert await code_of(anext(outsider.updates(game))) == "game_is_private"
    assert await code_of(stranger.open_mod_session(game, "any")) == "game_is_private"


async def test_a_retry_gets_its_answer_even_after_the_door_has_closed(site):
    host, guest = site.client(), site.client()
    game = (await host.create_game("conquest", private=True)).game
    await host.invite(game, guest.account)
    declined = await guest.decline(game, key="no")
    await host.invite(game, guest.account)
    await guest.join(game)
    left = await guest.leave(game, key="bye")

    assert await guest.decline(game, key="no") == declined
    assert await guest.leave(game, key="bye") == left
    assert await code_of(guest.view(game)) == "game_is_private"


async def test_the_feed_tells_the_lobby_and_ends_when_the_game_is_cancelled(site):
    host, guest = site.client(), site.client()
    game = (await host.create_game("conquest", seats=4, settings={"teams": 2})).game
    await guest.join(game, team="2")
    await guest.change_seat(game, team="1")
    await host.kick(game, guest.account)
    await host.invite(game, guest.account)
    await host.withdraw_invitation(game, guest.account)
    await host.issue_link(game)
    await host.add_bot(game, team="2")
    await host.remove_bot(game, 2)
    await host.cancel(game)

    told = [update async for update in anonymous(site).updates(game, "start")]

    assert [(type(each).__name__, getattr(each, "how", None)) for each in told] == [
        ("SeatTaken", None),
        ("SeatLeft", "moved"),
        ("SeatTaken", None),
        ("SeatLeft", "kicked"),
        ("InvitationChanged", "invited"),
        ("InvitationChanged", "withdrawn"),
        ("SeatTaken", None),
        ("SeatLeft", "kicked"),
        ("GameCancelled", None),
    ]
    assert (await host.game(game)).status == "cancelled"
    assert await code_of(guest.join(game)) == "game_cancelled"


async def test_a_link_gives_somebody_with_no_account_one_and_a_seat(site):
    host, newcomer = site.client(), anonymous(site)
    game = (await host.create_game("conquest", private=True)).game
    link = await host.issue_link(game, key="once")
    assert await host.issue_link(game, key="once") == link
    assert (await newcomer.preview_link(link.code)).game.id == game

    accepted = await newcomer.accept_link(link.code)

    assert newcomer.account == accepted.account
    assert (await newcomer.view(game)).seat == accepted.answer.seat == 1
    assert await host.links(game) == []
    assert await code_of(anonymous(site).accept_link(link.code)) == "unknown_link"
    await newcomer.set_profile("Northern Fox")
    await host.join(game)
    await host.start(game)
    await host.act(game, 1, {"type": "surrender"})
    export = await host.export(game)
    assert verify(export).game.finished
    for secret in link.code.split(".")[1], accepted.token, "Northern Fox":
        assert secret.encode() not in export


async def test_a_retried_acceptance_comes_to_the_same_account(site):
    host = site.client()
    game = (await host.create_game("conquest")).game
    body = {"code": (await host.issue_link(game)).code}

    async def accept(key):
        headers = {"Idempotency-Key": key}
        return (
            await site.http().post("/invitation-links/accept", json=body, headers=headers)
        ).json()

    assert (await accept("1"))["code"] == "invalid_request"
    first, again = await accept("k" * 20), await accept("k" * 20)
    assert (first["account"], first["answer"]) == (again["account"], again["answer"])


async def test_a_dead_link_is_refused_without_a_trace_in_the_log(site):
    host, member = site.client(), site.client()
    game = (await host.create_game("conquest", seats=3, private=True)).game
    link = await host.issue_link(game, uses=3)
    assert (await member.accept_link(link.code)).token is None
    assert [each.uses_left for each in await host.links(game)] == [2]
    assert await code_of(member.links(game)) == "not_the_host"
    await host.revoke_link(game, link.id)
    inputs = await site.input_count(game)

    for code in link.code, f"{game}.{link.id}", f"0-{'a' * 24}.{link.id}", f"*.{link.id}", "":
        assert await code_of(anonymous(site).accept_link(code)) == "unknown_link"
        assert await code_of(anonymous(site).preview_link(code)) == "unknown_link"
    assert await site.input_count(game) == inputs


async def test_anybody_may_watch_an_open_game_and_sees_what_a_spectator_does(site):
    game, _ = await site.started_game()
    nobody, spectator = site.http(), site.http(site.client())

    for route in "", "/map", "/view", "/turns/0", "/standings", "/docket":
        seen = await nobody.get(f"/games/{game}{route}")
        assert seen.status_code == 200
        assert seen.content == (await spectator.get(f"/games/{game}{route}")).content
    assert (await nobody.get(f"/games/{game}/view?seat=1")).json()["code"] == "not_seated"
    assert (await nobody.post(f"/games/{game}/join")).json()["code"] == "missing_token"
    stale = await nobody.get(f"/games/{game}/view", headers={"Authorization": "Bearer x"})
    assert stale.json()["code"] == "invalid_token"


@pytest.mark.parametrize("game_type", ["conquest", "nations", "campaign", "arena"])
async def test_a_bot_plays_its_seat_from_the_start(site, game_type):
    host = site.client()
    game = (await host.create_game(game_type, bots=[2])).game
    assert await code_of(host.start(game)) == "cannot_start"
    await host.join(game)
    await host.start(game)

    async def bot_has_committed():
        return any(due.bot and due.committed for due in (await host.view(game)).awaited)

    await eventually(bot_has_committed)
    summary = await host.game(game)
    assert [seat.bot for seat in summary.seats] == [False, True]
    assert not summary.rated


async def test_a_deadline_plays_the_legal_drafts_that_ask_for_it_and_logs_no_other(site):
    settings = {"auto_boot_seconds": 6, "missed_deadline": "miss_turn"}
    game, players = await site.started_game(seats=3, settings=settings)
    keen, shy, wrong = players
    await reaches_turn(keen, game, 1)
    options = await keen.options(game)
    territory = options["sources"][0]["territory"]
    orders = [{"type": "deploy", "territory": territory, "armies": options["armies"]}]
    saved = await keen.save_draft(game, 1, orders)
    await shy.save_draft(game, 1, [], at_deadline="discard")
    await wrong.save_draft(game, 1, [{"type": "deploy", "territory": territory, "armies": 987}])
    assert await keen.draft(game, 1) == saved
    assert not any(due.committed for due in (await shy.view(game)).awaited)

    await reaches_turn(keen, game, 2)

    events = (await keen.turn(game, 1)).events
    assert [each["territory"] for each in events if each["type"] == "deployed"] == [territory]
    async with site.store() as store:
        stored = [each.data async for each in store.log.inputs(game, after=0)]
    assert [data.count(b'"drafts":{"1":[{') for data in stored].count(1) == 1
    assert not any(b'"armies":987' in data or b'"2":[]' in data for data in stored)
    assert await code_of(keen.save_draft(game, 1, orders)) == "stale_turn"
    assert await code_of(keen.draft(game, 2)) == "unknown_draft"


async def test_a_draft_must_be_a_players_and_have_the_shape_of_orders(site):
    game, (red, _) = await site.started_game()

    assert await code_of(site.client().save_draft(game, 1, [])) == "not_seated"
    assert await code_of(red.save_draft(game, 1, [{"type": "mvoe"}])) == "orders_refused"
    assert await code_of(red.save_draft(game, 1, "attack")) == "no_notes"
    await red.save_draft(game, 1, [])
    await red.delete_draft(game, 1)
    assert await code_of(red.draft(game, 1)) == "unknown_draft"
