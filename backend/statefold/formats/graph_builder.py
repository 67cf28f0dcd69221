"""Building a `Graph` from what a reader finds, with the checks that every format shares."""

import json
from array import array
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, count

import numpy as np

from statefold.errors import BadInputError, TooLargeError, quoted
from statefold.formats.escaping import ESCAPED_MARKER, unescape_graph
from statefold.formats.graph import Column, Graph, Limits
from statefold.formats.text import File, quote_list

TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
DIRECTIONS = {"directed": True, "undirected": False, "mutual": False}
SECOND_GRAPH = "a second graph begins here. Keep one graph in a file."
ASSUMED_DIRECTED = "The file does not say whether edges are directed, so they were read as directed."


def _new_numbering() -> defaultdict[str, int]:
    """A dict that gives each new key the next number, from 0."""
    return defaultdict(count().__next__)


def check_node_count(nodes: int, name: str, limits: Limits) -> None:
    if nodes > limits.positions:
        raise TooLargeError(
            f"{name} has more than {limits.positions:,} nodes. "
            "Raise STATEFOLD_MAX_POSITIONS, or past ten million STATEFOLD_MAX_MEMORY, to read it."
        )


class ColumnBuilder:
    """Collects the attributes of nodes or of edges. A later value for an item replaces an earlier one."""

    def __init__(self) -> None:
        self._columns: defaultdict[str, tuple[defaultdict[str, int], array[int], array[int]]] = defaultdict(
            lambda: (_new_numbering(), array("i"), array("i"))
        )

    def __len__(self) -> int:
        return len(self._columns)

    def set(self, item: int, attributes: Mapping[str, str]) -> None:
        for name, value in attributes.items():
            values, items, codes = self._columns[name]
            items.append(item)
            codes.append(values[value])

    def extend(self, name: str, first: int, texts: Sequence[str]) -> None:
        """Give a value to each item from `first` on. An empty text is no value."""
        values, items, codes = self._columns[name]
        items.fromlist(list(compress(count(first), texts)))
        codes.fromlist(list(map(values.__getitem__, filter(None, texts))))

    def columns(self, length: int) -> dict[str, Column]:
        """A column of `length` items for each attribute that has a value. Replaced values are left out."""
        columns = {}
        for name, (values, items, codes) in self._columns.items():
            if items:
                # Reversed, so that `unique` finds each item's last value.
                set_items, last = np.unique(np.asarray(items)[::-1], return_index=True)
                used_codes, new_codes = np.unique(np.asarray(codes)[::-1][last], return_inverse=True)
                all_codes = np.full(length, -1, np.int32)
                all_codes[set_items] = new_codes
                texts = list(values)
                columns[name] = Column(tuple(texts[code] for code in used_codes.tolist()), all_codes)
        return columns


