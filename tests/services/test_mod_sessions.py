"""Client hooks through the gateway."""

import asyncio
import json
import random

import pytest
from msgspec.structs import replace

from tests.services.lua_mods import TOLL, hook_file, menu, play_turn, uploaded
from tests.services.site import PATIENT, deploy_all, eventually, reaches_turn, refusal
from tests.services.test_no_leaks import LINE, OUT_OF_SIGHT, meddle_in_secret, random_settings
from warlog_client import Client
from warlog_engine.screens import Click, Edit, Open, Refresh, Save
from warlog_events.record import encode
from warlog_orders.sessions import MAX_EVENTS, MESSAGES_PER_REQUEST
from warlog_streams.layout import MOD_SESSION_EXPIRY_S, MOD_SESSIONS
from warlog_streams.mod_sessions import MAX_SESSIONS_PER_ACCOUNT, ModSessions, Session


class Menu:
    @classmethod
    async def opened(cls, client, game, mod="toll"):
        self = cls()
        self.client, self.id = client, (await client.open_mod_session(game, mod)).id
        self.screen = await client.gesture(self.id, Open("menu"))
        return self

    def button(self, text):
        return Click(next(w.id for w in self.screen.windows[0].root.children if w.text == text))

    async def press(self, text, client=None, **options):
        return await (client or self.client).gesture(self.id, self.button(text), **options)


def label_of(screen):
    return screen.windows[0].root.children[0].text


async def toll_game(site):
    return await site.started_game(mods=await uploaded(site, toll=TOLL))


async def paid(client, game):
    return (await client.view(game)).mods["toll"].public.get("paid", 0)


async def test_what_a_form_saves_creates_a_game(site):
    host, (toll,) = site.client(), await uploaded(site, toll=TOLL)
    form = await host.open_mod_form("conquest", toll["package"], {"Toll": 4})
    (field,) = (await host.gesture(form.id, Open("configure"))).windows[0].root.children

    await host.gesture(form.id, Edit(field.id, -1))
    rejected = await host.gesture(form.id, Save())
    await host.gesture(form.id, Edit(field.id, 7))
    saved = await host.gesture(form.id, Save())

    assert (field.value, rejected.vetoed, rejected.alerts) == (4, True, ("The toll is negative.",))
    game, (red, _) = await site.started_game(mods=[{**toll, "settings": saved.settings}])
    assert (await (await Menu.opened(red, game)).press("Pay")).alerts == ("paid 7",)


async def test_a_retried_click_sends_its_message_once(site):
    game, (red, _) = await toll_game(site)
    toll = await Menu.opened(red, game)

    await asyncio.gather(*[toll.press("Pay", key="same") for _ in range(4)])
    again = await toll.press("Pay", key="same")

    assert (again.alerts, again.waiting, await paid(red, game)) == (("paid 3",), (), 3)
    assert (await red.mod_session(toll.id)).screen == again
    assert (await refusal(toll.press("Count", key="same"))).code == "idempotency_key_reused"


async def test_clicks_that_race_are_each_taken_once(site):
    game, (red, _) = await toll_game(site)
    toll = await Menu.opened(red, game)

    await asyncio.gather(*[toll.press(text) for text in ("Count", "Pay") * 3])

    screen = await red.gesture(toll.id, Refresh())
    assert (label_of(screen), screen.waiting, await paid(red, game)) == ("1@1 2@1 3@1 ", (), 9)


async def test_a_mod_that_sends_messages_for_ever_is_cut_off_in_each_request(site):
    game, (red, _) = await toll_game(site)

    screen = await (await Menu.opened(red, game)).press("Pay for ever")

    assert (len(screen.waiting), await paid(red, game)) == (1, 3 * MESSAGES_PER_REQUEST)


async def test_a_spectator_cannot_send_and_a_server_hooks_error_stays_hidden(site):
    game, (red, _) = await toll_game(site)

    watched = await (await Menu.opened(site.client(), game)).press("Pay")
    fumbled = await (await Menu.opened(red, game)).press("Fumble")

    assert (watched.waiting, fumbled.waiting, await paid(red, game)) == ((), (), 0)
    assert "spectator" in watched.failure.error
    assert fumbled.alerts == ("The mod failed on this message, and nothing changed.",)
    assert b"1234" not in encode(fumbled)


async def test_a_session_is_its_owners_alone_and_bad_events_change_nothing(site):
    game, (red, blue) = await toll_game(site)
    toll = await Menu.opened(red, game)
    await toll.press("Count")
    forged_reply = {"type": "reply", "message": 1}

    codes = [
        (await refusal(asked)).code
        for asked in (
            blue.mod_session(toll.id),
            toll.press("Count", blue),
            red.mod_session("*"),
            red.gesture(toll.id, forged_reply),
            toll.press("Count", draft=[{"type": "mvoe"}]),
            red.open_mod_session(game, "another"),
        )
    ]

    assert codes == [
        *("unknown_mod_session", "unknown_mod_session", "invalid_id", "invalid_request"),
        *("orders_refused", "unknown_mod"),
    ]
    assert (await refusal(red.gesture(toll.id, Click("no such widget")))).code == "invalid_gesture"
    assert label_of(await toll.press("Count")) == "1@1 2@1 "


