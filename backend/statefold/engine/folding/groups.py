"""The table of a folding's groups."""

from dataclasses import dataclass

import numpy as np

from statefold.arrays import spans
from statefold.kernels import I32, I64, U16, AnyArray

NO_GROUP = -1


@dataclass(frozen=True)
class Groups:
    """The groups rooted at node i are `offsets[i]` to `offsets[i + 1]`, innermost first."""

    offsets: I32
    steps: U16
    labels: I32
    holders: I32
    """For each node, the group that holds it as a child and stays in sight longest, if any."""
    outers: I32
    """The same for each group: a later group that holds its root as a child."""

    def root(self, group: int) -> int:
        return int(self.offsets.searchsorted(np.int32(group), side="right")) - 1

    def at(self, node: int) -> range:
        return range(self.offsets[node], self.offsets[node + 1])

    def latest(self, nodes: AnyArray, step: int | AnyArray) -> I64:
        """The outermost group that each node is the root of after `step`, or `NO_GROUP`."""
        groups, owners = spans(self.offsets, nodes)
        made = self.steps[groups] <= np.broadcast_to(step, len(nodes))[owners]
        counts = np.bincount(owners[made], minlength=len(nodes))
        return np.where(counts > 0, self.offsets[nodes] + counts - 1, NO_GROUP)
