"""The moves into and out of a merged or contracted node, which a published page needs in order to open it."""

from dataclasses import dataclass

import numpy as np

from statefold.arrays import spans
from statefold.engine.positions import as_keys
from statefold.kernels import I64
from statefold.views.diagrams import diagram_of
from statefold.views.folded import Folded


@dataclass(frozen=True)
class BorderMove:
    """One of the moves that a step replaced by another. Each is given by the ids of its source and its target."""

    origin: tuple[str, str]
    replacement: tuple[str, str]
    step: int
    labels: list[str]


def border_of(folded: Folded, node: int) -> list[BorderMove]:
    """The origins of every move that enters or leaves a new node."""
    derived = folded.folding.derived
    assert derived
    space = derived.space
    touching = np.append(np.flatnonzero(space.targets == node), np.arange(*space.offsets[node : node + 2]))
    entries, owners = spans(derived.origin_offsets, touching)
    origins = derived.origins[entries]
    replacements = touching[owners]

    def ends(moves: I64) -> list[tuple[str, str]]:
        sources = np.searchsorted(space.offsets, moves, side="right") - 1
        tails, heads = (folded.positions.boards(each.astype(np.int64)) for each in (sources, space.targets[moves]))
        return [(tail.notation, head.notation) for tail, head in zip(tails, heads, strict=True)]

    diagram = diagram_of(folded, int(derived.born_at[node]), as_keys(), origins, np.arange(len(origins)))
    labels = diagram.labels if diagram else [[] for _ in origins]
    return list(map(BorderMove, ends(origins), ends(replacements), derived.added_at[replacements].tolist(), labels))
