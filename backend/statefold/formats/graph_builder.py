"""Gathering a graph as a reader finds it, with the checks that every format shares."""

import json
from array import array
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, count

import numpy as np

from statefold.errors import BadInputError, TooLargeError, quoted
from statefold.formats.escaping import ESCAPED, unescaped
from statefold.formats.graph import Column, Graph, Limits
from statefold.formats.text import File, listed

TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
DIRECTIONS = {"directed": True, "undirected": False, "mutual": False}


def numbering() -> defaultdict[str, int]:
    """Numbers each text when it is first looked up."""
    return defaultdict(count().__next__)


def check_positions(nodes: int, name: str, limits: Limits) -> None:
    if nodes > limits.positions:
        raise TooLargeError(
            f"{name} has more than {limits.positions:,} nodes. "
            "Raise STATEFOLD_MAX_POSITIONS, or past ten million STATEFOLD_MAX_MEMORY, to read it."
        )


class Attributes:
    """Columns in the making. A later value for an item replaces an earlier one."""

    def __init__(self) -> None:
        self._columns: defaultdict[str, tuple[defaultdict[str, int], array[int], array[int]]] = defaultdict(
            lambda: (numbering(), array("i"), array("i"))
        )

    def __len__(self) -> int:
        return len(self._columns)

    def set(self, item: int, given: Mapping[str, str]) -> None:
        for name, value in given.items():
            values, items, codes = self._columns[name]
            items.append(item)
            codes.append(values[value])

    def extend(self, name: str, first: int, texts: Sequence[str]) -> None:
        """Give a value to each item from `first` on. An empty text is no value."""
        values, items, codes = self._columns[name]
        items.fromlist(list(compress(count(first), texts)))
        codes.fromlist(list(map(values.__getitem__, filter(None, texts))))

    def columns(self, length: int) -> dict[str, Column]:
        columns = {}
        for name, (values, items, codes) in self._columns.items():
            if items:
                dense = np.full(length, -1, np.int32)
                given, last = np.unique(np.asarray(items)[::-1], return_index=True)
                dense[given] = np.asarray(codes)[::-1][last]
                used = np.unique(dense[given])
                every = list(values)
                dense[given] = np.searchsorted(used, dense[given])
                columns[name] = Column(tuple(every[code] for code in used.tolist()), dense)
        return columns


