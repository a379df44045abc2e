import io
import stat
import zipfile
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warlog_engine import RefusalError
from warlog_engine.archives import MAX_FILES, MAX_UNPACKED_BYTES, checked_files, unzip


def zipped(*files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return buffer.getvalue()


def cause(read, upload):
    with pytest.raises(RefusalError) as refused:
        read(upload)
    assert refused.value.code == "invalid_mod"
    return refused.value.detail


def test_folders_backslashes_and_dots_give_plain_paths():
    data = zipped(("Mod/", ""), ("Mod\\Images\\", ""), ("Mod\\a.lua", "1"), ("./Mod//b.lua", "2"))

    assert unzip(data) == {"Mod/a.lua": b"1", "Mod/b.lua": b"2"}


@pytest.mark.parametrize("name", ["é".encode(), "e\u0301".encode(), "é".encode("cp437")])
def test_a_name_is_the_same_however_the_zip_spells_it(name):
    stand_in = "X" * len(name)
    data = zipped((f"caf{stand_in}.lua", "")).replace(f"caf{stand_in}".encode(), b"caf" + name)

    assert list(unzip(data)) == ["café.lua"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("../a.lua", "`..`"),
        ("Mod\\..\\..\\a.lua", "`..`"),
        ("/a.lua", "absolute"),
        ("\\\\server\\a.lua", "absolute"),
        ("C:\\a.lua", "absolute"),
        ("a" * 300, "characters long"),
    ],
)
def test_a_path_must_stay_inside_the_mod(path, expected):
    assert expected in cause(unzip, zipped((path, "")))
    assert expected in cause(checked_files, [(path, b"")])


def test_two_files_cannot_have_one_path():
    assert "two files" in cause(unzip, zipped(("a/b.lua", "1"), ("a\\b.lua", "2")))


def test_links_passwords_and_unusual_compression_are_refused():
    link = zipfile.ZipInfo("a.lua")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    encrypted = bytearray(zipped(("a.lua", "")))
    encrypted[encrypted.index(b"PK\x01\x02") + 8] |= 1

    assert "is a link" in cause(unzip, zipped((link, "b.lua")))
    assert "encrypted" in cause(unzip, bytes(encrypted))
    assert "Deflate" in cause(unzip, zipped(("a.lua", ""), method=zipfile.ZIP_BZIP2))


def test_a_huge_ratio_is_refused_whatever_size_the_zip_declares():
    data = bytearray(zipped(("a.lua", bytes(20_000_000))))
    assert "100 times its size" in cause(unzip, bytes(data))

    size_at = data.index(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (10).to_bytes(4, "little")
    assert "damaged" in cause(unzip, bytes(data))


def test_too_many_or_too_large_files_are_refused():
    many = [(f"{number}.lua", b"") for number in range(MAX_FILES + 1)]
    large = zipped(("a.png", Random(1).randbytes(2**20)), ("b.png", bytes(MAX_UNPACKED_BYTES)))

    assert len(unzip(zipped(*many[1:]))) == MAX_FILES
    assert "2000 files" in cause(unzip, zipped(*many))
    assert "32 MiB" in cause(unzip, large)


def test_what_is_no_zip_or_half_of_one_is_refused():
    assert "not a zip" in cause(unzip, b"function Server_Created() end")
    assert "damaged" in cause(unzip, zipped(("a.lua", "print(1)"))[:-30])


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_zip_is_refused_or_read_but_never_breaks_the_reader(damage):
    data = bytearray(zipped(("a.lua", "print(1)" * 9), ("b/é.lua", "x")))
    for position, byte in damage:
        data[position] = byte

    with suppress(RefusalError):
        assert set(unzip(bytes(data)).values()) <= {b"print(1)" * 9, b"x", b""}
