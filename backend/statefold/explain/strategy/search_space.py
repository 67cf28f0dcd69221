"""What the search for a strategy works on: the positions that it could meet, and a column for each measure."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from statefold.arrays import distinct, offsets_of, spans
from statefold.explain.strategy.column_rules import AVOID, LEAST, MOST, PREFER, UNBOUNDED, ColumnRule, ColumnTest
from statefold.explain.strategy.document import MAX_LOOKAHEAD, LearntBoard, Rule
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.trial import TrialGraph
from statefold.kernels import I32, I64
from statefold.parallel import in_shares
from statefold.progress import Progress
from statefold.rules.game import in_batches
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.moves import LOOKING_AHEAD, before, change
from statefold.rules.measures.terms import Term, minus
from statefold.rules.measures.vocabulary import generate_measures

_SAMPLE = 4_000
_MOST_VALUES = 400_000_000
"""In all the columns, at two bytes each. The hardest measures are left out to keep within it."""
_MOST_MOVES_TO_LOOK_AHEAD = 10_000_000
_NODES_AT_ONCE = 1 << 17
_LARGEST_VALUE = np.iinfo(np.int16).max
_FEWEST_AT_A_CHECKPOINT = 100


def _in_play(goal: Goal) -> tuple[I64, int]:
    """The nodes that go on after good moves and any replies, and then their other children. Also how many go on."""
    space = goal.positions.space
    is_met = np.zeros(len(space), np.bool_)
    is_child = np.zeros(len(space), np.bool_)
    is_child[goal.starts] = True
    level = goal.starts
    while len(level := level[~goal.is_over[level]]):
        is_met[level] = True
        for batch in in_batches(level):
            is_child[space.targets[spans(space.offsets, batch)[0]]] = True
        level = np.flatnonzero(is_child & goal.keeps & ~is_met)
    return np.concatenate([np.flatnonzero(is_met), np.flatnonzero(is_child & ~is_met)]), int(is_met.sum())


def _by_outlook(goal: Goal, nodes: I64) -> I32:
    """The nodes' children. Each node's are in order of their outlook, so that any lookahead allows the first few."""
    moves, owners = spans(goal.positions.space.offsets, nodes)
    children = goal.positions.space.targets[moves]
    return children[np.lexsort((-goal.outlooks(children, MAX_LOOKAHEAD), owners))]


def _checkpoints(starts: int) -> I32:
    halvings = max(np.log2(starts / _FEWEST_AT_A_CHECKPOINT), 0)
    return np.ceil(starts / 2 ** np.arange(int(halvings), -1, -1)).astype(np.int32)


def _in_trial_order(starts: I32) -> I32:
    """Those up to each checkpoint are a random sample. Between checkpoints they ascend, which the cache likes."""
    shuffled = np.random.default_rng(0).permutation(starts)
    return np.concatenate([np.sort(part) for part in np.split(shuffled, _checkpoints(len(starts))[:-1])])


def _of_position(term: Term) -> Term:
    return term.terms[0] if term.operator is change else term


class SearchSpace:
    def __init__(self, goal: Goal, given: Sequence[Rule], progress: Progress):
        """The measures are the game's vocabulary, and any others of the `given` rules that a column can hold."""
        self.goal = goal
        space = goal.positions.space
        nodes, going_on = _in_play(goal)
        self._nodes = nodes
        self.keys = goal.positions.keys[nodes]
        numbers = np.full(len(space), -1, np.int32)
        numbers[nodes] = np.arange(len(nodes))
        rows = [numbers[_by_outlook(goal, part)] for part in in_batches(nodes[:going_on])]
        targets = np.concatenate([numbers[:0], *rows])
        counts = np.diff(space.offsets)[nodes] * (np.arange(len(nodes)) < going_on)
        offsets = offsets_of(counts)
        is_own = (space.movers[nodes] == goal.player) & (counts > 0)
        keeps = goal.keeps[nodes]

        self.measures = self._choose_measures(given, len(targets))
        self.columns = np.empty((len(self.measures), len(nodes)), np.int16)
        self._fill_columns(progress)
        self.graph = TrialGraph(
            offsets=offsets,
            targets=targets,
            foreseen=counts.astype(np.int32),
            is_own=is_own,
            keeps=keeps,
            ranks=goal.distances[nodes] if goal.aim == "win" else np.zeros(len(nodes), np.int32),
            columns=self.columns.ravel(),
            starts=_in_trial_order(numbers[goal.starts]),
            checkpoints=_checkpoints(len(goal.starts)),
            must_win=goal.aim == "win",
        )

    def graph_with(self, lookahead: int) -> TrialGraph:
        graph = self.graph
        goes_on = np.flatnonzero(graph.foreseen)
        firsts = graph.offsets[goes_on]
        outlooks = self.goal.outlooks(self._nodes, lookahead).astype(np.int8)[graph.targets]
        is_best = outlooks == np.repeat(outlooks[firsts], graph.foreseen[goes_on])
        foreseen = graph.foreseen.copy()
        foreseen[goes_on] = np.add.reduceat(is_best, firsts, dtype=np.int32) if len(firsts) else 0
        return graph._replace(foreseen=np.where(graph.is_own, foreseen, graph.foreseen))

    def _choose_measures(self, given: Sequence[Rule], moves: int) -> list[Term]:
        measurer = self.goal.game.required_measurer()
        sample = self.keys[distinct(np.random.default_rng(0).integers(len(self.keys), size=_SAMPLE))]
        vocabulary = generate_measures(measurer, sample, self.goal.player)
        if moves > _MOST_MOVES_TO_LOOK_AHEAD:
            vocabulary = [term for term in vocabulary if not term.uses(*LOOKING_AHEAD)]
        own = [_of_position(term) for rule in given for term in rule.every_term]
        own = [term for term in own if measurer.is_symmetric(term) and not term.uses(before, change)]
        return list(dict.fromkeys([*own, *vocabulary[: _MOST_VALUES // len(self.keys)]]))

    def _fill_columns(self, progress: Progress) -> None:
        """A measure too large for a column is left as 0, and so is never chosen."""
        measurer = self.goal.game.required_measurer()
        columns = self.columns
        is_too_large = np.zeros(len(columns), np.bool_)

        def fill(first: int, share: slice) -> None:
            part = slice(first + share.start, first + share.stop)
            values = measurer.values(self.measures, self.keys[part], self.goal.player)
            columns[:, part] = values
            is_too_large[(columns[:, part] != values).any(axis=1)] = True

        for first in range(0, len(self.keys), _NODES_AT_ONCE):
            progress("measuring", first / len(self.keys), "Measuring the boards")
            in_shares(min(_NODES_AT_ONCE, len(self.keys) - first), lambda share: fill(first, share), weight=4)  # noqa: B023
        columns[is_too_large] = 0

    @cached_property
    def own_nodes(self) -> I64:
        return np.flatnonzero(self.graph.is_own)

    @cached_property
    def ranges(self) -> list[tuple[int, int]]:
        """Each column's least and greatest value."""
        return [(int(column.min()), int(column.max())) for column in self.columns]

    def children(self, node: int) -> I32:
        return self.graph.targets[self.graph.offsets[node] : self.graph.offsets[node + 1]]

    def term(self, column: int) -> Term:
        return self.measures[column]

    def _criterion(self, test: ColumnTest) -> Criterion:
        term = self.term(test.column)
        if not test.is_change and test.high == 0 == self.ranges[test.column][0] and term.operator is not minus:
            test = test._replace(low=0)  # "is 0" reads better than "is at most 0"
        return Criterion(
            measure=(change(term) if test.is_change else term).text,
            at_least=None if test.low == -UNBOUNDED else test.low,
            at_most=None if test.high == UNBOUNDED else test.high,
        )

    def written(self, rule: ColumnRule) -> Rule:
        """A measure that is only ever 0 or 1 reads better as a test than as something to make least."""
        when = self._criterion(rule.when) if rule.when else None
        column = rule.tests[0].column
        if rule.kind in (LEAST, MOST):
            low, high = self.ranges[column]
            if high == low + 1:
                test = ColumnTest(column, high=low) if rule.kind == LEAST else ColumnTest(column, low=low + 1)
                return Rule(when=when, prefer=(self._criterion(test),))
            text = self.term(column).text
            return Rule(when=when, least=text) if rule.kind == LEAST else Rule(when=when, most=text)
        criteria = tuple(map(self._criterion, rule.tests))
        return Rule(when=when, prefer=criteria) if rule.kind == PREFER else Rule(when=when, avoid=criteria)

    def _column_test(self, term: Term, bounds: tuple[float, float] = (-UNBOUNDED, UNBOUNDED)) -> ColumnTest:
        low, high = (int(np.clip(bound, -UNBOUNDED, UNBOUNDED)) for bound in bounds)
        column = self.measures.index(_of_position(term))
        return ColumnTest(column, term.operator is change, low, high)

    def by_columns(self, rule: Rule) -> ColumnRule | None:
        """None if it has a measure that no column holds."""
        if not {_of_position(term) for term in rule.every_term} <= set(self.measures):
            return None
        when = self._column_test(rule.when.term, rule.when.bounds) if rule.when else None
        if rule.least or rule.most:
            return ColumnRule(LEAST if rule.least else MOST, (self._column_test(rule.terms[0]),), when)
        tests = tuple(self._column_test(each.term, each.bounds) for each in rule.prefer or rule.avoid)
        return ColumnRule(PREFER if rule.prefer else AVOID, tests, when)

    def learnt_boards(self, nodes: I32, children: I32) -> list[LearntBoard]:
        game = self.goal.game
        keys = self.keys[nodes]
        counts, _, moves = game.expand(keys)
        owners = np.repeat(np.arange(len(keys)), counts)
        fitting = np.flatnonzero(self.goal.positions.working.canonical(moves) == self.keys[children][owners])
        chosen = fitting[np.diff(owners[fitting], prepend=-1) > 0]
        names = game.move_names(keys, moves[chosen])
        return [LearntBoard(position=text, move=name) for text, name in zip(game.notations(keys), names, strict=True)]
