"""Every route, tried with every role. A new route needs a row in `roles_table.txt`."""

from pathlib import Path

import pytest

from tests.services.lua_mods import COUNTER, zipped
from tests.services.route_stage import Stage
from tests.services.site import bid
from tests.services.test_judges import grant, petition
from warlog_orders.roles import ROLES_BY_ROUTE

HEAD, *ROWS = (
    line.split()
    for line in Path(__file__).with_name("roles_table.txt").read_text().splitlines()
    if line and not line.startswith("#")
)
CALLERS = HEAD[1:]
TABLE = {name: [int(status) for status in statuses] for name, *statuses in ROWS}

IN_A_LOBBY = {
    *("join_game", "start_game", "invite", "withdraw_invitation", "decline_invitation"),
    *("leave_game", "kick_player", "change_seat", "add_bot", "remove_bot", "cancel_game"),
    *("issue_link", "list_links", "revoke_link", "preview_link", "accept_link"),
}
WHY = {"reason": "It is fair."}


def bodies(stage, export):
    names, rival = stage.names, stage.rival.account
    return {
        "create_game": {"game_type": "conquest"},
        "commit_orders": {"orders": bid(2)},
        "commit_note": {"text": "bid 2"},
        "check_orders": {"orders": bid(2)},
        "save_draft": {"orders": bid(2)},
        "take_action": {"action": petition()},
        "get_odds": {},
        "invite": {"account": "friend"},
        "kick_player": {"account": rival},
        "change_seat": {"seat": 3},
        "preview_link": {"code": names["code"]},
        "accept_link": {"code": names["code"]},
        "set_profile": {"name": "Red"},
        "save_preset": {"game_type": "conquest"},
        "publish": {"title": "Toll"},
        "make_ruling": {"decision": grant(2, 1), **WHY},
        "cast_vote": {"question": names["question"], "decision": grant(1, 5), **WHY},
        "pause_game": WHY,
        "change_settings": {"changes": {"rounds": 9}, **WHY},
        "appoint_judge": {"account": "friend", "office": "referee"},
        "offer_seat": {"seat": 2, "to": "friend", **WHY},
        "preview_import": b"charter\n1=9",
        "replay_log": export,
        "upload_mod": zipped(COUNTER),
        "upload_map": b"world\nend\n",
        "open_mod_session": {"type": "form", "game_type": "conquest", "package": names["package"]},
        "send_mod_event": {"gesture": {"type": "refresh"}},
        "post_chat_message": {"text": "Hello."},
        "create_webhook": {"url": stage.site.receiver_url},
        "create_api_key": {"name": "bot", "roles": ["spectator"]},
        "advance_local_clock": {"by_ms": 1},
    }


OWN_NAMES = {"get_turn": {"turn": 0}, "get_document": {"name": "scores"}}
OWN_NAMES |= {"upload_map": {"name": "arena"}}


@pytest.fixture
async def operations(quiet_site):
    paths = (await quiet_site.http().get("/openapi.json")).json()["paths"]
    return {
        operation["operationId"]: (method, path.removeprefix("/v1"), operation["security"])
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


def test_the_table_has_every_route_and_agrees_with_the_roles_that_it_declares(operations):
    assert set(TABLE) == set(operations)
    assert set(ROLES_BY_ROUTE) <= set(operations)
    for name, (_, _, security) in operations.items():
        statuses = dict(zip(CALLERS, TABLE[name], strict=True))
        assert (statuses["anonymous"] != 401) == ({} in security), name
        if {"token": ["spectator"]} not in security:
            assert statuses["spectator"] == 403, name


async def test_each_route_answers_each_role_as_the_table_says(quiet_site, operations):
    stage = Stage(quiet_site)
    await stage.set_up()
    export = await stage.callers["auditor"].export(await stage.new_game())
    https = [quiet_site.http(stage.callers.get(caller)) for caller in CALLERS]
    answered = {}

    # Reading comes first and deleting last, so that what a route names is still there.
    for name in sorted(operations, key=lambda name: "gpd".index(operations[name][0][0])):
        method, path, _ = operations[name]
        if name in IN_A_LOBBY and method != "get":
            await stage.new_lobby()
        elif "{game}" in path and method != "get":
            await stage.new_game()
        address = path.format(**stage.names | OWN_NAMES.get(name, {}))
        body = bodies(stage, export).get(name)
        sent = {"content" if isinstance(body, bytes) else "json": body}
        sent["params"] = {"account": stage.player.account} if name == "list_profiles" else {}
        answered[name] = [
            (await http.request(method, address, **sent)).status_code for http in https
        ]

    assert {name: row for name, row in answered.items() if row != TABLE.get(name)} == {}
