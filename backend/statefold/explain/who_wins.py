"""Who wins, and how to tell: for each phase and mover, a few tests that tell the won positions from the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from statefold.engine.solver import VALUES, Value
from statefold.explain.sampling import sample_cells, spread
from statefold.explain.who_wins_search import Disjunction, DisjunctionSearch, Interval, IntervalTable, Stratum
from statefold.explain.who_wins_sentences import claim, conjunction, sentence, words_for
from statefold.kernels import I64, Flags
from statefold.outcomes import SIDES, Side
from statefold.progress import Progress, silent
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Game
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.reading import Measurer
from statefold.rules.measures.terms import Term
from statefold.rules.measures.vocabulary import generate_measures
from statefold.rules.measures.words import Words
from statefold.views.folded import Folded

_SEARCHED_OF_EACH_VALUE = 8_192
_VOCABULARY_SAMPLE = 1_024
_MOST_MISTAKES = 0.7
"""For each position of the smaller side. Guessing the larger side every time makes 1."""


@dataclass(frozen=True)
class ClauseTest:
    """A `Criterion`, with its words, and what shows it on its clause's example. Mine are the mover's pieces."""

    measure: str
    at_least: int | None
    at_most: int | None
    text: str
    shaded: list[int]
    strokes: list[list[int]]

    @property
    def criterion(self) -> Criterion:
        return Criterion(measure=self.measure, at_least=self.at_least, at_most=self.at_most)


@dataclass(frozen=True)
class ValueClause:
    """Tests that all hold."""

    text: str
    tests: list[ClauseTest]
    positions: int
    """How many pass them."""
    example: BoardPicture
    is_sure: bool
    """Whether it is never wrong, in a rule that sometimes is. A sample cannot show that."""

    def said_in(self, words: Words) -> "ValueClause":
        tests = [replace(test, text=words.criterion(test.criterion)) for test in self.tests]
        return replace(self, text=conjunction((test.text for test in tests), is_sure=self.is_sure), tests=tests)


@dataclass(frozen=True)
class ValueRule:
    """How to tell the positions of one value, among the unfinished ones of a phase and a mover."""

    phase: str | None
    """None if the game has only one."""
    mover: Side
    value: Value
    """For the mover."""
    text: str
    precision: float
    """Of the positions that the rule gives the value, the share that have it."""
    recall: float
    """Of the positions that have the value, the share that the rule gives it."""
    opening: str
    """The text before the clauses."""
    unless: bool
    """Whether the rule gives the value where no clause holds, rather than where any does."""
    clauses: list[ValueClause]
    """The widest first. There are none if every position has the value."""
    notes: list[str]
    """What the words mean exactly."""
    positions: int
    """Of the phase and mover."""
    share: float
    """Of those, the share that have the value."""
    estimated: bool
    """Whether the figures come from a sample."""

    def with_names(self, game: Game, names: Mapping[Term, str]) -> "ValueRule":
        """The same rule, in a person's own names for measures."""
        if not self.clauses:
            return self
        words = words_for(game, SIDES.index(self.mover), names)
        clauses = [clause.said_in(words) for clause in self.clauses]
        notes = words.notes((test.criterion.term for clause in clauses for test in clause.tests), may_be_over=False)
        return replace(self, text=sentence(self.opening, [each.text for each in clauses]), clauses=clauses, notes=notes)


@dataclass(frozen=True)
class WhoWins:
    rules: list[ValueRule]


class _RuleDraft(NamedTuple):
    value: Value
    unless: bool
    found: Disjunction


def _counts_moves(measurer: Measurer, terms: list[Term], keys: I64, player: int) -> Flags:
    """Whether each measure changes by one amount, which is not 0, in every two moves from these positions."""
    random = np.random.default_rng(0)
    later = keys
    for _ in range(2):
        counts, _, children = measurer.expand(later)
        goes_on = counts > 0
        keys = keys[goes_on]
        later = children[np.cumsum(counts)[goes_on] - 1 - random.integers(counts[goes_on])]
    if len(keys) < 2:
        return np.zeros(len(terms), np.bool_)
    changes = measurer.values(terms, later, player) - measurer.values(terms, keys, player)
    is_steady: Flags = (changes == changes[:, :1]).all(axis=1) & (changes[:, 0] != 0)
    return is_steady


