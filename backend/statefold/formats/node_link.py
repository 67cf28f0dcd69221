"""Reading node-link JSON, as NetworkX, d3, graphology, Gephi and Cytoscape write it."""

import json
import re
from collections import Counter
from typing import Any

from statefold.errors import quoted
from statefold.formats.cytoscape import as_node_link, is_cytoscape
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import TRUTHS, Builder
from statefold.formats.json_lines import JsonPath, line_of
from statefold.formats.text import File

NODE_FIELDS = frozenset({"id", "attributes"})
EDGE_FIELDS = frozenset({"source", "target", "key", "directed", "undirected", "attributes"})
"""These say what the graph is, and are not attributes."""
_SURROGATES = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)


class _Number(str):
    """A number, as it was written."""


class _Repeating(dict[str, Any]):
    """An object that gives a field twice."""

    field: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) == len(pairs):
        return fields
    repeating = _Repeating(pairs)
    repeating.field = Counter(name for name, _ in pairs).most_common(1)[0][0]
    return repeating


def _text(value: Any, *, inner: bool = False) -> str:
    if isinstance(value, str) and (not inner or isinstance(value, _Number)):
        return str(value)
    if isinstance(value, list):
        return f"[{', '.join(_text(each, inner=True) for each in value)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_text(k, inner=True)}: {_text(v, inner=True)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


class _NodeLinkReader:
    """The parser gives no lines, so a place is an item's number, and its line is found only for an error."""

    def __init__(self, file: File, limits: Limits, content: dict[str, Any], paths: list[JsonPath] | None = None):
        """`paths` leads to each node and then each edge, if the file does not list them as `content` does."""
        self.paths = paths
        self.file = file
        self.builder = Builder(file, limits, self._line)
        self.content = content
        self.links = "links" if "links" in content else "edges"
        self.nodes: list[Any] = []
        self.edges: list[Any] = []

    def _line(self, place: int) -> int:
        path: JsonPath
        if place < 0:
            path = ("graph",)
        elif self.paths:
            path = self.paths[place]
        else:
            path = ("nodes", place) if place < len(self.nodes) else (self.links, place - len(self.nodes))
        return line_of(self.file, path)

    def _refuse(self, field: str, cause: str) -> Exception:
        return self.file.error(line_of(self.file, (field,)), cause)

    def read(self) -> Graph:
        content = self.content
        if isinstance(content, _Repeating):
            raise self._refuse(content.field, f"{quoted(content.field)} is given twice.")
        if "links" in content and "edges" in content:
            raise self._refuse("edges", "there are both 'links' and 'edges'. Keep one.")
        self.nodes, self.edges = content.get("nodes", []), content.get(self.links, [])
        if self.links not in content or not isinstance(self.edges, list):
            raise self._refuse(self.links, "node-link JSON needs a list called 'edges' or 'links', even an empty one.")
        if not isinstance(self.nodes, list):
            raise self._refuse("nodes", "'nodes' must be a list.")
        self._describe()
        self._read_edges(*self._read_nodes())
        return self.builder.finish(declared="among the nodes" if "nodes" in content else None)

    def _describe(self) -> None:
        for field, value in self.content.items():
            if field in ("graph", "attributes") and isinstance(value, dict):
                for name, each in value.items():
                    self.builder.describe(name, _text(each), -1)
            elif field not in ("nodes", self.links, "directed", "multigraph", "options"):
                self.builder.describe(field, _text(value), -1)

    def _attributes(self, item: dict[str, Any], place: int, reserved: frozenset[str]) -> dict[str, str]:
        inner = item.get("attributes") or {}
        inner = inner if isinstance(inner, dict) else {"attributes": inner}
        own = {name: value for name, value in item.items() if name not in reserved}
        for part in (item, inner, _object([*own.items(), *inner.items()]) if inner else inner):
            if isinstance(part, _Repeating):
                raise self.builder.error(place, f"{quoted(part.field)} is given twice.")
        return {name: _text(value) for name, value in (own | inner).items() if value is not None}

    def _read_nodes(self) -> tuple[str, list[str] | None]:
        """The field that names nodes; and their names, if edges give nodes by their number in the list."""
        nodes = [node if isinstance(node, dict) else {"id": node} for node in self.nodes]
        key = next((key for key in ("id", "key") if any(key in node for node in nodes)), "")
        ends = (edge.get(end) for edge in self.edges if isinstance(edge, dict) for end in ("source", "target"))
        numbered = bool(nodes and self.edges) and all(isinstance(end, _Number) for end in ends)
        if key:
            numbered = numbered and not any(_text(node.get(key)).lstrip("-")[:1].isdecimal() for node in nodes)
        elif nodes and all(node.get("name") is not None for node in nodes):
            key = "" if numbered and len({_text(node["name"]) for node in nodes}) < len(nodes) else "name"
        reserved = frozenset({key or "id", "attributes"})
        for place, node in enumerate(nodes):
            if key and node.get(key) is None:
                raise self.builder.error(place, f"this node has no {key!r}.")
            self.builder.node(_text(node[key]) if key else str(place), place, self._attributes(node, place, reserved))
        if numbered:
            self.builder.note("Edges give their nodes by number, which was read as a place in the list, from 0.")
        return key or "id", list(self.builder.numbers) if numbered else None

    def _default_direction(self) -> bool:
        options = self.content.get("options")
        if isinstance(options, dict) and "type" in options:
            return bool(options["type"] != "undirected")
        if "directed" not in self.content:
            self.builder.note("The file does not say whether edges are directed, so they were read as directed.")
        said = _text(self.content.get("directed", True))
        if said.lower() not in TRUTHS:
            raise self._refuse("directed", f"'directed' must be true or false, not {quoted(said)}.")
        return TRUTHS[said.lower()]

    def _read_edges(self, key: str, names: list[str] | None) -> None:
        builder, default = self.builder, self._default_direction()
        by_number = {str(number): name for number, name in enumerate(names or ())}
        for place, edge in enumerate(self.edges, len(self.nodes)):
            ends = []
            for field in ("source", "target"):
                end = edge.get(field) if isinstance(edge, dict) else None
                if isinstance(end, dict):  # d3 puts the node itself there
                    end = end.get(key, end.get("index"))
                if end is None:
                    raise builder.error(place, f"this edge has no {field!r}.")
                end = end.removesuffix(".0") if names else end
                if names and end not in by_number:
                    raise builder.error(
                        place, f"an edge has the {field} {end}, but nodes run from 0 to {len(names) - 1}."
                    )
                ends.append(by_number[end] if names else _text(end))
            directed = default
            for field in ("directed", "undirected"):
                if field in edge:
                    if (said := _text(edge[field]).lower()) not in TRUTHS:
                        raise builder.error(place, f"{field!r} must be true or false, not {quoted(said)}.")
                    directed = TRUTHS[said] == (field == "directed")
            if "key" in edge:
                builder.pass_over("what only identifies an edge", "key")
            builder.edge(ends[0], ends[1], directed, place, self._attributes(edge, place, EDGE_FIELDS))


