"""Sorting a puzzle's fatal moves by what they leave on the board.

Signs that no solvable position shows come first: the game's own verdicts, pieces that walls hem in, and points, or
pairs of points, that a kind of piece must keep off. The concept search then takes the moves that are left.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from statefold.engine.positions import as_keys
from statefold.explain.concepts.search import search
from statefold.explain.guide.dead_pairs import find_dead_pairs, has_pair
from statefold.explain.guide.plain_words import PlainWords, lit_points, piece_kinds, pieces_of, plain_terms
from statefold.explain.guide.solutions import SolutionGraph
from statefold.kernels import I64, Flags
from statefold.rules.features.signs import Concept, Sign
from statefold.rules.game import Game, in_batches
from statefold.rules.measures.counts import count
from statefold.rules.measures.places import place
from statefold.rules.measures.terms import Term
from statefold.rules.measures.walls import corner_flags, corners, walled, wedged
from statefold.wording import capital, series

_EXAMPLES = 2
_MOST_SIGNS = 2
_LEAST_PRECISION = 0.75
"""Of the moves that leave a concept on the board, the share that must be fatal."""
_WEIGHT_OF_A_FALSE_ALARM = 8
"""Against a fatal move that is missed. A narrow warning that is right teaches more than a broad one."""
_MOST_VERDICTS_READ = 10_000


@dataclass(frozen=True)
class FatalExample:
    parent: int
    child: int
    depth: int
    """The fewest moves from the start to the parent, or -1."""
    shaded: list[int]
    """What to light on the child's board."""


@dataclass(frozen=True)
class FatalConcept:
    text: str | None
    """What the moves leave. None for those that nothing simple describes."""
    moves: int
    """The fatal moves that leave it, and no earlier concept."""
    harmless: int
    """The other moves from solvable positions that leave it."""
    notes: list[str]
    examples: list[FatalExample]


class _Candidate(NamedTuple):
    text: str | None
    shown_by: Callable[[I64], Flags]
    """From nodes."""
    shaded: Callable[[int], list[int]] = lambda key: []
    notes: tuple[str, ...] = ()


def _hemmed_in(game: Game, words: PlainWords) -> Iterator[tuple[Term, str]]:
    """Sets of pieces, each with the clause that says that it has one. The plainest come first."""
    measurer = game.required_measurer()
    areas = list(map(place, measurer.tables.geometry.sets))

    def anywhere_or_outside(hemmed: Term, clause: str) -> Iterator[tuple[Term, str]]:
        yield hemmed, clause
        yield from ((hemmed - area, f"{clause}, and not on {words.one_of(area)}") for area in areas)

    for pieces, kind in piece_kinds(measurer).items():
        subject = words.one(kind)
        yield from anywhere_or_outside(pieces & corners(), f"{subject} is {words.where(corners())}")
        yield from ((pieces & walled(area), f"{subject} is {words.where(walled(area))}") for area in areas)
        yield from anywhere_or_outside(wedged(pieces), f"{subject} is {words.where(wedged(pieces))}")


