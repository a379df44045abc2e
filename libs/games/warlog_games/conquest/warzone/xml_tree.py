"""An XML document as a tree whose faults name their line."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.maps.formats.safe_xml import walk_xml

T = TypeVar("T")


@dataclass
class Element:
    """Names match in any letter case."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)

    def find(self, tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag == tag.lower()), None)

    def __getitem__(self, tag: str) -> "Element":
        if (child := self.find(tag)) is None:
            raise self.error("malformed", f"<{tag}> is missing")
        return child

    def has(self, name: str) -> bool:
        return bool(self.attributes.get(name.lower(), "").strip())

    def read(self, name: str, reader: Callable[[Node], T]) -> T:
        if name.lower() not in self.attributes:
            raise self.error("malformed", f"the attribute {name} is missing")
        try:
            return reader(Node(self.attributes[name.lower()]))
        except EntryError as error:
            raise self.error(error.rule, f"the attribute {name}: {error}") from None

    def error(self, rule: str, message: str) -> EntryError:
        return EntryError(rule, message, self.line)


def parse_xml(text: str, findings: Findings) -> Element:
    if (at := text.find("<!DOCTYPE")) >= 0:
        message = "an export has no DOCTYPE, and may not declare entities"
        findings.stop("unsafe_xml", message, text.count("\n", 0, at) + 1)
    document = Element("", {}, 1)
    open_elements = [document]

    def opened(tag: str, attributes: dict[str, str], line: int) -> None:
        element = Element(tag, attributes, line)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def closed() -> None:
        open_elements.pop()

    walk_xml(text, findings, opened, closed)
    return document.children[0]
