"""The label and the regions that a folding gives to each real position."""

import numpy as np

from statefold.arrays import spans
from statefold.kernels import I64, AnyArray
from statefold.views.folded import Folded
from statefold.views.regions import regions_at

_REGION_PATTERNS = ("region", "unsolvable")


def _merged_into(folded: Folded) -> I64:
    """The node that each real one has become."""
    derived = folded.folding.derived
    assert derived
    become = np.arange(len(folded.real.space))
    for era in folded.folding.eras[1:]:
        born = np.flatnonzero(derived.born_at == era.since)
        members, owners = derived.members_of(born)
        successors = np.arange(len(derived.space))
        successors[members] = born[owners]
        become = successors[become]
    return become


def final_labels(folded: Folded, nodes: AnyArray) -> tuple[AnyArray, I64]:
    """Each real node's last label, and the step that gave it or 0. A merged node's label is its members'."""
    if folded.folding.derived:
        nodes = folded.remember("merged into", lambda: _merged_into(folded), lambda found: found.nbytes)[nodes]
    return folded.faces(nodes, folded.folding.groups.latest(nodes, folded.last_step))


def last_winning_labels(folded: Folded, nodes: AnyArray) -> AnyArray:
    """For each node, the last label with a winner that the folding gave it, or -1."""
    groups = folded.folding.groups
    made, owners = spans(groups.offsets, nodes)
    has_winner = np.array([label.winner is not None for label in folded.folding.labels])[groups.labels[made]]
    labels = np.full(len(nodes), -1)
    labels[owners[has_winner]] = groups.labels[made[has_winner]]  # of several writes to one place, the last stays
    return labels


def telling_labels(folded: Folded, nodes: AnyArray) -> AnyArray:
    """The label that says most about each node's choice of move: its last with a winner, or else its last."""
    winning = last_winning_labels(folded, nodes)
    return np.where(winning >= 0, winning, final_labels(folded, nodes)[0])


def region_levels(folded: Folded) -> list[I64]:
    """If the folding makes regions, then after each step that merges: the node that holds each real one, or -1."""
    if not any(label.pattern in _REGION_PATTERNS and label.collapse == "merge" for label in folded.folding.labels):
        return []
    levels = (regions_at(folded, era.since) for era in folded.folding.eras[1:])
    return [np.append(level.nodes, -1)[level.of_positions] for level in levels]
