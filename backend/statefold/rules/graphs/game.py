"""A position is a node, and its key is the node's place in the file."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Literal
from urllib.parse import unquote

import numpy as np

from statefold import outcomes
from statefold.arrays import offsets_of, spans
from statefold.errors import BadInputError, NotFoundError, no_such, quoted
from statefold.formats.graph import Column, Graph
from statefold.formats.stored_graphs import as_bytes, hash_of
from statefold.kernels import I64, U8, AnyArray
from statefold.rules.attributes import Attribute, as_number, escaped
from statefold.rules.game import Expansion, Game, ImportedGraph, in_batches
from statefold.rules.graphs.choices import PREFIX, Choices, attribute_called, reference_to
from statefold.rules.graphs.play import Play, UnclearNumbersError, read_play
from statefold.searches import breadth_first, components

MOST_VALUES = 60_000
"""Codes have 16 bits."""
UNSET = "(none)"
_MOST_STAGES = 14
_MOST_SUGGESTED_FROM = 5_000
_LINES_ON_A_CARD, _LONGEST_LINE = 12, 400
_SIDES: tuple[Literal["left"], Literal["right"]] = ("left", "right")
_OWN_ATTRIBUTES = ("phase", "stage", "status")


def _in_order(title: str, column: Column) -> Attribute:
    """With numbers in order of size, and a value for those that have none."""
    numbers = list(map(as_number, column.values))
    order = sorted(range(len(numbers)), key=lambda i: (numbers[i] is None, numbers[i] or 0, column.values[i]))
    values = [column.values[i] for i in order] + [UNSET] * bool((column.codes < 0).any())
    return Attribute.of(title, values, np.append(np.argsort(np.array(order, np.int64)), len(order))[column.codes])


def _part(attributes: dict[str, Attribute], which: AnyArray) -> dict[str, Attribute]:
    return {name: Attribute(each.title, each.values, each.codes[which]) for name, each in attributes.items()}


class GraphGame(Game):
    notes: list[str]

    def __init__(self, graph: Graph, choices: Choices, hashed: str | None = None):
        """A graph that is kept comes with its hash. It opens even if its numeric outcomes are unclear, without them."""
        if not graph.names:
            raise BadInputError("The graph has no nodes.")
        self.graph, self.notes = graph, list(graph.notes)
        is_kept = hashed is not None
        hashed = hashed or hash_of(as_bytes(graph))
        self.name, self.title = PREFIX + hashed, graph.title[:100] or "A graph"
        self.fingerprint = self.reference = reference_to(hashed, choices)
        self.caption = attribute_called(graph, choices.caption, "label", "caption")
        self._play = play = self._read_play(choices, is_kept)
        self._lay_out(play.endings)
        if play.endings.any() and not play.players:  # in a puzzle, having no move is failing
            play.endings[(np.diff(self._offsets) == 0) & (play.endings == 0)] = outcomes.SECOND_WINS
        self._starts = self._chosen(choices.starts) if choices.starts else self._covering()
        self.start, self.many_starts = int(self._starts[0]), len(self._starts) > 1

        ends, wins = play.endings[self._targets], outcomes.FIRST_WINS | outcomes.SECOND_WINS
        losing = ends & wins & ~(outcomes.FIRST_WINS << np.repeat(play.movers, np.diff(self._offsets)))
        self.player_count = 0 if not play.endings.any() else 2 if play.players else 1
        self.has_draws = bool((play.endings == outcomes.DRAWN).any())
        self.has_losing_moves = bool(losing.any())
        self.recipe = ("graph", "puzzle", "default")[self.player_count]
        first, second = play.players or ("the player", "nobody")
        self.players = first, second
        self.rules = (
            f"A graph of {len(graph.names):,} nodes and {len(graph.sources):,} edges. Each edge is a move"
            f"{'' if graph.directed.all() else ', and an undirected one is a move each way'}."
        )
        columns = graph.node_attributes | graph.edge_attributes
        if varied := [quoted(name) for name, column in columns.items() if len(column.values) > MOST_VALUES]:
            self.notes.append(
                f"With over {MOST_VALUES:,} values, these are shown but cannot be tested: {', '.join(varied)}."
            )

    @property
    def imported(self) -> ImportedGraph:  # type: ignore[override]
        return self

    def _read_play(self, choices: Choices, is_kept: bool) -> Play:
        self.mover = attribute_called(self.graph, choices.mover, "mover", "mover")
        self.outcome = attribute_called(self.graph, choices.outcome, "outcome", "outcome")
        self.unclear_outcome: str | None = None
        while True:
            try:
                return read_play(self.graph, self.mover, self.outcome, choices.numbers)
            except UnclearNumbersError as error:
                if not is_kept:
                    raise
                self.unclear_outcome = self.outcome
                self.outcome = None
                self.notes.append(f"{error.doubt} It has no outcomes until you choose Numbers on its import page.")
            except BadInputError as error:
                # An attribute that only happens to have the usual name stays an ordinary one.
                if getattr(choices, error.field or "") is not None:
                    raise
                setattr(self, error.field or "", None)
                self.notes.append(error.message)

    def _lay_out(self, endings: U8) -> None:
        graph = self.graph
        backward = np.flatnonzero(~graph.directed & (graph.sources != graph.targets))
        edges = np.append(np.arange(len(graph.sources)), backward)
        sources, targets = (
            np.append(graph.sources, graph.targets[backward]),
            np.append(graph.targets, graph.sources[backward]),
        )
        played = np.flatnonzero(endings[sources] == 0)
        if len(played) < len(edges):
            left = len(edges) - len(played)
            self.notes.append(f"Play stops at an outcome, so the moves that lead on from one ({left:,}) are not made.")
        order = played[np.argsort(sources[played], kind="stable")]
        self._offsets = offsets_of(np.bincount(sources[played], minlength=len(graph.names)))
        self._targets, self._edges = targets[order], edges[order]

    def _chosen(self, names: list[str]) -> I64:
        try:
            return np.array(list(dict.fromkeys(self._node(name, name) for name in names)), np.int64)
        except BadInputError as error:
            error.field = "starts"
            raise

    def _covering(self) -> I64:
        """The file's own starts, then the first node of each part that nothing else leads into."""
        parts = components(self._offsets, self._targets, np.ones(len(self._targets), np.bool_))
        declared = np.array(list(dict.fromkeys(self.graph.starts)), np.int64)
        entered = np.zeros(parts.max() + 1, np.bool_)
        entered[parts[self._targets][parts[self._targets] != np.repeat(parts, np.diff(self._offsets))]] = True
        entered[parts[declared]] = True
        return np.append(declared, np.sort(np.unique(parts, return_index=True)[1][~entered]))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.graph.names)}

    def _node(self, name: str, written: str) -> int:
        for form in (name, written):
            if form in self._numbers:
                return self._numbers[form]
        if len(self._numbers) > _MOST_SUGGESTED_FROM:
            raise NotFoundError(f"There is no node called {quoted(written)}.")
        raise no_such("node", written, self._numbers)

    def starts(self) -> Iterator[I64]:
        return in_batches(self._starts)

    def reached(self, starts: I64) -> I64:
        return breadth_first(self._offsets, self._targets, starts)[0].astype(np.int64)

    def expand(self, keys: I64) -> Expansion:
        counts = (self._offsets[keys + 1] - self._offsets[keys]).astype(np.int32)
        return Expansion(
            counts, self._play.endings[keys], self._targets[spans(self._offsets, keys)[0]].astype(np.int64)
        )

    def movers(self, keys: I64) -> U8:
        return self._play.movers[keys]

    @cached_property
    def _given(self) -> dict[str, Attribute]:
        return {
            f"node.{name}" if name in _OWN_ATTRIBUTES else name: _in_order(name, column)
            for name, column in self.graph.node_attributes.items()
            if len(column.values) <= MOST_VALUES
        }

    @cached_property
    def _stages(self) -> dict[str, Attribute]:
        depths = breadth_first(self._offsets, self._targets, self._starts)[1]
        deepest = int(depths.max())
        width = deepest // _MOST_STAGES + 1
        bands = [(low, min(low + width - 1, deepest)) for low in range(0, deepest + 1, width)]
        names = [f"{low}" if low == high else f"{low} to {high}" for low, high in bands]
        stages = Attribute.of(
            "Distance from a start", [*names, "not reached"], np.where(depths < 0, len(names), depths // width)
        )
        return {"phase": Attribute.of("Phase", ["distance from a start"], np.zeros(len(depths))), "stage": stages}

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        return _part(self._stages | self._given, keys)

    def edges_of(self, keys: I64) -> I64:
        """The file's edge behind each move of these positions."""
        return self._edges[spans(self._offsets, keys)[0]]

    def move_attributes(self, keys: I64) -> dict[str, Attribute]:
        columns = self.graph.edge_attributes.items()
        given = {name: _in_order(name, column) for name, column in columns if len(column.values) <= MOST_VALUES}
        return _part(given, self.edges_of(keys))

    def concept_attributes(self, keys: I64) -> dict[str, Attribute]:
        return _part(self._given, keys)

    def parse(self, text: str) -> int:
        return self._node(unquote(text), text)

    def notations(self, keys: I64) -> list[str]:
        return [escaped(self.graph.names[key]) for key in keys.tolist()]

    def written(self, key: int) -> str:
        return self.graph.names[key]

    def cards(self, keys: I64) -> list[tuple[str, ...]]:
        columns = self.graph.node_attributes
        details = [name for name in columns if name != self.caption][:_LINES_ON_A_CARD]

        def value(name: str | None, key: int) -> str:
            return columns[name].text(key) if name else ""

        def card(key: int) -> tuple[str, ...]:
            lines = [value(self.caption, key).strip() or self.graph.names[key]]
            lines += [f"{name}: {text}" for name in details if (text := value(name, key))]
            return tuple(line[:_LONGEST_LINE] for line in lines)

        return list(map(card, keys.tolist()))

    def move_names(self, parents: I64, children: I64) -> list[str]:
        """An edge's label, or else where it leads."""
        distinct = np.unique(parents)
        moves, owners = spans(self._offsets, distinct)
        pairs = distinct[owners] << 32 | self._targets[moves]
        order, wanted = np.argsort(pairs, kind="stable"), parents << 32 | children
        firsts, ends = (np.searchsorted(pairs[order], wanted, side).tolist() for side in _SIDES)
        labels, mentions, names = self.graph.edge_attributes.get("label"), Counter[int](), []
        for first, end, child in zip(firsts, ends, children.tolist(), strict=True):
            edge = self._edges[moves[order[first + mentions[first] % (end - first)]]]
            mentions[first] += 1
            label = labels.text(edge) if labels else ""
            names.append(label or f"to {self.graph.names[child]}")
        return names
