"""A graph as a game. A position is a node, and its key is the node's number."""

from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote

import numpy as np

from statefold import outcomes
from statefold.errors import BadInputError, NotFoundError, no_such, quoted
from statefold.formats.graph import Column, Graph, GraphGrid
from statefold.formats.stored_graphs import as_bytes, hash_of
from statefold.kernels import I64, U8
from statefold.rules.attributes import ACCEPTING, Attribute, escaped
from statefold.rules.game import Expansion, Game, ImportedGraph, in_batches
from statefold.rules.graphs.appearance import is_appearance, notes_on_arrowheads, with_accepting
from statefold.rules.graphs.board import GridBoard
from statefold.rules.graphs.choices import PREFIX, Choices, find_attribute, reference_to
from statefold.rules.graphs.columns import MOST_VALUES, band_depths, select_items, to_attributes
from statefold.rules.graphs.deadlocks import Deadlocks, find_deadlocks
from statefold.rules.graphs.grids import turns_and_flips
from statefold.rules.graphs.moves import GraphMoves
from statefold.rules.graphs.play import Play, UnclearNumbersError, read_play
from statefold.rules.graphs.symmetries import find_symmetries

_MOST_SUGGESTED_FROM = 5_000
_LINES_ON_A_CARD = 12
_LONGEST_LINE = 400
_OWN_ATTRIBUTES = ("phase", "stage", "status")


