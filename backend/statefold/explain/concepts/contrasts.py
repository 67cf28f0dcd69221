"""Which positions a concept has to take, and which it has to leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statefold.arrays import spans
from statefold.kernels import I64, U16, AnyArray, Flags, Out, kernel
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


class Contrast:
    """Roots and other candidates, as nodes that are real positions."""

    def __init__(self, folded: Folded, roots: I64, others: I64):
        self.folded, self.roots, self.others = folded, roots, others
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

    def count(self, nodes: AnyArray) -> int:
        return int(self.folded.weights[nodes].sum(dtype=np.int64))

    def taken(self, concept: Concept) -> tuple[Flags, Flags]:
        """The roots, and the others, that show a concept."""
        shows = self.folded.game.features.shows
        roots, others = self.looks
        return self._taken.get(concept, lambda: (shows(concept, roots), shows(concept, others)))

    def taken_by(self, concepts: Sequence[Concept]) -> tuple[Flags, Flags]:
        roots, others = np.zeros(len(self.roots), np.bool_), np.zeros(len(self.others), np.bool_)
        for own, other in map(self.taken, concepts):
            roots, others = roots | own, others | other
        return roots, others

    def score(self, concepts: Sequence[Concept]) -> Score:
        roots, others = self.taken_by(concepts)
        hits, missed, wrong = map(self.count, (self.roots[roots], self.roots[~roots], self.others[others]))
        return Score(hits, missed, wrong, hits / max(hits + wrong, 1), hits / max(hits + missed, 1))


@kernel
def _moving(offsets: I64, cut_at: U16, added_at: U16, hidden_at: U16, step: int, moving: Out[Flags]) -> None:
    for node in range(len(moving)):
        moving[node] = False
        for move in range(offsets[node], offsets[node + 1] if hidden_at[node] > step else 0):
            if cut_at[move] > step and (not len(added_at) or added_at[move] <= step):
                moving[node] = True
                break


def _not_leaves(folded: Folded, step: int) -> Flags:
    folding, derived = folded.folding, folded.folding.derived
    moving, added_at = np.empty(len(folded.space), np.bool_), derived.added_at if derived else np.empty(0, np.uint16)
    _moving(folded.space.offsets, folding.cut_at, added_at, folding.hidden_at, step, moving)
    return moving & (derived.born_at <= step) if derived else moving


def _real(folded: Folded, chosen: Flags) -> Flags:
    """A merged or contracted node stands for its members."""
    real, derived = len(folded.real.space), folded.folding.derived
    flags = chosen[:real].copy()
    if derived:
        flags[derived.real_nodes(np.flatnonzero(chosen))] = True
    return flags


def _candidates(folded: Folded, gallery: Gallery) -> Flags:
    census, labels, cells = gallery.census, folded.folding.labels, gallery.chosen
    movers = folded.space.movers[census.nodes[census.offsets[cells]]]
    candidates = np.zeros(len(folded.space), np.bool_)
    for step in np.unique(census.since[cells]).tolist():
        of_step = census.since[cells] == step
        moves = np.isin(folded.space.movers, np.unique(movers[of_step]))
        candidates |= moves & _not_leaves(folded, step - 1) if step and not gallery.of_positions else moves

    worn = [labels[label] for label in np.unique(census.labels[cells]).tolist()]
    variants = {(label.pattern, label.winner, label.depth, label.variant) for label in worn}
    families = {variant[:3] for variant in variants}
    is_sibling = np.array(
        [
            (label.pattern, label.winner, label.depth) in families
            and (label.pattern, label.winner, label.depth, label.variant) not in variants
            for label in labels
        ]
    )
    whole = folded.folding.census
    candidates[whole.nodes[spans(whole.offsets, np.flatnonzero(is_sibling[whole.labels]))[0]]] = False
    return candidates & gallery.eligible()


def contrast_of(folded: Folded, gallery: Gallery, against: Gallery | None = None) -> Contrast:
    """A gallery's roots, against those of another or else against the positions that could have been roots:
    those with the same mover that were no leaves before the step, leaving out other variants of the label."""
    roots = _real(folded, gallery.nodes())
    others = _real(folded, against.nodes() if against else _candidates(folded, gallery))
    return Contrast(folded, np.flatnonzero(roots), np.flatnonzero(others & ~roots))