class _Phase:
    """The unfinished positions of one phase and mover."""

    def __init__(self, folded: Folded, name: str | None, mover: int, cells: I64):
        """Where the census's cells do not fit in memory, those of each value are sampled apart."""
        self._game = folded.game
        self._name = name
        self._mover = mover
        census = folded.folding.census
        values = np.array(VALUES)[census.values[cells]]
        if not self._game.has_players:
            values[values == "draw"] = "loss"  # in a puzzle, endless play is no better than a dead end
        samples = {
            value: sample_cells(census, cells[values == value], folded.sample_size)
            for value in VALUES
            if value in values
        }
        nodes = np.concatenate([np.sort(each.nodes) for each in samples.values()])
        places = np.repeat(np.arange(len(samples)), [len(each.nodes) for each in samples.values()])
        scales = np.array([each.scale for each in samples.values()])
        self._having = {value: places == place for place, value in enumerate(samples)}
        is_sampled = (scales != 1)[places]
        self._is_sample = bool(is_sampled.any())
        # A rule flatters the positions that it was fitted to, so a sample is split between searching and scoring.
        is_odd = np.arange(len(nodes)) % 2 == 1
        self._searchable = ~is_sampled | is_odd
        self._weights = folded.weights[nodes] * scales[places] * np.where(is_sampled, 2 * ~is_odd, 1)
        self._keys = folded.real.keys[nodes]
        self._plies = folded.real.solution.plies[nodes]

    def rules(self) -> Iterator[ValueRule]:
        """One for wins and one for losses, or where there are no draws, the simpler of the two."""
        if len(self._having) == 1:
            (value,) = self._having
            yield self._rule(value, self._having[value], [], [], unless=False)
        elif self._game.measurer and self._terms:
            choices: list[list[tuple[Value, bool]]]
            if "draw" in self._having:
                decisive: list[Value] = [value for value in self._having if value != "draw"]
                choices = [[(value, False), (value, True)] for value in decisive]
            else:
                choices = [[("loss", False), ("win", False)]]
            yield from filter(None, map(self._best_rule, choices))

    def _sample(self, among: Flags, most: int) -> I64:
        keys = self._keys[among & self._searchable]
        sample: I64 = keys[spread(len(keys), most)]
        return sample

    @cached_property
    def _terms(self) -> list[Term]:
        measurer = self._game.required_measurer()
        keys = np.concatenate([self._sample(having, _VOCABULARY_SAMPLE) for having in self._having.values()])
        terms = generate_measures(measurer, keys, self._mover)
        counts_moves = _counts_moves(measurer, terms, keys, self._mover)
        return [term for term, is_dropped in zip(terms, counts_moves, strict=True) if not is_dropped]

    @cached_property
    def _strata(self) -> list[Stratum]:
        measurer = self._game.required_measurer()
        return [
            Stratum(
                measurer.values(self._terms, self._sample(having, _SEARCHED_OF_EACH_VALUE), self._mover),
                self._count(having),
            )
            for having in self._having.values()
        ]

    @cached_property
    def _table(self) -> IntervalTable:
        return IntervalTable(self._strata, [term.cost for term in self._terms])

    def _criterion(self, interval: Interval) -> Criterion:
        measure, at_least, at_most = interval
        if at_most == 0 and min(each.values[measure].min() for each in self._strata) == 0:
            at_least = 0  # "is 0" reads better than "is at most 0"
        return Criterion(measure=self._terms[measure].text, at_least=at_least, at_most=at_most)

    def _draft(self, value: Value, unless: bool) -> _RuleDraft:
        search = DisjunctionSearch(self._table, [(each == value) != unless for each in self._having])
        return _RuleDraft(value, unless, search.run())

    def _best_rule(self, choices: list[tuple[Value, bool]]) -> ValueRule | None:
        """Each choice is a value, and whether the clauses are its exceptions. None if no rule is of use."""
        draft = min((self._draft(*choice) for choice in choices), key=lambda each: each.found.loss)
        clauses = [list(map(self._criterion, clause)) for clause in draft.found.clauses]
        if not clauses:
            return None
        passing = self._passing(clauses)
        having = self._having[draft.value]
        given = np.any(passing, axis=0) != draft.unless
        smaller_side = min(self._weights[having].sum(), self._weights[~having].sum())
        if self._weights[given != having].sum() > _MOST_MISTAKES * smaller_side:
            return None
        rightly_alone = (np.sum(passing, axis=0) == 1) & (given == having)
        is_hedged = not self._is_sample and bool((given & ~having).any())
        told = [
            self._clause(clause, passes, rightly_alone, is_sure=is_hedged and bool((given == having)[passes].all()))
            for clause, passes in zip(clauses, passing, strict=True)
        ]
        told.sort(key=lambda clause: -clause.positions)
        terms = [test.criterion.term for clause in told for test in clause.tests]
        notes = words_for(self._game, self._mover).notes(terms, may_be_over=False)
        return self._rule(draft.value, given, told, notes, unless=draft.unless)

    def _passing(self, clauses: list[list[Criterion]]) -> list[Flags]:
        """For each clause, whether each position passes it. A test is tried only where those before it hold."""
        measurer = self._game.required_measurer()
        passing = [np.ones(len(self._keys), np.bool_) for _ in clauses]
        for clause, passes in zip(clauses, passing, strict=True):
            for criterion in sorted(clause, key=lambda each: each.term.cost):
                (values,) = measurer.values([criterion.term], self._keys[passes], self._mover)
                passes[passes.copy()] = criterion.holds(values)
        return passing

    def _clause(self, criteria: list[Criterion], passes: Flags, preferred: Flags, *, is_sure: bool) -> ValueClause:
        candidates = np.flatnonzero(passes & preferred if (passes & preferred).any() else passes)
        shortlist = candidates[spread(len(candidates), 101)]
        typical = shortlist[np.argsort(self._plies[shortlist], kind="stable")[len(shortlist) // 2]]
        words = words_for(self._game, self._mover)
        tests = []
        for each in sorted(criteria, key=lambda each: each.term.cost):
            shown = self._game.required_measurer().illustrate(each.term, self._keys[typical], self._mover)
            runs = [list(map(int, stroke)) for stroke in shown.strokes]
            tests.append(
                ClauseTest(each.measure, each.at_least, each.at_most, words.criterion(each), shown.shaded, runs)
            )
        text = conjunction((test.text for test in tests), is_sure=is_sure)
        return ValueClause(text, tests, self._count(passes), self._game.boards(self._keys[[typical]])[0], is_sure)

    def _count(self, among: Flags) -> int:
        return round(float(self._weights[among].sum()))

    def _rule(
        self, value: Value, given: Flags, clauses: list[ValueClause], notes: list[str], *, unless: bool
    ) -> ValueRule:
        having = self._having[value]
        positions = self._count(np.ones_like(having))
        precision = self._count(given & having) / self._count(given)
        recall = self._count(given & having) / self._count(having)
        if not clauses:
            begun = claim(self._game, self._mover, value, "always ")
        elif precision < 1 or self._is_sample:
            begun = f"{claim(self._game, self._mover, value, 'usually ')} {'unless' if unless else 'if'}"
        else:
            link = "unless" if unless else "if" if recall < 1 else "just when"
            begun = f"{claim(self._game, self._mover, value)} {link}"
        return ValueRule(
            phase=self._name,
            mover=SIDES[self._mover],
            value=value,
            text=sentence(begun, [clause.text for clause in clauses]),
            precision=precision,
            recall=recall,
            opening=begun,
            unless=unless,
            clauses=clauses,
            notes=notes,
            positions=positions,
            share=self._count(having) / positions,
            estimated=self._is_sample,
        )


def find_who_wins(folded: Folded, progress: Progress = silent) -> WhoWins:
    """The rules of each phase in turn. With many starts, a phase that has none is another game, and is left out."""
    space = folded.real.space
    census = folded.folding.census
    attribute = space.attributes["phase"]
    firsts = census.nodes[census.offsets[:-1]]
    cells = np.flatnonzero(census.since == 0)
    cells = cells[space.endings[firsts[cells]] == 0]
    phases = attribute.codes[firsts[cells]]
    codes = np.unique(phases).tolist()
    if folded.classes.many_starts:
        codes = np.intersect1d(codes, attribute.codes[space.starts[spread(len(space.starts), 1 << 18)]]).tolist()
    parts = list(product(codes, range(folded.game.player_count)))
    rules: list[ValueRule] = []
    for done, (code, mover) in enumerate(parts):
        progress("studying", done / len(parts), "Searching for who wins")
        own = cells[(phases == code) & (space.movers[firsts[cells]] == mover)]
        if len(own):
            name = attribute.values[code] if phases.min() < phases.max() else None
            rules += _Phase(folded, name, mover, own).rules()
    return WhoWins(rules)