class GraphGame(Game):
    notes: list[str]

    def __init__(self, graph: Graph, choices: Choices, hashed: str | None = None):
        """A graph that is kept comes with its hash. It opens even if its numeric outcomes are unclear, without them."""
        if not graph.names:
            raise BadInputError("The graph has no nodes.")
        self.graph = graph
        self.notes = [*graph.notes, *notes_on_arrowheads(graph)]
        self.caption = find_attribute(graph, choices.caption, "label", "caption")
        self._play = play = self._read_play(choices, is_kept=hashed is not None)
        self.moves = moves = GraphMoves(graph, play.endings)
        self.is_deadlock = (moves.counts == 0) & (play.endings == 0)
        if play.endings.any() and not play.players:  # in a puzzle, having no move is failing
            play.endings[self.is_deadlock] = outcomes.SECOND_WINS
        self._starts = self._find_starts(choices.starts) if choices.starts else moves.cover_with_starts(graph.starts)
        declared = 0 if choices.starts else len(set(graph.starts))
        self.start_groups = [each for each in np.split(self._starts, [declared]) if len(each)]
        self._state_facts(hashed or hash_of(as_bytes(graph)), choices)
        self._note_omissions()
        if graph.grid:
            self._add_board(graph.grid)
        if not self.symmetries:  # With them, the search must meet only one position of each class.
            self.reached = moves.reach

    @property
    def imported(self) -> ImportedGraph:  # type: ignore[override]
        return self

    def _read_play(self, choices: Choices, *, is_kept: bool) -> Play:
        self.mover = find_attribute(self.graph, choices.mover, "mover", "mover")
        self.outcome = find_attribute(self.graph, choices.outcome, "outcome", "outcome")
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

    def _find_starts(self, names: list[str]) -> I64:
        try:
            return np.array(list(dict.fromkeys(map(self._find_node, names))), np.int64)
        except BadInputError as error:
            error.field = "starts"
            raise

    def _state_facts(self, hashed: str, choices: Choices) -> None:
        graph = self.graph
        play = self._play
        self.name = PREFIX + hashed
        self.title = graph.title[:100] or "A graph"
        self.fingerprint = self.reference = reference_to(hashed, choices)
        self.rules = (
            f"A graph of {len(graph.names):,} nodes and {len(graph.sources):,} edges. Each edge is a move"
            f"{'' if graph.directed.all() else ', and an undirected one is a move each way'}."
        )
        self.start = int(self._starts[0])
        self.many_starts = len(self._starts) > 1
        first, second = play.players or ("the player", "nobody")
        self.players = first, second
        self.player_count = 0 if not play.endings.any() else 2 if play.players else 1
        self.recipe = ("graph", "puzzle", "default")[self.player_count]
        self.has_draws = bool((play.endings == outcomes.DRAWN).any())
        wins_for_the_other = outcomes.SECOND_WINS >> play.movers[self.moves.sources]
        self.has_losing_moves = bool((play.endings[self.moves.targets] & wins_for_the_other).any())

    def _note_omissions(self) -> None:
        if self.moves.dropped:
            self.notes.append(
                f"Play stops at an outcome, so the moves that lead on from one ({self.moves.dropped:,}) are not made."
            )
        columns = self.graph.node_attributes | self.graph.edge_attributes
        varied = ", ".join(quoted(name) for name, column in columns.items() if len(column.values) > MOST_VALUES)
        if varied:
            self.notes.append(f"With over {MOST_VALUES:,} values, these are shown but cannot be tested: {varied}.")

    def _add_board(self, grid: GraphGrid) -> None:
        """With the symmetries that the enumerated game bears out."""
        graph = self.graph
        if grid.points:
            is_start = np.isin(np.arange(len(graph.names)), self._starts)
            columns = [column.codes for name, column in graph.node_attributes.items() if name != self.caption]
            labels = [is_start, self._play.movers, self._play.endings, *columns]
            self.symmetries = find_symmetries(turns_and_flips(grid), graph.cells, labels, self.moves)
        permutations = self.symmetries.permutations if self.symmetries else [tuple(range(len(grid.points)))]
        self.board = GridBoard(graph, grid, self._play, self.moves, permutations)

    def starts(self) -> Iterator[I64]:
        return in_batches(self._starts)

    def expand(self, keys: I64) -> Expansion:
        children = self.moves.targets[self.moves.leaving(keys)]
        return Expansion(self.moves.counts[keys], self._play.endings[keys], children.astype(np.int64))

    def movers(self, keys: I64) -> U8:
        return self._play.movers[keys]

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return with_accepting(self.graph.node_attributes)

    @cached_property
    def _given(self) -> dict[str, Attribute]:
        """A caption may differ within a class of symmetric positions, and then it is no attribute."""
        return {
            f"node.{name}" if name in _OWN_ATTRIBUTES else name: attribute
            for name, attribute in to_attributes(self._columns).items()
            if not (self.symmetries and name == self.caption)
        }

    @cached_property
    def _stages(self) -> dict[str, Attribute]:
        return band_depths(self.moves.measure_depths(self._starts))

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        return select_items(self._stages | self._given, keys)

    def concept_attributes(self, keys: I64) -> dict[str, Attribute]:
        """With a board or counters, a concept should say what is on them, and not how the game ended."""
        left_out = (self.mover, self.outcome, self.caption) if self.graph.grid else ()
        return select_items({name: each for name, each in self._given.items() if name not in left_out}, keys)

    def find_deadlocks(self, start: int | None = None) -> Deadlocks:
        return find_deadlocks(self, start)

    def edges_of(self, keys: I64) -> I64:
        return self.moves.edges[self.moves.leaving(keys)]

    def move_attributes(self, keys: I64) -> dict[str, Attribute]:
        return select_items(to_attributes(self.graph.edge_attributes), self.edges_of(keys))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.graph.names)}

    def _find_node(self, name: str) -> int:
        if name in self._numbers:
            return self._numbers[name]
        if len(self._numbers) > _MOST_SUGGESTED_FROM:
            raise NotFoundError(f"There is no node called {quoted(name)}.")
        raise no_such("node", name, self._numbers)

    def parse(self, text: str) -> int:
        name = unquote(text)
        return self._find_node(name if name in self._numbers else text)

    def notations(self, keys: I64) -> list[str]:
        return [escaped(self.graph.names[key]) for key in keys.tolist()]

    def written(self, key: int) -> str:
        """The node's own name, unless `parse` would take that for another node's notation."""
        name = self.graph.names[key]
        return name if "%" not in name or self.parse(name) == key else escaped(name)

    def caption_of(self, key: int) -> str:
        """Empty if it has none."""
        return self._columns[self.caption].text(key).strip()[:_LONGEST_LINE] if self.caption else ""

    def cards(self, keys: I64) -> list[tuple[str, ...]]:
        """A caption and the attributes that mean something, or beside a board that is drawn, only the counters."""
        columns = self._columns
        grid = self.graph.grid
        is_drawn = grid and grid.points
        # Counters, and the attributes that say who moves or wins, mean something whatever they are called.
        chosen = (self.mover, self.outcome, *(grid.counters if grid else ()))
        meant = [name for name in columns if name != self.caption and (name in chosen or not is_appearance(name))]
        details = grid.counters if grid and is_drawn else meant

        def line(name: str, text: str) -> str:
            return name if (name, text) == (ACCEPTING, "yes") else f"{name}: {text}"

        def card(key: int) -> tuple[str, ...]:
            lines = [] if is_drawn else [self.caption_of(key) or self.graph.names[key]]
            lines += [line(name, text) for name in details[:_LINES_ON_A_CARD] if (text := columns[name].text(key))]
            return tuple(each[:_LONGEST_LINE] for each in lines)

        return list(map(card, keys.tolist()))

    def move_names(self, parents: I64, children: I64) -> list[str]:
        """An edge's label, or else where it leads."""
        labels = self.graph.edge_attributes.get("label")
        edges = self.moves.edges[self.moves.find(parents, children)].tolist()
        return [
            (labels.text(edge) if labels else "") or f"to {self.graph.names[child]}"
            for edge, child in zip(edges, children.tolist(), strict=True)
        ]
