"""The table of groups, and which group holds what."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from statefold.arrays import offsets_of, placed, sort_by_bucket, spans
from statefold.folding.masks import Masks
from statefold.folding.stepping import Made
from statefold.kernels import I32, I64, U16, AnyArray, Flags, Kernel, Out

NO_GROUP = -1


@dataclass(frozen=True)
class Groups:
    """The groups rooted at node i are `offsets[i]` to `offsets[i + 1]`, innermost first."""

    offsets: I64
    steps: U16
    labels: I32
    holders: I32
    """For each node, the group that holds it as a child and stays in sight longest, if any."""
    outers: I32
    """The same for each group: a later group that holds its root as a child."""

    def root(self, group: int) -> int:
        return int(np.searchsorted(self.offsets, group, side="right")) - 1

    def at(self, node: int) -> range:
        return range(self.offsets[node], self.offsets[node + 1])

    def latest(self, nodes: AnyArray, step: int | AnyArray) -> I64:
        """The outermost group that each node is the root of after `step`, or `NO_GROUP`."""
        groups, owners = spans(self.offsets, nodes)
        made = self.steps[groups] <= np.broadcast_to(step, len(nodes))[owners]
        counts = np.bincount(owners[made], minlength=len(nodes))
        return np.where(counts > 0, self.offsets[nodes] + counts - 1, NO_GROUP)


@Kernel
def _claim(
    roots: I32,
    groups: I32,
    lasts: U16,
    step: int,
    holds_tree: int,
    offsets: I64,
    targets: I32,
    cut_at: U16,
    added_at: U16,
    held: Flags,
    holders: Out[I32],
    held_until: Out[U16],
    seen_at: Out[U16],
    stack: Out[I32],
) -> None:
    """Offer each group as holder of its contents. Trees must come longest-lasting first."""
    for i in range(len(roots)):
        stack[0] = roots[i]
        depth = 1
        while depth:
            depth -= 1
            node = stack[depth]
            for move in range(offsets[node], offsets[node + 1]):
                if cut_at[move] < step or not (holds_tree or (held[move] and cut_at[move] == step)):
                    continue
                if holds_tree and added_at[move] >= step:
                    continue
                child = targets[move]
                if lasts[i] > held_until[child]:
                    held_until[child] = lasts[i]
                    holders[child] = groups[i]
                if holds_tree and seen_at[child] != step:
                    seen_at[child] = step
                    stack[depth] = child
                    depth += 1


def tabulate(masks: Masks, made: list[Made]) -> Groups:
    """Arrange by root the groups that were made step by step."""
    space, sizes = masks.space, [len(part.roots) for part in made]
    roots = np.concatenate([np.empty(0, np.int32), *(part.roots for part in made)])
    labels = np.concatenate([np.empty(0, np.int32), *(part.labels for part in made)])
    steps = np.repeat(np.array([part.step for part in made], np.uint16), sizes)
    offsets, places = sort_by_bucket(roots, len(space))
    numbers = np.split(places, offsets_of(np.array(sizes, np.int64))[1:])

    holders, outers = np.full(len(space), NO_GROUP, np.int32), np.empty(len(roots), np.int32)
    held_until, stack = np.zeros(len(space), np.uint16), np.empty(len(space) + 1, np.int32)
    added_at = masks.derived.added_at if masks.derived else np.zeros(len(space.targets), np.uint16)
    # Latest step first, so that how long a group stays in sight is known before it claims anything.
    for step, indices in groupby(reversed(range(len(made))), lambda index: made[index].step):
        parts = [
            (made[i], numbers[i], np.maximum(masks.hidden_at[made[i].roots], held_until[made[i].roots]))
            for i in indices
        ]
        for part, groups, _ in parts:
            outers[groups] = holders[part.roots]
        for part, groups, lasts in parts:
            order = np.argsort(lasts)[::-1] if part.holds_tree else slice(None)
            _claim(
                part.roots[order], groups[order], lasts[order], step, part.holds_tree,
                space.offsets, space.targets, masks.cut_at, added_at, masks.held,
                holders, held_until, np.zeros(len(space), np.uint16), stack,
            )  # fmt: skip
    return Groups(offsets, placed(steps, places), placed(labels, places), holders, outers)
