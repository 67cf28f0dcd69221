"""Positions on which to practise a strategy."""

import numpy as np

from statefold.engine.positions import as_keys
from statefold.explain.strategy.document import Strategy
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.proof import solved_chooser
from statefold.kernels import I64

_MOST_AT_A_PLY = 300
_MOST_PLIES = 60


def practice_positions(goal: Goal, strategy: Strategy) -> I64:
    """Classes that the strategy reaches, where its aim is in reach and it drops some move. Of many, a fixed sample."""
    positions = goal.positions
    chooser = solved_chooser(goal, strategy)
    random = np.random.default_rng(0)
    level = np.sort(positions.keys[goal.starts])
    met = as_keys()
    found = [as_keys()]
    for _ in range(_MOST_PLIES):
        level = random.permutation(level)[:_MOST_AT_A_PLY]
        met = np.append(met, level)
        nodes = positions.nodes(level)
        level = level[goal.keeps[nodes] & ~goal.is_over[nodes]]
        if not len(level):
            break
        choice = chooser.choose(level)
        found.append(level[np.unique(choice.owners[~choice.allowed])])
        level = np.setdiff1d(positions.working.canonical(choice.children[choice.allowed]), met)
    return np.concatenate(found)
