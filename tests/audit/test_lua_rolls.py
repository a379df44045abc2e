"""`warlog explain --deep` shows what an uploaded mod rolled."""

import json

import pytest

from tests.audit.logs import new_game, play
from tests.conquest.lua.kit import lua
from warlog.commands.explain import explain
from warlog_engine.game_type import REFEREE

GAMBLE = """
local die, span, part = math.random(6), math.random(-30, -10), math.random()
Mod.PublicGameData = {rolled = {die, span, math.floor(part * 2 ^ 53)}}
"""


@pytest.fixture(scope="module")
def gamble(tmp_path_factory):
    game = play(new_game("conquest", mods=[(lua("gamble", turn_end=GAMBLE), {})]), 1)
    log = tmp_path_factory.mktemp("gamble") / "game.jsonl"
    log.write_bytes(game.export())
    return log, game.scene(REFEREE).view.mods["gamble"].public["rolled"]


def test_the_rolls_that_are_shown_are_those_that_the_mod_got(gamble, capfd):
    log, rolled = gamble

    explain(log, turn=1, deep=True, json=True)

    [step] = json.loads(capfd.readouterr().out)["steps"]
    shown = [
        roll for entry in step["entries"] for roll in entry["rolls"] if "math" in roll["purpose"]
    ]
    calls = ["math.random(6)", "math.random(-30, -10)", "math.random()"]
    assert [(roll["purpose"], roll["value"]) for roll in shown] == [
        *zip(calls, rolled, strict=True)
    ]


def test_without_deep_no_uploaded_code_runs_and_the_reader_is_told(gamble, capfd):
    explain(gamble[0], turn=1)

    text = capfd.readouterr().out
    assert ("math.random" in text, "--deep" in text) == (False, True)
