"""Every sign of a vocabulary, tried on some boards at once: a row of bits for each, a bit for each board."""

from collections.abc import Iterable, Sequence
from math import log2
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from statefold.explain.concepts.thresholds import Bounds, Scale, scales_of, tests_on
from statefold.explain.concepts.vocabulary import has_figures, share_of_measures, vocabulary_of
from statefold.fields import Range
from statefold.kernels import F64, I32, I64, U64, Flags, Out, bit_count, kernel
from statefold.parallel import in_shares
from statefold.rules.features.board_features import BoardFeatures, Look
from statefold.rules.features.signs import NONE, SOME, Concept, Figure, Sign
from statefold.rules.measures.terms import Term
from statefold.views.folded import Folded

ONE = Range(min=1, max=1)
SEVERAL = Range(min=2)
_COUNT_BITS = (1.0, 2.0, 3.0, 3.0)
"""For at least one, none, exactly one, and at least two."""
_PAINTED_COUNT_BITS = (0.5, 8.0, 10.0, 10.0)
"""A painted board is easy to look for, but hard to count or to rule out."""
_KNOWN_BITS = 2.0
"""Figures and concepts that shallower labels needed take a quarter of all the probability."""
_TALLY_BITS = 5.0
_EVERYTHING = 0
_NOTHING = 1
_FIRST_SHAPE = 2
"""The rows of all the boards and of none, and the first of the two rows that each shape has."""
_MEASURED_AT_ONCE = 1 << 13
"""A whole number of words."""


@kernel
def _fit(planes: U64, offsets: I64, need_offsets: I64, needs: I32, fit: Out[U64], rows: Out[U64]) -> None:
    """Two rows for each figure: the boards with at least one, and with at least two."""
    words = len(fit)
    for figure in range(len(offsets) - 1):
        some = rows[2 * figure * words : (2 * figure + 1) * words]
        several = rows[(2 * figure + 1) * words : (2 * figure + 2) * words]
        for placement in range(offsets[figure], offsets[figure + 1]):
            for word in range(words):
                fit[word] = ~np.uint64(0)
            for need in needs[need_offsets[placement] : need_offsets[placement + 1]]:
                plane = planes[need * words : (need + 1) * words]
                for word in range(words):
                    fit[word] &= plane[word]
            for word in range(words):
                several[word] |= some[word] & fit[word]
                some[word] |= fit[word]


@kernel
def _overlaps(rows: U64, wanted: I64, boards: U64, counts: Out[I64]) -> None:
    words = len(boards)
    for i in wanted:
        row, total = rows[i * words : (i + 1) * words], 0
        for word in range(words):
            total += bit_count(row[word] & boards[word])
        counts[i] = total


def packed(flags: Flags) -> U64:
    return np.packbits(
        np.append(flags, np.zeros(-len(flags) % 64 if len(flags) else 64, np.bool_)), bitorder="little"
    ).view(np.uint64)


def size_of(boards: U64) -> int:
    return int(np.bitwise_count(boards).sum())


class _ConceptTerm(NamedTuple):
    """It holds on the boards of row `above` that are not in row `below`."""

    figure: Figure
    amount: Range | Bounds
    above: int
    below: int
    figure_bits: float
    count_bits: float


class _Thresholds(NamedTuple):
    """From the row `first`, a row for each threshold, of the boards on which a measure is at least that."""

    measure: Term
    thresholds: I64
    first: int


