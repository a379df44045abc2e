"""The outline of a BZW file: its blocks, and the definitions that hold some of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from warlog_games.arena.worlds.text import Line, Warnings, quoted, refuse

SOLID_KINDS = ("box", "meshbox", "pyramid", "meshpyr", "mesh", "arc", "cone", "sphere", "tetra")
LOOKS_KINDS = ("material", "dynamiccolor", "texturematrix")
KINDS = frozenset(
    (
        *SOLID_KINDS,
        *LOOKS_KINDS,
        *("world", "options", "base", "teleporter", "link", "zone", "weapon", "group"),
        *("physics", "waterlevel", "transform"),
    )
)
_OPENERS = KINDS | {"define", "enddef"}


@dataclass
class Block:
    head: Line
    definition: Line | None
    """The `define` that holds it."""
    lines: list[Line] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.head.key


def check_format(lines: list[Line]) -> None:
    keys = {line.key for line in lines}
    opens_as_one = bool(lines) and (lines[0].key in _OPENERS or lines[0].key == "include")
    if not (opens_as_one or (keys & KINDS and "end" in keys)):
        refuse("unknown_format", "this is not a BZW world" if lines else "the file is empty")


class Outline:
    def __init__(self, lines: Iterable[Line], warnings: Warnings) -> None:
        self.blocks: list[Block] = []
        self.definitions: dict[str, Line] = {}
        self._warnings = warnings
        self._open: Block | None = None
        self._defining: Line | None = None
        remaining = iter(lines)
        for line in remaining:
            if line.key == "drawinfo" and self._open:
                _skip_draw_info(line, remaining)
            else:
                self._take(line)
        if self._open and self._open.kind in KINDS:
            self._open.head.refuse("missing_end", f"this {self._open.kind} has no 'end'")
        self._abandon()
        if self._defining:
            self._defining.refuse("missing_end", "this definition has no 'enddef'")
        self.blocks = [each for each in self.blocks if not self._is_replaced(each.definition)]

    def _is_replaced(self, definition: Line | None) -> bool:
        return definition is not None and self.definitions[definition.name()] is not definition

    def _take(self, line: Line) -> None:
        if line.key == "end":
            if self._open is None:
                line.refuse("stray_end", "this 'end' closes nothing")
            self.blocks.append(self._open)
            self._open = None
        elif self._open and not self._interrupts(line, self._open):
            self._open.lines.append(line)
        else:
            self._abandon()
            self._begin(line)

    def _interrupts(self, line: Line, block: Block) -> bool:
        # In a plug-in's block, `sphere 0 0 0 10` is a key.
        is_a_key = block.kind not in KINDS and len(line.words) > 1
        return line.key in _OPENERS and not is_a_key

    def _begin(self, line: Line) -> None:
        if line.key == "define":
            if self._defining:
                line.refuse("nested_define", "a definition cannot begin inside another")
            if line.name() in self.definitions:
                self._warnings.add(
                    line, "redefined", f"this replaces the earlier {quoted(line.name())}"
                )
            self._defining = self.definitions[line.name()] = line
        elif line.key == "enddef":
            if self._defining is None:
                line.refuse("stray_end", "this 'enddef' closes nothing")
            self._defining = None
        else:
            self._open = Block(line, self._defining)

    def _abandon(self) -> None:
        if (block := self._open) is None:
            return
        if block.kind in KINDS:
            message = f"this {block.kind} is discarded: another block begins before its 'end'"
            self._warnings.add(block.head, "missing_end", message)
        else:
            for line in (block.head, *block.lines):
                self._warnings.unknown_key(line, "world file")
        self._open = None


def _skip_draw_info(head: Line, lines: Iterator[Line]) -> None:
    depth = 1
    for line in lines:
        depth += line.key in ("lod", "radarlod", "matref")
        depth -= line.key == "end"
        if depth == 0:
            return
    head.refuse("missing_end", "this drawInfo has no 'end'")
