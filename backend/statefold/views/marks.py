"""The moves to mark on a group's root."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from statefold.kernels import I64, AnyArray
from statefold.outcomes import SIDES
from statefold.views.folded import Folded


@dataclass(frozen=True, slots=True)
class Mark:
    """A move on a board, by the indices of its points. -1 is no point."""

    role: Literal["key", "losing"]
    source: int
    target: int
    taken: int = -1
    also_taken: int = -1


def find_marks(folded: Folded, keys: I64, nodes: AnyArray, labels: AnyArray, steps: AnyArray) -> list[list[Mark]]:
    """For each group's root, the moves that win or are safe, and those that lose."""
    folding = folded.folding
    moves = folded.positions.moves(keys, nodes)
    cut_at, held = (column[moves.indices] for column in folding.fates)
    step = steps[moves.owners]
    movers = (folded.space.movers[nodes] & 1).tolist()
    claims = [
        (label.collapse == "absorb", label.outcome == SIDES[mover], label.outcome == SIDES[1 - mover])
        for label, mover in zip((folding.labels[number] for number in labels.tolist()), movers, strict=True)
    ]
    absorbs, wins, loses = np.array(claims, np.bool_).reshape(-1, 3)[moves.owners].T
    motions = folded.positions.motions(keys[moves.owners], moves.children)
    on_board = motions.targets >= 0  # A pass, or a move with no board, has nothing to mark.
    key = on_board & ((absorbs & (cut_at > step)) | (wins & (cut_at == step) & held))
    losing = on_board & (absorbs | loses) & (cut_at <= step)

    rows = np.stack([moves.owners, *motions], axis=1)
    marks: list[list[Mark]] = [[] for _ in range(len(keys))]
    marked = set()
    for owner, source, target, *taken in rows[key].tolist():
        marks[owner].append(Mark("key", source, target, *taken))
        marked.add((owner, source, target))
    # A dash says that a move loses whatever it takes, so it is left off if some capture is safe.
    for owner, source, target, *_ in rows[losing].tolist():
        if (owner, source, target) not in marked:
            marks[owner].append(Mark("losing", source, target))
            marked.add((owner, source, target))
    return marks
