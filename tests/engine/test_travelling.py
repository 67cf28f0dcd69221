"""What an engine that works a piece at a time needs of every family of games."""

import pickle

import networkx as nx
import numpy as np
import pytest

from statefold.engine.classes import Classes
from statefold.python_api.sources import game_of
from statefold.rules.registry import listings

GO = next(name for name, each in listings().items() if each.family == "go")
NAMES = ["connect-four-4x4", "achi", "nine-mens-morris-4v3", "river-crossing", "hanoi-3", "8-puzzle", "chess-kqk", GO]
NAMES += ["slim-1-9-3-structured"]


def some_keys(classes):
    keys = next(classes.working_starts())
    return keys[:: len(keys) // 500 + 1].copy()


@pytest.mark.parametrize("source", [*NAMES, nx.DiGraph([(0, 1), (2, 1)])], ids=[*NAMES, "graph"])
def test_a_game_that_has_been_used_survives_pickling(source):
    classes = Classes(game := game_of(source), None, "simple")
    keys = some_keys(classes)
    game.features.look(keys), game.attributes(keys), game.expand(keys)
    copy = pickle.loads(pickle.dumps(classes))
    assert (copy.game.fingerprint, some_keys(copy).tolist()) == (game.fingerprint, keys.tolist())
    assert all(map(np.array_equal, copy.game.expand(keys), game.expand(keys)))
    assert copy.game.boards(keys) == game.boards(keys)
    assert copy.game.features is not game.features


@pytest.mark.parametrize("name", ["chess-kpk", "chess-krkp", "chess-kppk", "nine-mens-morris-4v4", "achi"])
def test_moves_never_lower_a_tier_and_symmetries_keep_it(name):
    game = game_of(name)
    keys, seen = some_keys(Classes(game, None, "on")), set()
    for _ in range(6):
        counts, _, children = game.expand(keys)
        tiers = game.tiers(keys)
        assert (game.tiers(children) >= np.repeat(tiers, counts)).all()
        assert (game.tiers(game.symmetries.canonical(keys)) == tiers).all()
        keys, seen = children[:: len(children) // 500 + 1].copy(), seen | set(tiers.tolist())
    assert len(seen) > 1
