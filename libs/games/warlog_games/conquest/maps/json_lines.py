"""Finding the lines of values in a JSON text, which the parser does not keep."""

import json
import re
from collections.abc import Collection
from contextlib import suppress

JsonPath = tuple[str | int, ...]

_GAP = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder(strict=False)


def lines_of(text: str, paths: Collection[JsonPath]) -> dict[JsonPath, int]:
    """The line on which each value starts. The text must be valid JSON."""
    on_the_way = {path[:depth] for path in paths for depth in range(len(path))}
    wanted = set(paths)
    offsets: dict[JsonPath, int] = {}

    def pass_over(path: JsonPath, offset: int) -> int:
        if path in wanted:
            offsets[path] = offset
        if path not in on_the_way or text[offset] not in "[{":
            return _DECODER.raw_decode(text, offset)[1]
        has_keys = text[offset] == "{"
        offset, index = _next_token(text, offset + 1), 0
        while text[offset] not in "]}":
            step, offset = _DECODER.raw_decode(text, offset) if has_keys else (index, offset)
            offset = _next_token(text, pass_over((*path, step), _next_token(text, offset)))
            index += 1
        return offset + 1

    # Nesting that the parser only just survived can be too deep from here.
    with suppress(RecursionError):
        pass_over((), _next_token(text, 0))
    return {path: text.count("\n", 0, offset) + 1 for path, offset in offsets.items()}


def _next_token(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset
