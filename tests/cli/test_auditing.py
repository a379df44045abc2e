"""The auditor's offline commands, run in this process."""

import json
import sys

import pytest

from tests.audit.logs import GAMES, new_game, play, played
from warlog.main import main
from warlog_engine import Mod

pytestmark = pytest.mark.filterwarnings("ignore:Cyclopts application invoked without tokens")


class Shouter(Mod):
    name = "shouter"
    game_type = "conquest"

    def on_order(self, call):
        call.skip("[red]\x1b[2J\n  Seat 9, order 0: forged")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    def run(*arguments, **logs):
        for name, data in logs.items():
            (tmp_path / name).write_bytes(data)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["warlog", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", GAMES)
def test_each_command_prints_text_or_json_for_each_game_type(run, name):
    log = play(new_game(name), 2).export()

    for command, key in (("explain", "steps"), ("luck", "luck"), ("diff", "differences")):
        arguments = (command, "log", *(("--turn", 2) * (command != "luck")))
        status, text, _ = run(*arguments, log=log)
        assert (status, "urn" in text) == (0, True)
        assert key in json.loads(run(*arguments, "--json")[1])


def test_one_order_is_shown_with_its_dice_and_its_working(run):
    log = played("conquest").export()

    status, text, _ = run("explain", "log", "--turn", 3, "--seat", 1, "--order", 3, log=log)

    assert (status, text.count("Seat ")) == (0, 1)
    assert "counter 0" in text
    assert "x 60% =" in text


def test_a_mods_text_stays_on_its_line_and_moves_no_cursor(run):
    _, text, _ = run(
        "explain", "log", log=play(new_game("conquest", mods=[(Shouter, {})]), 1).export()
    )

    assert "shouter skipped" in text
    assert "[red]\\x1b[2J" in text
    assert "\n  Seat 9" not in text


def test_logs_that_contradict_each_other_fail_the_check(run):
    log = played("conquest").export()
    forged = log.replace(b'"captured":true', b'"captured":false', 1)

    assert run("diff", "a", "a", a=log, b=forged)[0] == 0
    status, text, _ = run("diff", "a", "b")
    assert (status, "b does not verify" in text, "true -> false" in text) == (1, True, True)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("explain log --turn 99", 1, "Turn 99 is not over"),
        ("explain log --turn=-1", 1, "Turn -1 is not over"),
        ("explain log --seat 7", 1, "one of the seats 1, 2"),
        ("explain log --seat 1 --order 99", 1, "counted from 0"),
        ("explain log --order 1", 2, "needs --seat"),
        ("explain junk --json", 1, "junk: line 1"),
        ("luck junk", 1, "junk: line 1"),
        ("luck log --from-turn 99", 1, "Turn 99 is not over"),
        ("luck log --from-turn 3 --to-turn 2", 2, "comes before"),
        ("diff log", 2, "name two logs"),
        ("diff log junk", 1, "junk: line 1"),
        ("diff log missing", 1, "missing: cannot be read"),
        ("diff log --turn 1 --turn 99", 1, "Turn 99 is not over"),
        ("export ../nonsense", 1, "A game id is"),
        (f"export 0-{'a' * 24} --url nowhere", 2, "must begin with http"),
        (f"fork 0-{'a' * 24} --settings [1]", 2, "takes a JSON object"),
    ],
)
def test_bad_input_gets_a_clear_error(run, arguments, status, words):
    done = run(*arguments.split(), log=played("conquest").export(), junk=b"\xff{")

    assert (done[0], done[1], words in done[2]) == (status, "", True)
