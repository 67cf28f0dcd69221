"""Searching for a short disjunction of conjunctions that tells some rows of a table from the others.

It is an iterated local search. Each round grows one new clause, and then changes one test at a time while that helps.
A set of rows is an array of 64-bit words, so one pass weighs every test that could be added.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from statefold.kernels import F64, I64, Flags, Out, bit_count, kernel

MOST_CLAUSES = 4
MOST_TESTS_IN_A_CLAUSE = 4

_MOST_THRESHOLDS = 16
_TEST_COST = 1.0
"""Beside its measure's own."""
_EQUALITY_COST = 0.3
_PRICE = 0.02
"""Each unit of cost must remove this share of the mistakes."""
_PRICE_OF_CHANCE = 0.5
"""And this over the root of the smaller side's size, since among few rows some test fits by chance."""
_ROUNDS = 150
_TOLERANCE = 0.03
"""Mistakes that are fewer than this share of the smaller side matter little."""
_TEMPERATURE = 0.03
_SHORTLIST = 12
_GREATEST_WEIGHT = 1 << 16

_Clause = tuple[int, ...]
_Clauses = tuple[_Clause, ...]


class Stratum(NamedTuple):
    """Sampled rows that are all on one side."""

    values: I64
    """A row for each measure."""
    population: int
    """How many rows they stand for."""


class Interval(NamedTuple):
    """A test: a measure, by its number, is within the bounds."""

    measure: int
    at_least: int | None
    at_most: int | None


class Disjunction(NamedTuple):
    clauses: list[list[Interval]]
    loss: float
    """Less is better. It weighs the mistakes against how hard the tests are to apply."""


@kernel
def _weigh(columns: I64, rows: I64, weights: I64, totals: Out[I64]) -> None:
    """For each set in `columns`, which lists them word by word, the weight of those of its rows that are in `rows`."""
    count = len(totals)
    for word in range(len(rows)):
        mask = rows[word]
        weight = np.int32(weights[word])
        if mask:
            sets = columns[word * count : (word + 1) * count]
            for index in range(count):
                totals[index] += np.int32(bit_count(sets[index] & mask)) * weight


def _as_words(flags: Flags) -> I64:
    """The last axis has a flag for each row. It is padded to whole words."""
    padding = [(0, 0)] * (flags.ndim - 1) + [(0, -flags.shape[-1] % 64)]
    return np.packbits(np.pad(flags, padding), axis=-1).view(np.int64)


def _thresholds(values: I64) -> list[int]:
    """The values above the least. Of many, an even choice that has the first and the last."""
    above = np.unique(values)[1:]
    places = np.linspace(0, len(above) - 1, min(len(above), _MOST_THRESHOLDS)).round().astype(np.int64)
    return list(map(int, above[places]))


class IntervalTable:
    """Every test on some measures, with the rows that pass it."""

    def __init__(self, strata: Sequence[Stratum], costs: Sequence[float]):
        self.strata = strata
        present = [_as_words(np.ones(each.values.shape[1], np.bool_)) for each in strata]
        self.everything = np.concatenate(present)
        self.nothing = np.zeros_like(self.everything)
        self._word_counts = list(map(len, present))
        # A test's rows are those of one of these sets without those of a smaller one.
        sets = [self.everything, self.nothing]
        tests: list[tuple[Interval, int, int]] = []
        for measure in range(len(costs)):
            thresholds = _thresholds(np.concatenate([each.values[measure] for each in strata]))
            for place, threshold in enumerate(thresholds, len(sets)):
                tests.append((Interval(measure, threshold, None), place, 1))
                tests.append((Interval(measure, None, threshold - 1), 0, place))
                if threshold + 1 in thresholds:
                    tests.append((Interval(measure, threshold, threshold), place, place + 1))
            bounds = np.array(thresholds, np.int64)[:, None]
            sets.extend(np.hstack([_as_words(each.values[measure] >= bounds) for each in strata]))
        self._sets = np.array(sets)
        self._columns = self._sets.T.ravel()
        self._larger = np.array([larger for _, larger, _ in tests])
        self._smaller = np.array([smaller for _, _, smaller in tests])
        self.intervals = [interval for interval, _, _ in tests]
        self.costs = np.array(
            [_TEST_COST + costs[measure] + _EQUALITY_COST * (low == high) for measure, low, high in self.intervals]
        )

    def weights(self, wanted: Sequence[bool]) -> I64:
        """For each word, what one of its rows stands for. It is negative unless the row's stratum is wanted."""
        scales = np.array([each.population / each.values.shape[1] for each in self.strata])
        signed = np.ceil(scales * _GREATEST_WEIGHT / scales.max()) * np.where(wanted, 1, -1)
        return np.repeat(signed.astype(np.int64), self._word_counts)

    def passing(self, clause: _Clause) -> I64:
        rows = self.everything
        for test in clause:
            rows = rows & self._sets[self._larger[test]] & ~self._sets[self._smaller[test]]
        return rows

    def covered(self, clauses: _Clauses) -> I64:
        rows = self.nothing
        for clause in clauses:
            rows = rows | self.passing(clause)
        return rows

    def weigh_tests(self, rows: I64, weights: I64) -> I64:
        """For each test, the weight of those of the rows that pass it."""
        totals = np.zeros(len(self._sets), np.int64)
        _weigh(self._columns, rows, weights, totals)
        weighed: I64 = totals[self._larger] - totals[self._smaller]
        return weighed