def read_node_link(file: File, limits: Limits) -> Graph:
    try:
        content = json.loads(
            file.text, parse_int=_Number, parse_float=_Number, parse_constant=_Number, object_pairs_hook=_object
        )
        if half := next((found for found in _SURROGATES.finditer(file.text) if found[1]), None):
            raise file.error(file.line_at(half.start()), f"{half[1]} is only half of a character.")
        if is_cytoscape(content):
            return _NodeLinkReader(file, limits, *as_node_link(file, content)).read()
        if not isinstance(content, dict):
            raise file.error(1, "node-link JSON is an object, with a list of 'nodes' and a list of 'edges' or 'links'.")
        return _NodeLinkReader(file, limits, content).read()
    except json.JSONDecodeError as error:
        if error.pos >= len(file.text.rstrip()):
            raise file.error(file.last_line, "the file ends before a bracket is closed. Is it cut short?") from None
        unclosed = error.msg.startswith("Unterminated") or file.text[error.pos] == "\n"
        cause = "a quote is never closed" if unclosed else error.msg.removesuffix(" at").lower()
        if file.text[error.pos] in "]}" and file.text[: error.pos].rstrip().endswith(","):
            cause = "a comma stands before this closing bracket"
        raise file.error(error.lineno, f"this is not valid JSON: {cause} (column {error.colno}).") from None
    except RecursionError:
        raise file.error(1, "values nest too deeply.") from None
