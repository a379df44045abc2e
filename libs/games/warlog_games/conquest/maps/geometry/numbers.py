"""SVG's numbers, which need no separator where a sign or a second point tells them apart."""

import re

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.plain_text import quoted

NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")


class GeometryError(Exception):
    """A shape or a transform is malformed."""


def numbers_in(text: str) -> list[float]:
    if rest := NUMBER.sub("", text).strip(", \t\r\n"):
        raise GeometryError(f"found {quoted(rest)} where numbers belong")
    numbers = [float(number) for number in NUMBER.findall(text)]
    if numbers and max(map(abs, numbers)) > limits.COORDINATE:
        raise GeometryError(f"a number is beyond {limits.COORDINATE:,}")
    return numbers
