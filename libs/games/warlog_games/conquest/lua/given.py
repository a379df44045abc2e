"""Reading what a script handed over. Lua has checked an object's fields, but not their contents."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from warlog_lua.values import TYPE, HostError, entries, members

T = TypeVar("T")

Fields = dict[str, Any]
"""An object that came out of Lua."""


def was_written(fields: Fields, name: str) -> bool:
    return f"wrote{name}" in fields


@contextmanager
def as_written(fields: Fields, name: str) -> Iterator[Any]:
    """The field's value. A fault found within is blamed on the line that wrote it."""
    try:
        yield fields.get(name)
    except HostError as error:
        if error.line is None and (place := fields.get(f"wrote{name}")):
            error.file, error.line = place["file"], place["line"]
        raise


def number(value: Any, what: str) -> float:
    if isinstance(value, str):
        with suppress(ValueError):
            value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
        raise HostError(
            f"{what} is missing" if value is None else f"{what} must be a finite number"
        )
    return value


def whole(value: Any, what: str) -> int:
    return int(number(value, what))


def within(value: Any, what: str, least: int, most: int) -> int:
    """Warzone's bounds are unknown, so a number past ours is no error."""
    return max(least, min(whole(value, what), most))


def counts(table: Any, what: str, least: int, most: int) -> list[tuple[Any, int]]:
    return [(key, within(value, what, least, most)) for key, value in entries(table)]


def an_object(value: Any, what: str, *kinds: str) -> Fields:
    if not isinstance(value, dict) or value.get(TYPE) not in kinds:
        raise HostError(f"{what} is missing" if value is None else f"{what} must be a {kinds[0]}")
    return value


def objects_in(table: Any, what: str, *kinds: str) -> list[Fields]:
    return [an_object(each, f"each of {what}", *kinds) for each in members(table)]


def texts_in(table: Any) -> tuple[str, ...]:
    return tuple(each for each in members(table) if isinstance(each, str) and each)


def member_of(numbers: Mapping[T, int], value: Any, what: str) -> T:
    for name, known in numbers.items():
        if known == value:
            return name
    raise HostError(f"{what} has no member {value}")
