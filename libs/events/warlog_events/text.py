"""Reading a file's text, however an editor or a shell saved it."""

import codecs

_MARKS = (
    # UTF-32's little-endian mark starts with UTF-16's, so it goes first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(data: bytes) -> str:
    """The text with `\\n` line ends. What is not Unicode is read as Windows-1252, then Latin-1."""
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_lines(data: bytes) -> list[str]:
    """Each line on its own, so that one damaged byte does not change how the others are read."""
    if _wide_encoding(data):
        return read_text(data).split("\n")
    return [read_text(line) for line in data.splitlines()]


def _decode(data: bytes) -> str:
    for encoding in (*_wide_encoding(data), "utf-8-sig", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def _wide_encoding(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Every format that we read starts with ASCII, which UTF-16 pads with a zero byte.
    if data[1:2] == b"\0":
        return ("utf-16-le",)
    return ("utf-16-be",) if data[:1] == b"\0" else ()
