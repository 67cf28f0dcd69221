"""The gallery of moves between groups (Roberts 2010, 4.2.5)."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from statefold.engine.folding.groups import NO_GROUP
from statefold.engine.positions import as_keys
from statefold.errors import TooLargeError
from statefold.rules.drawing import BoardPicture
from statefold.views.folded import Folded
from statefold.views.marks import Mark
from statefold.views.pictures import MAX_NODES

MAX_LISTED = 100_000
"""The most moves in a reply."""


@dataclass(frozen=True)
class Crossing:
    board: BoardPicture
    mark: Mark
    move: str


@dataclass(frozen=True)
class Passage:
    """The moves from groups with one label to groups with another."""

    source: int
    target: int
    count: int
    moves: list[Crossing]
    """The first of them."""


@dataclass(frozen=True)
class Crossings:
    passages: list[Passage]
    links: dict[str, int]
    """How many of the moves use each link, or land on each point."""


def crossings(folded: Folded, step: int, limit: int = 60) -> Crossings:
    """The real moves that lead from one group of a view to another, and lie inside none. Each passage lists up to
    `limit` of its own."""
    folded.check_step(step)
    if folded.size(step) > MAX_NODES:
        raise TooLargeError(
            f"The moves between groups are listed for views of up to {MAX_NODES:,} nodes. Choose a later step or start."
        )
    folding, positions, derived = folded.folding, folded.positions, folded.folding.derived
    nodes = folding.census.in_view(step).astype(np.int64)
    nodes = nodes[folding.groups.latest(nodes, step) != NO_GROUP]
    worn = dict(zip(nodes.tolist(), folded.faces(nodes, folding.groups.latest(nodes, step))[0].tolist(), strict=True))
    keys = np.unique(folded.classes_of(nodes))
    nodes = positions.nodes(keys)
    edges = positions.edges(keys, nodes)
    inside = set[int]().union(*(derived.real_inner_moves(node, folding.cut_at) for node in worn)) if derived else set()
    found: dict[tuple[int, int], dict[tuple[int, int], None]] = defaultdict(dict)
    for owner, move, child, target in zip(
        *(c[folding.shows(edges.indices, step)].tolist() for c in edges), strict=True
    ):
        pairs = [(int(keys[owner]), child)]
        if derived:
            pairs = [
                (derived.source(m), int(derived.space.targets[m])) for m in sorted(derived.real_moves(move) - inside)
            ]
        if target in worn and pairs:
            found[worn[nodes[owner]], worn[target]].update(dict.fromkeys(pairs))

    listed = sum(min(len(moves), limit) for moves in found.values())
    if listed > MAX_LISTED:
        raise TooLargeError(
            f"This would list {listed:,} moves, and the limit is {MAX_LISTED:,}. Choose a later step or start."
        )
    passages, links, names = [], defaultdict[str, int](int), [point.name for point in folded.game.drawing.points]
    for (source, target), moves in sorted(found.items()):
        parents, children = (as_keys(*column) for column in zip(*moves, strict=True))
        motions = positions.motions(parents, children)
        marks = [Mark("key", *motion) for motion in np.stack(motions, axis=1).tolist()]
        for mark in (mark for mark in marks if mark.target >= 0):
            links["-".join(sorted(names[point] for point in (mark.source, mark.target) if point >= 0))] += 1
        names_of = positions.move_names(parents[:limit], children[:limit])
        shown = map(Crossing, positions.boards(parents[:limit]), marks, names_of)
        passages.append(Passage(source, target, len(moves), list(shown)))
    return Crossings(passages, dict(sorted(links.items())))
