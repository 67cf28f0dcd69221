"""A folding as an Arrow table, with a row for each position. It is made a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from statefold.arrays import offsets_of
from statefold.engine.folding.language import PLAIN
from statefold.engine.solver import VALUES, values_for_movers
from statefold.formats.graph import Column
from statefold.kernels import I64, AnyArray
from statefold.progress import Progress, silent
from statefold.rules.attributes import as_number
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded
from statefold.views.galleries import Gallery
from statefold.views.position_labels import final_labels, region_levels

_BATCH = 1 << 16
_MOST_CATEGORIES = 4_096
"""Text with more values than this is not dictionary-encoded, since each batch would carry them all."""
_LARGEST_EXACT = 1 << 53


class TableRows(NamedTuple):
    """Real positions, each with its node, its label, and the step that gave the label or 0."""

    keys: I64
    nodes: AnyArray
    labels: AnyArray
    steps: AnyArray


ColumnReader = Callable[[TableRows], pa.Array]


def _categories(texts: Iterable[str | None]) -> pa.Array:
    """The values of a coded column, for `_look_up`."""
    array = pa.array(list(texts), pa.string())
    encoded = array.dictionary_encode()
    return encoded if len(encoded.dictionary) <= _MOST_CATEGORIES else array


def _typed(texts: Sequence[str]) -> pa.Array:
    """As `_categories`, but as numbers if every text is one and nothing is lost, as it would be from 007."""
    numbers = [number for number in map(as_number, texts) if number is not None and abs(number) < _LARGEST_EXACT]
    if not texts or len(numbers) < len(texts):
        return _categories(texts)
    if all(text == str(int(number)) for text, number in zip(texts, numbers, strict=True)):
        return pa.array(list(map(int, numbers)), pa.int64())
    if all(text in (str(number), str(int(number))) for text, number in zip(texts, numbers, strict=True)):
        return pa.array(numbers, pa.float64())
    return _categories(texts)


def _look_up(values: pa.Array, codes_of: Callable[[TableRows], AnyArray]) -> ColumnReader:
    """The column that has `values[code]` in each row, or null for a negative code."""

    def read(rows: TableRows) -> pa.Array:
        codes = codes_of(rows).astype(np.int32)
        return values.take(pa.array(codes, mask=codes < 0))

    return read


def _best_moves(folded: Folded, rows: TableRows) -> pa.Array:
    """The fastest wins, every move that draws, or the slowest losses, in order of name."""
    positions = folded.real
    winners = positions.solution.winners
    plies = positions.solution.plies
    moves = positions.moves(rows.keys, rows.nodes)
    parents = rows.nodes[moves.owners]
    is_next = (winners[parents] == 0) | (plies[moves.targets] == plies[parents] - 1)
    is_best = is_next & (winners[moves.targets] == winners[parents])
    owners = moves.owners[is_best]
    names = pa.array(positions.move_names(rows.keys[owners], moves.children[is_best]), pa.string())
    encoded = names.dictionary_encode()
    ranks = pc.rank(encoded.dictionary).to_numpy().astype(np.int64)[encoded.indices.to_numpy()]
    order = np.argsort(owners << 32 | ranks, kind="stable")
    offsets = offsets_of(np.bincount(owners, minlength=len(rows.keys)))
    return pa.ListArray.from_arrays(offsets.astype(np.int32), names.take(order))


def _play_columns(folded: Folded) -> dict[str, ColumnReader]:
    """What the solver says. They are null in a graph that nobody wins."""
    game = folded.game
    movers = folded.real.space.movers
    solution = folded.real.solution

    def values(rows: TableRows) -> AnyArray:
        return values_for_movers(solution.winners[rows.nodes], movers[rows.nodes])

    def plies(rows: TableRows) -> pa.Array:
        return pa.array(solution.plies[rows.nodes], pa.int32(), mask=solution.winners[rows.nodes] == 0)

    def nulls(kind: pa.DataType) -> ColumnReader:
        return lambda rows: pa.nulls(len(rows.keys), kind)

    if not game.player_count:
        kinds = {"mover": pa.string(), "value": pa.string(), "plies": pa.int32(), "best_moves": pa.list_(pa.string())}
        return {name: nulls(kind) for name, kind in kinds.items()}
    return {
        "mover": _look_up(_categories(game.players), lambda rows: movers[rows.nodes]),
        "value": _look_up(_categories(VALUES), values),
        "plies": plies,
        "best_moves": lambda rows: _best_moves(folded, rows),
    }


def _label_columns(folded: Folded) -> dict[str, ColumnReader]:
    labels = folded.folding.labels
    fields = {
        "label": _categories(None if label.pattern == PLAIN else label.text for label in labels),
        "pattern": _categories(label.pattern if label.collapse else None for label in labels),
        "depth": pa.array([label.depth for label in labels], pa.int32()),
    }
    columns = {name: _look_up(values, lambda rows: rows.labels) for name, values in fields.items()}
    return columns | {"step": lambda rows: pa.array(rows.steps, pa.int32(), mask=rows.steps == 0)}


def _region_columns(folded: Folded) -> dict[str, ColumnReader]:
    """`region` is the outermost. `region_1` is the innermost, and the others lie between."""

    def column(level: I64) -> ColumnReader:
        regions, codes = np.unique(level, return_inverse=True)
        names = [board.notation for board in folded.positions.boards(regions[regions >= 0])]
        codes -= len(regions) - len(names)
        return _look_up(_categories(names), lambda rows: codes[rows.nodes])

    levels = region_levels(folded)
    if not levels:
        return {"region": lambda rows: pa.nulls(len(rows.keys), pa.string())}
    inner = {f"region_{number}": column(level) for number, level in enumerate(levels[:-1], 1)}
    return {"region": column(levels[-1])} | inner


def _attribute_columns(folded: Folded) -> Iterator[tuple[str, ColumnReader]]:
    """An imported graph's attributes as its file has them, or else the space's."""

    def by_key(column: Column) -> ColumnReader:
        return _look_up(_typed(column.values), lambda rows: column.codes[rows.keys])

    def by_node(values: Sequence[str], codes: AnyArray) -> ColumnReader:
        return _look_up(_typed(values), lambda rows: codes[rows.nodes])

    if imported := folded.game.imported:
        return ((name, by_key(column)) for name, column in imported.graph.node_attributes.items())
    return ((name, by_node(each.values, each.codes)) for name, each in folded.real.space.attributes.items())


def _board_columns(folded: Folded, keys: I64) -> Iterator[tuple[str, pa.Array]]:
    """The letter on each point, and the counters that are not attributes already."""
    game = folded.game
    board = game.board
    if not board:
        return
    letters = _categories(kind.letter for kind in board.kinds)
    for name, kinds in zip(board.geometry.names, board.cells(keys).T, strict=True):
        yield f"cell_{name}", letters.take(np.ascontiguousarray(kinds))
    for counter, counts in () if game.imported else zip(board.counters, board.counts(keys).T, strict=True):
        owner = "" if counter.player is None else f"{game.players[counter.player]} "
        yield owner + counter.name, pa.array(np.ascontiguousarray(counts))


def _distinct_names(names: Iterable[str]) -> list[str]:
    """A name that an earlier one has, in any letter case, gets `own_` in front."""
    distinct: dict[str, str] = {}
    for name in names:
        while name.lower() in distinct:
            name = f"own_{name}"
        distinct[name.lower()] = name
    return list(distinct.values())


class PositionTable:
    def __init__(self, folded: Folded, *, cells: bool = False, concepts: Mapping[str, Sequence[Concept]] = {}):
        """Each of `concepts` is a column that says whether a board shows any of them, from its mover's side.

        Raises `BadInputError` for a concept that the game cannot show.
        """
        self._folded = folded
        self._has_cells = cells
        self._concepts = concepts
        self._own = _play_columns(folded) | _label_columns(folded) | _region_columns(folded)
        self._attributes = list(_attribute_columns(folded))
        self._schema = self._batch(self._rows_of(np.empty(0, np.int64))).schema

    def _shown(self, keys: I64) -> Iterator[tuple[str, pa.Array]]:
        features = self._folded.game.features
        for name, concepts in self._concepts.items():
            look = features.look(keys)
            yield name, pa.array(np.any([features.shows(concept, look) for concept in concepts], axis=0))

    def _batch(self, rows: TableRows) -> pa.RecordBatch:
        columns = [
            ("position", pa.array(self._folded.game.all_written(rows.keys), pa.string())),
            *((name, read(rows)) for name, read in self._own.items()),
            *(_board_columns(self._folded, rows.keys) if self._has_cells else ()),
            *((name, read(rows)) for name, read in self._attributes),
            *(self._shown(rows.keys) if self._concepts else ()),
        ]
        names, arrays = zip(*columns, strict=True)
        return pa.RecordBatch.from_arrays(list(arrays), _distinct_names(names))

    def _rows_of(self, nodes: I64) -> TableRows:
        """A row for each class that the nodes stand for, under the symmetry setting."""
        positions = self._folded.real
        keys = positions.keys[nodes]
        if len(positions.shown) < len(positions.working):
            images = positions.working.images(keys)
            classes = np.sort(positions.shown.canonical(images.ravel()).reshape(images.shape))
            is_new = np.diff(classes, prepend=-1) != 0
            keys = classes[is_new]
            nodes = np.repeat(nodes, is_new.sum(axis=1))
        return TableRows(keys, nodes, *final_labels(self._folded, nodes))

    def _reader(self, parts: Iterable[TableRows]) -> pa.RecordBatchReader:
        return pa.RecordBatchReader.from_batches(self._schema, map(self._batch, parts))

    def of_space(self, progress: Progress = silent) -> pa.RecordBatchReader:
        """Every position, with its last label."""
        positions = self._folded.real
        size = len(positions.space)
        at_once = _BATCH * len(positions.shown) // len(positions.working)

        def parts() -> Iterator[TableRows]:
            for first in range(0, size, at_once):
                progress("writing", first / size, "")
                yield self._rows_of(np.arange(first, min(first + at_once, size)))

        return self._reader(parts())

    def of_gallery(self, gallery: Gallery, offset: int, limit: int) -> pa.RecordBatchReader:
        """Some of a gallery's boards, in its order and with its labels. A merged node gives its members."""
        folded = self._folded
        derived = folded.folding.derived

        def parts() -> Iterator[TableRows]:
            for first in range(offset, min(offset + limit, gallery.size), _BATCH):
                keys, nodes, cells = gallery.entries(first, min(_BATCH, offset + limit - first))
                if derived:
                    nodes, owners = derived.real_members(nodes.astype(np.int64))
                    cells = cells[owners]
                    keys = folded.real.keys[nodes]
                yield TableRows(keys, nodes, gallery.census.labels[cells], gallery.census.since[cells].astype(np.int32))

        return self._reader(parts())
