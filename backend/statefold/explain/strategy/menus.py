"""The measures that a person can write a strategy from."""

from dataclasses import dataclass

import numpy as np

from statefold.arrays import distinct
from statefold.engine.positions import Positions
from statefold.explain.strategy.document import Aim
from statefold.explain.strategy.goals import aim_of
from statefold.explain.strategy.sentences import words_for
from statefold.rules.measures.moves import LOOKING_AHEAD
from statefold.rules.measures.vocabulary import generate_measures

_SAMPLE = 4_000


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


def measure_menu(positions: Positions, player: int) -> MeasureMenu:
    measurer = positions.game.required_measurer()
    sample = positions.keys[distinct(np.random.default_rng(0).integers(len(positions.keys), size=_SAMPLE))]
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
