"""Which positions a concept has to take, and which it has to leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from statefold.arrays import distinct
from statefold.explain.sampling import count_entries, sample_cells
from statefold.kernels import I32, I64, U16, AnyArray, Flags, Out, kernel
from statefold.rules.features.board_features import Look
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded
from statefold.views.galleries import Gallery
from statefold.views.memo import Memo


@dataclass(frozen=True)
class Score:
    """Counts are of boards under the symmetry setting. A ratio with nothing to divide is 0."""

    hits: int
    missed: int
    wrong: int
    precision: float
    recall: float
    estimated: bool
    """Whether the counts and ratios are estimates from a sample, as on a space that does not fit in memory."""


class Contrast:
    """Roots and other candidates, as nodes that are real positions.

    Where they are samples, a scale says how many nodes each one stands for.
    """

    def __init__(
        self, folded: Folded, roots: AnyArray, others: AnyArray, *, root_scale: float = 1, other_scale: float = 1
    ):
        self.folded = folded
        self.roots = roots
        self.others = others
        self.root_scale = root_scale
        self.other_scale = other_scale
        self.estimated = root_scale != 1 or other_scale != 1
        self._taken = Memo(entries=16)

    @cached_property
    def looks(self) -> tuple[Look, Look]:
        sight, keys = self.folded.game.features, self.folded.real.keys
        return sight.look(keys[self.roots]), sight.look(keys[self.others])

    @cached_property
    def mover(self) -> int | None:
        """Who moves at the roots, if that is one player."""
        movers = np.unique(self.folded.real.space.movers[self.roots])
        return int(movers[0]) if len(movers) == 1 else None

    def count_roots(self, which: Flags | slice = slice(None)) -> int:
        """How many boards some of the roots stand for."""
        return round(self.root_scale * int(self.folded.weights[self.roots[which]].sum(dtype=np.int64)))

    def count_others(self, which: Flags | slice = slice(None)) -> int:
        return round(self.other_scale * int(self.folded.weights[self.others[which]].sum(dtype=np.int64)))

    def taken(self, concept: Concept) -> tuple[Flags, Flags]:
        """The roots, and the others, that show a concept."""
        shows = self.folded.game.features.shows
        roots, others = self.looks
        return self._taken.get(concept, lambda: (shows(concept, roots), shows(concept, others)))

    def taken_by(self, concepts: Sequence[Concept]) -> tuple[Flags, Flags]:
        roots = np.zeros(len(self.roots), np.bool_)
        others = np.zeros(len(self.others), np.bool_)
        for taken_roots, taken_others in map(self.taken, concepts):
            roots |= taken_roots
            others |= taken_others
        return roots, others

    def score(self, concepts: Sequence[Concept]) -> Score:
        roots, others = self.taken_by(concepts)
        hits = self.count_roots(roots)
        missed = self.count_roots() - hits
        wrong = self.count_others(others)
        return Score(hits, missed, wrong, hits / max(hits + wrong, 1), hits / max(hits + missed, 1), self.estimated)


class _MoveSpans(NamedTuple):
    """Each node's moves, and the steps that add and cut each. `added_at` is empty if no step adds any."""

    offsets: I64
    added_at: U16
    cut_at: U16


@kernel
def _flag_nodes_with_moves(moves: _MoveSpans, nodes: I32, step: int, has_move: Out[Flags]) -> None:
    for i in range(len(nodes)):
        for move in range(moves.offsets[nodes[i]], moves.offsets[nodes[i] + 1]):
            if moves.cut_at[move] > step and (not len(moves.added_at) or moves.added_at[move] <= step):
                has_move[i] = True
                break


def _is_inner_node(folded: Folded, nodes: I32, step: int) -> Flags:
    """Whether each node is in the view after a step, and is no leaf there."""
    folding = folded.folding
    added_at = folding.derived.added_at if folding.derived else np.empty(0, np.uint16)
    is_inner = np.zeros(len(nodes), np.bool_)
    _flag_nodes_with_moves(_MoveSpans(folded.space.offsets, added_at, folding.cut_at), nodes, step, is_inner)
    is_inner &= folding.hidden_at[nodes] > step
    return is_inner & (folding.derived.born_at[nodes] <= step) if folding.derived else is_inner


def _real_nodes(folded: Folded, nodes: I32) -> AnyArray:
    """A merged or contracted node stands for its members."""
    derived = folded.folding.derived
    return derived.real_nodes(nodes) if derived else nodes


def _sibling_cells(folded: Folded, gallery: Gallery) -> I64:
    """The cells of the whole census whose labels are other variants of the gallery's."""
    labels = folded.folding.labels
    own = [labels[label] for label in np.unique(gallery.census.labels[gallery.chosen]).tolist()]
    variants = {(label.pattern, label.winner, label.depth, label.variant) for label in own}
    families = {variant[:3] for variant in variants}
    is_sibling = np.array(
        [
            (label.pattern, label.winner, label.depth) in families
            and (label.pattern, label.winner, label.depth, label.variant) not in variants
            for label in labels
        ]
    )
    return np.flatnonzero(is_sibling[folded.folding.census.labels])


def _sample_nodes(folded: Folded, gallery: Gallery, cells: I64) -> tuple[I32, float]:
    """Distinct nodes of some cells of a gallery's census, ascending, and how many each stands for."""
    sample = sample_cells(gallery.census, cells, folded.sample_size)
    return distinct(sample.nodes), sample.scale


def _sample_candidates(folded: Folded, gallery: Gallery) -> tuple[I32, float]:
    census = gallery.census
    steps = census.since[gallery.chosen]
    movers = gallery.movers[gallery.chosen]
    # Views only shrink, but for the nodes that merges and contractions add, so the earliest holds every candidate.
    first_view = 0 if gallery.of_positions else int(steps.min(initial=folded.last_step + 1)) - 1
    in_view = (census.until > first_view) & ((census.since <= first_view) | bool(folded.folding.derived))
    pool = np.flatnonzero(in_view & np.isin(gallery.movers, movers) & gallery.eligible_cells())
    nodes, scale = _sample_nodes(folded, gallery, pool)

    is_candidate = np.full(len(nodes), gallery.of_positions)
    node_movers = folded.space.movers[nodes]
    for step in [] if gallery.of_positions else np.unique(steps).tolist():
        has_mover = np.isin(node_movers, np.unique(movers[steps == step]))
        is_candidate |= has_mover & _is_inner_node(folded, nodes, step - 1)
    nodes = nodes[is_candidate]
    return nodes[count_entries(folded.folding.census, _sibling_cells(folded, gallery), nodes) == 0], scale


def contrast_of(folded: Folded, gallery: Gallery, against: Gallery | None = None) -> Contrast:
    """A gallery's roots, against those of another or else against the positions that could have been roots:
    those with the same mover that were no leaves before the step, leaving out other variants of the label.

    Each side is sampled apart, so that a rare label keeps all its roots.
    """
    roots, root_scale = _sample_nodes(folded, gallery, gallery.chosen)
    if against:
        others, other_scale = _sample_nodes(folded, against, against.chosen)
    else:
        others, other_scale = _sample_candidates(folded, gallery)
    others = others[count_entries(gallery.census, gallery.chosen, others) == 0]
    real_roots = _real_nodes(folded, roots)
    real_others = np.setdiff1d(_real_nodes(folded, others), real_roots, assume_unique=True)
    return Contrast(folded, real_roots, real_others, root_scale=root_scale, other_scale=other_scale)
