"""Finding the shortest descriptions that tell some boards from others (Roberts 2010, 5.2 and 7.1.3).

A beam search builds one concept at a time, each of a few signs, for the roots that the earlier ones miss.
A concept must pay for itself: knowing it has to save more bits, in saying which boards are roots, than it
takes to write down. Memorising boards never does, so labels that are noise get no concept.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log2
from typing import NamedTuple

import numpy as np

from statefold.explain.concepts.evidence import SEVERAL, Evidence, Terms, size_of
from statefold.explain.sampling import spread
from statefold.kernels import F64, U64, AnyArray
from statefold.rules.features.board_features import BoardFeatures, Look
from statefold.rules.features.signs import SOME, Concept, Figure, Sign
from statefold.rules.measures.shapes import MARKS

MOST_ROOTS = 8_192
MOST_OTHERS = 32_768
"""Larger sets are searched on an even sample. Scores are taken on every board of the contrast."""
_MOST_SIGNS = 3
_MOST_CONCEPTS = 4
_MOST_SHARED = 2
_BEAM = 8
_SCORE_PER_BIT = 0.0015
"""What a bit of description must add to the F-score."""
_SPARE_BITS = 3.0


def _entropy(hits: AnyArray | float, misses: AnyArray | float) -> F64:
    """The bits that it takes to say which boards of a heap are roots, given how many are."""
    total = np.maximum(hits + misses, 1e-9)
    bits: F64 = -hits * np.log2(np.maximum(hits, 1e-9) / total) - misses * np.log2(np.maximum(misses, 1e-9) / total)
    return bits


class _ConceptDraft(NamedTuple):
    terms: tuple[int, ...]
    bits: float
    roots: U64
    others: U64
    """The boards that it takes, of those that no earlier concept does."""
    score: float
    profit: float = 0
    """The bits that it saves, less those that it takes."""


@dataclass
class _ConceptSearch:
    terms: Terms
    roots: Evidence
    others: Evidence
    weight: float
    """How many of the others each sampled one stands for, for each sampled root."""

    def __post_init__(self) -> None:
        self.roots_left, self.others_left = self.roots.all, self.others.all

    def _f_score(self, hits: AnyArray | int, slips: AnyArray | int) -> F64:
        """Of the concepts so far, together with one that takes this many more roots and others."""
        total = size_of(self.roots.all)
        hits = hits + total - size_of(self.roots_left)
        slips = slips + size_of(self.others.all) - size_of(self.others_left)
        return np.asarray(2 * hits / (hits + slips * self.weight + total))

    def _saving(self, hits: AnyArray, slips: AnyArray, roots: U64, others: U64) -> F64:
        """The bits saved by splitting a heap, where the part split off is the richer in roots."""
        every, rest, slips = size_of(roots), size_of(others) * self.weight, slips * self.weight
        parts = _entropy(hits, slips) + _entropy(every - hits, rest - slips)
        return np.where(hits * rest > slips * every, _entropy(every, rest) - parts, 0)

    def _extensions(self, draft: _ConceptDraft, floor: float) -> list[_ConceptDraft]:
        """The best drafts with one more term."""
        terms = self.terms
        room = _MOST_SIGNS - sum(terms.sizes[term] for term in draft.terms)
        open_terms = np.flatnonzero(terms.sizes <= room)
        hits = self.roots.counts(draft.roots, open_terms)
        bits = draft.bits + terms.bits[open_terms] + 1
        hopeful = (hits > 1) & (self._f_score(hits, 0) - _SCORE_PER_BIT * bits > floor)
        open_terms, hits, bits = open_terms[hopeful], hits[hopeful], bits[hopeful]
        slips = self.others.counts(draft.others, open_terms)
        scores = self._f_score(hits, slips + (self.weight > 1) / 2) - _SCORE_PER_BIT * bits  # a sample may miss some
        # The order of a concept's terms says nothing, so it costs nothing.
        profit = (
            self._saving(hits, slips, self.roots_left, self.others_left)
            - bits
            + sum(map(log2, range(1, len(draft.terms) + 2)))
        )
        narrower = (slips < size_of(draft.others)) & (
            self._saving(hits, slips, draft.roots, draft.others) > terms.bits[open_terms] / 2
        )
        pays = profit > _SPARE_BITS
        chosen: dict[tuple[int, int], int] = {}
        # The best that pays; then to build on, those that score best, and those that tell most.
        for ranking, count in ((np.where(pays, scores, -9), 1), (scores, _BEAM // 2), (profit, _BEAM // 2)):
            wanted = len(chosen) + count
            for i in np.argsort(-np.where(narrower, ranking, -1e18), kind="stable")[: 8 * _BEAM].tolist():
                if narrower[i] and len(chosen) < wanted:
                    chosen.setdefault((hits[i], slips[i]), i)
        return [
            _ConceptDraft(
                (*draft.terms, term),
                bits[i],
                draft.roots & self.roots.boards(term),
                draft.others & self.others.boards(term),
                scores[i],
                profit[i],
            )
            for i in chosen.values()
            for term in [int(open_terms[i])]
        ]

    def shared(self) -> list[int]:
        """The terms that every root has, and that are known or pay for themselves alone, best first."""
        terms = self.terms
        every = np.flatnonzero(terms.positive)
        every = every[self.roots.counts(self.roots.all, every) == size_of(self.roots.all)]
        slips, hits = self.others.counts(self.others.all, every), np.full(len(every), size_of(self.roots.all))
        profit = self._saving(hits, slips, self.roots.all, self.others.all) - terms.bits[every]
        worthy = ((profit > _SPARE_BITS) | terms.known[every]) & (slips <= 0.6 * size_of(self.others.all))
        ranked = [i for i in np.argsort(-profit, kind="stable").tolist() if worthy[i]]
        return [int(every[i]) for i in {slips[i]: i for i in reversed(ranked)}.values()][::-1][:_MOST_SHARED]

    def next_concept(self) -> _ConceptDraft | None:
        best, floor = None, float(self._f_score(0, 0))
        beam = [_ConceptDraft((), 0.0, self.roots_left, self.others_left, floor)]
        for _ in range(_MOST_SIGNS):
            grown = [each for draft in beam for each in self._extensions(draft, floor)]
            for draft in grown:
                if draft.profit > _SPARE_BITS and draft.score > floor:
                    best, floor = draft, draft.score
            cheapest = {(size_of(d.roots), size_of(d.others)): d for d in sorted(grown, key=lambda d: -d.bits)}
            ranked = sorted(cheapest.values(), key=lambda draft: -draft.score)
            beam = ranked[: _BEAM // 2] + sorted(ranked[_BEAM // 2 :], key=lambda draft: -draft.profit)[: _BEAM // 2]
        if best:
            self.roots_left, self.others_left = self.roots_left & ~best.roots, self.others_left & ~best.others
        return best


def _sharpened(sight: BoardFeatures, sign: Sign, roots: Look) -> Sign:
    """Two lines that always cross in the same way are one picture, and are said to cross."""
    if sign.count == SEVERAL and len(sign.lines) == 1 and not (sign.point or sign.shut):
        for mark in MARKS:
            crossing = Figure.model_validate({"point": mark, "lines": sign.lines * 2}).counted(SOME)
            if sight.has(crossing, roots).all():
                return crossing
    return sign


def _merged(signs: Iterable[Sign]) -> list[Sign]:
    """Each sign once, and each measure once, with the tightest of its bounds."""
    merged: dict[object, Sign] = {}
    for sign in signs:
        earlier = merged.setdefault(sign.measure or sign, sign)
        if sign.measure:
            low = max((each.at_least for each in (earlier, sign) if each.at_least is not None), default=None)
            high = min((each.at_most for each in (earlier, sign) if each.at_most is not None), default=None)
            merged[sign.measure] = Sign(measure=sign.measure, at_least=low, at_most=high)
    return list(merged.values())


def search(terms: Terms, roots: Look, others: Look, other_weight: float = 1) -> tuple[list[Concept], list[Concept]]:
    """A short list of concepts, of which each root should show one and no other board any; and the most striking
    figures that all the roots have, besides those.

    If the boards are already samples, each of the others counts for `other_weight` times as much as a root.
    """
    root_count = len(roots)
    other_count = len(others)
    if not root_count or not other_count:
        return [], []
    sight = terms.sight
    some_roots = spread(root_count, MOST_ROOTS)
    some_others = spread(other_count, MOST_OTHERS)
    weight = other_weight * other_count / len(some_others) / (root_count / len(some_roots))
    state = _ConceptSearch(
        terms, Evidence(terms, roots.part(some_roots)), Evidence(terms, others.part(some_others)), weight
    )
    found: list[Concept] = []
    while len(found) < _MOST_CONCEPTS and (draft := state.next_concept()):
        signs = _merged(sign for term in draft.terms for sign in terms.signs(term))
        taken = roots.part(sight.shows(Concept(signs=tuple(signs)), roots))
        sharp = (_sharpened(sight, sign, taken) for sign in signs)
        found.append(Concept(signs=tuple(sorted(sharp, key=lambda sign: (sign.count.min == 0, not sign.lines)))))
    used = {sign.figure for concept in found for sign in concept.signs}
    shared = (Concept(signs=terms.signs(term)) for term in state.shared())
    return found, [
        each
        for each in shared
        if root_count > 1 and each.signs[0].figure not in used and sight.shows(each, roots).all()
    ]
