"""Which views have a map, and which spaces open on it.

A folding has one map, of its **base**: the first view that has room. Later views are drawn as folds of that one.
"""

import numpy as np

from statefold.arrays import among_sorted, distinct
from statefold.errors import TooLargeError
from statefold.kernels import I64, AnyArray, Flags
from statefold.views.folded import Folded

MAX_POINTS = 250_000
MAX_MOVES = 2_000_000
_FEWEST_POINTS = 20
"""A smaller space is read at a glance in layers, which name its moves."""
_MOST_IN_A_DIAGRAM = 160
"""Up to this size the layers show every label of an imported graph's edges, and a map shows none."""
_LEAST_UNDONE = 2 / 3


def base_step(folded: Folded) -> int | None:
    """A merged node has no place but that of its positions, so a folding that merges needs room for them all."""
    if not folded.fits_in_memory:
        return None
    steps = folded.folding.steps[: 1 if folded.folding.derived else None]
    sizes = (step.sizes[folded.classes.symmetry] for step in steps)
    fitting = (step for step, size in enumerate(sizes) if size.positions <= MAX_POINTS and size.edges <= MAX_MOVES)
    return next(fitting, None)


def need_map(folded: Folded, step: int | None = None) -> int:
    """The base's step. Raises if there is none, or if it comes after `step`."""
    base = base_step(folded)
    if base is not None and (step is None or step >= base):
        return base
    folded.need_whole("A map")
    measured = 0 if base is None or step is None else step
    size = folded.folding.steps[measured].sizes[folded.classes.symmetry]
    subject = f"the view after step {measured}" if measured else "this space"
    remedy = "Start from a later position." if base is None else f"The views from step {base} on are small enough."
    raise TooLargeError(
        f"A map has room for {MAX_POINTS:,} positions and {MAX_MOVES:,} moves, and {subject} has "
        f"{size.positions:,} and {size.edges:,}. {remedy}"
    )


def distinct_moves(size: int, sources: AnyArray, targets: AnyArray) -> tuple[I64, I64, Flags]:
    """The moves between different nodes, each once and in order, and whether each has an opposite."""
    pairs = distinct((sources.astype(np.int64) * size + targets)[sources != targets])
    tails, heads = np.divmod(pairs, size)
    return tails, heads, among_sorted(heads * size + tails, pairs)


def opens_on_map(folded: Folded) -> bool:
    """Whether the whole space has a map, and most of the moves that do not end the game can be undone."""

    def can_be_undone() -> bool:
        space = folded.real.space
        sources = np.repeat(np.arange(len(space)), np.diff(space.offsets))
        _, heads, undone = distinct_moves(len(space), sources, space.targets)
        return bool(undone.sum() > _LEAST_UNDONE * (space.endings[heads] == 0).sum())

    game = folded.game
    is_labelled = game.imported and game.drawing.style == "cards" and "label" in game.imported.graph.edge_attributes
    if is_labelled and folded.size(0) <= _MOST_IN_A_DIAGRAM:
        return False
    return base_step(folded) == 0 and folded.size(0) >= _FEWEST_POINTS and folded.remember("undone", can_be_undone)