def _weight(rows: I64, weights: I64) -> int:
    return int(np.bitwise_count(rows.view(np.uint64)) @ weights)


class DisjunctionSearch:
    """Its rounds are seeded, so the same table always gives the same result."""

    def __init__(self, table: IntervalTable, wanted: Sequence[bool]):
        """`wanted` says of each stratum whether the clauses should cover it."""
        self._table = table
        self._weights = table.weights(wanted)
        self._rewards = np.maximum(self._weights, 0)
        self._penalties = np.maximum(-self._weights, 0)
        self._wanted = _weight(table.everything, self._rewards)
        self._smaller_side = min(self._wanted, _weight(table.everything, self._penalties))
        populations = np.bincount(wanted, [each.population for each in table.strata])
        self._price = _PRICE + _PRICE_OF_CHANCE / populations.min() ** 0.5
        self._random = np.random.default_rng(0)
        self._best_tests: dict[tuple[frozenset[_Clause], _Clause], int] = {}

    def run(self) -> Disjunction:
        current: _Clauses = ()
        best = current
        for _ in range(_ROUNDS):
            found = self._improved(self._perturbed(current))
            if self._loss(found) < self._loss(current) + self._random.exponential(_TEMPERATURE):
                current = found
            best = min(best, found, key=self._loss)
        return Disjunction([[self._table.intervals[test] for test in clause] for clause in best], self._loss(best))

    def _losses(self, gains: I64 | int, costs: F64 | float) -> F64:
        losses: F64 = np.log((self._wanted - gains) / self._smaller_side + _TOLERANCE) + self._price * costs
        return losses

    def _loss(self, clauses: _Clauses) -> float:
        cost = sum(self._table.costs[test] for clause in clauses for test in clause)
        # Rounded, so that the order of a sum breaks no tie.
        return round(float(self._losses(_weight(self._table.covered(clauses), self._weights), cost)), 9)

    def _perturbed(self, clauses: _Clauses) -> _Clauses:
        """With a new clause, which may take the place of some."""
        dropped = max(self._random.choice([0, 0, 1, 1, 2]), len(clauses) + 1 - MOST_CLAUSES)
        kept = tuple(clauses[place] for place in sorted(self._random.permutation(len(clauses))[dropped:]))
        return (*kept, self._grown(self._table.everything & ~self._table.covered(kept)))

    def _grown(self, rows: I64) -> _Clause:
        """A clause of tests that each raise the share of wanted rows among these."""
        clause: _Clause = ()
        for _ in range(self._random.integers(1, MOST_TESTS_IN_A_CLAUSE + 1)):
            wanted = _weight(rows, self._rewards)
            unwanted = _weight(rows, self._penalties)
            if clause and not (wanted and unwanted):
                break
            # If both sides weigh the same, a test shows its worth even while most of its rows are unwanted.
            balance = np.clip(wanted / max(unwanted, 1) * self._random.uniform(1, 4), 0, 1 << 10)
            gains = self._table.weigh_tests(rows, self._rewards - (self._penalties * balance).astype(np.int64))
            shortlist = np.argsort(-gains * (1 - _PRICE * self._table.costs), kind="stable")[:_SHORTLIST]
            clause += (int(self._random.choice(shortlist)),)
            rows = rows & self._table.passing(clause)
        return clause

    def _completed(self, others: _Clauses, clause: _Clause) -> _Clause:
        """The clause with the test that serves it best, beside the other clauses."""
        key = (frozenset(others), clause)
        if key not in self._best_tests:
            covered = self._table.covered(others)
            gains = self._table.weigh_tests(self._table.passing(clause) & ~covered, self._weights)
            losses = self._losses(gains + _weight(covered, self._weights), self._table.costs)
            self._best_tests[key] = int(losses.argmin())
        return tuple(sorted({*clause, self._best_tests[key]}))

    def _variants(self, others: _Clauses, clause: _Clause) -> Iterator[_Clause]:
        """With one test changed, dropped or added."""
        for place in range(len(clause)):
            shorter = clause[:place] + clause[place + 1 :]
            yield self._completed(others, shorter)
            if shorter:
                yield shorter
        if len(clause) < MOST_TESTS_IN_A_CLAUSE:
            yield self._completed(others, clause)

    def _improved(self, clauses: _Clauses) -> _Clauses:
        """A local optimum. The clauses take turns, from the last."""
        unchanged = 0
        while unchanged < len(clauses):
            others = clauses[:-1]
            variants = (clauses[-1], *self._variants(others, clauses[-1]))
            best = min(variants, key=lambda variant: self._loss((*others, variant)))
            if best != clauses[-1]:
                clauses = (*others, best)
                unchanged = 0
            elif self._loss(others) <= self._loss(clauses):
                clauses = others
                unchanged = 0
            else:
                clauses = (best, *others)
                unchanged += 1
        return clauses
