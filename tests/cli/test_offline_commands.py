import json
import re

import pytest

from tests.cli.running import json_lines, warlog
from tests.conquest.warzone.samples import lucky_capture, saved
from warlog_engine import OfflineGame, Viewer
from warlog_engine.verify import verify
from warlog_events.chain import receipt_of
from warlog_events.export import read_export
from warlog_events.record import encode
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.built_in import MODS
from warlog_games.conquest.mods.safe_start import SafeStart

SMALL_MAP = "[continents]\nAll 3 red\n[countries]\n1 A 1 0 0\n2 B 1 9 9\n[borders]\n1 2\n2 1\n"


@pytest.fixture(scope="module")
def game():
    world, settings = CONQUEST.built_in_maps()["world"], {"luck_percent": 50}
    game = OfflineGame(CONQUEST, world, settings, seats=3, mods=[(SafeStart, {"turns": 3})])
    while not game.finished:
        game.commit(game.awaited[0], game.bot_orders(game.awaited[0]))
    return game


@pytest.fixture
def log(game, tmp_path):
    (tmp_path / "game.jsonl").write_bytes(game.export())
    return tmp_path / "game.jsonl"


@pytest.mark.parametrize("hash_seed", ["0", "1", "4242"])
def test_a_log_verifies_in_another_process_under_any_hash_seed(log, hash_seed):
    done = warlog("verify", log, "--deep", PYTHONHASHSEED=hash_seed)

    assert (done.returncode, "self-consistent" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("spoil", "place"),
    [
        (lambda lines: [*lines[:8], lines[8].replace(b'"armies":', b'"armies":1'), *lines[9:]], 9),
        (lambda lines: lines[:8] + lines[9:], 9),
        (lambda lines: [*lines[:8], lines[9], lines[8], *lines[10:]], 9),
        (lambda lines: lines[:12], 12),
    ],
    ids=["changed", "dropped", "swapped", "cut"],
)
def test_a_spoilt_log_fails_and_the_place_is_named(log, spoil, place):
    log.write_bytes(b"".join(spoil(log.read_bytes().splitlines(keepends=True))))

    in_words, as_json = warlog("verify", log), warlog("verify", log, "--json")

    assert (in_words.returncode, as_json.returncode) == (1, 1)
    assert re.search(rf"{log}: line {place}\b", in_words.stderr)
    assert json.loads(as_json.stdout)["error"]["line"] == place


def test_only_a_key_or_a_receipt_makes_a_log_more_than_self_consistent(log, tmp_path):
    sealed = read_export(log.read_bytes()).pairs[5].sealed
    answer, keys = tmp_path / "answer.json", tmp_path / "keys.json"
    answer.write_bytes(encode({"receipt": receipt_of("offline", sealed.open(), sealed)}))
    keys.write_text(json.dumps([{"algorithm": "ed25519", "key": sealed.signer}]))

    def trust(*options):
        return json.loads(warlog("verify", log, "--json", *options).stdout).get("trust")

    assert trust() == "self-consistent"
    assert trust("--receipt", answer) == "receipt"
    assert trust("--key", sealed.signer) == trust("--key", keys) == "trusted-key"
    assert trust("--key", "ab" * 32) is None
    assert "is not a receipt" in warlog("verify", log, "--receipt", keys).stderr


def test_replay_shows_any_turn_as_any_seat_saw_it(game, log):
    whole = json.loads(warlog("replay", log, "--turn", 2, "--json").stdout)
    fogged = json.loads(warlog("replay", log, "--turn", 2, "--as", 1, "--json").stdout)

    assert whole["events"] == json.loads(encode(game.report(2).events))
    assert fogged["events"] == json.loads(encode(game.report(2, Viewer(1)).events))
    assert len(fogged["events"]) < len(whole["events"])
    assert [row["seat"] for row in fogged["standings"] if row.get("figures")] == [1]
    assert f"Standings after turn {game.turn}" in warlog("replay", log).stdout


def test_mistakes_get_a_message_and_the_right_exit_status(log, tmp_path):
    mistakes = [
        (("replay", log, "--turn", 9999), 1, "Turn 9999"),
        (("replay", log, "--as", 9), 1, "1, 2, 3"),
        (("verify", tmp_path / "missing"), 1, "No such file"),
        (("replay", tmp_path), 1, "directory"),
        (("verify", __file__), 1, "line 1"),
        (("demo", "--mod", "nope"), 1, "safe-start"),
        (("map", "generate", 1, "--out", tmp_path / "m"), 1, "2"),
        (("token", "a@example.invalid", "--data", tmp_path), 1, "secrets.json"),
        (("verify", log, "--key", "é" * 200), 1, "too long"),
        (("verify",), 2, "PATH"),
        (("replay", log, "--turn", "x"), 2, "--turn"),
        (("serve", "everything"), 2, "resolver"),
        (("conquer",), 2, "conquer"),
    ]
    for arguments, status, words in mistakes:
        done = warlog(*arguments)

        assert (done.returncode, done.stdout, words in done.stderr) == (status, "", True), done


