"""Reading node-link JSON, as NetworkX, d3, graphology, Gephi and Cytoscape write it."""

import json
import re
from collections import Counter
from typing import Any

from statefold.errors import BadInputError, quoted
from statefold.formats.cytoscape import as_node_link, is_cytoscape
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import ASSUMED_DIRECTED, TRUTHS, GraphBuilder
from statefold.formats.json_paths import JsonPath, line_of
from statefold.formats.text import File

NODE_FIELDS = frozenset({"id", "attributes"})
EDGE_FIELDS = frozenset({"source", "target", "key", "directed", "undirected", "attributes"})
"""The fields that give the graph's structure, and so are not attributes."""
_SURROGATES = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)


class _Number(str):
    """A number, as it was written."""


class _ObjectWithDuplicate(dict[str, Any]):
    """An object that gives a field twice."""

    field: str


def _make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        fields = _ObjectWithDuplicate(pairs)
        fields.field = Counter(name for name, _ in pairs).most_common(1)[0][0]
    return fields


def _to_text(value: Any, *, inner: bool = False) -> str:
    """A string or number as it was written, and anything else as JSON. An `inner` string keeps its quotes."""
    if isinstance(value, str) and (not inner or isinstance(value, _Number)):
        return str(value)
    if isinstance(value, list):
        return f"[{', '.join(_to_text(each, inner=True) for each in value)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_to_text(k, inner=True)}: {_to_text(v, inner=True)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


class _NodeLinkReader:
    """The JSON parser gives no lines, so a place counts the nodes and then the edges. The graph's own is -1."""

    def __init__(self, file: File, limits: Limits, content: dict[str, Any], paths: list[JsonPath] | None = None):
        """`paths` leads to each node and then each edge, if the file does not list them as `content` does."""
        self.paths = paths
        self.file = file
        self.builder = GraphBuilder(file, limits, self._line)
        self.content = content
        self.edges_field = "links" if "links" in content else "edges"
        self.nodes = content.get("nodes", [])
        self.edges = content.get(self.edges_field, [])

    def _line(self, place: int) -> int:
        path: JsonPath
        if place < 0:
            path = ("graph",)
        elif self.paths:
            path = self.paths[place]
        else:
            path = ("nodes", place) if place < len(self.nodes) else (self.edges_field, place - len(self.nodes))
        return line_of(self.file, path)

    def _field_error(self, field: str, cause: str) -> BadInputError:
        return self.file.error(line_of(self.file, (field,)), cause)

    def read(self) -> Graph:
        content = self.content
        if isinstance(content, _ObjectWithDuplicate):
            raise self._field_error(content.field, f"{quoted(content.field)} is given twice.")
        if "links" in content and "edges" in content:
            raise self._field_error("edges", "there are both 'links' and 'edges'. Keep one.")
        if self.edges_field not in content or not isinstance(self.edges, list):
            raise self._field_error(
                self.edges_field, "node-link JSON needs a list called 'edges' or 'links', even an empty one."
            )
        if not isinstance(self.nodes, list):
            raise self._field_error("nodes", "'nodes' must be a list.")
        self._read_graph_attributes()
        self._read_edges(*self._read_nodes())
        return self.builder.finish(declared="among the nodes" if "nodes" in content else None)

    def _read_graph_attributes(self) -> None:
        for field, value in self.content.items():
            if field in ("graph", "attributes") and isinstance(value, dict):
                for name, each in value.items():
                    self.builder.set_graph_attribute(name, _to_text(each), -1)
            elif field not in ("nodes", self.edges_field, "directed", "multigraph", "options"):
                self.builder.set_graph_attribute(field, _to_text(value), -1)

    def _read_attributes(self, item: dict[str, Any], place: int, reserved: frozenset[str]) -> dict[str, str]:
        inner = item.get("attributes") or {}
        inner = inner if isinstance(inner, dict) else {"attributes": inner}
        own = {name: value for name, value in item.items() if name not in reserved}
        for part in (item, inner, _make_object([*own.items(), *inner.items()]) if inner else inner):
            if isinstance(part, _ObjectWithDuplicate):
                raise self.builder.error(place, f"{quoted(part.field)} is given twice.")
        return {name: _to_text(value) for name, value in (own | inner).items() if value is not None}

    def _read_nodes(self) -> tuple[str, dict[str, str]]:
        """Add the nodes. Returns the field that names them and, if edges give nodes by index, each index's name."""
        nodes = [node if isinstance(node, dict) else {"id": node} for node in self.nodes]
        key = next((key for key in ("id", "key") if any(key in node for node in nodes)), "")
        ends = (edge.get(end) for edge in self.edges if isinstance(edge, dict) for end in ("source", "target"))
        numbered = bool(nodes and self.edges) and all(isinstance(end, _Number) for end in ends)
        if key:  # Where ids are numbers, the edges give ids.
            numbered = numbered and not any(_to_text(node.get(key)).lstrip("-")[:1].isdecimal() for node in nodes)
        elif nodes and all(node.get("name") is not None for node in nodes):
            names_repeat = len({_to_text(node["name"]) for node in nodes}) < len(nodes)
            key = "" if numbered and names_repeat else "name"
        reserved = frozenset({key or "id", "attributes"})
        for place, node in enumerate(nodes):
            if key and node.get(key) is None:
                raise self.builder.error(place, f"this node has no {key!r}.")
            name = _to_text(node[key]) if key else str(place)
            self.builder.add_node(name, place, self._read_attributes(node, place, reserved))
        if not numbered:
            return key or "id", {}
        self.builder.note("Edges give their nodes by number, which was read as a place in the list, from 0.")
        return key or "id", {str(number): name for name, number in self.builder.node_numbers.items()}

    def _default_direction(self) -> bool:
        options = self.content.get("options")
        if isinstance(options, dict) and "type" in options:
            return bool(options["type"] != "undirected")
        if "directed" not in self.content:
            self.builder.note(ASSUMED_DIRECTED)
        text = _to_text(self.content.get("directed", True))
        if text.lower() not in TRUTHS:
            raise self._field_error("directed", f"'directed' must be true or false, not {quoted(text)}.")
        return TRUTHS[text.lower()]

    def _read_edges(self, key: str, names: dict[str, str]) -> None:
        default = self._default_direction()
        for place, edge in enumerate(self.edges, len(self.nodes)):
            source = self._read_end(edge, "source", place, key, names)
            target = self._read_end(edge, "target", place, key, names)
            directed = default
            for field in ("directed", "undirected"):
                if field in edge:
                    text = _to_text(edge[field]).lower()
                    if text not in TRUTHS:
                        raise self.builder.error(place, f"{field!r} must be true or false, not {quoted(text)}.")
                    directed = TRUTHS[text] == (field == "directed")
            if "key" in edge:
                self.builder.note_ignored("what only identifies an edge", "key")
            self.builder.add_edge(source, target, directed, place, self._read_attributes(edge, place, EDGE_FIELDS))

    def _read_end(self, edge: Any, field: str, place: int, key: str, names: dict[str, str]) -> str:
        """The name of an edge's source or target. `key` and `names` are as `_read_nodes` returns them."""
        end = edge.get(field) if isinstance(edge, dict) else None
        if isinstance(end, dict):  # d3 puts the node itself there
            end = end.get(key, end.get("index"))
        if end is None:
            raise self.builder.error(place, f"this edge has no {field!r}.")
        if not names:
            return _to_text(end)
        end = end.removesuffix(".0")
        if end not in names:
            raise self.builder.error(place, f"an edge has the {field} {end}, but nodes run from 0 to {len(names) - 1}.")
        return names[end]


