"""Every sign of a vocabulary, tried on some boards at once: a row of bits for each, a bit for each board."""

from collections.abc import Sequence
from math import log2

import numpy as np

from statefold.concepts.vocabulary import vocabulary_of
from statefold.fields import Range
from statefold.games.sight import Look, Sight
from statefold.games.signs import NONE, SOME, Concept, Figure, Sign
from statefold.kernels import F64, I32, I64, U64, Flags, Kernel, Out, in_shares

ONE, SEVERAL = Range(min=1, max=1), Range(min=2)
_COUNT_BITS = {SOME: 1.0, NONE: 2.0, ONE: 3.0, SEVERAL: 3.0}
_PAINTED_COUNT_BITS = (0.5, 8.0, 10.0, 10.0)
"""A painted board is easy to look for, but hard to count or to rule out."""
_KNOWN_BITS = 2.0
"""Figures and concepts that shallower labels needed take a quarter of all the probability."""
_TALLY_BITS = 5.0


@Kernel
def _fit(planes: U64, offsets: I64, need_offsets: I64, needs: I32, rows: Out[U64]) -> None:
    """Two rows for each figure: the boards with at least one, and with at least two."""
    words = len(rows) // (2 * (len(offsets) - 1))
    fit = np.empty(words, np.uint64)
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


@Kernel
def _overlaps(rows: U64, wanted: I64, boards: U64, counts: Out[I64]) -> None:
    words = len(boards)
    for i in wanted:
        row, total = rows[i * words : (i + 1) * words], np.uint64(0)
        for word in range(words):
            # The compiler knows this for a count of bits.
            x = row[word] & boards[word]
            x -= (x >> np.uint64(1)) & np.uint64(0x5555555555555555)
            x = (x & np.uint64(0x3333333333333333)) + ((x >> np.uint64(2)) & np.uint64(0x3333333333333333))
            x = (x + (x >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
            total += (x * np.uint64(0x0101010101010101)) >> np.uint64(56)
        counts[i] = total


def packed(flags: Flags) -> U64:
    return np.packbits(
        np.append(flags, np.zeros(-len(flags) % 64 if len(flags) else 64, np.bool_)), bitorder="little"
    ).view(np.uint64)


def size_of(boards: U64) -> int:
    return int(np.bitwise_count(boards).sum())


class Terms:
    """The terms open to a search. Term i holds on the boards of row `above[i]` that are not in row `below[i]`."""

    def __init__(self, sight: Sight, known: Sequence[Concept] = ()):
        self.sight = sight
        self.vocabulary = vocabulary = vocabulary_of(sight)
        familiar = {form for c in known for sign in c.signs for form in (sign.figure, sign.figure.swapped())}
        self.concepts = list({c.meaning: c for c in known if len(c.signs) > 1}.values())
        known_bits = _KNOWN_BITS + log2(max(len(familiar) + len(self.concepts), 1))
        self.most = max(sight.points, 2 * len(sight.geometry.links))
        first_tally = 2 * len(vocabulary.figures)
        first_concept = first_tally + self.most * len(vocabulary.tallies)
        self.everything = first_concept + len(self.concepts)
        nothing = self.everything + 1

        self._listed: list[tuple[Figure, Range] | Concept] = []
        table: list[tuple[int, int, float]] = []
        for i, (figure, bits) in enumerate(zip(vocabulary.figures, vocabulary.bits, strict=True)):
            bits = min(bits, known_bits) if figure in familiar else bits
            self._listed += [(figure, count) for count in _COUNT_BITS]
            some, several = 2 * i, 2 * i + 1
            rows = [(some, nothing), (self.everything, some), (some, several), (several, nothing)]
            extras = _PAINTED_COUNT_BITS if figure.cells else _COUNT_BITS.values()
            table += [(*pair, bits + extra) for pair, extra in zip(rows, extras, strict=True)]
        for i, figure in enumerate(vocabulary.tallies):
            at_least = [self.everything, *range(first_tally + i * self.most, first_tally + (i + 1) * self.most)]
            bits = _TALLY_BITS + log2(len(vocabulary.tallies))
            bits = min(bits, known_bits) if figure in familiar else bits
            for n in range(2 if figure.mirror else self.most):
                counts = [(Range(min=n, max=n), at_least[n], at_least[n + 1])]
                if n and not figure.mirror:
                    counts += [(Range(min=n), at_least[n], nothing), (Range(max=n), self.everything, at_least[n + 1])]
                self._listed += [(figure, count) for count, _, _ in counts]
                table += [
                    (above, below, bits + (1 if figure.mirror else 2 + log2(n + 1))) for _, above, below in counts
                ]
        self._listed += self.concepts
        table += [(first_concept + i, nothing, known_bits + 1) for i in range(len(self.concepts))]
        self.above: I64 = np.array([row[0] for row in table], np.int64)
        self.below: I64 = np.array([row[1] for row in table], np.int64)
        self.bits: F64 = np.array([row[2] for row in table])
        self.drawable: Flags = np.array(
            [not isinstance(t, Concept) and t[1] == SOME and bool(t[0].lines) for t in self._listed]
        )
        """Whether each term says that a board has a figure made of lines."""
        self.positive: Flags = np.array(
            [not isinstance(t, Concept) and (t[1] == SOME or bool(t[0].mirror)) for t in self._listed]
        )
        """Whether each term is something to see on a board, as opposed to a number or a lack."""
        self.known: Flags = self.bits <= (known_bits + 1 if familiar else 0)
        self.sizes: I64 = np.array([len(t.signs) if isinstance(t, Concept) else 1 for t in self._listed], np.int64)

    def signs(self, term: int) -> tuple[Sign, ...]:
        listed = self._listed[term]
        return listed.signs if isinstance(listed, Concept) else (listed[0].counted(listed[1]),)


class Evidence:
    """Which terms hold on which of some boards."""

    def __init__(self, terms: Terms, look: Look):
        self._terms = terms
        sight, vocabulary = terms.sight, terms.vocabulary
        self.all = packed(np.ones(len(look.mine), np.bool_))
        words = len(self.all)
        planes = np.empty((sight.points, 4, words), np.uint64)
        for point in range(sight.points):
            mine, theirs = packed(look.mine >> point & 1 == 1), packed(look.theirs >> point & 1 == 1)
            planes[point] = mine, theirs, self.all & ~(mine | theirs), mine | theirs
        self._rows = rows = np.zeros((terms.everything + 2, words), np.uint64)

        def fit(part: slice) -> None:
            offsets, filled = vocabulary.offsets[part.start : part.stop + 1], rows[2 * part.start : 2 * part.stop]
            _fit(planes.ravel(), offsets, vocabulary.need_offsets, vocabulary.needs, filled.ravel())

        in_shares(len(vocabulary.figures), fit, weight=words)
        row = 2 * len(vocabulary.figures)
        for figure in vocabulary.tallies:
            counts = sight.counts(figure, look)
            for least in range(1, min(terms.most, int(counts.max(initial=0))) + 1):
                rows[row + least - 1] = packed(counts >= least)
            row += terms.most
        for i, concept in enumerate(terms.concepts):
            rows[row + i] = packed(sight.shows(concept, look))
        rows[terms.everything] = self.all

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
