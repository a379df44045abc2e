"""The files of an upload, from a zip or a folder, under safe paths and within limits."""

import io
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from warlog_events.refusal import RefusalError

MAX_UPLOAD_BYTES = 16 * 1024 * 1024
MAX_UNPACKED_BYTES = 32 * 1024 * 1024
MAX_FILES = 2000
MAX_PATH_LENGTH = 255
MAX_RATIO = 100
"""Of a zip's contents to its size, once they take more than a MiB."""

_MIB = 1024 * 1024
_MAX_ENTRIES = 5 * MAX_FILES
_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED = 0x1
_NAME_IS_UTF8 = 0x800
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""`zipfile` unpacks the other methods without a limit, however little is asked for."""
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, NotImplementedError, OSError, OverflowError, ValueError),
)


def unzip(data: bytes) -> dict[str, bytes]:
    if len(data) > MAX_UPLOAD_BYTES:
        raise _invalid(f"The zip is larger than {MAX_UPLOAD_BYTES // _MIB} MiB.")
    if not data.startswith(b"PK"):
        raise _invalid("This is not a zip file.")
    # Merely listing a zip that holds nothing but entries would take seconds.
    if data.count(_ENTRY_MARK) > _MAX_ENTRIES:
        raise _too_many_files()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return checked_files(_unpacked(archive, max(_MIB, MAX_RATIO * len(data))))
    except _DAMAGE as error:
        raise _invalid(f"The zip is damaged: {ascii(str(error))[1:-1][:200]}.") from None


def checked_files(files: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """Takes no more from `files` after the first that is refused. Paths come out with `/`."""
    checked: dict[str, bytes] = {}
    size = 0
    for given, content in files:
        path = _checked_path(given)
        if not path:
            raise _invalid("A file has no name.")
        if path in checked:
            raise _invalid(f"There are two files called {path!r}.")
        checked[path] = content
        size += len(content)
        if len(checked) > MAX_FILES:
            raise _too_many_files()
        if size > MAX_UNPACKED_BYTES:
            raise _invalid(f"The files take more than {MAX_UNPACKED_BYTES // _MIB} MiB.")
    return checked


def _unpacked(archive: zipfile.ZipFile, allowed_by_ratio: int) -> Iterator[tuple[str, bytes]]:
    size = 0
    for entry in archive.infolist():
        name = entry.orig_filename
        if not entry.flag_bits & _NAME_IS_UTF8:
            name = _decoded(name.encode("cp437"))
        _check_entry(_checked_path(name), entry)
        if name.endswith(("/", "\\")) or stat.S_ISDIR(entry.external_attr >> 16):
            continue
        with archive.open(entry) as file:
            content = file.read(min(allowed_by_ratio, MAX_UNPACKED_BYTES) - size + 1)
        size += len(content)
        if size > allowed_by_ratio:
            raise _invalid(f"The zip unpacks to more than {MAX_RATIO} times its size.")
        yield name, content


def _check_entry(path: str, entry: zipfile.ZipInfo) -> None:
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise _invalid(f"{path!r} is a link. Put the file itself in the zip.")
    if entry.flag_bits & _ENCRYPTED:
        raise _invalid(f"{path!r} is encrypted. Make the zip without a password.")
    if entry.compress_type not in _BOUNDED_METHODS:
        raise _invalid(f"{path!r} is not compressed with Deflate. Make an ordinary zip.")


def _checked_path(given: str) -> str:
    if len(given) > MAX_PATH_LENGTH:
        raise _invalid(f"The path {given[:60]!r}... is over {MAX_PATH_LENGTH} characters long.")
    # macOS spells accents apart from their letters, which must not change a mod's hash.
    path = unicodedata.normalize("NFC", _decoded(given.encode(errors="surrogateescape")))
    path = path.replace("\\", "/")
    if re.match(r"/|[A-Za-z]:", path):
        raise _invalid(f"The path {path!r} is absolute. Paths must be relative to the mod.")
    if "\0" in path:
        raise _invalid(f"The path {path!r} has a zero byte in it.")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if ".." in parts:
        raise _invalid(f"The path {path!r} has `..` in it. Paths must stay inside the mod.")
    return "/".join(parts)


def _decoded(name: bytes) -> str:
    """Many tools write UTF-8 without saying so. The format's own default is code page 437."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("cp437")


def _too_many_files() -> RefusalError:
    return _invalid(f"There are more than {MAX_FILES} files.")


def _invalid(detail: str) -> RefusalError:
    return RefusalError("invalid_mod", detail)
