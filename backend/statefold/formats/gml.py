"""Reading GML, the Graph Modelling Language: nested lists of keys and values."""

import html
import re
from collections.abc import Iterator

from statefold.errors import quoted
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import TRUTHS, Builder
from statefold.formats.text import File
from statefold.formats.tokens import MAX_NESTING, Tokens, grammar

_GRAMMAR = grammar(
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
        self.tokens = Tokens(file, _GRAMMAR)
        self.builder = Builder(file, limits, file.line_at)

    def read(self) -> Graph:
        tokens, found = self.tokens, False
        for key, at in self._keys("end"):
            if key.lower() != "graph":
                self._value(key, {})
                self.builder.pass_over("what stands outside the graph", key)
            elif found:
                raise tokens.error("a second graph begins here. Keep one graph in a file.", at)
            else:
                found = True
                self._graph()
        if not found:
            raise tokens.unexpected("`graph [`")
        return self.builder.finish()

    def _keys(self, closing: str) -> Iterator[tuple[str, int]]:
        tokens = self.tokens
        while not tokens.accept(closing):
            if tokens.kind != "word" or not _KEY.fullmatch(tokens.text):
                raise tokens.unexpected("a key" if closing == "end" else "a key or ']'")
            at = tokens.at
            yield tokens.take(), at

    def _value(self, key: str, fields: Fields, depth: int = 0) -> None:
        """Add the next value to `fields`. What a list holds is named `list.key`."""
        tokens = self.tokens
        if tokens.kind == "string":
            text = _ENTITY.sub(lambda found: html.unescape(found[0]), tokens.take()[1:-1].replace('\\"', '"'))
            fields.setdefault(key, []).append(text)
        elif tokens.accept("["):
            if depth == MAX_NESTING:
                raise tokens.error(f"lists nest more than {MAX_NESTING} deep.")
            for inner, _ in self._keys("]"):
                self._value(f"{key}.{inner}", fields, depth + 1)
        else:
            fields.setdefault(key, []).append(tokens.expect("word", f"a value for {quoted(key)}"))

    def _item(self, kind: str, needed: tuple[str, ...], at: int) -> dict[str, str]:
        fields: Fields = {}
        self.tokens.expect("[")
        for key, _ in self._keys("]"):
            self._value(key.lower() if key.lower() in (*needed, "label") else key, fields)
        for key in needed:
            if len(fields.get(key, ())) != 1:
                raise self.tokens.error(f"this {kind} has {'more than one' if key in fields else 'no'} {key!r}.", at)
        if "label" not in fields and "LabelGraphics.text" in fields:
            fields["label"] = fields["LabelGraphics.text"]
        for key in [key for key in fields if key.partition(".")[0] in _LAYOUT]:
            self.builder.pass_over("layout", key.partition(".")[0])
            del fields[key]
        return {key: ", ".join(values) for key, values in fields.items()}

    def _truth(self, said: str, at: int) -> bool:
        if said.lower() not in TRUTHS:
            raise self.tokens.error(f"'directed' must be 0 or 1, not {quoted(said)}.", at)
        return TRUTHS[said.lower()]

    def _graph(self) -> None:
        builder, directed, edges = self.builder, None, []
        self.tokens.expect("[")
        for key, at in self._keys("]"):
            if key.lower() == "node":
                given = self._item("node", ("id",), at)
                builder.node(given.pop("id"), at, given)
            elif key.lower() == "edge":
                edges.append((self._item("edge", ("source", "target"), at), at))  # `directed` may come after them
            else:
                fields: Fields = {}
                self._value(key, fields)
                for name, values in fields.items():
                    if name.lower() == "directed":
                        directed = self._truth(values[0], at)
                    elif name != "multigraph":
                        builder.describe(name, values[0], at)
        for given, at in edges:
            if directed is None and "directed" not in given:
                builder.note("The file does not say `directed 1`, so its edges are undirected.")
            own = self._truth(given.pop("directed"), at) if "directed" in given else bool(directed)
            builder.edge(given.pop("source"), given.pop("target"), own, at, given)


def read_gml(file: File, limits: Limits) -> Graph:
    return _GmlReader(file, limits).read()
