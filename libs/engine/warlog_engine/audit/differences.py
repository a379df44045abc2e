"""The places at which two JSON values differ."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from msgspec import UNSET

from warlog_engine.told_audit import Difference
from warlog_events.record import encode, recast

_KEYS = ("id", "name", "seat", "territory")


def differences(first: object, second: object) -> list[Difference]:
    """A path reads as `view.players[seat=2].gold` or `events[4]`."""
    return list(_between("", recast(first, object), recast(second, object)))


def _between(path: str, first: Any, second: Any) -> Iterator[Difference]:
    if first == second:
        return
    if isinstance(first, list) and isinstance(second, list):
        yield from _between_lists(path, first, second)
    elif _are_alike(first, second):
        for name in {**first, **second}:
            inner = f"{path}.{name}" if path else name
            yield from _between(inner, first.get(name, UNSET), second.get(name, UNSET))
    else:
        yield Difference(path, first, second)


def _are_alike(first: Any, second: Any) -> bool:
    are_objects = isinstance(first, dict) and isinstance(second, dict)
    return are_objects and first.get("type") == second.get("type")


def _between_lists(path: str, first: list[Any], second: list[Any]) -> Iterator[Difference]:
    if key := next((key for key in _KEYS if _names(key, first) and _names(key, second)), None):
        ours, theirs = ({each[key]: each for each in side} for side in (first, second))
        for name in {**ours, **theirs}:
            inner = f"{path}[{key}={name}]"
            yield from _between(inner, ours.get(name, UNSET), theirs.get(name, UNSET))
        return
    for index, one, other in _aligned(first, second):
        yield from _between(f"{path}[{index}]", one, other)


def _names(key: str, values: Sequence[Any]) -> bool:
    """Whether the key tells the values apart. Tagged ones are events or orders, kept in turn."""
    if not all(isinstance(each, dict) and "type" not in each for each in values):
        return False
    names = {each[key] for each in values if isinstance(each.get(key), int | str)}
    return len(names) == len(values)


def _aligned(first: list[Any], second: list[Any]) -> Iterator[tuple[int, Any, Any]]:
    """So that one more event does not make all that follow it differ."""
    if len(first) == len(second):
        yield from zip(range(len(first)), first, second, strict=True)
        return
    matcher = SequenceMatcher(None, [*map(encode, first)], [*map(encode, second)])
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        pairs = zip_longest(first[start:end], second[other_start:other_end], fillvalue=UNSET)
        for offset, (one, other) in enumerate(pairs):
            yield (other_start if one is UNSET else start) + offset, one, other
