"""The label and the regions that a folding gives to each real position."""

from collections.abc import Iterator

import numpy as np

from statefold.kernels import I64, AnyArray
from statefold.views.folded import Folded

_REGION = "region"
"""The pattern that makes regions."""


def _merged_into(folded: Folded) -> Iterator[I64]:
    """After each step that makes nodes: the node that each real one has become."""
    derived = folded.folding.derived
    become = np.arange(len(folded.real.space))
    for era in folded.folding.eras[1:] if derived else ():
        assert derived
        born = np.flatnonzero(derived.born_at == era.since)
        members, owners = derived.members_of(born)
        successors = np.arange(len(derived.space))
        successors[members] = born[owners]
        become = successors[become]
        yield become


def final_labels(folded: Folded, nodes: AnyArray) -> tuple[AnyArray, I64]:
    """Each real node's last label, and the step that gave it or 0. A merged node's label is its members'."""
    if folded.folding.derived:
        nodes = folded.remember("merged into", lambda: [*_merged_into(folded)][-1], lambda found: found.nbytes)[nodes]
    return folded.faces(nodes, folded.folding.groups.latest(nodes, folded.last_step))


def region_levels(folded: Folded) -> list[I64]:
    """For each step that makes regions: the outermost region so far that holds each real node, or -1."""
    groups = folded.folding.groups
    is_region = np.array([label.pattern == _REGION and label.collapse == "merge" for label in folded.folding.labels])
    levels: list[I64] = []
    for era, become in zip(folded.folding.eras[1:], _merged_into(folded), strict=True):
        labels, steps = folded.faces(become, groups.latest(become, era.since))
        made = is_region[labels] & (steps == era.since)
        if made.any():
            levels.append(np.where(made, become, levels[-1] if levels else -1))
    return levels
