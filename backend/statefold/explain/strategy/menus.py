"""The measures that a person can write a strategy from."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from statefold.arrays import distinct
from statefold.engine.positions import Positions
from statefold.explain.strategy.document import Aim
from statefold.explain.strategy.goals import aim_of
from statefold.explain.strategy.sentences import words_for
from statefold.kernels import I64
from statefold.rules.measures.moves import LOOKING_AHEAD
from statefold.rules.measures.terms import Term
from statefold.rules.measures.vocabulary import generate_measures
from statefold.rules.measures.words import Words

_SAMPLE = 4_000
_EXAMPLE_POSITIONS = 400
_EXAMPLE_VALUES = 6
_EXAMPLES_OF_A_VALUE = 3


@dataclass(frozen=True)
class OfferedMeasure:
    measure: str
    """As a document writes it."""
    text: str
    notes: list[str]
    least: int
    greatest: int
    """These two are of a sample of the space's positions."""
    cost: float
    """How hard it is to apply by eye. Counting some pieces is 1."""
    suits_change: bool
    """Whether it means the same before a move as after it, so that `change` can compare the two."""


@dataclass(frozen=True)
class MeasureMenu:
    aim: Aim | None
    """The best that the player can force. None if the player must lose."""
    measures: list[OfferedMeasure]
    """The easiest first."""


def _sample(positions: Positions) -> I64:
    return positions.keys[distinct(np.random.default_rng(0).integers(len(positions.keys), size=_SAMPLE))]


def measure_menu(positions: Positions, player: int) -> MeasureMenu:
    measurer = positions.game.required_measurer()
    sample = _sample(positions)
    terms = generate_measures(measurer, sample, player)
    words = words_for(positions.game, player)
    measures = [
        OfferedMeasure(
            measure=term.text,
            text=words.noun(term),
            notes=words.notes([term]),
            least=int(values.min()),
            greatest=int(values.max()),
            cost=round(term.cost, 2),
            suits_change=not term.uses(*LOOKING_AHEAD),
        )
        for term, values in zip(terms, measurer.values(terms, sample, player), strict=True)
    ]
    return MeasureMenu(aim_of(positions, player), measures)


def example_moves(positions: Positions, words: Words, term: Term) -> list[tuple[int, int]]:
    """Some moves of the player's, as parent and child, after which the measure has each of its commoner values.

    Those that it can be shown on come first.
    """
    game = positions.game
    measurer = game.required_measurer()
    random = np.random.default_rng(0)
    keys = _sample(positions)
    keys = random.permutation(keys[game.movers(keys) == words.player])[:_EXAMPLE_POSITIONS]
    counts, _, children = game.expand(keys)
    picked = random.permutation(len(children))[:_EXAMPLE_POSITIONS]
    parents = np.repeat(keys, counts)[picked]
    children = children[picked]
    values = measurer.values([term], children, words.player, parents)[0]
    by_value = [np.flatnonzero(values == value) for value, _ in Counter(values.tolist()).most_common(_EXAMPLE_VALUES)]
    rounds = [places[turn] for turn in range(_EXAMPLES_OF_A_VALUE) for places in by_value if turn < len(places)]

    def is_blank(move: tuple[int, int]) -> bool:
        shown = measurer.illustrate(term, move[1], words.player, move[0])
        return not (shown.shaded or shown.strokes)

    return sorted(((int(parents[place]), int(children[place])) for place in rounds), key=is_blank)
