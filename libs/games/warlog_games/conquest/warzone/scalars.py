"""Single values as Warzone spells them: in their JSON types, or as text."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.maps.findings import EntryError
from warlog_games.conquest.maps.formats import values
from warlog_games.conquest.maps.formats.json_node import Node

T = TypeVar("T")

_FLAGS = {"true": True, "false": False, "1": True, "0": False}
_FINEST = 10_000
"""A fraction with a larger denominator is noise from Warzone's floating point."""


def spelling(node: Node) -> str:
    """A scalar in lower case, and nothing for a list or an object."""
    return "" if isinstance(node.value, list | dict) else str(node.value).strip().lower()


def is_off(node: Node) -> bool:
    return node.value in ({}, [], "") or spelling(node) in ("none", "null")


def flag(node: Node) -> bool:
    if spelling(node) not in _FLAGS:
        raise unexpected(node, "true or false")
    return _FLAGS[spelling(node)]


def word(node: Node, meanings: Mapping[str, T]) -> T:
    for known, meaning in meanings.items():
        if known.lower() == spelling(node):
            return meaning
    raise unexpected(node, f"one of {', '.join(meanings)}")


def whole(node: Node, least: int = 0, most: int = LARGEST_COUNT) -> int:
    return values.whole_number(node.value, "this", least, most, node.path)


def signed(node: Node) -> int:
    return whole(node, -LARGEST_COUNT)


def fraction(node: Node) -> Fraction:
    number = values.number(node.value, "this", -LARGEST_COUNT, LARGEST_COUNT, node.path)
    return Fraction(number).limit_denominator(_FINEST)


def scaled(node: Node, scale: int) -> int:
    """A fraction as a whole number of hundredths, say. It is never rounded."""
    parts = fraction(node) * scale
    if parts.denominator != 1:
        message = f"Warlog counts this in steps of 1/{scale}, and {spelling(node)} lies between two"
        raise EntryError("too_fine", message, node.path)
    return int(parts)


def unexpected(node: Node, wanted: str) -> EntryError:
    found = node.value if type(node.value) in (int, float) else values.described(node.value)
    return EntryError("malformed", f"expected {wanted}, not {str(found)[:50]}", node.path)
