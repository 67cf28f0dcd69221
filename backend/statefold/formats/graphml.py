"""Reading GraphML, with the labels that yEd draws."""

from collections.abc import Iterator

from statefold.errors import quoted
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import ASSUMED_DIRECTED, DIRECTIONS, SECOND_GRAPH, TRUTHS, GraphBuilder
from statefold.formats.text import File
from statefold.formats.xml_elements import Element, read_elements

_PARENT_TAGS = {
    "key": ("graphml",),
    "graph": ("graphml", "node", "edge"),
    **dict.fromkeys(("node", "edge", "hyperedge", "locator"), ("graph",)),
}
_STRUCTURE = {"node": ("id",), "edge": ("source", "target", "directed")}
_DRAWN_LABELS = ("NodeLabel", "EdgeLabel", "Label.Text", "Label")
_UNSUPPORTED = {
    "hyperedge": "a hyperedge is not supported. Write it as a node with an edge to each of its ends.",
    "locator": "this graph's content is in another file, which is not supported.",
}


def _drawn_labels(drawing: Element) -> Iterator[str]:
    """The labels that yEd shows. A group has a drawing for when it is open and one for when it is closed."""
    children = drawing.children
    if drawing.tag == "Realizers":
        active = drawing.attributes.get("active", "0")
        children = [child for i, child in enumerate(children) if str(i) == active]
    for child in children:
        if child.tag in _DRAWN_LABELS:
            yield child.attributes.get("Text", child.text).strip()
        yield from _drawn_labels(child)


class _GraphMlReader:
    def __init__(self, file: File, limits: Limits):
        self.file = file
        self.builder = GraphBuilder(file, limits)
        self.names: dict[str, dict[str, str]] = {}
        """For each key, its attribute's name on each kind of element that it is declared for."""
        self.undeclared: set[str] = set()
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}, "graph": {}}

    def read(self) -> Graph:
        builder = self.builder
        graph_count = 0
        for element in read_elements(self.file, "graphml", _PARENT_TAGS):
            outer = element.ancestor("graph")
            if element.tag in _UNSUPPORTED:
                raise self.file.error(element.line, _UNSUPPORTED[element.tag])
            if element.tag == "key":
                self._declare_key(element)
            elif element.tag == "node":
                attributes = self._read_attributes(element)
                if group := element.ancestor("node"):
                    attributes.setdefault("parent", group.require("id", self.file))
                    builder.note("Nested graphs were flattened. A node's 'parent' is the node that held it.")
                builder.add_node(element.require("id", self.file), element.line, attributes)
            elif element.tag == "edge" and outer:
                source = element.require("source", self.file)
                target = element.require("target", self.file)
                builder.add_edge(
                    source, target, self._is_directed(element, outer), element.line, self._read_attributes(element)
                )
            elif outer:
                for name in self._read_attributes(element):
                    builder.note_ignored("attributes of nested graphs", name)
            else:
                graph_count += element.tag == "graph"
                if graph_count > 1:
                    raise self.file.error(element.line, SECOND_GRAPH)
                for name, value in self._read_attributes(element).items():
                    builder.set_graph_attribute(name, value, element.line)
        return builder.finish()

    def _declare_key(self, element: Element) -> None:
        key = element.require("id", self.file)
        name = element.attributes.get("attr.name", element.attributes.get("yfiles.type", key))
        domain = element.attributes.get("for", "all")
        if key in self.undeclared and name != key:
            raise self.file.error(element.line, f"the key {quoted(key)} is used above. Declare it before the graph.")
        if self.names.setdefault(key, {}).setdefault(domain, name) != name:
            raise self.file.error(element.line, f"the key {quoted(key)} is declared twice, with different names.")
        for default in element.children:
            if default.tag == "default" and not default.children:
                for kind, defaults in self.defaults.items():
                    if domain in (kind, "all"):
                        defaults[name] = default.text

    def _attribute_name(self, data: Element, kind: str) -> str:
        """The name of a <data>'s attribute. Any kind's key serves, since Cytoscape declares edges' keys for nodes."""
        key = data.require("key", self.file)
        if names := self.names.get(key):
            return names.get(kind) or names.get("all") or next(iter(names.values()))
        if key not in self.undeclared:
            self.undeclared.add(key)
            self.builder.note(f"The key {quoted(key)} is not declared, so it is its attribute's name.")
        return key

    def _is_directed(self, edge: Element, graph: Element) -> bool:
        if "directed" in edge.attributes:
            return self._look_up(edge.attributes["directed"], TRUTHS, edge.line, "true or false")
        if "edgedefault" not in graph.attributes:
            self.builder.note(ASSUMED_DIRECTED)
        default = graph.attributes.get("edgedefault", "directed")
        return self._look_up(default, DIRECTIONS, graph.line, "directed or undirected")

    def _look_up(self, word: str, meanings: dict[str, bool], line: int, expected: str) -> bool:
        if word.lower() not in meanings:
            raise self.file.error(line, f"expected {expected}, not {quoted(word)}.")
        return meanings[word.lower()]

    def _read_attributes(self, element: Element) -> dict[str, str]:
        attributes: dict[str, str] = {}
        drawn_labels: list[str] = []
        for child in element.children:
            if child.tag == "locator":
                raise self.file.error(child.line, _UNSUPPORTED["locator"])
            if child.tag == "desc":
                attributes.setdefault("desc", child.text)
            elif child.tag != "data":
                self.builder.note_ignored("elements", child.tag)
            elif child.children:
                self.builder.note_ignored(
                    "drawing, and other data that is not text", self._attribute_name(child, element.tag)
                )
                drawn_labels += _drawn_labels(child)
            else:
                name = self._attribute_name(child, element.tag)
                if attributes.setdefault(name, child.text) != child.text:
                    raise self.file.error(child.line, f"this {element.tag} has two values for {quoted(name)}.")
        if any(drawn_labels):
            attributes.setdefault("label", "\n".join(dict.fromkeys(filter(None, drawn_labels))))
        for name in element.attributes:
            if element.tag in _STRUCTURE and name not in _STRUCTURE[element.tag]:
                self.builder.note_ignored(f"XML attributes of {element.tag}s", name)
        return self.defaults.get(element.tag, {}) | attributes


def read_graphml(file: File, limits: Limits) -> Graph:
    return _GraphMlReader(file, limits).read()
