"""The backup file, and what goes into it."""

import io
import random

import pytest

from tests.cli.running import warlog
from warlog_streams.admin.backup_file import (
    BackupError,
    BackupWriter,
    Kept,
    Opening,
    check_backup,
    read_entries,
)
from warlog_streams.admin.contents import BACKED_UP, DISPOSABLE
from warlog_streams.layout import GAMES, LAYOUT_VERSION, wanted_streams

MESSAGES = [Kept(n, "games.0.a.in", random.Random(n).randbytes(40), {"a": "b"}) for n in (1, 2, 3)]


def backup(stream=GAMES, layout_version=LAYOUT_VERSION):
    writer = BackupWriter(file := io.BytesIO(), Opening(0, 0, layout_version, (16,), 1))
    writer.begin(stream)
    for message in MESSAGES:
        writer.add(message)
    writer.finish()
    return file.getvalue()


def test_every_stream_and_bucket_is_backed_up_or_declared_disposable():
    assert sorted([*BACKED_UP, *DISPOSABLE]) == sorted(wanted_streams())


def test_a_cut_at_any_byte_is_found():
    whole = backup()

    assert check_backup(io.BytesIO(whole)).messages == {GAMES: 3}
    for length in range(len(whole)):
        with pytest.raises(BackupError):
            check_backup(io.BytesIO(whole[:length]))


def test_a_changed_bit_is_found_unless_it_changes_nothing():
    whole = backup()
    entries = list(read_entries(io.BytesIO(whole)))
    found = 0

    for at in range(len(whole)):
        damaged = bytearray(whole)
        damaged[at] ^= 1 << at % 8
        try:
            assert list(read_entries(io.BytesIO(damaged))) == entries
        except BackupError:
            found += 1

    assert found > len(whole) - 10


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b'{"format":"warlog"}\n', "is not a Warlog backup"),
        (backup()[:-20], "is cut short"),
        (backup() + backup(), "is damaged"),
        (backup().replace(b"\n", b"\r\n"), "was copied as text"),
        (backup().replace(b"backup 1", b"backup 2"), "has backup format 2"),
        (backup("NEW"), "made by a newer Warlog"),
        (backup(layout_version=LAYOUT_VERSION + 1), "made by a newer Warlog"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_before_any_server_is_touched(tmp_path, data, cause):
    (file := tmp_path / "site.backup").write_bytes(data)

    done = warlog("admin", "restore", file, "--data", tmp_path / "site")

    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
    assert not (tmp_path / "site").exists()