class _Stock:
    """The terms that a vocabulary and some measures give, before any concept is known."""

    def __init__(self, sight: BoardFeatures, scales: Sequence[Scale]):
        vocabulary = vocabulary_of(sight)
        self.terms: list[_ConceptTerm] = []
        self.rows = _FIRST_SHAPE
        self.measured: list[_Thresholds] = []
        self.facts: dict[Figure, int] = {}
        """The row of each."""
        for figure, bits in zip(vocabulary.figures, vocabulary.bits, strict=True):
            self._add_shape(figure, bits)
        most = max(sight.points, 2 * len(sight.geometry.links))
        for figure in vocabulary.tallies:
            self._add_tally(figure, _TALLY_BITS + log2(len(vocabulary.tallies)), most)
        for figure, bits in vocabulary.facts:
            self._add_fact(figure, bits)
        first_measure = len(self.terms)
        for scale in scales:
            self._add_scale(scale, scale.bits - log2(share_of_measures(sight)))

        self.table: F64 = np.array([term[2:] for term in self.terms]).reshape(-1, 4)
        self.of_figure: dict[Figure, list[int]] = {}
        for i, term in enumerate(self.terms):
            self.of_figure.setdefault(term.figure, []).append(i)
        self.drawable = np.array(
            [term.amount is SOME and bool(term.figure.lines or not sight.geometry.lines) for term in self.terms],
            np.bool_,
        )
        self.positive = np.array([term.amount is SOME or bool(term.figure.mirror) for term in self.terms], np.bool_)
        if not has_figures(sight.geometry):
            self.drawable[first_measure:] = True
            self.positive[first_measure:] = True

    def _new_rows(self, count: int) -> range:
        self.rows += count
        return range(self.rows - count, self.rows)

    def _rows_at_least(self, measure: Term, thresholds: Iterable[int]) -> dict[int, int]:
        ascending = sorted(set(thresholds))
        rows = self._new_rows(len(ascending))
        self.measured.append(_Thresholds(measure, np.array(ascending, np.int64), rows.start))
        return dict(zip(ascending, rows, strict=True))

    def _add_shape(self, figure: Figure, bits: float) -> None:
        some, several = self._new_rows(2)
        rows = [(SOME, some, _NOTHING), (NONE, _EVERYTHING, some), (ONE, some, several), (SEVERAL, several, _NOTHING)]
        extras = _PAINTED_COUNT_BITS if figure.cells else _COUNT_BITS
        self.terms += [_ConceptTerm(figure, *row, bits, extra) for row, extra in zip(rows, extras, strict=True)]

    def _add_tally(self, figure: Figure, bits: float, most: int) -> None:
        counts = range(2 if figure.mirror else most)
        at_least = self._rows_at_least(figure.term, range(len(counts) + 1))
        for n in counts:
            rows = [(Range(min=n, max=n), at_least[n], at_least[n + 1])]
            if n and not figure.mirror:
                rows += [(Range(min=n), at_least[n], _NOTHING), (Range(max=n), _EVERYTHING, at_least[n + 1])]
            self.terms += [_ConceptTerm(figure, *row, bits, 1 if figure.mirror else 2 + log2(n + 1)) for row in rows]

    def _add_fact(self, figure: Figure, bits: float) -> None:
        (row,) = self._new_rows(1)
        self.facts[figure] = row
        self.terms.append(_ConceptTerm(figure, SOME, row, _NOTHING, bits, _COUNT_BITS[0]))
        if figure.value is not None:
            self.terms.append(_ConceptTerm(figure, NONE, _EVERYTHING, row, bits, _COUNT_BITS[1]))

    def _add_scale(self, scale: Scale, bits: float) -> None:
        figure = Figure.model_construct(measure=scale.measure.text)
        at_least = self._rows_at_least(scale.measure, (value + step for value in scale.values for step in (0, 1)))
        for bounds, extra in tests_on(scale).items():
            above = _EVERYTHING if bounds.at_least is None else at_least[bounds.at_least]
            below = _NOTHING if bounds.at_most is None else at_least[bounds.at_most + 1]
            self.terms.append(_ConceptTerm(figure, bounds, above, below, bits, extra))


_stock_of = cached(LRUCache(8), key=lambda sight, scales: (sight.token, scales), lock=Lock())(_Stock)


class Terms:
    """What a search builds descriptions from: single signs, and whole concepts that are already known."""

    def __init__(self, sight: BoardFeatures, known: Sequence[Concept] = (), scales: tuple[Scale, ...] = ()):
        self.sight = sight
        self.stock = stock = _stock_of(sight, scales)
        familiar = {form for c in known for sign in c.signs for form in (sign.figure, sign.figure.swapped())}
        self.concepts = list({c.meaning: c for c in known if len(c.signs) > 1}.values())
        known_bits = _KNOWN_BITS + log2(max(len(familiar) + len(self.concepts), 1))
        extra = len(self.concepts)
        rows = [(stock.rows + i, _NOTHING, known_bits, 1) for i in range(extra)]
        above, below, figure_bits, count_bits = np.vstack([stock.table, *rows]).T
        self.known = np.zeros(len(above), np.bool_)
        self.known[[term for figure in familiar for term in stock.of_figure.get(figure, [])]] = True
        self.above = above.astype(np.int64)
        self.below = below.astype(np.int64)
        self.bits: F64 = np.where(self.known, np.minimum(figure_bits, known_bits), figure_bits) + count_bits
        self.sizes = np.array([1] * len(stock.terms) + [len(concept.signs) for concept in self.concepts])
        self.drawable = np.pad(stock.drawable, (0, extra))
        """Whether each term says that a board has a figure made of lines, or on a board with no lines, any figure."""
        self.positive = np.pad(stock.positive, (0, extra))
        """Whether each is something to see on a board, as opposed to a number or a lack.

        Where the search has no figures of points, every test on a measure counts as both.
        """

    def signs(self, term: int) -> tuple[Sign, ...]:
        singles = self.stock.terms
        if term >= len(singles):
            return self.concepts[term - len(singles)].signs
        figure, amount, *_ = singles[term]
        if isinstance(amount, Bounds):
            return (Sign(measure=figure.measure, at_least=amount.at_least, at_most=amount.at_most),)
        return (figure.counted(amount),)


