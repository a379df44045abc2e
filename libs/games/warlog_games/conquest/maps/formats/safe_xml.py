"""Streaming through untrusted XML.

Illustrator declares entities for its namespaces and styles, so they cannot all be forbidden. An
entity may be short plain text; one that is external, nested or expands too far is refused.
"""

import re
from collections.abc import Callable
from xml.parsers import expat

from warlog_games.conquest.maps import limits
from warlog_games.conquest.maps.findings import Findings
from warlog_games.conquest.maps.plain_text import quoted

Opener = Callable[[str, dict[str, str], int], None]

_DECLARATION = re.compile(r"\s*+<\?xml\s[^>]*+>", re.IGNORECASE)


def walk_xml(text: str, findings: Findings, opened: Opener, closed: Callable[[], None]) -> None:
    """Report each element's tag, attributes and line, with names in lower case."""
    findings.limit(text.count("<"), limits.XML_TAGS, "XML tags")
    findings.limit(text.count("="), limits.XML_ATTRIBUTES, "XML attributes")
    # The text is decoded already, and blank lines before the declaration would be an error.
    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    _Walk(text, findings, opened, closed).run()


class _Walk:
    def __init__(
        self, text: str, findings: Findings, opened: Opener, closed: Callable[[], None]
    ) -> None:
        self._text, self._findings = text, findings
        self._opened, self._closed = opened, closed
        self._references = text.count("&")
        self._depth = self._entities = self._attribute_declarations = 0
        self._parser = expat.ParserCreate()

    def run(self) -> None:
        parser = self._parser
        parser.specified_attributes = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.EntityDeclHandler = self._declare_entity
        parser.AttlistDeclHandler = self._declare_attribute
        try:
            parser.Parse(self._text, True)
        except expat.ExpatError as error:
            message = f"this is not valid XML: {expat.ErrorString(error.code)}"
            self._findings.stop("bad_xml", message, error.lineno)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        line = self._parser.CurrentLineNumber
        self._depth += 1
        self._findings.limit(self._depth, limits.XML_DEPTH, "levels of XML", line)
        lowered = {name.lower(): value for name, value in attributes.items()}
        self._opened(tag.lower().rpartition(":")[2], lowered, line)

    def _end(self, _tag: str) -> None:
        self._depth -= 1
        self._closed()

    def _declare_entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        findings, line = self._findings, self._parser.CurrentLineNumber
        if is_parameter or value is None or "&" in value or "<" in value:
            message = f"the entity {quoted(name)} must be plain text, stated in this file"
            findings.stop("unsafe_xml", message, line)
        self._entities += 1
        findings.limit(self._entities, limits.XML_ENTITIES, "XML entities", line)
        findings.limit(len(value), limits.XML_ENTITY_CHARACTERS, "characters in an entity", line)
        if len(value) * self._references > limits.UNZIPPED_BYTES:
            findings.stop("unsafe_xml", f"the entity {quoted(name)} could expand too far", line)

    def _declare_attribute(self, *_: object) -> None:
        # The parser goes through all of these again for each element.
        self._attribute_declarations += 1
        most, line = limits.XML_ATTRIBUTE_DECLARATIONS, self._parser.CurrentLineNumber
        self._findings.limit(self._attribute_declarations, most, "declared attributes", line)
