"""A folding's merged nodes, read as regions: which positions each holds, and the moves that cross between them."""

from dataclasses import dataclass

import numpy as np

from statefold.arrays import spans
from statefold.kernels import I64
from statefold.views.folded import Folded

OUT_OF_VIEW = -1


@dataclass(frozen=True)
class Regions:
    """The nodes of one view. A position that no step has merged is a region of its own."""

    nodes: I64
    of_positions: I64
    """For each real node, its region's place in `nodes`, or `OUT_OF_VIEW`. If several hold it, one of them."""


def _find_regions(folded: Folded, step: int) -> Regions:
    folding = folded.folding
    derived = folding.derived
    is_shown = folding.hidden_at > step
    nodes = np.flatnonzero(is_shown & (derived.born_at <= step) if derived else is_shown)
    places = np.full(len(folded.space), OUT_OF_VIEW)
    places[nodes] = np.arange(len(nodes))
    for era in reversed(folding.eras[1:]):
        assert derived
        born = np.flatnonzero((derived.born_at == era.since) & (places != OUT_OF_VIEW))
        members, owners = derived.members_of(born)
        places[members] = np.where(places[members] == OUT_OF_VIEW, places[born[owners]], places[members])
    return Regions(nodes, places[: len(folded.real.space)])


def regions_at(folded: Folded, step: int) -> Regions:
    """The regions of the view after a step."""
    folded.check_step(step)
    folded.need_whole("Finding each position's region")
    return folded.remember(
        ("regions", step),
        lambda: _find_regions(folded, step),
        lambda regions: 8 * len(folded.space) + regions.nodes.nbytes,
    )


def _find_doors(folded: Folded, step: int) -> tuple[I64, I64]:
    regions = regions_at(folded, step).of_positions
    space = folded.real.space
    shown = np.flatnonzero(regions != OUT_OF_VIEW)
    moves, owners = spans(space.offsets, shown)
    sources = shown[owners]
    targets = space.targets[moves].astype(np.int64)
    crosses = (regions[sources] != regions[targets]) & (regions[targets] != OUT_OF_VIEW)
    return sources[crosses], targets[crosses]


def doors_at(folded: Folded, step: int) -> tuple[I64, I64]:
    """The real moves from one of a view's regions to another, as the real nodes that they leave and reach."""
    return folded.remember(("doors", step), lambda: _find_doors(folded, step), lambda doors: 2 * doors[0].nbytes)
