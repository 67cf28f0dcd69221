"""What the roots of a tactic have on the board."""

from collections.abc import Iterator

import numpy as np

from statefold.explain.concepts.evidence import Evidence, Terms, size_of, terms_of
from statefold.explain.sampling import sample_cells, spread
from statefold.explain.tactics.cases import Cases
from statefold.kernels import I64, U16
from statefold.rules.features.board_features import Look
from statefold.rules.features.signs import Sign
from statefold.views.folded import Folded

_MOST_CONTEXT_SIGNS = 3
_MOST_PARTS = 3
_BACKDROP = 8_192
_MOST_MEMBERS = 4_096
_TELLING_BITS = 0.5
"""A figure tells something if it rules out three boards in ten."""


def context_terms(folded: Folded) -> Terms:
    """Figures say enough of a board with lines. Any other also needs the generated measures."""
    features = folded.game.features
    return Terms(features) if features.geometry.lines else terms_of(folded)


def _shared_signs(terms: Terms, members: Look, backdrop: Evidence) -> tuple[Sign, ...]:
    """The few signs that every member has and that most other boards lack.

    On a board with lines, the first is a figure to draw, if they share any.
    """
    sample = Evidence(terms, members.part(spread(len(members), _MOST_MEMBERS)))
    shared = np.flatnonzero(sample.counts(sample.all, np.arange(len(terms.bits))) == size_of(sample.all))
    signs: list[Sign] = []
    left, evidence = backdrop.all, min(len(members), 12)
    # Of two figures that tell as much, the one with more of the winner's pieces is more to the point.
    own = np.array([sum(line.count("m") for line in terms.signs(term)[0].lines) for term in shared.tolist()])
    while len(signs) < _MOST_CONTEXT_SIGNS and len(shared):
        told = evidence * np.log2((size_of(left) + 1) / (backdrop.counts(left, shared) + 1))
        drawable = terms.drawable[shared]
        if not signs and drawable.any() and terms.sight.geometry.lines:
            profit = np.where(drawable, told + evidence * own / 2 - terms.bits[shared], -np.inf)
        elif (profit := told - np.where(drawable, 1, 2) * terms.bits[shared] - evidence * len(signs) / 2).max() <= 0:
            break
        term = int(shared[profit.argmax()])
        shared, own, sign = shared[shared != term], own[shared != term], terms.signs(term)[0]
        if all(sign.figure != other.figure for other in signs) and terms.sight.has(sign, members).all():
            signs.append(sign)
            left = left & backdrop.boards(term)
    return tuple(signs)


def backdrop_winner(folded: Folded, winners: I64) -> int | None:
    """Where the players' pieces differ, a board that the other player sees would be unlike a tactic's just for that."""
    return int(winners[0]) if folded.game.features.geometry.pieces_differ and (winners == winners[0]).all() else None


def backdrop_of(folded: Folded, cases: Cases, steps: U16, winner: int | None) -> Look:
    """Boards like the roots: those of the same views, as the winner sees them, or with none, the player in its turn."""
    census = folded.folding.census
    in_view = np.flatnonzero((census.since < steps.min()) & (census.until >= steps.min()))
    nodes = np.sort(sample_cells(census, in_view, folded.sample_size).nodes)
    nodes = nodes[nodes < len(folded.real.space)]
    nodes = nodes[spread(len(nodes), _BACKDROP)]
    if winner is not None:
        return folded.game.features.look(folded.real.keys[nodes], winner)
    turns = (cases.winners ^ folded.real.space.movers[cases.roots])[np.arange(len(nodes)) % len(cases)]
    return folded.game.features.look(folded.real.keys[nodes], turns ^ folded.real.space.movers[nodes])


def contexts(
    terms: Terms, members: Look, backdrop: Evidence, *, least: float
) -> Iterator[tuple[tuple[Sign, ...], I64]]:
    """Each context, and the members that show it.

    On a board with lines, members with no telling figure in common are parted by one, if there are at least `least`
    of them. Elsewhere they stay together, and their context may be empty.
    """
    if not terms.sight.geometry.lines:
        yield _shared_signs(terms, members, backdrop), np.arange(len(members))
        return
    drawable, left = np.flatnonzero(terms.drawable), np.arange(len(members))
    told = np.log2((size_of(backdrop.all) + 1) / (backdrop.counts(backdrop.all, drawable) + 1))
    for parts_left in reversed(range(_MOST_PARTS)):
        sample = Evidence(terms, members.part(left[spread(len(left), _MOST_MEMBERS)]))
        share, part = sample.counts(sample.all, drawable) / size_of(sample.all), left
        if parts_left and len(left) >= least and told[share == 1].max(initial=0) < _TELLING_BITS:
            term = int(drawable[(share**2 * told - terms.bits[drawable] / 40).argmax()])
            part = left[terms.sight.has(terms.signs(term)[0], members.part(left))]
        if len(part) > 1 and (signs := _shared_signs(terms, members.part(part), backdrop)):
            yield signs, part
        if not len(left := np.setdiff1d(left, part)):
            break
