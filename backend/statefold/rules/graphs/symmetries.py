"""Which turns and flips of a board are symmetries of the enumerated game.

Nodes with equal boards may differ in something that the board does not show, such as a ko. Colour refinement tells
them apart by their neighbours, and so proposes an image for each node. The proposal is then checked exactly.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from statefold.kernels import I32, I64, U8, U64, AnyArray
from statefold.rules.graphs.moves import GraphMoves
from statefold.rules.symmetry import Permutation, Symmetries, TableSymmetries

_MOST_REFINEMENTS = 32


def _scramble(values: U64) -> U64:
    """The finalizer of SplitMix64."""
    values = (values ^ values >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ values >> 27) * np.uint64(0x94D049BB133111EB)
    return (values ^ values >> 31).astype(np.uint64, copy=False)


def _hash_rows(columns: Iterable[AnyArray], size: int) -> U64:
    hashes = np.ones(size, np.uint64)
    for column in columns:
        hashes = _scramble(hashes + column.astype(np.uint64))
    return hashes


class _SymmetryFinder:
    def __init__(self, cells: U8, labels: Sequence[AnyArray], sources: I32, targets: I32):
        self._cells = cells
        self._labels = labels
        self._sources = sources
        self._targets = targets
        self._moves = self._sorted_moves(np.arange(len(cells)))
        colours = self._colour_nodes(cells)
        self._refinements = 0
        distinct = len(np.unique(colours))
        while distinct < len(cells) and self._refinements < _MOST_REFINEMENTS:
            refined = self._refine(colours)
            if len(np.unique(refined)) == distinct:
                break
            colours = refined
            distinct = len(np.unique(colours))
            self._refinements += 1
        self._by_colour = np.argsort(colours, kind="stable")

    def _colour_nodes(self, cells: U8) -> U64:
        return _hash_rows([*cells.T, *self._labels], len(cells))

    def _refine(self, colours: U64) -> U64:
        children = np.zeros_like(colours)
        parents = np.zeros_like(colours)
        np.add.at(children, self._sources, colours[self._targets])
        np.add.at(parents, self._targets, colours[self._sources])
        return _hash_rows([colours, children, parents], len(colours))

    def _sorted_moves(self, images: I64) -> I64:
        return np.sort(images[self._sources] << 32 | images[self._targets])

    def map_nodes(self, permutation: Permutation) -> I32 | None:
        """Each node's image when the points are moved so, or None if that is no symmetry."""
        moved = self._cells[:, np.argsort(permutation)]
        colours = self._colour_nodes(moved)
        for _ in range(self._refinements):
            colours = self._refine(colours)
        # Nodes of one colour are paired in order, so that the maps compose as the permutations do.
        images = np.empty(len(moved), np.int64)
        images[np.argsort(colours, kind="stable")] = self._by_colour
        is_symmetry = (
            np.array_equal(self._cells[images], moved)
            and all(np.array_equal(label[images], label) for label in self._labels)
            and np.array_equal(self._sorted_moves(images), self._moves)
        )
        return images.astype(np.int32) if is_symmetry else None


def find_symmetries(
    candidates: list[Permutation], cells: U8, labels: Sequence[AnyArray], moves: GraphMoves
) -> Symmetries | None:
    """The candidates that keep the moves and each of `labels`, which have a whole number for each node.

    None if only the identity does.
    """
    finder = _SymmetryFinder(cells, labels, moves.sources, moves.targets)
    found = {each: images for each in candidates if (images := finder.map_nodes(each)) is not None}
    is_group = all(
        np.array_equal(found.get(tuple(outer[point] for point in inner), ()), found[outer][found[inner]])
        for outer in found
        for inner in found
    )
    return TableSymmetries(found, found) if is_group and len(found) > 1 else None
