"""Cytoscape's JSON, whose nodes and edges are elements that hold their fields under `data`."""

from collections.abc import Iterator
from typing import Any

from statefold.formats.json_lines import JsonPath, line_of
from statefold.formats.text import File


def _elements(file: File, content: Any) -> Iterator[tuple[str, Any, JsonPath]]:
    """The `data` of each of Cytoscape's elements, with whether it is of the nodes or the edges, and its path."""
    top: JsonPath = ("elements",) if isinstance(content, dict) and "elements" in content else ()
    elements = content["elements"] if top else content
    lists = {(*top, kind): elements.get(kind, []) for kind in ("nodes", "edges")} if isinstance(elements, dict) else {}
    for path, listed in (lists or {top: elements}).items():
        if not isinstance(listed, list):
            raise file.error(line_of(file, path), "Cytoscape's elements must be in lists.")
        for place, element in enumerate(listed):
            if not _is_element(element):
                line = line_of(file, (*path, place))
                raise file.error(line, "this element has no 'data'.")
            is_edge = element.get("group") == "edges" or {"source", "target"} <= element["data"].keys()
            kind = str(path[-1]) if lists else "edges" if is_edge else "nodes"
            yield kind, element["data"], (*path, place)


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
    about = content if isinstance(content, dict) else {}
    plain: dict[str, Any] = {"directed": about.get("directed", True), "nodes": [], "edges": []}
    plain["graph"] = about["data"] if _is_element(about) else {}
    paths: dict[str, list[JsonPath]] = {"nodes": [], "edges": []}
    for kind, data, path in _elements(file, content):
        if kind == "edges":
            data.pop("id", None)
        plain[kind].append(data)
        paths[kind].append(path)
    return plain, paths["nodes"] + paths["edges"]
