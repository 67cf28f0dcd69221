"""XML, element by element, with lines. Entities are refused, never expanded, and nothing is fetched."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from statefold.errors import quoted
from statefold.formats.text import File
from statefold.formats.tokens import MAX_NESTING

_PIECE = 1 << 18
_ENTITY = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)([^\s#&;<]+);", re.DOTALL
)
_CUT_SHORT = ("no element found", "unclosed token", "unclosed CDATA section", "partial character")


@dataclass(slots=True)
class Element:
    tag: str
    """Without its namespace's prefix."""
    attributes: dict[str, str]
    line: int
    parent: "Element | None"
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def within(self, tag: str) -> "Element | None":
        outer = self.parent
        while outer and outer.tag != tag:
            outer = outer.parent
        return outer

    def needed(self, name: str, file: File) -> str:
        if name not in self.attributes:
            raise file.error(self.line, f"this <{self.tag}> has no {name!r}.")
        return self.attributes[name]


def elements(file: File, root: str, wanted: Mapping[str, tuple[str, ...]]) -> Iterator[Element]:
    """The root's elements with a `wanted` tag, under a parent that is listed for it, as they close. Then the root.

    They are left out of their parents' children, so a large file is never a large tree.
    """
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    opened: list[Element] = []
    closed: list[Element] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        tag, line = name.rpartition(":")[2], parser.CurrentLineNumber
        if not opened and tag != root:
            raise file.error(line, f"expected GraphML or GEXF, not XML that begins with {quoted(name)}.")
        if len(opened) > MAX_NESTING:
            raise file.error(line, f"elements nest more than {MAX_NESTING} deep.")
        opened.append(Element(tag, attributes, line, opened[-1] if opened else None))

    def end(_: str) -> None:
        element = opened.pop()
        if not opened or opened[-1].tag in wanted.get(element.tag, ()):
            closed.append(element)
        elif element.tag in ("node", "edge") and not element.within("data"):
            raise file.error(element.line, f"<{element.tag}> cannot stand within <{opened[-1].tag}>.")
        else:
            opened[-1].children.append(element)

    def characters(text: str) -> None:
        if opened[-1].tag not in ("graph", "nodes", "edges"):
            opened[-1].pieces.append(text)

    def entity(name: str, *_: object) -> None:
        raise file.error(
            parser.CurrentLineNumber, f"the entity {quoted(name)} is declared. Entities are never expanded."
        )

    def document_type() -> None:
        """Where there is one, the parser would skip unknown entities without a word."""
        if used := next((found for found in _ENTITY.finditer(file.text) if found[1]), None):
            raise file.error(
                file.line_at(used.start()), f"{quoted(used[0])} is an entity. Entities are never expanded."
            )

    def defaults(*_: object) -> None:
        raise file.error(parser.CurrentLineNumber, "attribute lists in a DOCTYPE are not supported.")

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, characters
    parser.EntityDeclHandler, parser.AttlistDeclHandler, parser.EndDoctypeDeclHandler = entity, defaults, document_type
    # Nothing may stand before the declaration, but blank lines often do.
    text = re.sub(r"\A(\s+)(<\?xml[^>]*>)", r"\2\1", file.text)
    try:
        for at in range(0, len(text), _PIECE):
            parser.Parse(text[at : at + _PIECE], at + _PIECE >= len(text))
            yield from closed
            closed.clear()
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code) or ""
        inside = f"the <{opened[-1].tag}> of line {opened[-1].line}" if opened else "a tag"
        if cause in _CUT_SHORT:
            raise file.error(file.last_line, f"the file ends within {inside}. Is it cut short?") from None
        if cause == "mismatched tag":
            cause = f"{inside} is not closed"
        elif "invalid token" in cause:
            cause = "a quote is not closed, or a character such as & or < is not escaped"
        raise file.error(error.lineno, f"this is not valid XML: {cause} (column {error.offset + 1}).") from None
