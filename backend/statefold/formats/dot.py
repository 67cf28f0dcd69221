"""Reading Graphviz's DOT language."""

import html
import re
from collections import ChainMap
from dataclasses import dataclass, field
from itertools import pairwise, product

from statefold.errors import quoted
from statefold.formats.dot_conventions import TLC_TITLE, mark_tlc_starts, remove_legend
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import SECOND_GRAPH, GraphBuilder
from statefold.formats.text import File
from statefold.formats.tokens import MAX_NESTING, QUOTED_STRING, Tokens, compile_grammar

LAYOUT = frozenset(
    {"pos", "lp", "xlp", "head_lp", "tail_lp", "rects", "fontname", "fontsize", "labeljust", "labelloc", "fixedsize"}
    | {"_draw_", "_ldraw_", "_hdraw_", "_tdraw_", "_hldraw_", "_tldraw_"}
)
"""Attributes that are ignored. Shapes and colours often mean something, such as an accepting state, and are kept."""
COMMENTS = r"//.*|\#.*|/\*(?s:.*?)\*/"

_LETTER = "A-Za-z_\x80-\U0010ffff"
_TOKEN = compile_grammar(
    COMMENTS,
    string=QUOTED_STRING,
    arrow="->|--",
    keyword=f"(?i:node|edge|graph|digraph|subgraph|strict)(?![0-9{_LETTER}])",
    word=rf"[{_LETTER}](?:(?!\s)[0-9{_LETTER}])*+|-?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?+)(?![.{_LETTER}])",
    malformed=rf"-?[0-9.]++[0-9.{_LETTER}]*+",
)
_ESCAPE = re.compile(r"\\(?s:.)")
_NAME_ESCAPES = {'\\"': '"', "\\\n": ""}
"""As in Graphviz, every other backslash is part of the name."""
_STRING_ESCAPES = _NAME_ESCAPES | {"\\\\": "\\"}
_LABEL_ESCAPES = _STRING_ESCAPES | {"\\n": "\n", "\\l": "\n", "\\r": "\n"}
_EDGE_BYTES = 100
"""The memory that an edge takes while it is read. One statement, `{a b c} -> {d e f}`, can make very many."""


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


class _HtmlString(str):
    """An HTML-like string, without its outer brackets."""


def _unescape(raw: str, escapes: dict[str, str] = _STRING_ESCAPES) -> str:
    return _ESCAPE.sub(lambda found: escapes.get(found[0], found[0]), raw) if "\\" in raw else raw


def _unescape_name(raw: str) -> str:
    return str(raw) if isinstance(raw, _HtmlString) else _unescape(raw, _NAME_ESCAPES)


