"""One label's nodes, divided by the concept that each shows or the tactic that it follows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from statefold.engine.folding.census import Census
from statefold.kernels import I64, U8, Flags
from statefold.progress import Progress
from statefold.views.census_table import label_name
from statefold.views.folded import Folded
from statefold.views.pools.moves import Division, PoolMoves, count_pool_moves
from statefold.views.pools.stages import Stages


class Sorted(NamedTuple):
    """Each part's name in an address, its words, and the part of each node of the space."""

    values: list[str]
    texts: list[str]
    codes: U8


@dataclass(frozen=True)
class Parts:
    """It is stored as a result."""

    values: list[str]
    texts: list[str]
    census: Census
    """Of the label alone. The nodes of each cell share a stage and a part."""
    codes: U8
    """Each cell's part."""
    moves: PoolMoves
    """Those that lead from the label or to it."""


def labels_named(folded: Folded, name: str) -> Flags:
    return np.array([label_name(label) == name for label in folded.folding.labels])


def divide_label(folded: Folded, stages: Stages, label: str, found: Sorted, progress: Progress) -> Parts:
    labels = labels_named(folded, label)
    cells: I64 = np.flatnonzero(labels[stages.census.labels])
    census = stages.census.divided(cells, found.codes)
    moves = count_pool_moves(folded, stages, progress, Division(labels, found.codes))
    return Parts(found.values, found.texts, census, found.codes[census.nodes[census.offsets[:-1]]], moves)
