"""Uploaded mods that never stop, or reach for what is not theirs."""

import asyncio
import json

import pytest

from tests.cli.running import warlog
from tests.services.lua_mods import (
    BACKTRACK,
    COUNT_THE_TURN,
    COUNTER,
    TOLL,
    at_turn_start,
    commit_all,
    hook_file,
    messages_in,
    play_turn,
    uploaded,
)
from tests.services.site import PATIENT, eventually, reaches_turn, refusal, running_site
from warlog_engine.verify import verify
from warlog_events.outcomes import Resolved

START = ("Server_AdvanceTurn_Start", "Server_AdvanceTurn.lua")
BODY_LINE = 2 + len(COUNT_THE_TURN.splitlines())


def runaway(body):
    """It changes the game first, so that a partial change would show."""
    return at_turn_start(f"{COUNT_THE_TURN}\n{body}")


@pytest.fixture(scope="module")
def module_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("strict")
    with running_site(folder, WARLOG_MOD_TIME_LIMIT_S="4", **PATIENT) as site:
        yield site


@pytest.fixture
async def strict_site(module_site):
    async with module_site.closing:
        yield module_site


async def recorded_failures(site, game):
    facts = [fact for outcome in await site.outcomes(game) for fact in outcome.facts]
    return [each for fact in facts if isinstance(fact, Resolved) for each in fact.change.failures]


async def test_each_kind_of_runaway_is_stopped_and_leaves_no_trace_but_its_failure(site):
    runaways = {
        "loop": "while true do end",
        "pcall": "while true do pcall(function() while true do end end) end",
        "hoard": 'local t = {} for n = 1, math.huge do t[n] = string.rep("x", 99999) .. n end',
        "recursion": "local function down() return 1 + down() end down()",
        "files": 'io.open("notes.txt")',
        "require": 'require("../../setup")',
        "python": 'python.eval("1")',
    }
    echo = hook_file(
        "Server_AdvanceTurn_Order",
        "game, order, result, skip, addNewOrder",
        'addNewOrder(WL.GameOrderEvent.Create(WL.PlayerID.Neutral, "again"))',
    )
    files = {name: runaway(body) for name, body in runaways.items()}
    game, players = await site.started_game(
        mods=await uploaded(site, **files, echo=echo, sound=COUNTER)
    )

    report = await play_turn(game, players, 1)

    failures = {each.mod: each for each in await recorded_failures(site, game)}
    assert [each.mod for each in report.mod_failures] == list(failures)
    assert failures.keys() == {*runaways, "echo"}
    assert {each.error for each in report.mod_failures} == {"withheld until the end"}
    places = {name: (failures[name].hook, failures[name].file) for name in runaways}
    assert places == dict.fromkeys(runaways, START)
    assert {failures[name].line for name in runaways} == {BODY_LINE}
    assert [name for name, view in report.view.mods.items() if view.public] == ["sound"]
    assert [message.split()[0] for message in messages_in(report)] == ["dawn"]


async def test_a_mod_finds_nothing_of_another_mod(site):
    keeper = at_turn_start(
        """secret, string.secret, Mod.PrivateGameData = "gold", "gold", { secret = "gold" }
        pcall(function() getmetatable("").__index.secret = "gold" end)
        pcall(function() WL.secret = "gold" end)"""
    )
    snoop = at_turn_start(
        """local found = secret or string.secret or ("").secret or WL.secret
        Mod.PublicGameData = { found = found or Mod.PrivateGameData.secret or "nothing" }"""
    )
    game, players = await site.started_game(mods=await uploaded(site, keeper=keeper, snoop=snoop))

    reports = [await play_turn(game, players, turn) for turn in (1, 2)]

    assert [each.mod_failures for each in reports] == [[], []]
    assert reports[1].view.mods["snoop"].public == {"found": "nothing"}


