"""XML, element by element, with lines. Entities are refused, never expanded, and nothing is fetched."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from statefold.errors import BadInputError, quoted
from statefold.formats.text import File
from statefold.formats.tokens import MAX_NESTING

_CHUNK_SIZE = 1 << 18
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
    text_parts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.text_parts)

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def ancestor(self, tag: str) -> "Element | None":
        outer = self.parent
        while outer and outer.tag != tag:
            outer = outer.parent
        return outer

    def require(self, name: str, file: File) -> str:
        if name not in self.attributes:
            raise file.error(self.line, f"this <{self.tag}> has no {name!r}.")
        return self.attributes[name]


def read_elements(file: File, root: str, parent_tags: Mapping[str, tuple[str, ...]]) -> Iterator[Element]:
    """Yield each element that stands under one of its tag's `parent_tags`, as it closes, and last the root.

    Those yielded are left out of their parents' children, so a large file is never a large tree.
    """
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    stack: list[Element] = []
    ready: list[Element] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        line = parser.CurrentLineNumber
        if not stack and tag != root:
            raise file.error(line, f"expected GraphML or GEXF, not XML that begins with {quoted(name)}.")
        if len(stack) > MAX_NESTING:
            raise file.error(line, f"elements nest more than {MAX_NESTING} deep.")
        stack.append(Element(tag, attributes, line, stack[-1] if stack else None))

    def end(_: str) -> None:
        element = stack.pop()
        if not stack or stack[-1].tag in parent_tags.get(element.tag, ()):
            ready.append(element)
        elif element.tag in ("node", "edge") and not element.ancestor("data"):
            raise file.error(element.line, f"<{element.tag}> cannot stand within <{stack[-1].tag}>.")
        else:
            stack[-1].children.append(element)

    def characters(text: str) -> None:
        if stack[-1].tag not in ("graph", "nodes", "edges"):
            stack[-1].text_parts.append(text)

    def refuse_entity(name: str, *_: object) -> None:
        raise file.error(
            parser.CurrentLineNumber, f"the entity {quoted(name)} is declared. Entities are never expanded."
        )

    def check_entities() -> None:
        """After a DOCTYPE, the parser would silently skip unknown entities."""
        if used := next((found for found in _ENTITY.finditer(file.text) if found[1]), None):
            raise file.error(
                file.line_at(used.start()), f"{quoted(used[0])} is an entity. Entities are never expanded."
            )

    def refuse_attribute_list(*_: object) -> None:
        raise file.error(parser.CurrentLineNumber, "attribute lists in a DOCTYPE are not supported.")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = characters
    parser.EntityDeclHandler = refuse_entity
    parser.AttlistDeclHandler = refuse_attribute_list
    parser.EndDoctypeDeclHandler = check_entities
    # Nothing may stand before the declaration, but blank lines often do.
    text = re.sub(r"\A(\s+)(<\?xml[^>]*>)", r"\2\1", file.text)
    try:
        for offset in range(0, len(text), _CHUNK_SIZE):
            parser.Parse(text[offset : offset + _CHUNK_SIZE], offset + _CHUNK_SIZE >= len(text))
            yield from ready
            ready.clear()
    except expat.ExpatError as error:
        raise _syntax_error(file, error, stack) from None


def _syntax_error(file: File, error: expat.ExpatError, stack: list[Element]) -> BadInputError:
    cause = expat.ErrorString(error.code) or ""
    inside = f"the <{stack[-1].tag}> of line {stack[-1].line}" if stack else "a tag"
    if cause in _CUT_SHORT:
        return file.error(file.last_line, f"the file ends within {inside}. Is it cut short?")
    if cause == "mismatched tag":
        cause = f"{inside} is not closed"
    elif "invalid token" in cause:
        cause = "a quote is not closed, or a character such as & or < is not escaped"
    return file.error(error.lineno, f"this is not valid XML: {cause} (column {error.offset + 1}).")
