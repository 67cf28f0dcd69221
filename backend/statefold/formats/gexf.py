"""Reading GEXF, Gephi's format. A graph that changes with time is read whole."""

from statefold.errors import quoted
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import DIRECTIONS, SECOND_GRAPH, GraphBuilder
from statefold.formats.text import File
from statefold.formats.xml_elements import Element, read_elements

_PARENT_TAGS = {
    "attribute": ("attributes",),
    "node": ("nodes",),
    "edge": ("edges",),
    "graph": ("gexf",),
    "meta": ("gexf",),
}
_LAYOUT = ("color", "position", "size", "shape", "thickness")


class _GexfReader:
    def __init__(self, file: File, limits: Limits):
        self.file = file
        self.builder = GraphBuilder(file, limits)
        self.names: dict[tuple[str, str], str] = {("edge", "weight"): "weight"}
        self.defaults: dict[str, dict[str, str]] = {}

    def read(self) -> Graph:
        graph_count = 0
        for element in read_elements(self.file, "gexf", _PARENT_TAGS):
            if element.tag == "attribute" and element.parent:
                self._declare_attribute(element, element.parent.attributes.get("class", "node"))
            elif element.tag == "node":
                attributes = self._read_attributes(element, ("id",))
                if group := element.ancestor("node"):
                    attributes.setdefault("parent", group.require("id", self.file))
                    self.builder.note("Nested nodes were flattened. A node's 'parent' is the node that held it.")
                self.builder.add_node(element.require("id", self.file), element.line, attributes)
            elif element.tag == "edge":
                if "id" in element.attributes:
                    self.builder.note_ignored("what only identifies an edge", "id")
                attributes = self._read_attributes(element, ("id", "source", "target", "type"))
                source = element.require("source", self.file)
                target = element.require("target", self.file)
                self.builder.add_edge(source, target, self._is_directed(element), element.line, attributes)
            elif element.tag == "meta":
                for child in element.children:
                    self.builder.set_graph_attribute(child.tag, child.text, child.line)
            elif element.tag == "graph":
                graph_count += 1
                if graph_count > 1:
                    raise self.file.error(element.line, SECOND_GRAPH)
                for name, value in element.attributes.items():
                    if name not in ("defaultedgetype", "mode"):
                        self.builder.set_graph_attribute(name, value, element.line)
        return self.builder.finish()

    def _declare_attribute(self, element: Element, kind: str) -> None:
        key = element.require("id", self.file)
        name = self.names[kind, key] = element.attributes.get("title", key)
        for child in element.children:
            if child.tag == "default":
                self.defaults.setdefault(kind, {})[name] = child.text

    def _is_directed(self, edge: Element) -> bool:
        graph = edge.ancestor("graph") or edge
        holder, name = (edge, "type") if "type" in edge.attributes else (graph, "defaultedgetype")
        if name not in holder.attributes:
            self.builder.note("The file does not say that edges are directed, so they are undirected.")
        direction = holder.attributes.get(name, "undirected")
        if direction.lower() not in DIRECTIONS:
            raise self.file.error(holder.line, f"{quoted(direction)} is not a direction. Use directed or undirected.")
        return DIRECTIONS[direction.lower()]

    def _read_attributes(self, element: Element, structure: tuple[str, ...]) -> dict[str, str]:
        """A node's or an edge's attributes over their defaults, without the XML attributes in `structure`."""
        values: dict[str, dict[str, None]] = {
            name: {value: None} for name, value in element.attributes.items() if name not in structure
        }
        for child in element.descendants():
            if child.tag == "attvalue":
                key = child.attributes.get("id") or child.require("for", self.file)  # GEXF 1.0 says `id`
                name = self.names.get((element.tag, key))
                if name is None:
                    raise self.file.error(
                        child.line, f"the {element.tag} attribute {quoted(key)} is not declared above."
                    )
                values.setdefault(name, {})[child.require("value", self.file)] = None
                if child.attributes.keys() - {"id", "for", "value"}:
                    self.builder.note_ignored("the times at which values hold", name)
            elif child.tag == "parent":
                values.setdefault("parent", {})[child.require("for", self.file)] = None
            elif child.tag not in ("attvalues", "nodes", "edges", "parents"):
                self.builder.note_ignored("layout" if child.tag in _LAYOUT else "elements", child.tag)
        for name, distinct in values.items():
            if len(distinct) > 1:
                self.builder.note(f"Where {quoted(name)} has several values, they were joined by commas.")
        return self.defaults.get(element.tag, {}) | {name: ", ".join(each) for name, each in values.items()}


def read_gexf(file: File, limits: Limits) -> Graph:
    return _GexfReader(file, limits).read()
