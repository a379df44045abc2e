"""Walking a JSON document while remembering the way, so that a fault can name its place."""

import json
from collections.abc import Iterator
from functools import cached_property

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats import values
from warlog_games.conquest.maps.json_lines import JsonPath


class Node:
    """Keys match in any letter case, and null counts as absent."""

    def __init__(self, value: object, path: JsonPath = ()) -> None:
        self.value = value
        self.path = path

    @cached_property
    def keys(self) -> dict[str, str]:
        """From each key in lower case to its spelling in the file."""
        return {key.strip().lower(): key for key in self._object()}

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and self.get(key) is not None

    def get(self, key: str) -> "Node | None":
        spelling = self.keys.get(key.lower())
        if spelling is None or (value := self._object()[spelling]) is None:
            return None
        return Node(value, (*self.path, spelling))

    def __getitem__(self, key: str) -> "Node":
        if (child := self.get(key)) is None:
            raise EntryError("malformed", f'"{key}" is missing', self.path)
        return child

    def items(self) -> Iterator["Node"]:
        if not isinstance(self.value, list):
            raise self._not_a("a list")
        return (Node(item, (*self.path, index)) for index, item in enumerate(self.value))

    def items_of(self, key: str) -> Iterator["Node"]:
        """The items of a list that may be absent."""
        child = self.get(key)
        return child.items() if child else iter(())

    def text_of(self, key: str) -> str:
        """A text that may be absent. Spreadsheets turn names such as "12" into numbers."""
        child = self.get(key)
        if child and type(child.value) not in (str, int):
            raise child._not_a("text")
        return str(child.value) if child else ""

    def identifier(self) -> int:
        return values.identifier(self.value, self.path)

    def bonus_value(self) -> int:
        return values.bonus_value(self.value, self.path)

    def _object(self) -> dict[str, object]:
        if not isinstance(self.value, dict):
            raise self._not_a("an object")
        return self.value

    def _not_a(self, kind: str) -> EntryError:
        message = f"expected {kind}, not {values.described(self.value)}"
        return EntryError("malformed", message, self.path)


def parse_json(text: str, findings: Findings) -> Node:
    # Counted before parsing, since each value takes many times its size in memory.
    findings.limit(sum(map(text.count, ",[{")), limits.JSON_VALUES, "JSON values")
    try:
        root = Node(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON at column {error.colno}: {_cause(error)}"
        findings.stop("bad_json", message, error.lineno)
    except RecursionError:
        findings.stop("too_large", "the JSON is nested too deeply")
    except ValueError:
        findings.stop("too_large", "a number in the JSON has thousands of digits")
    findings.json_text = text
    return root


def _cause(error: json.JSONDecodeError) -> str:
    before, found = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 1]
    if before == "," and found in ("]", "}"):
        return f"remove the comma before {found}"
    if found in ("/", "#"):
        return "JSON has no comments"
    return error.msg.removesuffix(" at") if found else "the file ends too soon"
