"""The gallery of moves between groups (Roberts 2010, 4.2.5)."""

from collections import Counter, defaultdict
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
class GroupMove:
    board: BoardPicture
    mark: Mark
    move: str


@dataclass(frozen=True)
class LabelTransition:
    """The moves from groups with one label to groups with another."""

    source: int
    target: int
    count: int
    moves: list[GroupMove]
    """The first of them."""


@dataclass(frozen=True)
class GroupMoves:
    passages: list[LabelTransition]
    links: dict[str, int]
    """How many of the moves use each link, or land on each point."""


def _moves_by_labels(folded: Folded, step: int) -> dict[tuple[int, int], dict[tuple[int, int], None]]:
    """By the labels of the groups at their ends, the moves between groups, as an ordered set of pairs of keys."""
    folding = folded.folding
    derived = folding.derived
    roots = folding.census.in_view(step).astype(np.int64)
    roots = roots[folding.groups.latest(roots, step) != NO_GROUP]
    labels, _ = folded.faces(roots, folding.groups.latest(roots, step))
    label_of = dict(zip(roots.tolist(), labels.tolist(), strict=True))
    keys = np.unique(folded.classes_of(roots))
    nodes = folded.positions.nodes(keys)
    edges = folded.positions.edges(keys, nodes)
    shown = folding.shows(edges.indices, step)
    inner = {move for root in label_of for move in derived.real_inner_moves(root, folding.cut_at)} if derived else set()
    found: dict[tuple[int, int], dict[tuple[int, int], None]] = defaultdict(dict)
    for owner, move, child, target in zip(*(column[shown].tolist() for column in edges), strict=True):
        pairs = [(int(keys[owner]), child)]
        if derived:
            real_moves = sorted(derived.real_moves(move) - inner)
            pairs = [(derived.source(real), int(derived.space.targets[real])) for real in real_moves]
        if target in label_of and pairs:
            found[label_of[nodes[owner]], label_of[target]].update(dict.fromkeys(pairs))
    return found


def list_group_moves(folded: Folded, step: int, limit: int = 60) -> GroupMoves:
    """The real moves that lead from one group of a view to another, and lie inside none.

    Up to `limit` are listed for each pair of labels. Raises `TooLargeError` if the view or the list is too large.
    """
    folded.check_step(step)
    if folded.size(step) > MAX_NODES:
        raise TooLargeError(
            f"The moves between groups are listed for views of up to {MAX_NODES:,} nodes. Choose a later step or start."
        )
    found = _moves_by_labels(folded, step)
    listed = sum(min(len(moves), limit) for moves in found.values())
    if listed > MAX_LISTED:
        raise TooLargeError(
            f"This would list {listed:,} moves, and the limit is {MAX_LISTED:,}. Choose a later step or start."
        )
    positions = folded.positions
    points = folded.game.drawing.points
    passages = []
    links = Counter[str]()
    for (source, target), moves in sorted(found.items()):
        parents, children = (as_keys(*column) for column in zip(*moves, strict=True))
        marks = [Mark("key", *motion) for motion in np.stack(positions.motions(parents, children), axis=1).tolist()]
        for mark in marks:
            if mark.target >= 0:
                links["-".join(sorted(points[end].name for end in (mark.source, mark.target) if end >= 0))] += 1
        names = positions.move_names(parents[:limit], children[:limit])
        shown = map(GroupMove, positions.boards(parents[:limit]), marks, names)
        passages.append(LabelTransition(source, target, len(moves), list(shown)))
    return GroupMoves(passages, dict(sorted(links.items())))
