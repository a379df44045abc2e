"""Values on their way into Lua, as source text, and out of it, as JSON.

In JSON a list is a table with the keys 1 to n. Any other table is an object, with a number or a
boolean key in brackets ("[7]"), and a string key that starts with a bracket given a second one.
That leaves names in brackets, such as "[type]", to the host.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

TYPE = "[type]"
"""The class of an object that came out of Lua."""

_NUMBER = "[number]"
_ODD_NUMBERS = {"inf": math.inf, "-inf": -math.inf, "nan": math.nan}
_NUMBER_KEY = re.compile(r"\[(-?[0-9]{1,20}(\.[0-9]{1,20})?(e[-+][0-9]{1,3})?)\]")
_ESCAPES = {code: f"\\{code:03}" for code in (*range(32), ord('"'), ord("\\"))}

Key = str | int | float | bool


class HostError(Exception):
    """Raised by a host's function, it becomes a Lua error at the script's line."""

    file: str | None = None
    line: int | None = None
    """Where the script wrote the value at fault, if it is no longer running."""


@dataclass(slots=True)
class Object:
    """Becomes a proxy of a class that the host's Lua has declared."""

    kind: str
    fields: Mapping[str, Any]
    writable: bool = False


@dataclass(frozen=True)
class Source:
    """A value that `literal` has already written."""

    text: str


def literal(value: Any) -> str:
    """A Lua expression, in which `new` makes a proxy."""
    if type(value) is int:
        return str(value)
    match value:
        case Object():
            return _object(value)
        case None:
            return "nil"
        case bool():
            return "true" if value else "false"
        case str():
            return f'"{value.translate(_ESCAPES)}"'
        case int() | float():
            return _float(value) if isinstance(value, float) else str(value)
        case Source():
            return value.text
    if not isinstance(value, (list, tuple)) and isinstance(value, Mapping):
        return _table(value)
    return f"{{{','.join(map(literal, value))}}}"


def entries(table: Any) -> Iterator[tuple[Key, Any]]:
    """The keys and values of a table that came out of Lua. Anything else has none."""
    if isinstance(table, list):
        yield from enumerate(table, start=1)
    elif isinstance(table, dict) and TYPE not in table and _NUMBER not in table:
        yield from ((_key(name), value) for name, value in table.items())


def members(table: Any) -> list[Any]:
    return [value for _, value in entries(table)]


def as_object(table: Any) -> dict[str, Any]:
    """A table as a JSON object, even if it is a list."""
    if isinstance(table, list):
        return {f"[{key}]": value for key, value in enumerate(table, start=1)}
    return table if isinstance(table, dict) else {}


def as_key(text: str) -> str:
    return f"[{text}" if text.startswith("[") else text


def _object(value: Object) -> str:
    named = [f"{name}={literal(each)}" for name, each in value.fields.items() if each is not None]
    return f'new("{value.kind}",{{{",".join(named)}}}{",true" if value.writable else ""})'


def _table(table: Mapping[Any, Any]) -> str:
    if len(table) == 1 and isinstance(odd := table.get(_NUMBER), str) and odd in _ODD_NUMBERS:
        return _float(_ODD_NUMBERS[odd])
    pairs = (f"[{literal(_key(key))}]={literal(value)}" for key, value in table.items())
    return f"{{{','.join(pairs)}}}"


def _key(name: Key) -> Key:
    if not isinstance(name, str) or not name.startswith("["):
        return name
    if name.startswith("[["):
        return name[1:]
    if number := _NUMBER_KEY.fullmatch(name):
        return float(number[1]) if number[2] or number[3] else int(number[1])
    return {"[true]": True, "[false]": False}.get(name, name)


def _float(number: float) -> str:
    if math.isnan(number):
        return "(0/0)"
    return f"({math.copysign(1, number)}/0)" if math.isinf(number) else repr(number)