class _DotReader:
    """Identifiers keep their backslashes until they are used, since a label reads more of them than a name does."""

    def __init__(self, file: File, limits: Limits):
        self.tokens = Tokens(file, _TOKEN)
        self.builder = GraphBuilder(file, limits, file.line_at)
        self.strict = self.directed = False
        self.legend: set[str] = set()
        self.named_edges: dict[tuple[str, str, str | None], int] = {}
        self.merged_offsets: list[int] = []
        self.clustered: set[str] = set()

    def read(self) -> Graph:
        tokens = self.tokens
        self.strict = self._accept_keyword("strict")
        self.directed = self._accept_keyword("digraph")
        if not self.directed and not self._accept_keyword("graph"):
            raise tokens.unexpected("'graph' or 'digraph'")
        if tokens.kind != "{":
            self.builder.set_graph_attribute("name", _unescape(self._read_value("'{'")), tokens.offset)
        root = _Scope({"node": ChainMap(), "edge": ChainMap()})
        self._read_body(root)
        tokens.accept(";")
        if tokens.kind == "keyword" and tokens.text.lower() in ("graph", "digraph", "strict"):
            raise tokens.error(SECOND_GRAPH)
        tokens.expect("end", "nothing after the graph's last brace")
        if self.merged_offsets:
            self.builder.note(
                f"The graph is strict, so repeated edges became one ({len(self.merged_offsets):,} of them, the first "
                f"on line {tokens.file.line_at(self.merged_offsets[0])}). Remove the word 'strict' to keep them."
            )
        graph = remove_legend(self.builder.finish(), self.legend)
        return mark_tlc_starts(graph) if graph.title == TLC_TITLE and "cluster_graph" in root.subgraphs else graph

    def _accept_keyword(self, word: str) -> bool:
        return self.tokens.text.lower() == word and self.tokens.accept("keyword")

    def _read_identifier(self, expected: str) -> str:
        tokens = self.tokens
        if tokens.kind == "word":
            return tokens.take()
        if tokens.kind == "<":
            return self._read_html()
        if tokens.kind == "malformed":
            raise tokens.error(f"{quoted(tokens.text)} is neither a number nor a name. Put it in quotes.")
        text = tokens.expect("string", expected)[1:-1]
        while tokens.accept("+"):
            text += tokens.expect("string", "text in quotes")[1:-1]
        return text

    def _read_html(self) -> _HtmlString:
        tokens = self.tokens
        depth = 0
        for bracket in re.compile("[<>]").finditer(tokens.file.text, tokens.offset):
            depth += 1 if bracket[0] == "<" else -1
            if not depth:
                inner = tokens.file.text[tokens.offset + 1 : bracket.start()]
                tokens.resume(bracket.end())
                return _HtmlString(inner)
        raise tokens.unexpected("'>'")

    def _read_value(self, expected: str = "a value") -> str:
        """An identifier, or of an HTML-like one the text that it shows."""
        raw = self._read_identifier(expected)
        if not isinstance(raw, _HtmlString):
            return raw
        if "<" in raw:
            self.builder.note("Of HTML-like labels, the text was kept and the markup passed over.")
        lines = re.split(r"(?i)<(?:br|/tr)\b[^<>]*>", raw)
        words = (re.sub("<[^<>]*>", "", re.sub("(?i)</td>", " ", line)).split() for line in lines)
        return html.unescape("\n".join(" ".join(line) for line in words if line)).replace("\\", "\\\\")

    def _read_body(self, scope: _Scope) -> None:
        tokens = self.tokens
        tokens.expect("{")
        while not tokens.accept("}"):
            if not tokens.accept(";"):
                self._read_statement(scope)

    def _read_statement(self, scope: _Scope) -> None:
        tokens = self.tokens
        offset = self.tokens.offset
        kind = tokens.text.lower()
        if tokens.kind == "keyword" and kind in ("graph", "node", "edge"):
            tokens.take()
            if tokens.kind != "[":
                raise tokens.unexpected(f"'[' after {kind!r} (a node of that name needs quotes)")
            if kind == "graph":
                self._set_graph_attributes(scope, self._read_attributes(), offset)
            else:
                scope.defaults[kind].update(self._read_attributes())
        elif tokens.kind in ("{", "keyword"):
            self._read_chain(scope, self._read_subgraph(scope), offset)
        else:
            first = self._read_identifier("a node, an edge or '}'")
            if tokens.accept("="):
                self._set_graph_attributes(scope, {_unescape(first): self._read_value()}, offset)
            else:
                self._read_chain(scope, self._read_nodes(scope, first, offset), offset)

    def _read_chain(self, scope: _Scope, first: list[str] | _Scope, offset: int) -> None:
        """The rest of a statement that began with nodes or a subgraph: any edges that follow, then attributes."""
        tokens = self.tokens
        chain = [first]
        while tokens.kind == "arrow":
            if (tokens.text == "->") != self.directed:
                kind, arrow = ("digraph", "->") if self.directed else ("graph", "--")
                raise tokens.error(f"the edges of a {kind} are written {arrow}, not {tokens.text}.")
            tokens.take()
            if tokens.kind in ("{", "keyword"):
                chain.append(self._read_subgraph(scope))
            else:
                chain.append(self._read_nodes(scope, self._read_identifier("a node"), offset))
        attributes = self._read_attributes()
        if len(chain) > 1:
            for sources, targets in pairwise(map(self._node_names, chain)):
                self._add_edges(sources, targets, scope, attributes, offset)
        elif isinstance(first, list):
            for name in first:
                node = self.builder.node_numbers[name]
                self.builder.node_attributes.set(node, self._clean_attributes(attributes, {"\\N": name}))
        elif attributes:
            raise tokens.error("attributes after a subgraph apply to nothing. Put `node [...]` inside it.", offset)

    def _read_attributes(self) -> dict[str, str]:
        tokens = self.tokens
        attributes = {}
        while tokens.accept("["):
            while not tokens.accept("]"):
                name = _unescape(self._read_identifier("an attribute or ']'"))
                tokens.expect("=", f"'=' after {quoted(name)}")
                attributes[name] = self._read_value()
                if tokens.kind in (",", ";"):
                    tokens.take()
        return attributes

    def _set_graph_attributes(self, scope: _Scope, attributes: dict[str, str], offset: int) -> None:
        for name, value in attributes.items():
            if scope.depth:
                self.builder.note_ignored("attributes of subgraphs", name)
            else:
                self.builder.set_graph_attribute(name, _unescape(value), offset)

    def _clean_attributes(self, attributes: dict[str, str], names: dict[str, str]) -> dict[str, str]:
        """The attributes, unescaped and without layout. `names` has what escapes like `\\N` stand for in a label."""
        kept = {}
        for name, value in attributes.items():
            if name in LAYOUT:
                self.builder.note_ignored("layout", name)
            elif name == "label" and "\\" in value:
                kept[name] = _unescape(value, _LABEL_ESCAPES | names)
            else:
                kept[name] = _unescape(value)
        return kept

    def _read_subgraph(self, outer: _Scope) -> _Scope:
        name = ""
        if self._accept_keyword("subgraph") and self.tokens.kind != "{":
            name = _unescape_name(self._read_identifier("'{'"))
        if self.tokens.kind == "keyword":
            raise self.tokens.error(f"{quoted(self.tokens.text)} is a keyword. A node of that name needs quotes.")
        if outer.depth == MAX_NESTING:
            raise self.tokens.error(f"subgraphs nest more than {MAX_NESTING} deep.")
        defaults = {kind: attributes.new_child() for kind, attributes in outer.defaults.items()}
        scope = _Scope(defaults, name if name.startswith("cluster") else outer.cluster, outer.depth + 1)
        if name:
            scope = outer.subgraphs.setdefault(name, scope)
        self._read_body(scope)
        outer.nodes |= scope.nodes
        if re.fullmatch("cluster_?legend", name, re.IGNORECASE):
            self.legend.update(scope.nodes)
        return scope

    def _node_names(self, end: list[str] | _Scope) -> list[str]:
        """The nodes at one end of an edge statement. A subgraph has those that it holds when the statement ends."""
        return end if isinstance(end, list) else sorted(end.nodes, key=self.builder.node_numbers.__getitem__)

    def _read_nodes(self, scope: _Scope, raw: str, offset: int) -> list[str]:
        """A node, or several with commas between. Defaults apply to a node only where it is first named."""
        tokens = self.tokens
        builder = self.builder
        names = []
        while True:
            name = _unescape_name(raw)
            names.append(name)
            if name not in builder.node_numbers:
                builder.add_node(name, offset, self._clean_attributes(dict(scope.defaults["node"]), {"\\N": name}))
            if scope.cluster and name not in self.clustered:
                self.clustered.add(name)
                builder.node_attributes.set(builder.node_numbers[name], {"cluster": scope.cluster})
            scope.nodes[name] = None
            while tokens.accept(":"):
                builder.note_ignored("the ports that edges meet", self._read_identifier("a port"))
            if not tokens.accept(","):
                return names
            raw = self._read_identifier("a node")

    def _add_edges(
        self, sources: list[str], targets: list[str], scope: _Scope, own: dict[str, str], offset: int
    ) -> None:
        builder = self.builder
        defaults = scope.defaults["edge"]
        attributes = {**defaults, **own} if defaults else own
        directed = self.directed and attributes.get("dir") != "none"
        count = len(sources) * len(targets)
        if count > 1:
            builder.check_memory(_EDGE_BYTES * (builder.edge_count + len(self.merged_offsets) + count), "its edges")
        for source, target in product(sources, targets):
            edge = self._edge_number(source, target, own.get("key"))
            is_new = edge == builder.edge_count
            kept = self._clean_attributes(attributes if is_new else own, {"\\T": source, "\\H": target})
            if kept.get("dir") == "none":
                del kept["dir"]
            if is_new:
                builder.add_edge(source, target, directed, offset, kept)
                continue
            builder.edge_attributes.set(edge, kept)
            if "dir" in own:
                builder.set_direction(edge, directed)
            if self.strict:
                self.merged_offsets.append(offset)

    def _edge_number(self, source: str, target: str, key: str | None) -> int:
        """An earlier edge's number if this repeats it (by its ends if strict, or with its key), or else the next."""
        if not self.strict and key is None:
            return self.builder.edge_count
        if not self.directed:
            source, target = sorted((source, target))
        return self.named_edges.setdefault((source, target, None if self.strict else key), self.builder.edge_count)


def read_dot(file: File, limits: Limits) -> Graph:
    return _DotReader(file, limits).read()
