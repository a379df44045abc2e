"""The commands know no game type by name, so they work for a third party's."""

import json
import re

import pytest

from tests.cli.running import json_lines, warlog
from tests.engine.hearing import Hearing
from tests.plugins.council_judged import Grant
from tests.plugins.installing import python_path_with_plugins


@pytest.fixture
def run(tmp_path):
    path = python_path_with_plugins(tmp_path)
    return lambda *arguments: warlog(*arguments, cwd=tmp_path, PYTHONPATH=path)


@pytest.fixture
def log(tmp_path):
    hearing = Hearing()
    first = hearing.rule(Grant(1, 7), reason="A fine speech.\nruling 9-9 \x1b[31m").verdict.ruling
    hearing.rule(Grant(2, 1, secret=True), reason="Hush.")
    hearing.play_round()
    hearing.rule(Grant(1, 2), "arbiter", "Too much.", overturns=first)
    hearing.pause()
    hearing.verified()
    (tmp_path / "game.jsonl").write_bytes(hearing.log.export())
    return "game.jsonl"


def test_a_replay_shows_each_ruling_with_its_author_and_reason(run, log):
    turn = run("replay", log, "--turn", 1, "--as", 1).stdout
    whole = run("replay", log, "--rulings").stdout

    assert "ruling 1-1 by judge (judge): 7 points for seat 1" in turn
    assert r"reason: A fine speech. ruling 9-9 \x1b[31m" in turn
    assert "overturned by ruling 3-1" in turn
    assert "Hush." not in turn
    expected = (
        "Hush.",
        "by arbiter (arbiter)",
        "Too much.",
        "judge paused the game. Reason: A hol",
    )
    assert [words for words in expected if words not in whole] == []


def test_a_document_is_rendered_from_a_log_for_any_viewer(run, log, tmp_path):
    assert "minutes  The round's minutes (md, json)" in run("document", log).stdout

    run("document", log, "minutes", "--round", 1, "--as", 1, "--out", "week.json")
    unknown = run("document", log, "minutes", "--format", "pdf")

    assert json.loads((tmp_path / "week.json").read_text())["scores"] == {"1": 8}
    assert (unknown.returncode, "md, json" in unknown.stderr) == (1, True)


def test_check_finds_the_game_type_of_each_file_and_passes_its_options_on(run, tmp_path):
    (tmp_path / "good.txt").write_text("charter\n1:one")
    (tmp_path / "typo.txt").write_text("charter\n1:one\ntwo")
    (tmp_path / "other.txt").write_text("neither fish nor fowl")

    done = run("check", "good.txt", "typo.txt", "--options", '{"separator": ":"}', "--json")
    unknown = run("check", "other.txt").stdout

    good, typo = json_lines(done)
    assert (done.returncode, good["kind"], good["counts"]) == (1, "charter", {"mottos": 1})
    assert [(error["rule"], error["line"]) for error in typo["errors"]] == [("no_seat", 3)]
    assert re.search(r"another game type \(.*judged-council.*\), --game", unknown)


def test_the_demo_plays_a_game_types_example_with_a_bot_for_its_judge(run):
    done = run("demo", "--game", "judged-council")

    expected = ("2 bots play", "Another bot is the judge", "4 rulings", "Log verified")
    assert [words for words in expected if words not in done.stdout] == [], done.stderr
