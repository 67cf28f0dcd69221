"""Every sign of a vocabulary, tried on some boards at once: a row of bits for each, a bit for each board."""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from statefold.explain.concepts.vocabulary import vocabulary_of
from statefold.fields import Range
from statefold.kernels import F64, I32, I64, U64, Flags, Out, bit_count, kernel
from statefold.parallel import in_shares
from statefold.rules.features.board_features import BoardFeatures, Look, cached_by_game
from statefold.rules.features.signs import NONE, SOME, Concept, Figure, Sign

ONE, SEVERAL = Range(min=1, max=1), Range(min=2)
_COUNT_BITS = (1.0, 2.0, 3.0, 3.0)
"""For at least one, none, exactly one, and at least two."""
_PAINTED_COUNT_BITS = (0.5, 8.0, 10.0, 10.0)
"""A painted board is easy to look for, but hard to count or to rule out."""
_KNOWN_BITS = 2.0
"""Figures and concepts that shallower labels needed take a quarter of all the probability."""
_TALLY_BITS = 5.0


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
    amount: Range
    above: int
    below: int
    figure_bits: float
    count_bits: float


class _Stock:
    """The terms that a vocabulary gives, before any concept is known."""

    def __init__(self, sight: BoardFeatures):
        vocabulary = vocabulary_of(sight)
        self.most = max(sight.points, 2 * len(sight.geometry.links))
        first_tally = 2 * len(vocabulary.figures)
        first_fact = first_tally + self.most * len(vocabulary.tallies)
        self.everything = everything = first_fact + len(vocabulary.facts)
        self.nothing = nothing = everything + 1
        self.terms: list[_ConceptTerm] = []
        for i, (figure, bits) in enumerate(zip(vocabulary.figures, vocabulary.bits, strict=True)):
            some, several = 2 * i, 2 * i + 1
            rows = [(SOME, some, nothing), (NONE, everything, some), (ONE, some, several), (SEVERAL, several, nothing)]
            extras = _PAINTED_COUNT_BITS if figure.cells else _COUNT_BITS
            self.terms += [_ConceptTerm(figure, *row, bits, extra) for row, extra in zip(rows, extras, strict=True)]
        for i, figure in enumerate(vocabulary.tallies):
            at_least = [everything, *range(first_tally + i * self.most, first_tally + (i + 1) * self.most)]
            bits = _TALLY_BITS + log2(len(vocabulary.tallies))
            for n in range(2 if figure.mirror else self.most):
                rows = [(Range(min=n, max=n), at_least[n], at_least[n + 1])]
                if n and not figure.mirror:
                    rows += [(Range(min=n), at_least[n], nothing), (Range(max=n), everything, at_least[n + 1])]
                self.terms += [
                    _ConceptTerm(figure, *row, bits, 1 if figure.mirror else 2 + log2(n + 1)) for row in rows
                ]
        for fact, (figure, bits) in enumerate(vocabulary.facts, first_fact):
            self.terms.append(_ConceptTerm(figure, SOME, fact, nothing, bits, _COUNT_BITS[0]))
            if figure.value is not None:
                self.terms.append(_ConceptTerm(figure, NONE, everything, fact, bits, _COUNT_BITS[1]))
        self.table: F64 = np.array([term[2:] for term in self.terms]).reshape(-1, 4)
        self.of_figure: dict[Figure, list[int]] = {}
        for i, term in enumerate(self.terms):
            self.of_figure.setdefault(term.figure, []).append(i)
        self.drawable = np.array(
            [term.amount is SOME and bool(term.figure.lines or not sight.geometry.lines) for term in self.terms],
            np.bool_,
        )
        self.positive = np.array([term.amount is SOME or bool(term.figure.mirror) for term in self.terms], np.bool_)


_stock_of = cached_by_game(_Stock)


class Terms:
    """What a search builds descriptions from: single signs, and whole concepts that are already known."""

    def __init__(self, sight: BoardFeatures, known: Sequence[Concept] = ()):
        self.sight = sight
        self.stock = stock = _stock_of(sight)
        familiar = {form for c in known for sign in c.signs for form in (sign.figure, sign.figure.swapped())}
        self.concepts = list({c.meaning: c for c in known if len(c.signs) > 1}.values())
        known_bits, extra = _KNOWN_BITS + log2(max(len(familiar) + len(self.concepts), 1)), len(self.concepts)
        rows = [(stock.nothing + 1 + i, stock.nothing, known_bits, 1) for i in range(extra)]
        above, below, figure_bits, count_bits = np.vstack([stock.table, *rows]).T
        self.known = np.zeros(len(above), np.bool_)
        self.known[[term for figure in familiar for term in stock.of_figure.get(figure, [])]] = True
        self.above, self.below = above.astype(np.int64), below.astype(np.int64)
        self.bits: F64 = np.where(self.known, np.minimum(figure_bits, known_bits), figure_bits) + count_bits
        self.sizes = np.array([1] * len(stock.terms) + [len(concept.signs) for concept in self.concepts])
        self.drawable = np.pad(stock.drawable, (0, extra))
        """Whether each term says that a board has a figure made of lines, or on a board with no lines, any figure."""
        self.positive = np.pad(stock.positive, (0, extra))
        """Whether each is something to see on a board, as opposed to a number or a lack."""

    def signs(self, term: int) -> tuple[Sign, ...]:
        singles = self.stock.terms
        if term >= len(singles):
            return self.concepts[term - len(singles)].signs
        return (singles[term].figure.counted(singles[term].amount),)


class Evidence:
    """Which terms hold on which of some boards."""

    def __init__(self, terms: Terms, look: Look):
        self._terms = terms
        sight, stock, vocabulary = terms.sight, terms.stock, vocabulary_of(terms.sight)
        self.all = packed(np.ones(len(look.mine), np.bool_))
        words = len(self.all)
        planes = np.empty((sight.points, 4, words), np.uint64)
        for point in range(sight.points):
            mine, theirs = packed(look.mine >> point & 1 == 1), packed(look.theirs >> point & 1 == 1)
            planes[point] = mine, theirs, self.all & ~(mine | theirs), mine | theirs
        self._rows = rows = np.zeros((stock.nothing + 1 + len(terms.concepts), words), np.uint64)

        def fit(part: slice) -> None:
            offsets, filled = vocabulary.offsets[part.start : part.stop + 1], rows[2 * part.start : 2 * part.stop]
            room = np.empty(words, np.uint64)
            _fit(planes.ravel(), offsets, vocabulary.need_offsets, vocabulary.needs, room, filled.ravel())

        if vocabulary.figures:
            in_shares(len(vocabulary.figures), fit, weight=words)
        row = 2 * len(vocabulary.figures)
        for figure in vocabulary.tallies:
            counts = sight.counts(figure, look)
            for least in range(1, min(stock.most, int(counts.max(initial=0))) + 1):
                rows[row + least - 1] = packed(counts >= least)
            row += stock.most
        for i, (figure, _) in enumerate(vocabulary.facts):
            rows[row + i] = packed(sight.counts(figure, look) > 0)
        for i, concept in enumerate(terms.concepts):
            rows[stock.nothing + 1 + i] = packed(sight.shows(concept, look))
        rows[stock.everything] = self.all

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