def test_check_reports_each_file_on_a_line_of_its_own(tmp_path):
    good, bad = tmp_path / "good.map", tmp_path / "bad.map"
    good.write_text(SMALL_MAP)
    bad.write_text(SMALL_MAP.replace("2 1\n", "2 7\n"))

    done = warlog("check", good, bad, tmp_path / "missing", "--json")

    first, second, third = json_lines(done)
    assert (done.returncode, first["ok"], second["ok"], third["ok"]) == (1, True, False, False)
    assert list(first) == ["file", "ok", "kind", "counts", "warnings", "errors"]
    assert (first["counts"]["territories"], first["counts"]["bonuses"]) == (2, 1)
    assert second["errors"][0]["line"] == 8
    assert "error: line 8" in warlog("check", bad).stdout


def test_check_says_when_a_line_is_the_drawings_and_not_the_maps(tmp_path):
    (tmp_path / "a.map").write_text(SMALL_MAP)
    shapes = [f'<path id="Territory_{n}" d="M{n} 0h1v1z"/>' for n in (1, 2, 3)]
    (tmp_path / "a.svg").write_text("\n".join(["<svg>", *shapes, "</svg>"]))

    done = warlog("check", tmp_path / "a.map", "--drawing", tmp_path / "a.svg")

    assert "warning: drawing, line 4: " in done.stdout


def test_a_generated_map_passes_the_check_and_can_be_drawn(tmp_path):
    warlog("map", "generate", 60, "--out", tmp_path / "map.json")
    warlog("map", "draw", tmp_path / "map.json", "--out", tmp_path / "map.svg")

    (checked,) = json_lines(warlog("check", tmp_path / "map.json", "--json"))
    assert checked["counts"]["territories"] == 60
    assert (tmp_path / "map.svg").read_text().count('id="Territory_') == 60


def test_the_mods_are_listed_with_their_settings():
    listed = {mod["name"]: mod for mod in json.loads(warlog("mods", "list", "--json").stdout)}

    assert [listed[mod.name]["game"] for mod in MODS] == ["conquest"] * len(MODS)
    assert listed["safe-start"]["settings"]["properties"]["turns"]["default"] == 10


def test_a_game_feed_with_luck_in_it_is_imported_as_a_log_that_verifies_deeply(tmp_path):
    (tmp_path / "feed.json").write_bytes(saved(lucky_capture(LuckModifier=1.0)))

    (imported,) = json_lines(warlog("import", tmp_path / "feed.json", "--out", tmp_path, "--json"))
    (verified,) = json_lines(warlog("verify", tmp_path / "feed.jsonl", "--deep", "--json"))

    assert (imported["ok"], "luck" in imported["unchecked"][0]) == (True, True)
    assert (verified["ok"], verified["mods"]) == (True, ["warzone-draws"])


def test_import_reproduces_all_44_games_and_writes_logs_that_verify(shared, tmp_path):
    games = sorted((shared / "data/warzone/games").glob("*.txt"))
    world = shared / "data/warzone/maps/json/world-42.json"

    done = warlog("import", *games, "--map", world, "--json", "--out", tmp_path)

    lines = json_lines(done)
    assert (done.returncode, [line["ok"] for line in lines]) == (0, [True] * 44)
    assert sum(line["turns"] for line in lines) == 575
    assert [verify(log.read_bytes()).game.finished for log in tmp_path.iterdir()] == [True] * 44


def test_import_reports_a_doctored_result_and_a_missing_map(shared, tmp_path):
    real, doctored = shared / "data/warzone/games/1765891102.txt", tmp_path / "doctored.txt"
    doctored.write_bytes(real.read_bytes().replace(b'aak="4"', b'aak="3"', 1))
    world = shared / "data/warzone/maps/json/world-42.json"

    done, without_map = warlog("import", doctored, "--map", world), warlog("import", real)

    assert (done.returncode, "MISMATCH" in done.stdout, "turn 1" in done.stdout) == (1, True, True)
    assert (without_map.returncode, "map" in without_map.stdout.partition("refused")[2]) == (
        1,
        True,
    )