class _Sorter:
    def __init__(self, graph: SolutionGraph):
        self._graph = graph
        self._positions = graph.positions
        self._game = graph.positions.game
        self._keys = graph.positions.keys
        self._words = PlainWords(self._game)
        self._left = graph.fatal_moves
        self._safe, self._safe_counts = np.unique(graph.targets[graph.safe_moves].astype(np.int64), return_counts=True)
        self.found: list[FatalConcept] = []

    @property
    def _children_left(self) -> I64:
        return np.unique(self._graph.targets[self._left]).astype(np.int64)

    def _examples(self, moves: I64, candidate: _Candidate) -> list[FatalExample]:
        """The earliest that a player can meet, each landing on another point."""
        graph = self._graph
        depths = graph.depths[graph.sources[moves]]
        earliest = moves[np.argsort(depths.astype(np.uint32), kind="stable")[: 50 * _EXAMPLES]]
        parents = self._keys[graph.sources[earliest]]
        children = self._keys[graph.targets[earliest]]
        landings = self._game.motions(parents, children).targets if self._game.drawing.points else children
        return [
            FatalExample(
                parent=int(parents[index]),
                child=int(children[index]),
                depth=int(graph.depths[graph.sources[earliest[index]]]),
                shaded=candidate.shaded(int(children[index])),
            )
            for index in np.sort(np.unique(landings, return_index=True)[1])[:_EXAMPLES]
        ]

    def take(self, candidates: Iterator[_Candidate], least_precision: float = 1) -> None:
        """Each candidate that is right often enough takes those of the moves left that leave it."""
        while len(self._left) and (candidate := next(candidates, None)):
            is_taken = candidate.shown_by(self._graph.targets[self._left].astype(np.int64))
            taken = self._left[is_taken]
            harmless = int(self._safe_counts[candidate.shown_by(self._safe)].sum()) if len(taken) else 0
            if len(taken) and len(taken) >= least_precision * (len(taken) + harmless):
                text = candidate.text and capital(candidate.text)
                examples = self._examples(taken, candidate)
                self.found.append(FatalConcept(text, len(taken), harmless, list(candidate.notes), examples))
                self._left = self._left[~is_taken]

    def verdicts(self) -> Iterator[_Candidate]:
        children = self._children_left
        ended = children[self._positions.space.endings[children] != 0]
        if not self._game.position_verdict or len(ended) > _MOST_VERDICTS_READ:
            return
        verdicts = np.array([self._positions.verdict(node) or "" for node in ended.tolist()])
        for verdict in filter(None, np.unique(verdicts).tolist()):
            yield _Candidate(verdict, partial(np.isin, test_elements=ended[verdicts == verdict]))

    def _of_concept(self, concept: Concept, text: str) -> _Candidate:
        features = self._game.features
        return _Candidate(
            text,
            shown_by=lambda nodes: features.shows(concept, features.look(self._keys[nodes])),
            shaded=partial(lit_points, self._game, concept),
            notes=tuple(self._words.notes(concept)),
        )

    def obstacles(self) -> Iterator[_Candidate]:
        measurer = self._game.measurer
        if measurer and measurer.tables.has_point_sets:
            for pieces, text in _hemmed_in(self._game, self._words):
                if measurer.is_symmetric(pieces):
                    yield self._of_concept(Concept(signs=(Sign(measure=count(pieces).text, at_least=1),)), text)

    def _on_points(self, kind: int, points: Flags, where: str) -> _Candidate:
        board = self._game.required_measurer().board

        def shown_by(nodes: I64) -> Flags:
            batches = in_batches(self._keys[nodes])
            return np.concatenate([(board.cells(keys)[:, points] == kind).any(axis=1) for keys in batches])

        names = [board.geometry.names[point] for point in np.flatnonzero(points)]
        return _Candidate(
            f"{self._words.one(board.kinds[kind])} is {where} {series(names, 'or')}",
            shown_by,
            shaded=lambda key: np.flatnonzero(points).tolist(),
        )

    def _places_of_kinds(self, nodes: I64) -> Flags:
        """For each kind and point, whether some of the boards has the one on the other."""
        board = self._game.required_measurer().board
        seen = np.zeros((len(board.kinds), len(board.geometry.names)), np.bool_)
        for keys in in_batches(self._keys[nodes]):
            seen[board.cells(keys), np.arange(seen.shape[1])] = True
        return seen

    def dead_points(self) -> Iterator[_Candidate]:
        """Points that no solvable position has a kind of piece on. Unlike a measure, they suit a board of any size."""
        measurer = self._game.measurer
        if not measurer or not measurer.tables.size:
            return
        solvable = np.flatnonzero(self._graph.is_solvable)
        dead = self._places_of_kinds(self._children_left) & ~self._places_of_kinds(solvable)
        is_corner = corner_flags(measurer.tables)
        neighbours = measurer.tables.adjacent.sum(axis=1)
        is_at_wall = ~is_corner & (neighbours < neighbours.max())
        for number, kind in enumerate(measurer.board.kinds):
            if kind.fills:
                yield self._on_points(number, dead[number] & is_corner, "in a corner, on")
                yield self._on_points(number, dead[number] & is_at_wall, "against a wall, on")
                yield self._on_points(number, dead[number] & ~(is_corner | is_at_wall), "on")

    def _on_pairs(self, kind: int, pairs: list[tuple[int, int]]) -> _Candidate:
        board = self._game.required_measurer().board
        names = board.geometry.names

        def shaded(key: int) -> list[int]:
            return [point for pair in pairs if has_pair(board, kind, [pair], as_keys(key))[0] for point in pair]

        places = ", or ".join(f"on {names[first]} and {names[second]}" for first, second in pairs)
        return _Candidate(
            f"two {self._words.several(pieces_of(board.kinds[kind]))} are {places}",
            lambda nodes: has_pair(board, kind, pairs, self._keys[nodes]),
            shaded,
        )

    def dead_pairs(self) -> Iterator[_Candidate]:
        board = self._game.board
        if not board:
            return
        solvable = self._keys[self._graph.is_solvable]
        for number, kind in enumerate(board.kinds):
            if kind.fills and not kind.is_single:
                pairs = find_dead_pairs(board, number, solvable, self._keys[self._children_left])
                if pairs:
                    yield self._on_pairs(number, pairs)

    def searched(self) -> Iterator[_Candidate]:
        fatal = self._keys[self._children_left]
        safe = self._keys[self._safe]
        terms = plain_terms(self._game, np.append(fatal, safe))
        concepts, _ = search(terms, terms.sight.look(fatal), terms.sight.look(safe), _WEIGHT_OF_A_FALSE_ALARM)
        for concept in concepts:
            if len(concept.signs) <= _MOST_SIGNS:
                yield self._of_concept(concept, self._words.concept(concept))

    def rest(self) -> Iterator[_Candidate]:
        is_over = self._positions.space.endings[self._children_left].all()
        yield _Candidate(
            "the puzzle is lost at once" if is_over else None, lambda nodes: ~self._graph.is_solvable[nodes]
        )


def sort_fatal_moves(graph: SolutionGraph) -> list[FatalConcept]:
    """Each fatal move is counted once, under the first concept that it leaves."""
    sorter = _Sorter(graph)
    sorter.take(sorter.verdicts())
    sorter.take(sorter.obstacles())
    sorter.take(sorter.dead_points())
    sorter.take(sorter.dead_pairs())
    sorter.take(sorter.searched(), _LEAST_PRECISION)
    sorter.take(sorter.rest())
    return sorter.found
