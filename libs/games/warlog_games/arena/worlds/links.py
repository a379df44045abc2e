"""Joining teleporters' faces."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache

from msgspec.structs import replace

from warlog_games.arena.worlds.blocks import Block
from warlog_games.arena.worlds.model import Teleporter
from warlog_games.arena.worlds.text import Warnings

MOST_LINKS = 2000


def linked(
    teleporters: Sequence[Teleporter], links: Sequence[Block], warnings: Warnings
) -> tuple[Teleporter, ...]:
    if len(links) > MOST_LINKS:
        links[MOST_LINKS].head.refuse("too_large", f"a world may have {MOST_LINKS} links")
    names = [f"{teleporter.name}:{side}" for teleporter in teleporters for side in "fb"]

    @cache
    def faces(pattern: str) -> int:
        """As bits."""
        if pattern.isascii() and pattern.isdigit() and len(pattern) < 10:
            pattern = f"/t{int(pattern) // 2}:{'fb'[int(pattern) % 2]}"
        pattern = pattern.removeprefix(":").replace("[", "[[]")
        return sum(1 << face for face, name in enumerate(names) if fnmatchcase(name, pattern))

    exits = [0] * len(names)
    for link in links:
        ends = {"from": 0, "to": 0}
        for line in link.lines:
            if line.key in ends:
                ends[line.key] = faces(line.name())
            elif line.key != "name":
                warnings.unknown_key(line, "link")
        if not all(ends.values()):
            warnings.add(link.head, "broken_link", "one end of this link matches no teleporter")
        for face in _members(ends["from"]):
            exits[face] |= ends["to"]
    return tuple(
        replace(each, links=(_members(exits[2 * index]), _members(exits[2 * index + 1])))
        for index, each in enumerate(teleporters)
    )


def _members(bits: int) -> tuple[int, ...]:
    return tuple(index for index in range(bits.bit_length()) if bits >> index & 1)
