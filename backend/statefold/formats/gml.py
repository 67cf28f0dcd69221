"""Reading GML, the Graph Modelling Language: nested lists of keys and values."""

import html
import re
from collections.abc import Iterator

from statefold.errors import quoted
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import SECOND_GRAPH, TRUTHS, GraphBuilder
from statefold.formats.text import File
from statefold.formats.tokens import MAX_NESTING, Tokens, compile_grammar

_TOKEN = compile_grammar(
    r"\#.*",
    # Some writers escape a quote with a backslash, and others end a string with a backslash that is only itself.
    string=r'"(?:[^"\\]++|\\"(?![ \t]*(?:\n|\]|\Z))|\\)*+"',
    word=r'[^\s\[\]"]++',
)
_KEY = re.compile(r"[^\W\d][\w.-]*")
_ENTITY = re.compile(r"&#?\w{1,10};")
_LAYOUT = ("graphics", "LabelGraphics", "edgeAnchor")

Fields = dict[str, list[str]]


class _GmlReader:
    def __init__(self, file: File, limits: Limits):
        self.tokens = Tokens(file, _TOKEN)
        self.builder = GraphBuilder(file, limits, file.line_at)

    def read(self) -> Graph:
        tokens = self.tokens
        found = False
        for key, offset in self._read_keys("end"):
            if key.lower() != "graph":
                self._read_value(key, {})
                self.builder.note_ignored("what stands outside the graph", key)
            elif found:
                raise tokens.error(SECOND_GRAPH, offset)
            else:
                found = True
                self._read_graph()
        if not found:
            raise tokens.unexpected("`graph [`")
        return self.builder.finish()

    def _read_keys(self, closing: str) -> Iterator[tuple[str, int]]:
        """Each key up to the `closing` token, with its offset. The caller reads the key's value."""
        tokens = self.tokens
        while not tokens.accept(closing):
            if tokens.kind != "word" or not _KEY.fullmatch(tokens.text):
                raise tokens.unexpected("a key" if closing == "end" else "a key or ']'")
            offset = tokens.offset
            yield tokens.take(), offset

    def _read_value(self, key: str, fields: Fields, depth: int = 0) -> None:
        """Add the next value to `fields`. What a list holds is named `list.key`."""
        tokens = self.tokens
        if tokens.kind == "string":
            text = _ENTITY.sub(lambda found: html.unescape(found[0]), tokens.take()[1:-1].replace('\\"', '"'))
            fields.setdefault(key, []).append(text)
        elif tokens.accept("["):
            if depth == MAX_NESTING:
                raise tokens.error(f"lists nest more than {MAX_NESTING} deep.")
            for inner, _ in self._read_keys("]"):
                self._read_value(f"{key}.{inner}", fields, depth + 1)
        else:
            fields.setdefault(key, []).append(tokens.expect("word", f"a value for {quoted(key)}"))

    def _read_item(self, kind: str, required: tuple[str, ...], offset: int) -> dict[str, str]:
        fields: Fields = {}
        self.tokens.expect("[")
        for key, _ in self._read_keys("]"):
            self._read_value(key.lower() if key.lower() in (*required, "label") else key, fields)
        for key in required:
            if len(fields.get(key, ())) != 1:
                raise self.tokens.error(
                    f"this {kind} has {'more than one' if key in fields else 'no'} {key!r}.", offset
                )
        if "label" not in fields and "LabelGraphics.text" in fields:
            fields["label"] = fields["LabelGraphics.text"]
        for key in [key for key in fields if key.partition(".")[0] in _LAYOUT]:
            self.builder.note_ignored("layout", key.partition(".")[0])
            del fields[key]
        return {key: ", ".join(values) for key, values in fields.items()}

    def _parse_directed(self, text: str, offset: int) -> bool:
        if text.lower() not in TRUTHS:
            raise self.tokens.error(f"'directed' must be 0 or 1, not {quoted(text)}.", offset)
        return TRUTHS[text.lower()]

    def _read_graph(self) -> None:
        builder = self.builder
        directed = None
        edges = []
        self.tokens.expect("[")
        for key, offset in self._read_keys("]"):
            if key.lower() == "node":
                attributes = self._read_item("node", ("id",), offset)
                builder.add_node(attributes.pop("id"), offset, attributes)
            elif key.lower() == "edge":
                edges.append(
                    (self._read_item("edge", ("source", "target"), offset), offset)
                )  # `directed` may come after them
            else:
                fields: Fields = {}
                self._read_value(key, fields)
                for name, values in fields.items():
                    if name.lower() == "directed":
                        directed = self._parse_directed(values[0], offset)
                    elif name != "multigraph":
                        builder.set_graph_attribute(name, values[0], offset)
        for attributes, offset in edges:
            if directed is None and "directed" not in attributes:
                builder.note("The file does not say `directed 1`, so its edges are undirected.")
            is_directed = (
                self._parse_directed(attributes.pop("directed"), offset) if "directed" in attributes else bool(directed)
            )
            builder.add_edge(attributes.pop("source"), attributes.pop("target"), is_directed, offset, attributes)


def read_gml(file: File, limits: Limits) -> Graph:
    return _GmlReader(file, limits).read()