async def test_sessions_are_limited_in_length_number_and_age(site):
    game, (red, _) = await toll_game(site)
    toll = await Menu.opened(red, game)
    account = (await red.game(game)).host
    async with site.store() as store:
        sessions = ModSessions(store.connection)
        session, revision = await sessions.load(account, toll.id)
        full = replace(session, events=(*session.events, *session.events[:1] * (MAX_EVENTS - 2)))
        await sessions.save(full, revision)

        assert (await red.gesture(toll.id, Refresh())).windows == toll.screen.windows
        assert (await refusal(toll.press("Count"))).code == "mod_session_full"

        for number in range(MAX_SESSIONS_PER_ACCOUNT):
            assert await sessions.load(account, toll.id)
            await sessions.save(Session(replace(session.setup, id=str(number))), 0)
        bucket = await store.connection.js.stream_info(f"KV_{MOD_SESSIONS}")

        assert await sessions.load(account, "0")
    assert (await refusal(red.mod_session(toll.id))).code == "unknown_mod_session"
    assert bucket.config.max_age == MOD_SESSION_EXPIRY_S


async def test_a_session_moves_between_replicas_and_outlives_them_all(own_site):
    site = own_site
    site.stack.add("mods", "mods-2")
    site.stack.add("orders", "orders-2", **PATIENT).wait_until_listening()
    game, players = await toll_game(site)
    red = players[0]
    elsewhere = await site.closing.enter_async_context(Client(site.url("orders-2"), red.token))
    toll = await Menu.opened(red, game)
    for turn in (1, 2):
        await toll.press("Count")
        await toll.press("Pay", elsewhere)
        rolled = label_of(await toll.press("Roll", elsewhere))
        await play_turn(game, players, turn)

    site.process("resolver").kill()
    assert len((await toll.press("Pay")).waiting) == 1
    for name in ("mods", "mods-2", "orders"):
        site.process(name).kill()
    for name in ("resolver", "mods-2"):
        site.restart(name)

    async def alerts():
        return (await elsewhere.gesture(toll.id, Refresh())).alerts

    assert await eventually(alerts) == ("paid 9",)
    assert label_of(await toll.press("Count", elsewhere)) == f"{rolled}3@3 "
    assert (rolled.split()[::2], await paid(elsewhere, game)) == (["1@1", "2@2"], 9)


SPY = {
    **menu(
        """local function show(text) UI.CreateLabel(root).SetText(text) end
        local function show_board(board)
          for id, land in pairs(board.Territories) do
            show(id .. " " .. land.OwnerPlayerID .. " " .. tostring(land.NumArmies.NumArmies))
          end
        end
        show_board(game.LatestStanding)
        for turn = 0, game.Game.NumberOfTurns + 1 do
          game.GetStanding(turn, function(board) if board then show_board(board) end end)
          game.GetTurn(turn, function(past) show(past and #past.Orders or "none") end)
        end
        show("refreshed " .. refreshes .. ", told " .. tostring(Mod.PlayerGameData.armies))
        show(select(2, pcall(function() return tostring(Mod.PrivateGameData.armies) end)))"""
    ),
    **hook_file("Client_GameRefresh", "game", "refreshes = (refreshes or 0) + 1"),
    **hook_file(
        "Server_AdvanceTurn_End",
        "game",
        f"""local land = game.ServerGame.LatestTurnStanding.Territories[{OUT_OF_SIGHT[0]}]
        local secret = {{ armies = land.NumArmies.NumArmies }}
        Mod.PrivateGameData, Mod.PlayerGameData = secret, {{ [land.OwnerPlayerID] = secret }}""",
    ),
}


async def screens_of_a_world(site, players, terms, hidden_armies):
    game, _ = await site.started_game(players=players, **terms)
    red, blue, _ = players
    viewers = (red, site.client(), blue)
    menus = [await Menu.opened(viewer, game, "spy") for viewer in viewers]
    for turn in (1, 2):
        for _ in range(hidden_armies):
            await meddle_in_secret(random.Random(hidden_armies), blue, game, turn)
        for each in menus:
            await each.client.gesture(each.id, Open("menu"))
        far = [(OUT_OF_SIGHT[0], hidden_armies), (OUT_OF_SIGHT[1], 5 - hidden_armies)]
        await blue.commit(
            game, turn, [{"type": "deploy", "territory": t, "armies": n} for t, n in far]
        )
        for player in (red, players[2]):
            await player.commit(game, turn, await deploy_all(player, game))
        await reaches_turn(red, game, turn + 1)
    return [await each.client.gesture(each.id, Open("menu")) for each in menus]


@pytest.mark.parametrize("seed", range(2))
async def test_what_a_viewer_may_not_see_changes_nothing_on_their_screen(site, seed):
    players = [site.client() for _ in range(3)]
    terms = {
        "map": (await players[0].upload_map("conquest", json.dumps(LINE).encode())).map,
        "settings": random_settings(random.Random(seed)),
        "mods": await uploaded(site, spy=SPY),
        "seed": str(seed),
    }

    one, other = await asyncio.gather(
        *(screens_of_a_world(site, players, terms, n) for n in (1, 4))
    )

    assert [each.failure for each in one] == [None] * 3
    assert one[:2] == other[:2]
    assert one[2] != other[2], "seat 2 sees the difference, or the test would show nothing"
