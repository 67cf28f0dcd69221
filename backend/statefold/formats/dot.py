"""Reading Graphviz's DOT language."""

import html
import re
from collections import ChainMap
from dataclasses import dataclass, field
from itertools import pairwise, product

from statefold.errors import quoted
from statefold.formats.dot_marks import TLC_TITLE, with_tlc_starts, without_legend
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import Builder
from statefold.formats.text import File
from statefold.formats.tokens import MAX_NESTING, Tokens, grammar

LAYOUT = frozenset(
    {"pos", "lp", "xlp", "head_lp", "tail_lp", "rects", "fontname", "fontsize", "labeljust", "labelloc", "fixedsize"}
    | {"_draw_", "_ldraw_", "_hdraw_", "_tdraw_", "_hldraw_", "_tldraw_"}
)
"""Shapes and colours often mean something, such as an accepting state, and are kept."""
COMMENTS = r"//.*|\#.*|/\*(?s:.*?)\*/"

_LETTER = "A-Za-z_\x80-\U0010ffff"
_GRAMMAR = grammar(
    COMMENTS,
    string=r'"(?:[^"\\]++|\\(?s:.))*+"',
    arrow="->|--",
    keyword=f"(?i:node|edge|graph|digraph|subgraph|strict)(?![0-9{_LETTER}])",
    word=rf"[{_LETTER}](?:(?!\s)[0-9{_LETTER}])*+|-?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?+)(?![.{_LETTER}])",
    muddle=rf"-?[0-9.]++[0-9.{_LETTER}]*+",
)
_ESCAPE = re.compile(r"\\(?s:.)")
_IN_NAMES = {'\\"': '"', "\\\n": ""}
"""As in Graphviz, every other backslash is part of the name."""
_IN_STRINGS = _IN_NAMES | {"\\\\": "\\"}
_IN_LABELS = _IN_STRINGS | {"\\n": "\n", "\\l": "\n", "\\r": "\n"}
_EDGE_BYTES = 100
"""What an edge costs while it is read. Two lists of nodes can stand for very many."""


@dataclass
class _Scope:
    """The graph or a subgraph, with the defaults that hold in it."""

    defaults: dict[str, ChainMap[str, str]]
    """Its own, over those of the scopes around it."""
    cluster: str = ""
    depth: int = 0
    nodes: dict[str, None] = field(default_factory=dict)
    subgraphs: dict[str, "_Scope"] = field(default_factory=dict)
    """A name means the same subgraph again only within the same parent."""


class _Markup(str):
    """An HTML-like string, without its outer brackets."""


def _plain(written: str, escapes: dict[str, str] = _IN_STRINGS) -> str:
    return _ESCAPE.sub(lambda found: escapes.get(found[0], found[0]), written) if "\\" in written else written


def _name(written: str) -> str:
    return str(written) if isinstance(written, _Markup) else _plain(written, _IN_NAMES)


