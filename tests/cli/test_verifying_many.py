import pytest

from tests.cli.running import json_lines, warlog
from warlog_engine import OfflineGame
from warlog_events.chain import Signer, receipt_of
from warlog_events.export import read_export
from warlog_events.record import encode
from warlog_games.conquest.game_type import CONQUEST


@pytest.fixture(scope="module")
def export():
    game = OfflineGame(CONQUEST, CONQUEST.built_in_maps()["world"])
    for seat in (1, 2):
        game.commit(seat, game.bot_orders(seat))
    return game.export()


@pytest.fixture
def archive(export, tmp_path):
    (tmp_path / "archive/2025").mkdir(parents=True)
    for name in ("a.jsonl", "c.JSONL", "2025/b.jsonl"):
        (tmp_path / "archive" / name).write_bytes(export)
    for clutter in ("notes.txt", "._a.jsonl"):
        (tmp_path / "archive" / clutter).write_text("no log")
    return tmp_path / "archive"


def test_each_log_of_a_folder_gets_a_result_and_a_bad_one_stops_no_other(archive, export):
    (archive / "a.jsonl").write_bytes(export.replace(b'"armies":', b'"armies":1', 1))

    done = warlog("verify", archive, archive / "c.JSONL", archive / "gone", "--jobs", 2, "--json")

    results = [(line["file"].removeprefix(f"{archive}/"), line["ok"]) for line in json_lines(done)]
    assert done.returncode == 1
    assert results == [
        ("2025/b.jsonl", True),
        ("a.jsonl", False),
        ("c.JSONL", True),
        ("gone", False),
    ]


def test_among_several_logs_a_receipt_is_checked_against_that_of_its_game(
    archive, export, tmp_path
):
    last = read_export(export).pairs[-1].sealed
    foreign = Signer(b"other").seal("other", last.open(), bytes(last.outcome), last.link)
    (tmp_path / "own").write_bytes(encode(receipt_of("offline", last.open(), last)))
    (tmp_path / "foreign").write_bytes(encode(receipt_of("other", last.open(), foreign)))

    done = warlog(
        "verify", archive, "--receipt", tmp_path / "own", "--receipt", tmp_path / "foreign"
    )

    assert (done.returncode, done.stdout.count("1 receipt found")) == (1, 3)
    assert "3 of 3 logs passed" in done.stdout
    assert "the game other, which has no log among these" in done.stderr


def test_a_folder_without_logs_does_not_pass(tmp_path):
    done = warlog("verify", tmp_path)

    assert (done.returncode, "holds no .jsonl file" in done.stderr) == (1, True)
