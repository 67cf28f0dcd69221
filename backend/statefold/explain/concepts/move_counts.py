"""Telling a concept that only counts the moves made, such as "exactly five blanks" in a game of placing pieces."""

import numpy as np

from statefold.explain.concepts.thresholds import open_sample
from statefold.kernels import I64, AnyArray
from statefold.rules.features.signs import Concept, Figure
from statefold.rules.game import Game
from statefold.views.folded import Folded


def _sample_choices(folded: Folded) -> tuple[I64, I64]:
    """The parents and children of some moves that do not end the game, from positions with several such."""
    keys = open_sample(folded)[::4].copy()
    counts, _, children = folded.game.expand(keys)
    parents = np.repeat(keys, counts)
    goes_on = folded.game.expand(children).endings == 0
    _, owners, choices = np.unique(parents[goes_on], return_inverse=True, return_counts=True)
    return parents[goes_on][choices[owners] > 1], children[goes_on][choices[owners] > 1]


def _counts_moves(game: Game, figure: Figure, parents: I64, children: I64) -> bool:
    features = game.features

    def values(keys: I64) -> AnyArray:
        look = features.look(keys, game.movers(parents))
        return features.attribute_codes(figure.attribute, look) if figure.attribute else features.counts(figure, look)

    after = values(children)
    are_siblings = parents[1:] == parents[:-1]
    return bool((after[1:] == after[:-1])[are_siblings].all() and (after != values(parents)).any())


def only_counts_moves(folded: Folded, concept: Concept) -> bool:
    """Whether each sign reads something that moves change, but that no choice of move affects. It tries a sample."""
    moves = folded.remember("choices", lambda: _sample_choices(folded), lambda found: 2 * found[0].nbytes)
    return all(_counts_moves(folded.game, sign.figure, *moves) for sign in concept.signs)
