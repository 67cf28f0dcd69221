"""One region, as the inspector shows it: what its positions share, and its doors."""

from dataclasses import dataclass

import numpy as np

from statefold.engine.positions import as_keys
from statefold.errors import NotFoundError, quoted
from statefold.explain.concepts.shared import SharedFinder
from statefold.kernels import I64
from statefold.outcomes import FIRST_WINS, RESULT_BITS
from statefold.rules.drawing import BoardPicture
from statefold.views.folded import Folded, blaming
from statefold.views.pictures import Crumb
from statefold.views.regions import doors_at, regions_at
from statefold.wording import capital

_MOST_NEIGHBOURS = 12
_MOST_DOORS = 6


@dataclass(frozen=True)
class Door:
    move: str
    before: BoardPicture
    after: BoardPicture


@dataclass(frozen=True)
class Border:
    """The moves between a region and one neighbour."""

    neighbour: Crumb
    moves_out: int
    moves_in: int
    doors: list[Door]
    """The first of the moves out, or if there are none, of those in."""


@dataclass(frozen=True)
class RegionReport:
    step: int
    """The view whose regions are its neighbours: the one asked for, or else the last to show it."""
    positions: int
    shared: str | None
    """What its positions share, if anything plain."""
    holds_start: bool
    holds_goal: bool
    """Whether a puzzle is solved at one of its positions."""
    borders: list[Border]
    """Those with the fewest moves first."""
    border_count: int
    """More than `borders` lists, if they are very many."""


def _border(folded: Folded, step: int, neighbour: int, sources: I64, targets: I64) -> Border:
    """`sources` and `targets` are of the moves between the region and this one, which is a place among the view's."""
    regions = regions_at(folded, step)
    leads_out = regions.of_positions[targets] == neighbour
    listed = np.flatnonzero(leads_out if leads_out.any() else ~leads_out)[:_MOST_DOORS]
    real = folded.real
    before = real.keys[sources[listed]]
    after = real.keys[targets[listed]]
    nodes = regions.nodes[[neighbour]]
    labels, made = folded.faces(nodes, folded.folding.groups.latest(nodes, step))
    return Border(
        Crumb(folded.positions.boards(folded.positions.keys[nodes])[0], int(made[0]), int(labels[0])),
        int(leads_out.sum()),
        int((~leads_out).sum()),
        list(map(Door, real.move_names(before, after), real.boards(before), real.boards(after))),
    )


def report_region(folded: Folded, name: str, step: int) -> RegionReport:
    """Raises `BadInputError` unless `name` is a node that a step up to this one merged or contracted."""
    folded.check_step(step)
    with blaming("at"):
        _, node = folded.find(name, step)
        step = min(step, int(folded.folding.hidden_at[node]) - 1)
        if not 0 < folded.born_at(node) <= step:
            raise NotFoundError(f"{quoted(name)} is not a region of any view. A region's name ends in ~ and its step.")
    regions = regions_at(folded, step)
    places = regions.of_positions
    own = int(regions.nodes.searchsorted(node))
    sources, targets = doors_at(folded, step)
    touching = (places[sources] == own) | (places[targets] == own)
    sources = sources[touching]
    targets = targets[touching]
    others = places[sources] + places[targets] - own
    neighbours, counts = np.unique(others, return_counts=True)
    listed = neighbours[np.argsort(counts, kind="stable")[:_MOST_NEIGHBOURS]].tolist()

    real = folded.real
    assert folded.folding.derived
    members = folded.folding.derived.real_nodes(node)
    (shared,) = SharedFinder(folded.game, real.keys)([members])
    is_won = real.space.endings[members] & RESULT_BITS == FIRST_WINS & RESULT_BITS
    return RegionReport(
        step=step,
        positions=len(members),
        shared=capital(shared.text) if shared else None,
        holds_start=not folded.classes.many_starts and bool(real.nodes(as_keys(real.start))[0] in members),
        holds_goal=folded.game.player_count == 1 and bool(is_won.any()),
        borders=[_border(folded, step, each, sources[others == each], targets[others == each]) for each in listed],
        border_count=len(neighbours),
    )
