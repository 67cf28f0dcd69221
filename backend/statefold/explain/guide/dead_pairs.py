"""Pairs of points that no solvable position has two pieces of one kind on."""

from collections.abc import Iterator

import numpy as np

from statefold.kernels import I64, Flags
from statefold.rules.board import Board
from statefold.rules.game import in_batches

_MOST_PAIRS = 5
_BOARDS_AT_ONCE = 1 << 15


def _holdings(board: Board, kind: int, keys: I64) -> Iterator[Flags]:
    return (board.cells(some) == kind for some in in_batches(keys, _BOARDS_AT_ONCE))


def _pair_counts(board: Board, kind: int, keys: I64) -> I64:
    """For each two points, how many of the boards have the kind on both."""
    counts = np.zeros((len(board.geometry.names),) * 2, np.int64)
    for held in _holdings(board, kind, keys):
        ones = held.astype(np.float32)
        counts += (ones.T @ ones).astype(np.int64)
    return np.triu(counts, 1)


def has_pair(board: Board, kind: int, pairs: list[tuple[int, int]], keys: I64) -> Flags:
    return np.concatenate([np.any(held[:, pairs].all(axis=2), axis=1) for held in _holdings(board, kind, keys)])


def find_dead_pairs(board: Board, kind: int, solvable: I64, unsolvable: I64) -> list[tuple[int, int]]:
    """A few, each the commonest among the `unsolvable` positions that have none of the earlier ones."""
    is_dead = _pair_counts(board, kind, solvable) == 0
    pairs: list[tuple[int, int]] = []
    while len(pairs) < _MOST_PAIRS and (counts := _pair_counts(board, kind, unsolvable) * is_dead).any():
        pairs.append(divmod(int(counts.argmax()), len(counts)))
        unsolvable = unsolvable[~has_pair(board, kind, pairs[-1:], unsolvable)]
    return pairs
