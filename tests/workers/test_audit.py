"""`warlog verify` on games with uploaded mods."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace

from tests.cli.running import warlog
from tests.services.lua_mods import BACKTRACK, COUNTER, at_turn_start
from warlog_engine import OfflineGame, offline
from warlog_engine.scripting import Package, Upload
from warlog_engine.verify import verify
from warlog_events.export import LogError
from warlog_events.inputs import ModData, ModFailure, Transcript
from warlog_events.record import embed
from warlog_games.conquest.game_type import CONQUEST
from warlog_mods.audit import rerun_in
from warlog_mods.worker import Worker


def log_of(files):
    world = CONQUEST.built_in_maps()["world"]
    game = OfflineGame(CONQUEST, world, mods=[(Upload("counter", Package(files)), {})])
    for seat in game.awaited:
        game.commit(seat, game.bot_orders(seat))
    return game.export()


def doctor_transcripts(monkeypatch, doctor):
    """An operator's own mods service may say anything, and the resolver signs it."""
    honest = offline.transcribe

    def transcribe(catalog, book, game, *rest):
        blank = Transcript(game.pending.request, game.pending.state)
        return (
            doctor(blank)
            if game.pending.task.kind == "resolve"
            else honest(catalog, book, game, *rest)
        )

    monkeypatch.setattr(offline, "transcribe", transcribe)


def test_only_a_deep_check_catches_a_forged_transcript(monkeypatch, tmp_path):
    (tmp_path / "honest").write_bytes(log_of(COUNTER))
    forged = {"counter": ModData(embed({"turns": 99}))}
    doctor_transcripts(monkeypatch, lambda blank: replace(blank, data=forged))
    (tmp_path / "forged").write_bytes(log := log_of(COUNTER))

    honest = warlog("verify", tmp_path / "honest", "--deep", "--json")
    caught = warlog("verify", tmp_path / "forged", "--deep")

    assert json.loads(honest.stdout)["transcripts_rerun"] > 0
    assert (caught.returncode, "do not do what the transcript says" in caught.stderr) == (1, True)
    assert verify(log).notes == []


def test_a_made_up_kill_passes_but_never_in_silence(monkeypatch):
    kill = (ModFailure("counter", "it took too long", killed=True),)
    doctor_transcripts(monkeypatch, lambda blank: replace(blank, failures=kill))
    log = log_of(COUNTER)

    for deep in (False, True):
        (note,) = verify(log, deep=deep).notes
        assert "'counter' was killed, which cannot be proved again" in note


def test_a_file_whose_mod_never_ends_does_not_hang_its_auditor(monkeypatch):
    doctor_transcripts(monkeypatch, lambda blank: blank)
    log = log_of(at_turn_start(BACKTRACK))

    with Worker(limit_s=1) as worker, pytest.raises(LogError, match="counter: it took more than"):
        verify(log, deep=True, rerun=rerun_in(worker))


def test_a_plain_check_needs_neither_the_mods_files_nor_lua():
    header, game_map, _, *records = log_of(COUNTER).splitlines(keepends=True)
    log = b"".join([header, game_map, *records])
    program = (
        "import sys; sys.modules['lupa'] = None; from warlog_engine.verify import verify;"
        "print(verify(sys.stdin.buffer.read()).game.turn.number)"
    )

    assert subprocess.check_output([sys.executable, "-c", program], input=log) == b"2\n"
    with pytest.raises(LogError, match="the files of the mod 'counter' are missing"):
        verify(log, deep=True)


def test_a_changed_or_repeated_mod_is_found_at_its_line():
    lines = log_of(COUNTER).splitlines(keepends=True)
    changed = [*lines[:2], lines[2].replace(b"Server_", b"Served_"), *lines[3:]]

    with pytest.raises(LogError, match="line 3: this mod is not one that the game names"):
        verify(b"".join(changed))
    with pytest.raises(LogError, match="line 4: the file has this mod twice"):
        verify(b"".join([*lines[:3], *lines[2:]]))
