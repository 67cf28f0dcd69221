"""Cytoscape's JSON, whose nodes and edges are elements that hold their fields under `data`."""

from collections.abc import Iterator
from typing import Any

from statefold.formats.json_paths import JsonPath, line_of
from statefold.formats.text import File


def _read_elements(file: File, content: Any) -> Iterator[tuple[str, Any, JsonPath]]:
    """For each element: "nodes" or "edges", its `data`, and its path in the file."""
    top: JsonPath = ("elements",) if isinstance(content, dict) and "elements" in content else ()
    elements = content["elements"] if top else content
    lists = {(*top, kind): elements.get(kind, []) for kind in ("nodes", "edges")} if isinstance(elements, dict) else {}
    for path, items in (lists or {top: elements}).items():
        if not isinstance(items, list):
            raise file.error(line_of(file, path), "Cytoscape's elements must be in lists.")
        for index, element in enumerate(items):
            if not _is_element(element):
                line = line_of(file, (*path, index))
                raise file.error(line, "this element has no 'data'.")
            is_edge = element.get("group") == "edges" or {"source", "target"} <= element["data"].keys()
            kind = str(path[-1]) if lists else "edges" if is_edge else "nodes"
            yield kind, element["data"], (*path, index)


def _is_element(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("data"), dict)


def is_cytoscape(content: Any) -> bool:
    if isinstance(content, list):
        return bool(content) and _is_element(content[0])
    nodes = content.get("nodes") if isinstance(content, dict) else None
    if isinstance(nodes, list) and nodes:
        return _is_element(nodes[0]) and nodes[0].keys().isdisjoint({"id", "key", "name"}) and "id" in nodes[0]["data"]
    return isinstance(content, dict) and "elements" in content and content.keys().isdisjoint({"edges", "links"})


def as_node_link(file: File, content: Any) -> tuple[dict[str, Any], list[JsonPath]]:
    """The same graph as node-link JSON, and the path in the file of each node and then each edge."""
    fields = content if isinstance(content, dict) else {}
    node_link: dict[str, Any] = {"directed": fields.get("directed", True), "nodes": [], "edges": []}
    node_link["graph"] = fields["data"] if _is_element(fields) else {}
    paths: dict[str, list[JsonPath]] = {"nodes": [], "edges": []}
    for kind, data, path in _read_elements(file, content):
        if kind == "edges":
            data.pop("id", None)
        node_link[kind].append(data)
        paths[kind].append(path)
    return node_link, paths["nodes"] + paths["edges"]