def read_node_link(file: File, limits: Limits) -> Graph:
    try:
        content = json.loads(
            file.text, parse_int=_Number, parse_float=_Number, parse_constant=_Number, object_pairs_hook=_make_object
        )
        if half := next((found for found in _SURROGATES.finditer(file.text) if found[1]), None):
            raise file.error(file.line_at(half.start()), f"{half[1]} is only half of a character.")
        if is_cytoscape(content):
            return _NodeLinkReader(file, limits, *as_node_link(file, content)).read()
        if not isinstance(content, dict):
            raise file.error(1, "node-link JSON is an object, with a list of 'nodes' and a list of 'edges' or 'links'.")
        return _NodeLinkReader(file, limits, content).read()
    except json.JSONDecodeError as error:
        raise _syntax_error(file, error) from None
    except RecursionError:
        raise file.error(1, "values nest too deeply.") from None


def _syntax_error(file: File, error: json.JSONDecodeError) -> BadInputError:
    if error.pos >= len(file.text.rstrip()):
        return file.error(file.last_line, "the file ends before a bracket is closed. Is it cut short?")
    unclosed = error.msg.startswith("Unterminated") or file.text[error.pos] == "\n"
    cause = "a quote is never closed" if unclosed else error.msg.removesuffix(" at").lower()
    if file.text[error.pos] in "]}" and file.text[: error.pos].rstrip().endswith(","):
        cause = "a comma stands before this closing bracket"
    return file.error(error.lineno, f"this is not valid JSON: {cause} (column {error.colno}).")