def terms_of(folded: Folded, known: Sequence[Concept] = (), player: int | None = None) -> Terms:
    """A game's figures, with the generated measures for boards that a player sees, or that either does."""
    return Terms(folded.game.features, known, scales_of(folded, player))


class Evidence:
    """Which terms hold on which of some boards."""

    def __init__(self, terms: Terms, look: Look):
        self._terms = terms
        self.all = packed(np.ones(len(look), np.bool_))
        self._rows = np.zeros((terms.stock.rows + len(terms.concepts), len(self.all)), np.uint64)
        self._rows[_EVERYTHING] = self.all
        self._fill_shapes(look)
        self._fill_measures(look)
        for figure, row in terms.stock.facts.items():
            self._rows[row] = packed(terms.sight.counts(figure, look) > 0)
        for row, concept in enumerate(terms.concepts, terms.stock.rows):
            self._rows[row] = packed(terms.sight.shows(concept, look))

    def _fill_shapes(self, look: Look) -> None:
        vocabulary = vocabulary_of(self._terms.sight)
        if not vocabulary.figures:
            return
        words = len(self.all)
        sets = (look.mine, look.theirs, look.filled)
        planes = np.empty((self._terms.sight.points, 4, words), np.uint64)
        for point in range(len(planes)):
            mine, theirs, filled = (packed(points >> point & 1 == 1) for points in sets)
            planes[point] = mine, theirs, self.all & ~filled, filled

        def fit(part: slice) -> None:
            offsets = vocabulary.offsets[part.start : part.stop + 1]
            rows = self._rows[_FIRST_SHAPE + 2 * part.start : _FIRST_SHAPE + 2 * part.stop]
            room = np.empty(words, np.uint64)
            _fit(planes.ravel(), offsets, vocabulary.need_offsets, vocabulary.needs, room, rows.ravel())

        in_shares(len(vocabulary.figures), fit, weight=words)

    def _fill_measures(self, look: Look) -> None:
        measured = self._terms.stock.measured
        measures = [each.measure for each in measured]
        as_bytes = self._rows.view(np.uint8)
        starts = range(0, len(look) if measured else 0, _MEASURED_AT_ONCE)

        def fill(share: slice) -> None:
            for start in starts[share]:
                values = self._terms.sight.values(measures, look.part(slice(start, start + _MEASURED_AT_ONCE)))
                for (_, thresholds, first), row in zip(measured, values, strict=True):
                    bits = np.packbits(row >= thresholds[:, None], axis=1, bitorder="little")
                    as_bytes[first : first + len(thresholds), start // 8 : start // 8 + bits.shape[1]] = bits

        in_shares(len(starts), fill, weight=_MEASURED_AT_ONCE * len(measured))

    def boards(self, term: int) -> U64:
        found: U64 = self._rows[self._terms.above[term]] & ~self._rows[self._terms.below[term]]
        return found

    def counts(self, among: U64, terms: I64) -> I64:
        """On how many of these boards each of these terms holds."""
        above, below = self._terms.above[terms], self._terms.below[terms]
        wanted, counts = np.unique(np.append(above, below)), np.zeros(len(self._rows), np.int64)
        rows = self._rows.ravel()
        in_shares(len(wanted), lambda s: _overlaps(rows, wanted[s], among, counts), weight=len(among) // 16)
        found: I64 = counts[above] - counts[below]
        return found