class Builder:
    """A reader tells it where things are by a place: a line, or anything that `line_of` turns into one."""

    def __init__(self, file: File, limits: Limits, line_of: Callable[[int], int] = int):
        self.file = file
        self.limits = limits
        self.line_of = line_of
        self.numbers: dict[str, int] = {}
        self.node_attributes = Attributes()
        self.edge_attributes = Attributes()
        self.notes = dict.fromkeys(file.notes)
        self.edges = 0
        self._declared_at = array("q")
        self._named = numbering()  # An edge may name a node that is declared later.
        self._ends = array("i")
        self._edges_at = array("q")
        self._directed = bytearray()
        self._about: dict[str, tuple[str, int]] = {}
        self._passed: defaultdict[str, dict[str, None]] = defaultdict(dict)

    def error(self, place: int, cause: str) -> BadInputError:
        return self.file.error(self.line_of(place), cause)

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def pass_over(self, kind: str, name: str) -> None:
        self._passed[kind][name] = None

    def describe(self, name: str, value: str, place: int) -> None:
        """Take an attribute of the whole graph."""
        self._about[name] = value, place

    def node(self, name: str, place: int, attributes: Mapping[str, str]) -> int:
        if name in self.numbers:
            first = self.line_of(self._declared_at[self.numbers[name]])
            raise self.error(place, f"the node {quoted(name)} is declared twice, first on line {first}.")
        number = self.numbers[name] = len(self.numbers)
        check_positions(number + 1, self.file.name, self.limits)
        self._declared_at.append(place)
        self._give(self.node_attributes, number, attributes)
        return number

    def edge(self, source: str, target: str, directed: bool, place: int, attributes: Mapping[str, str]) -> None:
        self._ends.append(self._named[source])
        self._ends.append(self._named[target])
        self._edges_at.append(place)
        self._directed.append(directed)
        self._give(self.edge_attributes, self.edges, attributes)
        self.edges += 1

    def set_direction(self, edge: int, directed: bool) -> None:
        self._directed[edge] = directed

    def _give(self, columns: Attributes, item: int, attributes: Mapping[str, str]) -> None:
        if attributes:
            columns.set(item, attributes)
            self.check_room(4 * len(columns) * item, "its attributes")

    def many_edges(
        self, sources: Sequence[str], targets: Sequence[str], directed: Sequence[bool], places: Sequence[int]
    ) -> None:
        ends = [""] * (2 * len(sources))
        ends[::2], ends[1::2] = sources, targets
        self._ends.fromlist(list(map(self._named.__getitem__, ends)))
        check_positions(len(self._named), self.file.name, self.limits)
        self._edges_at.fromlist(list(places))
        self._directed.extend(directed)
        self.edges += len(sources)

    def check_room(self, size: int, what: str) -> None:
        """Refuse a small file that stands for a huge graph."""
        if size > self.limits.unpacked:
            raise TooLargeError(
                f"{self.file.name}: {what} would take more than {self.limits.unpacked:,} bytes. "
                "Raise STATEFOLD_MAX_UNPACKED to read it."
            )

    def finish(self, *, declared: str | None = "declared") -> Graph:
        """Every node of an edge must be `declared`; or, with None, the edges alone give the nodes."""
        ends = np.asarray(self._ends, np.int32)
        if declared is None:
            self.numbers = dict(self._named)
        else:
            ends = np.array([self.numbers.get(name, -1) for name in self._named], np.int32)[ends]
            if (ends < 0).any():
                end = int(np.argmax(ends < 0))
                name, way = list(self._named)[self._ends[end]], "to" if end % 2 else "from"
                raise self.error(
                    self._edges_at[end // 2], f"an edge leads {way} {quoted(name)}, which is not {declared}."
                )
        check_positions(len(self.numbers), self.file.name, self.limits)
        if not self.numbers:
            raise self.file.error(self.file.last_line, "the file ends without a single node.")
        cells = len(self.node_attributes) * len(self.numbers) + len(self.edge_attributes) * self.edges
        self.check_room(4 * cells, "its attributes")
        title = next((self._about.pop(key)[0] for key in ("title", "name", "label") if key in self._about), "")
        starts, players = self._starts(), self._list("players")
        spelt = self._about.pop(ESCAPED, None)
        for name in self._about:
            self.pass_over("attributes of the whole graph", name)
        graph = Graph(
            names=list(self.numbers),
            sources=ends[::2].copy(),
            targets=ends[1::2].copy(),
            directed=np.frombuffer(self._directed, np.bool_).copy(),
            node_attributes=self.node_attributes.columns(len(self.numbers)),
            edge_attributes=self.edge_attributes.columns(self.edges),
            title=title,
            starts=starts,
            players=players,
            notes=(*self.notes, *(f"Passed over {kind}: {listed(names)}." for kind, names in self._passed.items())),
        )
        if spelt and len(set((graph := unescaped(graph)).names)) < len(graph.names):
            raise self.error(spelt[1], "two nodes have the same name once their escapes are read.")
        return graph

    def _list(self, key: str) -> tuple[str, ...]:
        """The graph's attribute of that name, if it is a JSON list of names."""
        try:
            names = json.loads(self._about[key][0], parse_int=str)
            "".join(names).encode()
        except (KeyError, ValueError, TypeError, RecursionError):
            return ()
        if not isinstance(names, list):
            return ()
        del self._about[key]
        return tuple(names)

    def _starts(self) -> tuple[int, ...]:
        place = self._about.get("starts", ("", 0))[1]
        try:
            return tuple(self.numbers[name] for name in self._list("starts"))
        except KeyError as error:
            raise self.error(place, f"the start {quoted(error.args[0])} is not a node.") from None
