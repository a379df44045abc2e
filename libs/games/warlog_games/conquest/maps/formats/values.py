"""Numbers as files spell them: as JSON numbers or as text."""

import re

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.findings import EntryError, Place
from warlog_games.conquest.maps.geometry.numbers import NUMBER
from warlog_games.conquest.maps.plain_text import quoted


def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


def number(value: object, what: str, least: int, most: int, place: Place = None) -> float:
    if isinstance(value, str) and is_number(value.strip()):
        value = float(value.strip())
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise EntryError("malformed", f"{what} must be a number, not {described(value)}", place)
    if not least <= value <= most:
        raise EntryError("out_of_range", f"{what} must be from {least:,} to {most:,}", place)
    return value


def whole_number(value: object, what: str, least: int, most: int, place: Place = None) -> int:
    found = number(value, what, least, most, place)
    if found != int(found):
        raise EntryError("malformed", f"{what} must be a whole number, not {found}", place)
    return int(found)


def identifier(value: object, place: Place = None) -> int:
    return whole_number(value, "an id", 0, limits.LARGEST_ID, place)


def bonus_value(value: object, place: Place = None) -> int:
    return whole_number(value, "a bonus's value", -limits.BONUS_VALUE, limits.BONUS_VALUE, place)


def position(x: object, y: object, place: Place = None) -> complex:
    most = limits.COORDINATE
    return complex(number(x, "x", -most, most, place), number(y, "y", -most, most, place))


def described(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    kinds = {dict: "an object", list: "a list", bool: "true or false", type(None): "null"}
    return kinds.get(type(value), "a number")


def name_from_picture(file_name: str) -> str:
    """Maps that state no name still name their picture, such as `Asia.bmp` or `asia_pic.png`."""
    stem = re.split(r"[/\\]", file_name[-limits.NAME_CHARACTERS :])[-1].rsplit(".", 1)[0]
    return re.sub(r"(?i)_pic$", "", stem).replace("_", " ")