class _DotReader:
    """Identifiers keep their backslashes until they are used, since a label reads more of them than a name does."""

    def __init__(self, file: File, limits: Limits):
        self.tokens = Tokens(file, _GRAMMAR)
        self.builder = Builder(file, limits, file.line_at)
        self.strict = self.directed = False
        self.legend: set[str] = set()
        self.named_edges: dict[tuple[str, str, str | None], int] = {}
        self.merged: list[int] = []
        self.clustered: set[str] = set()

    def read(self) -> Graph:
        tokens = self.tokens
        self.strict = self._keyword("strict")
        self.directed = self._keyword("digraph")
        if not self.directed and not self._keyword("graph"):
            raise tokens.unexpected("'graph' or 'digraph'")
        if tokens.kind != "{":
            self.builder.describe("name", _plain(self._value("'{'")), tokens.at)
        root = _Scope({"node": ChainMap(), "edge": ChainMap()})
        self._body(root)
        tokens.accept(";")
        if tokens.kind == "keyword" and tokens.text.lower() in ("graph", "digraph", "strict"):
            raise tokens.error("a second graph begins here. Keep one graph in a file.")
        tokens.expect("end", "nothing after the graph's last brace")
        if self.merged:
            self.builder.note(
                f"The graph is strict, so repeated edges became one ({len(self.merged):,} of them, the first on line "
                f"{tokens.file.line_at(self.merged[0])}). Remove the word 'strict' to keep them."
            )
        graph = without_legend(self.builder.finish(), self.legend)
        return with_tlc_starts(graph) if graph.title == TLC_TITLE and "cluster_graph" in root.subgraphs else graph

    def _keyword(self, word: str) -> bool:
        return self.tokens.text.lower() == word and self.tokens.accept("keyword")

    def _identifier(self, wanted: str) -> str:
        tokens = self.tokens
        if tokens.kind == "word":
            return tokens.take()
        if tokens.kind == "<":
            return self._markup()
        if tokens.kind == "muddle":
            raise tokens.error(f"{quoted(tokens.text)} is neither a number nor a name. Put it in quotes.")
        text = tokens.expect("string", wanted)[1:-1]
        while tokens.accept("+"):
            text += tokens.expect("string", "text in quotes")[1:-1]
        return text

    def _markup(self) -> _Markup:
        tokens = self.tokens
        depth = 0
        for bracket in re.compile("[<>]").finditer(tokens.file.text, tokens.at):
            depth += 1 if bracket[0] == "<" else -1
            if not depth:
                marked = tokens.file.text[tokens.at + 1 : bracket.start()]
                tokens.resume(bracket.end())
                return _Markup(marked)
        raise tokens.unexpected("'>'")

    def _value(self, wanted: str = "a value") -> str:
        """An identifier, or of an HTML-like one the text that it shows."""
        written = self._identifier(wanted)
        if not isinstance(written, _Markup):
            return written
        if "<" in written:
            self.builder.note("Of HTML-like labels, the text was kept and the markup passed over.")
        lines = re.split(r"(?i)<(?:br|/tr)\b[^<>]*>", written)
        words = (re.sub("<[^<>]*>", "", re.sub("(?i)</td>", " ", line)).split() for line in lines)
        return html.unescape("\n".join(" ".join(line) for line in words if line)).replace("\\", "\\\\")

    def _body(self, scope: _Scope) -> None:
        tokens = self.tokens
        tokens.expect("{")
        while not tokens.accept("}"):
            if not tokens.accept(";"):
                self._statement(scope)

    def _statement(self, scope: _Scope) -> None:
        tokens, at = self.tokens, self.tokens.at
        if tokens.kind == "keyword" and (kind := tokens.text.lower()) in ("graph", "node", "edge"):
            tokens.take()
            if tokens.kind != "[":
                raise tokens.unexpected(f"'[' after {kind!r} (a node of that name needs quotes)")
            if kind == "graph":
                self._describe(scope, self._attributes(), at)
            else:
                scope.defaults[kind].update(self._attributes())
            return
        chain: list[list[str] | _Scope]
        if tokens.kind in ("{", "keyword"):
            chain = [self._subgraph(scope)]
        else:
            first = self._identifier("a node, an edge or '}'")
            if tokens.accept("="):
                self._describe(scope, {_plain(first): self._value()}, at)
                return
            chain = [self._nodes(scope, first, at)]
        while tokens.kind == "arrow":
            if (tokens.text == "->") != self.directed:
                kind, arrow = ("digraph", "->") if self.directed else ("graph", "--")
                raise tokens.error(f"the edges of a {kind} are written {arrow}, not {tokens.text}.")
            tokens.take()
            nested = tokens.kind in ("{", "keyword")
            chain.append(self._subgraph(scope) if nested else self._nodes(scope, self._identifier("a node"), at))
        given = self._attributes()
        if len(chain) > 1:
            for sources, targets in pairwise(map(self._members, chain)):
                self._edges(sources, targets, scope, given, at)
        elif isinstance(chain[0], list):
            for name in chain[0]:
                self.builder.node_attributes.set(self.builder.numbers[name], self._kept(given, {"\\N": name}))
        elif given:
            raise tokens.error("attributes after a subgraph apply to nothing. Put `node [...]` inside it.", at)

    def _attributes(self) -> dict[str, str]:
        tokens, given = self.tokens, {}
        while tokens.accept("["):
            while not tokens.accept("]"):
                name = _plain(self._identifier("an attribute or ']'"))
                tokens.expect("=", f"'=' after {quoted(name)}")
                given[name] = self._value()
                _ = tokens.accept(",") or tokens.accept(";")
        return given

    def _describe(self, scope: _Scope, given: dict[str, str], at: int) -> None:
        for name, value in given.items():
            if scope.depth:
                self.builder.pass_over("attributes of subgraphs", name)
            else:
                self.builder.describe(name, _plain(value), at)

    def _kept(self, given: dict[str, str], names: dict[str, str]) -> dict[str, str]:
        """Attributes as text. `names` says what escapes such as `\\N` stand for in a label."""
        kept = {}
        for name, value in given.items():
            if name in LAYOUT:
                self.builder.pass_over("layout", name)
            elif name == "label" and "\\" in value:
                kept[name] = _plain(value, _IN_LABELS | names)
            else:
                kept[name] = _plain(value)
        return kept

    def _subgraph(self, outer: _Scope) -> _Scope:
        name = ""
        if self._keyword("subgraph") and self.tokens.kind != "{":
            name = _name(self._identifier("'{'"))
        if self.tokens.kind == "keyword":
            raise self.tokens.error(f"{quoted(self.tokens.text)} is a keyword. A node of that name needs quotes.")
        if outer.depth == MAX_NESTING:
            raise self.tokens.error(f"subgraphs nest more than {MAX_NESTING} deep.")
        defaults = {kind: given.new_child() for kind, given in outer.defaults.items()}
        scope = _Scope(defaults, name if name.startswith("cluster") else outer.cluster, outer.depth + 1)
        if name:
            scope = outer.subgraphs.setdefault(name, scope)
        self._body(scope)
        outer.nodes |= scope.nodes
        if re.fullmatch("cluster_?legend", name, re.IGNORECASE):
            self.legend.update(scope.nodes)
        return scope

    def _members(self, end: list[str] | _Scope) -> list[str]:
        """The nodes at one end of an edge statement. A subgraph has those that it holds when the statement ends."""
        return end if isinstance(end, list) else sorted(end.nodes, key=self.builder.numbers.__getitem__)

    def _nodes(self, scope: _Scope, written: str, at: int) -> list[str]:
        """A node, or several with commas between. Defaults apply to a node only where it is first named."""
        tokens, builder, names = self.tokens, self.builder, []
        while True:
            names.append(name := _name(written))
            if name not in builder.numbers:
                builder.node(name, at, self._kept(dict(scope.defaults["node"]), {"\\N": name}))
            if scope.cluster and name not in self.clustered:
                self.clustered.add(name)
                builder.node_attributes.set(builder.numbers[name], {"cluster": scope.cluster})
            scope.nodes[name] = None
            while tokens.accept(":"):
                builder.pass_over("the ports that edges meet", self._identifier("a port"))
            if not tokens.accept(","):
                return names
            written = self._identifier("a node")

    def _edges(self, sources: list[str], targets: list[str], scope: _Scope, own: dict[str, str], at: int) -> None:
        builder = self.builder
        defaults = scope.defaults["edge"]
        given = {**defaults, **own} if defaults else own
        directed = self.directed and given.get("dir") != "none"
        if (count := len(sources) * len(targets)) > 1:
            builder.check_room(_EDGE_BYTES * (builder.edges + len(self.merged) + count), "its edges")
        for source, target in product(sources, targets):
            edge = self._edge_number(source, target, own.get("key"))
            is_new = edge == builder.edges
            kept = self._kept(given if is_new else own, {"\\T": source, "\\H": target})
            if kept.get("dir") == "none":
                del kept["dir"]
            if is_new:
                builder.edge(source, target, directed, at, kept)
                continue
            builder.edge_attributes.set(edge, kept)
            if "dir" in own:
                builder.set_direction(edge, directed)
            if self.strict:
                self.merged.append(at)

    def _edge_number(self, source: str, target: str, key: str | None) -> int:
        """The next number, unless the edge is named again: by its ends in a strict graph, or else with its key."""
        if not self.strict and key is None:
            return self.builder.edges
        if not self.directed and target < source:
            source, target = target, source
        return self.named_edges.setdefault((source, target, None if self.strict else key), self.builder.edges)


def read_dot(file: File, limits: Limits) -> Graph:
    return _DotReader(file, limits).read()