async def test_a_mod_that_backtracks_is_killed_and_an_audit_says_so(strict_site, tmp_path):
    site = strict_site
    mods = await uploaded(site, slow=runaway(BACKTRACK), sound=COUNTER)
    game, players = await site.started_game(mods=mods)

    report = await play_turn(game, players, 1)

    (failure,) = await recorded_failures(site, game)
    assert (failure.mod, failure.hook, failure.file, failure.line) == ("slow", *START, BODY_LINE)
    assert (failure.killed, [each.mod for each in report.mod_failures]) == (True, ["slow"])
    assert [view.public for view in report.view.mods.values()] == [{}, {"turns": 1}]
    (tmp_path / "log").write_bytes(await site.client(roles=["auditor"]).export(game))
    audit = json.loads(warlog("verify", tmp_path / "log", "--deep", "--json").stdout)
    assert (audit["ok"], audit["transcripts_rerun"] > 0) == (True, True)
    assert "'slow' was killed, which cannot be proved again" in audit["notes"][0]


async def test_a_kill_pauses_a_game_ends_a_session_and_refuses_a_creation(strict_site):
    site = strict_site
    stuck_form = hook_file("Client_SaveConfigureUI", "alert", BACKTRACK)
    slow, toll, form = await uploaded(site, slow=runaway(BACKTRACK), toll=TOLL, form=stuck_form)
    game, players = await site.started_game(mods=[slow, toll], on_mod_failure="pause")
    host = players[0]
    session = (await host.open_mod_session(game, "toll")).id
    menu = await host.gesture(session, {"type": "open", "window": "menu"})
    hang = {"type": "click", "widget": menu.windows[0].root.children[-1].id}

    async def is_paused():
        return (await host.view(game)).status == "paused"

    _, screen, problem = await asyncio.gather(
        commit_all(game, players, 1),
        host.gesture(session, hang),
        refusal(host.create_game("conquest", mods=[form])),
    )
    await eventually(is_paused)

    assert (screen.failure.killed, screen.failure.file) == (True, "Client_PresentMenuUI.lua")
    assert (await refusal(host.gesture(session, hang))).code == "mod_session_ended"
    assert (problem.code, "took more than 4 s" in problem.detail) == ("mod_failed", True)
    await host.resume(game, 1, skip_failed=True)
    await reaches_turn(host, game, 2)


async def test_other_games_advance_while_one_host_has_more_stuck_games_than_there_are_workers(
    tmp_path,
):
    variables = {"WARLOG_MOD_TIME_LIMIT_S": "600", "WARLOG_MOD_WORKERS": "2"}
    with running_site(tmp_path, **variables) as site:
        async with site.closing:
            slow, sound = await uploaded(site, slow=runaway(BACKTRACK), sound=COUNTER)
            vandals = [site.client(), site.client()]
            stuck = [(await site.started_game(players=vandals, mods=[slow]))[0] for _ in range(3)]
            game, players = await site.started_game(mods=[sound])
            for each in stuck:
                await commit_all(each, vandals, 1)

            reports = [await play_turn(game, players, turn) for turn in (1, 2, 3)]

            assert reports[-1].view.mods["sound"].public == {"turns": 3}
            assert [(await vandals[0].view(each)).turn for each in stuck] == [1, 1, 1]

    assert '"level": "error"' not in site.logs(), "stopping with a stuck step is no error"


@pytest.mark.parametrize("victim", ["service", "worker"])
async def test_hooks_apply_once_when_their_process_is_killed_in_mid_turn(
    strict_site, tmp_path, victim
):
    site = strict_site
    gate = {"name": "gated", "settings": {"folder": str(tmp_path)}}
    game, players = await site.started_game(mods=[*await uploaded(site, counter=COUNTER), gate])
    await commit_all(game, players, 1)
    await eventually((tmp_path / "entered").exists)

    for process in [site.process("mods")] if victim == "service" else site.workers():
        process.kill()
    (tmp_path / "open").touch()
    if victim == "service":
        site.restart("mods")
    await reaches_turn(players[0], game, 2)

    report = await players[0].turn(game, 1)
    assert (report.view.mods["counter"].public, report.mod_failures) == ({"turns": 1}, [])
    assert len(messages_in(report)) == 1
    assert verify(await site.client(roles=["auditor"]).export(game)).notes == []
