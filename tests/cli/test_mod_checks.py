"""The modder's commands, as a modder runs them."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import json_lines, read_until, started, warlog
from tests.conquest.lua.kit import lua
from warlog_games.conquest.lua.package import CLIENT_HOOKS, SERVER_HOOKS

ROOT = Path(__file__).parents[2]
MILITIA = ROOT / "examples/mods/Militia"
GUIDE = (ROOT / "docs/lua-mods.md").read_text()


def saved(folder, mod):
    for path, source in mod.package.files.items():
        (folder / mod.name).mkdir(exist_ok=True)
        (folder / mod.name / path).write_bytes(source)
    return folder / mod.name


def checked(*arguments):
    done = warlog("mods", "check", "--json", "--turns", 2, *arguments)
    lines = {line["mod"]: line for line in json_lines(done)}
    assert done.returncode == (not all(line["ok"] for line in lines.values()))
    return lines


def places(line):
    return [(error["file"], error["line"]) for error in line["errors"]]


def test_the_guides_examples_pass_as_a_folder_a_zip_and_a_python_file(tmp_path):
    [source] = re.findall(r"```lua\n(.*?)```", GUIDE, re.DOTALL)
    short = saved(tmp_path, lua("short", files={"Server_AdvanceTurn.lua": source.encode()}))
    zipped = shutil.make_archive(tmp_path / "zipped", "zip", MILITIA.parent, MILITIA.name)
    python = re.findall(r"```python\n(.*?)```", (ROOT / "docs/mods.md").read_text(), re.DOTALL)[0]
    (tmp_path / "militia.py").write_text(python)

    lines = checked(MILITIA, short, zipped, tmp_path / "militia.py", "safe-start")

    assert [line["ok"] for line in lines.values()] == [True] * 5
    assert sorted(lines["Militia"]["hooks_called"]) == [
        "Client_PresentConfigureUI",
        "Client_PresentMenuUI",
        "Client_SaveConfigureUI",
        "Server_AdvanceTurn_Order",
    ]


def test_the_guide_names_every_hook():
    assert [each for each in (*SERVER_HOOKS.values(), *CLIENT_HOOKS) if each not in GUIDE] == []


def test_an_error_behind_a_button_a_prompt_a_message_or_a_card_is_found(tmp_path):
    button = "UI.CreateButton(root).SetOnClick(function() %s end)"
    prompt = "UI.PromptFromList('?', {{text = 'a', selected = function() boom() end}})"
    mods = [
        lua("form", configure=button % "boom()"),
        lua("prompt", menu=button % prompt),
        lua("message", menu=button % "game.SendGameCustomMessage('', {})", message="boom()"),
        lua(
            "card",
            save="addCard('Storm', '', '', 5, 0, 0, 1)",
            play_card="playCard('Storm', '')",
            order="if order.proxyType == 'GameOrderPlayCardCustom' then boom() end",
        ),
    ]

    lines = checked(*(saved(tmp_path, mod) for mod in mods))

    assert [places(line) for line in lines.values()] == [
        [("Client_PresentConfigureUI.lua", 1)],
        [("Client_PresentMenuUI.lua", 1)],
        [("Server_GameCustomMessage.lua", 1)],
        [("Server_AdvanceTurn.lua", 1)],
    ]


def test_what_a_mod_needs_is_switched_on(tmp_path):
    needy = lua(
        configure="box = UI.CreateCheckBox(root)",
        save="if not box.GetIsChecked() then alert('Tick it') end",
        create_game="if not settings.Commanders then alert('No commanders') end",
        distribution="assert(game.Settings.CommerceGame and game.Settings.Cards[WL.CardID.Spy])",
    )

    [line] = checked(saved(tmp_path, needy)).values()

    assert line["ok"]
    assert "Switched on: commerce, cards, manual picks, commanders." in line["notes"]


def test_only_a_thorough_check_is_also_a_spectator(tmp_path):
    folder = saved(tmp_path, lua(menu="print(game.Us.ID)"))

    assert [checked(folder, *flag)["test"]["ok"] for flag in ([], ["--thorough"])] == [True, False]


def test_the_settings_and_the_map_reach_the_mod(tmp_path):
    mod = lua(start_game="error(Mod.Settings.Word .. #game.Map.Territories .. #game.Game.Players)")
    (tmp_path / "settings.json").write_text('{"Word": "é"}', "utf-16")
    options = ("--settings", tmp_path / "settings.json", "--map", "pentagram", "--seats", 3)

    [line] = checked(saved(tmp_path, mod), *options).values()

    assert line["errors"][0]["message"] == "é303"


def test_what_is_no_mod_fails_with_the_cause_and_the_next_is_still_checked(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "broken.py").write_text("\nimport no_such_module\n")

    lines = checked(tmp_path / "missing", tmp_path / "empty", tmp_path / "broken.py", MILITIA)

    assert "cannot be read" in lines["missing"]["errors"][0]["message"]
    assert "no hook file" in lines["empty"]["errors"][0]["message"]
    assert (places(lines["broken.py"]), lines["Militia"]["ok"]) == ([("broken.py", 2)], True)


@pytest.mark.parametrize(("option", "status"), [(("--settings", "{oops"), 1), (("--turns", 0), 2)])
def test_a_bad_option_is_refused(option, status):
    assert warlog("mods", "check", MILITIA, *option).returncode == status


def test_dev_plays_again_on_a_save_and_shows_output_and_tracebacks(tmp_path):
    folder = saved(tmp_path, lua(start_game="print('first', 1)"))
    with started("mods", "dev", folder, "--turns", 1) as process:
        try:
            read_until(process, "| first   1")
            read_until(process, "test: ok.")
            saved(tmp_path, lua(start_game="local function inner()\nboom() end\ninner()"))
            read_until(process, "Server_StartGame.lua:2: attempt to call global 'boom'")
            read_until(process, "Server_StartGame.lua:3")
        finally:
            process.send_signal(signal.SIGINT)

    assert process.returncode == 130


GAME = """
import hashlib
from tests.conquest.lua.kit import lua
from warlog_engine import OfflineGame
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.built_in import MODS

