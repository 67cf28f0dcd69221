"""The moves into and out of a merged or contracted node, which a published page needs in order to open it."""

from dataclasses import dataclass

import numpy as np

from statefold.engine.folding.derived import Derived
from statefold.engine.positions import as_keys
from statefold.views.diagrams import diagram_of
from statefold.views.folded import Folded


@dataclass(frozen=True)
class BorderMove:
    """A real move. Each end is named by its position, and then by every node that has been made of it."""

    source: list[str]
    target: list[str]
    labels: list[str]


class Borders:
    def __init__(self, folded: Folded, derived: Derived):
        self._folded = folded
        self._derived = derived
        made = np.flatnonzero(derived.born_at)
        members, owners = derived.members_of(made)
        self._holders = np.full(len(derived.space), -1)
        self._holders[members] = made[owners]

    def _names(self, node: int) -> list[str]:
        nodes = [node]
        while self._holders[nodes[-1]] >= 0:
            nodes.append(int(self._holders[nodes[-1]]))
        return [board.notation for board in self._folded.positions.boards(as_keys(*nodes))]

    def moves(self, node: int) -> list[BorderMove]:
        derived = self._derived
        space = derived.space
        touching = np.append(np.flatnonzero(space.targets == node), np.arange(*space.offsets[node : node + 2]))
        step = int(derived.born_at[node])
        added = touching[derived.added_at[touching] == step]
        real = as_keys(*sorted(set[int]().union(*map(derived.real_moves, added))))
        diagram = diagram_of(self._folded, step, as_keys(), real, np.arange(len(real)))
        labels = diagram.labels if diagram else [[] for _ in real]
        return [
            BorderMove(self._names(derived.source(move)), self._names(int(space.targets[move])), lines)
            for move, lines in zip(real.tolist(), labels, strict=True)
        ]
