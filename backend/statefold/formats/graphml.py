"""Reading GraphML, with the labels that yEd draws."""

from collections.abc import Iterator

from statefold.errors import quoted
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import DIRECTIONS, TRUTHS, Builder
from statefold.formats.text import File
from statefold.formats.xml_elements import Element, elements

_WANTED = {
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
        self.builder = Builder(file, limits)
        self.names: dict[str, dict[str, str]] = {}
        """For each key, its attribute's name on each kind of element that it is declared for."""
        self.undeclared: set[str] = set()
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}, "graph": {}}

    def read(self) -> Graph:
        builder, graphs = self.builder, 0
        for element in elements(self.file, "graphml", _WANTED):
            outer = element.within("graph")
            if element.tag in _UNSUPPORTED:
                raise self.file.error(element.line, _UNSUPPORTED[element.tag])
            if element.tag == "key":
                self._key(element)
            elif element.tag == "node":
                given = self._attributes(element)
                if group := element.within("node"):
                    given.setdefault("parent", group.needed("id", self.file))
                    builder.note("Nested graphs were flattened. A node's 'parent' is the node that held it.")
                builder.node(element.needed("id", self.file), element.line, given)
            elif element.tag == "edge" and outer:
                source, target = element.needed("source", self.file), element.needed("target", self.file)
                builder.edge(source, target, self._directed(element, outer), element.line, self._attributes(element))
            elif outer:
                for name in self._attributes(element):
                    builder.pass_over("attributes of nested graphs", name)
            else:
                if (graphs := graphs + (element.tag == "graph")) > 1:
                    raise self.file.error(element.line, "a second graph begins here. Keep one graph in a file.")
                for name, value in self._attributes(element).items():
                    builder.describe(name, value, element.line)
        return builder.finish()

    def _key(self, element: Element) -> None:
        key = element.needed("id", self.file)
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

    def _name(self, data: Element, kind: str) -> str:
        """The attribute that some data is for. Cytoscape declares its edges' keys for nodes, so any kind's serves."""
        key = data.needed("key", self.file)
        if names := self.names.get(key):
            return names.get(kind) or names.get("all") or next(iter(names.values()))
        if key not in self.undeclared:
            self.undeclared.add(key)
            self.builder.note(f"The key {quoted(key)} is not declared, so it is its attribute's name.")
        return key

    def _directed(self, edge: Element, graph: Element) -> bool:
        own = edge.attributes.get("directed")
        if own is None and "edgedefault" not in graph.attributes:
            self.builder.note("The file does not say whether edges are directed, so they were read as directed.")
        said = graph.attributes.get("edgedefault", "directed") if own is None else own
        words = DIRECTIONS if own is None else TRUTHS
        if said.lower() not in words:
            line = graph.line if own is None else edge.line
            raise self.file.error(
                line, f"expected {'directed or undirected' if own is None else 'true or false'}, not {quoted(said)}."
            )
        return words[said.lower()]

    def _attributes(self, element: Element) -> dict[str, str]:
        given: dict[str, str] = {}
        drawn: list[str] = []
        for child in element.children:
            if child.tag == "locator":
                raise self.file.error(child.line, _UNSUPPORTED["locator"])
            if child.tag == "desc":
                given.setdefault("desc", child.text)
            elif child.tag != "data":
                self.builder.pass_over("elements", child.tag)
            elif child.children:
                self.builder.pass_over("drawing, and other data that is not text", self._name(child, element.tag))
                drawn += _drawn_labels(child)
            elif given.setdefault(name := self._name(child, element.tag), child.text) != child.text:
                raise self.file.error(child.line, f"this {element.tag} has two values for {quoted(name)}.")
        if any(drawn):
            given.setdefault("label", "\n".join(dict.fromkeys(filter(None, drawn))))
        for name in element.attributes:
            if name not in _STRUCTURE.get(element.tag, (name,)):
                self.builder.pass_over(f"XML attributes of {element.tag}s", name)
        return self.defaults.get(element.tag, {}) | given


def read_graphml(file: File, limits: Limits) -> Graph:
    return _GraphMlReader(file, limits).read()