class GraphBuilder:
    """Collects a file's nodes, edges and notes.

    A `place` says where an item stands in the file: a line, or any number that `line_of` turns into one for an error.
    """

    def __init__(self, file: File, limits: Limits, line_of: Callable[[int], int] = int):
        self.file = file
        self.limits = limits
        self.line_of = line_of
        self.node_numbers: dict[str, int] = {}
        self.node_attributes = ColumnBuilder()
        self.edge_attributes = ColumnBuilder()
        self.notes = dict.fromkeys(file.notes)
        self.edge_count = 0
        self._node_places = array("q")
        self._endpoint_numbers = _new_numbering()  # An edge may name a node that is declared later.
        self._endpoints = array("i")
        self._edge_places = array("q")
        self._directed = bytearray()
        self._graph_attributes: dict[str, tuple[str, int]] = {}
        self._ignored: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def error(self, place: int, cause: str) -> BadInputError:
        return self.file.error(self.line_of(place), cause)

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def note_ignored(self, kind: str, name: str) -> None:
        self._ignored[kind][name] = None

    def set_graph_attribute(self, name: str, value: str, place: int) -> None:
        self._graph_attributes[name] = value, place

    def add_node(self, name: str, place: int, attributes: Mapping[str, str]) -> None:
        if name in self.node_numbers:
            first = self.line_of(self._node_places[self.node_numbers[name]])
            raise self.error(place, f"the node {quoted(name)} is declared twice, first on line {first}.")
        number = self.node_numbers[name] = len(self.node_numbers)
        check_node_count(number + 1, self.file.name, self.limits)
        self._node_places.append(place)
        self._set_attributes(self.node_attributes, number, attributes)

    def add_edge(self, source: str, target: str, directed: bool, place: int, attributes: Mapping[str, str]) -> None:
        self._endpoints.append(self._endpoint_numbers[source])
        self._endpoints.append(self._endpoint_numbers[target])
        self._edge_places.append(place)
        self._directed.append(directed)
        self._set_attributes(self.edge_attributes, self.edge_count, attributes)
        self.edge_count += 1

    def set_direction(self, edge: int, directed: bool) -> None:
        self._directed[edge] = directed

    def _set_attributes(self, columns: ColumnBuilder, item: int, attributes: Mapping[str, str]) -> None:
        if attributes:
            columns.set(item, attributes)
            self.check_memory(4 * len(columns) * item, "its attributes")

    def add_edges(
        self, sources: Sequence[str], targets: Sequence[str], directed: Sequence[bool], places: Sequence[int]
    ) -> None:
        ends = [""] * (2 * len(sources))
        ends[::2] = sources
        ends[1::2] = targets
        self._endpoints.fromlist(list(map(self._endpoint_numbers.__getitem__, ends)))
        check_node_count(len(self._endpoint_numbers), self.file.name, self.limits)
        self._edge_places.fromlist(list(places))
        self._directed.extend(directed)
        self.edge_count += len(sources)

    def check_memory(self, size: int, what: str) -> None:
        """Raise `TooLargeError` if `size` bytes are past the limit. A small file can stand for a huge graph."""
        if size > self.limits.unpacked:
            raise TooLargeError(
                f"{self.file.name}: {what} would take more than {self.limits.unpacked:,} bytes. "
                "Raise STATEFOLD_MAX_UNPACKED to read it."
            )

    def finish(self, *, declared: str | None = "declared") -> Graph:
        """Check and return the graph.

        An edge to a node that was not added is an error, which says that the node "is not `declared`".
        If `declared` is None, the edges alone give the nodes.
        """
        ends = np.asarray(self._endpoints, np.int32)
        if declared is None:
            self.node_numbers = dict(self._endpoint_numbers)
        else:
            ends = np.array([self.node_numbers.get(name, -1) for name in self._endpoint_numbers], np.int32)[ends]
            if (ends < 0).any():
                raise self._undeclared_node(int(np.argmax(ends < 0)), declared)
        node_count = len(self.node_numbers)
        check_node_count(node_count, self.file.name, self.limits)
        if not node_count:
            raise self.file.error(self.file.last_line, "the file ends without a single node.")
        cells = len(self.node_attributes) * node_count + len(self.edge_attributes) * self.edge_count
        self.check_memory(4 * cells, "its attributes")

        unused = self._graph_attributes
        title = next((unused.pop(key)[0] for key in ("title", "name", "label") if key in unused), "")
        starts = self._pop_starts()
        players = self._pop_name_list("players")
        escape_marker = unused.pop(ESCAPED_MARKER, None)
        for name in unused:
            self.note_ignored("attributes of the whole graph", name)
        ignored = [f"Passed over {kind}: {quote_list(names)}." for kind, names in self._ignored.items()]
        graph = Graph(
            names=list(self.node_numbers),
            sources=ends[::2].copy(),
            targets=ends[1::2].copy(),
            directed=np.frombuffer(self._directed, np.bool_).copy(),
            node_attributes=self.node_attributes.columns(node_count),
            edge_attributes=self.edge_attributes.columns(self.edge_count),
            title=title,
            starts=starts,
            players=players,
            notes=(*self.notes, *ignored),
        )
        if escape_marker:
            graph = unescape_graph(graph)
            if len(set(graph.names)) < node_count:
                raise self.error(escape_marker[1], "two nodes have the same name once their escapes are read.")
        return graph

    def _undeclared_node(self, endpoint: int, declared: str) -> BadInputError:
        edge, is_target = divmod(endpoint, 2)
        name = list(self._endpoint_numbers)[self._endpoints[endpoint]]
        cause = f"an edge leads {'to' if is_target else 'from'} {quoted(name)}, which is not {declared}."
        return self.error(self._edge_places[edge], cause)

    def _pop_name_list(self, key: str) -> tuple[str, ...]:
        """Remove and return the graph's attribute `key` if it is a JSON list of names. Otherwise return ()."""
        try:
            names = json.loads(self._graph_attributes[key][0], parse_int=str)
            "".join(names).encode()  # Raises unless every name is valid text.
        except (KeyError, ValueError, TypeError, RecursionError):
            return ()
        if not isinstance(names, list):
            return ()
        del self._graph_attributes[key]
        return tuple(names)

    def _pop_starts(self) -> tuple[int, ...]:
        place = self._graph_attributes.get("starts", ("", 0))[1]
        try:
            return tuple(self.node_numbers[name] for name in self._pop_name_list("starts"))
        except KeyError as error:
            raise self.error(place, f"the start {quoted(error.args[0])} is not a node.") from None