mod = lua(turn_end='''
    local by_name, changes, by_object = {}, {}, {}
    for id, land in pairs(game.Map.Territories) do by_name[land.Name], by_object[land] = id, id end
    for name, id in pairs(by_name) do
        local change = WL.TerritoryModification.Create(id)
        change.AddArmies = math.random(0, 1)
        change.AddSpecialUnits = id == 1 and {WL.CustomSpecialUnitBuilder.Create(0).Build()} or {}
        table.insert(changes, change)
    end
    table.sort(changes, function(a, b) return a.AddArmies < b.AddArmies end)
    add(WL.GameOrderEvent.Create(0, tostring(changes) .. next(by_name), nil, changes))
    Mod.PublicGameData = {by_name, select(2, next(by_object)), uuid()}''')
python = [(each, {}) for each in MODS if each.name in ("neutral-moves", "advanced-diplomacy")]
game = OfflineGame(CONQUEST, CONQUEST.built_in_maps()["world"], mods=[(mod, {}), *python])
while game.turn < 4:
    game.commit(game.awaited[0], game.bot_orders(game.awaited[0]))
print(len(game.mod_failures), hashlib.sha256(game.export()).hexdigest())
"""


def test_a_modded_game_has_the_same_hashes_in_ten_processes(monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    command = [sys.executable, "-c", GAME]

    results = {subprocess.check_output(command, cwd=ROOT, text=True) for _ in range(10)}

    assert [result.split()[0] for result in results] == ["0"]


def test_one_lua_file_is_refused_with_the_advice_to_give_its_folder():
    [line] = checked(MILITIA / "Server_AdvanceTurn.lua").values()

    assert "give the mod's folder" in line["errors"][0]["message"]
