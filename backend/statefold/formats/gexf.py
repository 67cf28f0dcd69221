"""Reading GEXF, Gephi's format. A graph that changes with time is read whole."""

from statefold.errors import quoted
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import DIRECTIONS, Builder
from statefold.formats.text import File
from statefold.formats.xml_elements import Element, elements

_WANTED = {"attribute": ("attributes",), "node": ("nodes",), "edge": ("edges",), "graph": ("gexf",), "meta": ("gexf",)}
_LAYOUT = ("color", "position", "size", "shape", "thickness")


class _GexfReader:
    def __init__(self, file: File, limits: Limits):
        self.file = file
        self.builder = Builder(file, limits)
        self.names: dict[tuple[str, str], str] = {("edge", "weight"): "weight"}
        self.defaults: dict[str, dict[str, str]] = {}

    def read(self) -> Graph:
        file, builder, graphs = self.file, self.builder, 0
        for element in elements(file, "gexf", _WANTED):
            if element.tag == "attribute" and element.parent:
                kind, key = element.parent.attributes.get("class", "node"), element.needed("id", file)
                name = self.names[kind, key] = element.attributes.get("title", key)
                for child in element.children:
                    if child.tag == "default":
                        self.defaults.setdefault(kind, {})[name] = child.text
            elif element.tag == "node":
                given = self._attributes(element, ("id",))
                if group := element.within("node"):
                    given.setdefault("parent", group.needed("id", file))
                    builder.note("Nested nodes were flattened. A node's 'parent' is the node that held it.")
                builder.node(element.needed("id", file), element.line, given)
            elif element.tag == "edge":
                if "id" in element.attributes:
                    builder.pass_over("what only identifies an edge", "id")
                given = self._attributes(element, ("id", "source", "target", "type"))
                ends = element.needed("source", file), element.needed("target", file)
                builder.edge(*ends, self._directed(element), element.line, given)
            elif element.tag == "meta":
                for child in element.children:
                    builder.describe(child.tag, child.text, child.line)
            elif element.tag == "graph":
                if (graphs := graphs + 1) > 1:
                    raise file.error(element.line, "a second graph begins here. Keep one graph in a file.")
                for name, value in element.attributes.items():
                    if name not in ("defaultedgetype", "mode"):
                        builder.describe(name, value, element.line)
        return builder.finish()

    def _directed(self, edge: Element) -> bool:
        graph = edge.within("graph") or edge
        holder, name = (edge, "type") if "type" in edge.attributes else (graph, "defaultedgetype")
        if name not in holder.attributes:
            self.builder.note("The file does not say that edges are directed, so they are undirected.")
        said = holder.attributes.get(name, "undirected")
        if said.lower() not in DIRECTIONS:
            raise self.file.error(holder.line, f"{quoted(said)} is not a direction. Use directed or undirected.")
        return DIRECTIONS[said.lower()]

    def _attributes(self, element: Element, structure: tuple[str, ...]) -> dict[str, str]:
        values: dict[str, dict[str, None]] = {
            name: {value: None} for name, value in element.attributes.items() if name not in structure
        }
        for child in element.descendants():
            if child.tag == "attvalue":
                key = child.attributes.get("id") or child.needed("for", self.file)  # GEXF 1.0 says `id`
                if (name := self.names.get((element.tag, key))) is None:
                    raise self.file.error(
                        child.line, f"the {element.tag} attribute {quoted(key)} is not declared above."
                    )
                values.setdefault(name, {})[child.needed("value", self.file)] = None
                if child.attributes.keys() - {"id", "for", "value"}:
                    self.builder.pass_over("the times at which values hold", name)
            elif child.tag == "parent":
                values.setdefault("parent", {})[child.needed("for", self.file)] = None
            elif child.tag not in ("attvalues", "nodes", "edges", "parents"):
                self.builder.pass_over("layout" if child.tag in _LAYOUT else "elements", child.tag)
        for name, several in values.items():
            if len(several) > 1:
                self.builder.note(f"Where {quoted(name)} has several values, they were joined by commas.")
        return self.defaults.get(element.tag, {}) | {name: ", ".join(each) for name, each in values.items()}


def read_gexf(file: File, limits: Limits) -> Graph:
    return _GexfReader(file, limits).read()
