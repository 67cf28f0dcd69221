"""The measures that a puzzle's player would think of, and concepts in that player's words."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import combinations
from math import inf

import numpy as np

from statefold.explain.concepts.evidence import Terms
from statefold.explain.concepts.thresholds import as_scales
from statefold.explain.sampling import spread
from statefold.explain.who_wins_sentences import words_for
from statefold.kernels import I64
from statefold.rules.board import CellKind
from statefold.rules.features.phrases import Phrases
from statefold.rules.features.signs import Concept, Sign
from statefold.rules.game import Game
from statefold.rules.measures import places
from statefold.rules.measures.counts import count, groups
from statefold.rules.measures.moves import least_next, legal_moves, most_next
from statefold.rules.measures.pieces import mine, my, neutral
from statefold.rules.measures.reading import Measurer
from statefold.rules.measures.terms import Term, both, minus, without
from statefold.rules.measures.vocabulary import generate_measures
from statefold.rules.measures.walls import corners, wedged
from statefold.wording import with_article

_SAMPLE = 4_096
_COMPARISONS = {
    (1, inf): ("more", "than"),
    (-inf, -1): ("more", "than"),
    (0, inf): ("at least as many", "as"),
    (-inf, 0): ("at least as many", "as"),
}
"""By the bounds on a difference of two counts."""


def pieces_of(kind: CellKind) -> Term:
    if kind.player is None:
        return neutral(kind.name)
    return my(kind.name) if kind.name else mine()


def piece_kinds(measurer: Measurer) -> dict[Term, CellKind]:
    """The kinds that a measure can name, by their sets of points."""
    return {pieces_of(kind): kind for kind in measurer.board.kinds if kind.fills and (kind.name or kind.player == 0)}


def _visible_measures(measurer: Measurer) -> Iterator[Term]:
    """Where each kind of piece is, and whether those of a kind stay together."""
    named = map(places.place, measurer.tables.geometry.sets)
    areas = [*named, corners(), places.centre(), places.around(corners())]
    bands = [places.top_row(), places.bottom_row(), places.outer_columns()]
    yield legal_moves()
    kinds = piece_kinds(measurer)
    for pieces, kind in kinds.items():
        yield from (count(pieces & area) for area in areas + bands)
        if not kind.is_single:
            yield from (count(pieces), groups(pieces), count(pieces - places.around(pieces)))
        if len(kinds) == 1:
            yield from (count(pieces & first) - count(pieces & second) for first, second in combinations(areas, 2))


def plain_terms(game: Game, keys: I64) -> Terms:
    """What a search may build on to tell some of these positions apart: attributes, and what one sees at a glance."""
    features = copy(game.features)
    features.geometry = replace(features.geometry, pieces_differ=True)  # so that no painted shape is tried
    features.token = object()
    measurer = game.measurer
    if not measurer:
        return Terms(features)
    sample = keys[spread(len(keys), _SAMPLE)]
    if measurer.tables.has_point_sets:
        measures = list(filter(measurer.is_symmetric, _visible_measures(measurer)))
    else:
        measures = [each for each in generate_measures(measurer, sample, 0) if not each.uses(most_next, least_next)]
    rows = zip(measures, measurer.values(measures, sample, 0), strict=True)
    return Terms(features, scales=as_scales({each: set(row.tolist()) for each, row in rows if np.ptp(row)}))


def lit_points(game: Game, concept: Concept, key: int) -> list[int]:
    """What shows a concept on a board: the pieces that it finds in some place, or the place that it finds empty."""
    measurer = game.measurer
    lit: set[int] = set()
    for sign in concept.signs:
        if measurer and sign.measure and sign.term.uses(both, without, wedged):
            is_lack = sign.term.operator is count and sign.at_most == 0
            lit.update(measurer.illustrate(sign.term.terms[0].terms[-1] if is_lack else sign.term, key, 0).shaded)
    return sorted(lit)


class PlainWords:
    """For the concepts of `plain_terms`. There is one player, so no piece has an owner."""

    def __init__(self, game: Game):
        self._game = game
        self._phrases = Phrases(game.features, game.players)

    def name(self, kind: CellKind) -> str:
        return kind.name or self._game.features.geometry.piece_word

    def one(self, kind: CellKind) -> str:
        return with_article(self.name(kind), is_single=kind.is_single)

    def several(self, pieces: Term) -> str:
        """A bare plural, to follow a number."""
        return words_for(self._game, 0).counted(pieces).removeprefix("the ")

    def all_of(self, points: Term) -> str:
        return words_for(self._game, 0).noun(points)

    def one_of(self, points: Term) -> str:
        noun = self.all_of(points)
        return f"one of {noun}" if noun.endswith("s") else noun

    def where(self, points: Term) -> str:
        return words_for(self._game, 0).where(points)

    def _of_count(self, measure: Term, low: float, high: float) -> str | None:
        """A bound on how many pieces of a kind there are, or are in some place."""
        kinds = piece_kinds(self._game.required_measurer())
        (points,) = measure.terms
        if points in kinds:
            noun = self.several(points)
            if high == inf:
                return f"at least {low} {noun} are left" if low > 1 else None
            return f"at most {high} {noun} are left" if low == -inf and high > 1 else None
        if points.operator not in (both, without) or points.terms[0] not in kinds:
            return None
        pieces, area = points.terms
        kind = kinds[pieces]
        where = self.where(area) if points.operator is both else "on its own"
        if (low, high) == (1, inf):
            return f"{self.one(kind)} is {where}"
        return f"no {self.name(kind)} is {where}" if high == 0 and not kind.is_single else None

    def _of_measure(self, measure: Term, low: float, high: float) -> str | None:
        words = words_for(self._game, 0)
        if measure.operator is count:
            return self._of_count(measure, low, high)
        if measure.operator is groups and (high == 1 or (low, high) == (2, inf)):
            return f"{words.noun(measure.terms[0])} are {'not ' * (low == 2)}all in one group"
        if measure.operator is groups and high == inf:
            return f"{words.noun(measure.terms[0])} lie in at least {low} separate groups"
        if measure.operator is minus and (low, high) in _COMPARISONS:
            more, fewer = (each.terms[0] for each in measure.terms[:: 1 if high == inf else -1])
            pieces, area = more.terms
            amount, link = _COMPARISONS[low, high]
            return f"{amount} {self.several(pieces)} are {self.where(area)} {link} {self.where(fewer.terms[1])}"
        return None

    def _sign(self, sign: Sign) -> str:
        if not sign.measure:
            return self._phrases.sign(sign)
        has_points = self._game.required_measurer().tables.has_point_sets
        said = self._of_measure(sign.term, *sign.criterion.bounds) if has_points else None
        return said or words_for(self._game, 0).criterion(sign.criterion).replace("number of the ", "number of ")

    def concept(self, concept: Concept) -> str:
        return ", and ".join(map(self._sign, concept.signs))

    def notes(self, concept: Concept) -> list[str]:
        return self._phrases.notes(concept.signs)
