"""What a mod cannot do, and what becomes of one that fails."""

import subprocess
import sys

import pytest

from tests.conquest.hooks.samples import INVASION
from tests.conquest.kit import BRAZIL, RED, held
from tests.conquest.lua.kit import data, evaluated, lua, on_front
from warlog_engine import RefusalError
from warlog_games.conquest.actions import ModMessage

TOO_LONG, TOO_LARGE = "it ran for more than 20000000 instructions", "it ran out of memory"


def failure_in_message(body, **files):
    game = on_front(lua(message=body, files=files))
    game.act(RED, ModMessage("test"))
    [failure] = game.mod_failures
    return failure


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("while true do end", TOO_LONG),
        ("while true do pcall(function() while true do end end) end", TOO_LONG),
        ("while true do xpcall(error, function() while true do end end) end", TOO_LONG),
        ("table.sort({1, 2}, function() while true do end end)", TOO_LONG),
        ("string.rep('', 1e15)", TOO_LONG),
        ("local s = ('x'):rep(4e6) while true do local copy = s:upper() end", TOO_LONG),
        ("table.insert(setmetatable({}, {__len = function() return 2e9 end}), '1', 0)", TOO_LONG),
        ("local s = 'x' while true do s = s .. s end", TOO_LARGE),
        ("pcall(string.rep, ('x'):rep(1e6), 1e3)", TOO_LARGE),
        ("local t = {} while true do t[#t + 1] = {{}, {}, {}} end", TOO_LARGE),
    ],
)
def test_a_runaway_mod_is_stopped_with_its_place(body, error):
    failure = failure_in_message(f"\n{body}")

    assert (failure.error, failure.hook) == (error, "Server_GameCustomMessage")
    assert (failure.file, failure.line) == ("Server_GameCustomMessage.lua", 2)


def test_endless_recursion_is_stopped():
    failure = failure_in_message("local function f() return 1 + f() end f()")

    assert failure.error in (TOO_LARGE, "stack overflow")


def test_a_hook_cannot_add_orders_for_ever():
    game = on_front(lua(turn_end="while true do add(WL.GameOrderEvent.Create(0, 'More')) end"))

    game.when()

    assert game.failures() == ["mods may add 20000 orders to a turn"]


def test_nothing_that_leads_out_of_the_sandbox_is_there():
    names = "python, package, os, io, debug, load, loadstring, loadfile, dofile, coroutine"
    ways_out = f"{names}, collectgarbage, string.dump, ('').dump, getmetatable(game)"

    assert evaluated(f"{{{ways_out}}}") == {}


def test_a_finaliser_never_runs():
    body = "for n = 1, 2e5 do setmetatable({}, {__gc = function() ran = true end}) end return ran"

    assert evaluated(f"(function() {body} end)()") is None


def test_an_error_of_the_host_is_only_a_string():
    caught = evaluated("{pcall(game.ServerGame.SetPlayerResource, 101, 1, 5)}")

    assert caught == [False, "SetPlayerResource works only at the start and between turns"]


@pytest.mark.parametrize("name", ["../other", "/etc/passwd", "budget", "server"])
def test_require_reaches_only_the_mods_own_files(name):
    assert failure_in_message(f"require('{name}')").error == f"the mod has no file {name}.lua"


def test_compiled_lua_is_not_loaded():
    assert "binary chunk" in failure_in_message("require('a')", **{"a.lua": b"\x1bLuaR\0"}).error


def test_mods_share_neither_globals_nor_libraries_nor_data():
    vandal = "secret = 1 string.upper = nil WL.CardID.Bomb = 0 Mod.PrivateGameData = {1}"
    witness = """Mod.PublicGameData = {secret, Mod.PrivateGameData[1],
        a = ('a'):upper(), b = WL.CardID.Bomb}"""
    game = on_front(lua("vandal", turn_start=vandal), lua(turn_end=witness))

    game.when()

    assert data(game) == {"a": "A", "b": 13}


def test_a_mod_that_fails_leaves_no_change_and_the_turn_goes_on_without_it():
    mod = lua(
        turn_start="Mod.PublicGameData = {started = true}",
        order="skip(WL.ModOrderControl.Skip)",
        turn_end="require('helper') boom()",
        files={"helper.lua": b"\nfunction boom()\n  return nothing.here\nend"},
    )
    game = on_front(mod)

    game.when(red=[INVASION])

    [failure] = game.mod_failures
    assert (failure.hook, failure.file, failure.line) == ("Server_AdvanceTurn_End", "helper.lua", 3)
    assert (game.at(BRAZIL), data(game)) == (held(RED, 6), {})


def test_a_bad_order_is_blamed_on_the_line_that_added_it():
    game = on_front(lua(turn_end="\n\nadd(WL.GameOrderDeploy.Create(101, 1, 99))\nlocal later"))

    game.when()

    [failure] = game.mod_failures
    assert (failure.error, failure.line) == ("the map has no territory 99", 3)


def test_a_server_file_that_does_not_parse_is_refused_at_creation():
    with pytest.raises(RefusalError, match=r"test: Server_AdvanceTurn\.lua:2: unexpected symbol"):
        on_front(lua(turn_end="\nx = = 1"))


def test_reading_an_upload_does_not_load_lua():
    program = (
        "import sys; from warlog_games.conquest.game_type import CONQUEST\n"
        "CONQUEST.scripting().read({'Server_Created.lua': b''}); print('lupa' in sys.modules)"
    )

    assert subprocess.check_output([sys.executable, "-c", program]) == b"False\n"
