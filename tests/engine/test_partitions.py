"""However a space is cut, and whichever tasks are run twice, every array of the result is the same."""

import gc
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from statefold.arrays import Numbering
from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.folding.applying import fold_space, why_whole
from statefold.engine.folding.loading import built_in_recipe
from statefold.engine.folding.masks import Masks
from statefold.engine.positions import SolvedSpace
from statefold.engine.solver import solve
from statefold.engine.source import BoardColumns
from statefold.engine.space import SpaceGraph
from statefold.rules.registry import catalogue_game
from support.graphs import RandomGame, graphs
from support.partitions import in_partitions, plain
from support.recipes import recipes

DEFAULT = built_in_recipe("default")
ANY = graphs(most=16) | graphs(most=16, many_starts=True)


class TieredGame(RandomGame):
    """Its tiers are poor: moves may lead back to earlier ones."""

    def __init__(self, graph, width):
        super().__init__(graph)
        self._width = width

    def tiers(self, keys):
        return (keys // self._width).astype(np.uint16)


def check(classes, recipe, memory, seed=0):
    space, keys = enumerate_space(classes)
    folding = fold_space(space, BoardColumns(classes.game, keys), lambda: solve(space).winners, recipe)
    with TemporaryDirectory() as folder:
        count, solved, folded = in_partitions(classes, recipe, Path(folder), memory, Random(seed))
    assert solved == plain(SolvedSpace.of(space, keys))
    assert folded == plain(folding)
    return count


@pytest.mark.thorough
@pytest.mark.parametrize("examples", [8, pytest.param(150, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("recipe", [st.just(DEFAULT), recipes(over_children=True)], ids=["default", "random"])
def test_random_graphs(recipe, examples):
    @settings(max_examples=examples, phases=[Phase.generate])  # shrinking would take minutes
    @given(graph=ANY, width=st.integers(2, 20), seed=st.integers(0, 99), recipe=recipe)
    def holds(graph, width, seed, recipe):
        assert not why_whole(recipe)
        count = check(Classes(TieredGame(graph, width), None, "off"), recipe, 10**6, seed)
        assert count >= min(len(graph) // 2, 4)

    holds()


@pytest.mark.parametrize(
    ("name", "start", "symmetry", "recipe", "memory"),
    [
        ("tic-tac-toe", "XO.......", "off", "selective", 10**9),
        ("achi", None, "simple", "default", 100_000),
        ("hanoi-4", None, "on", "puzzle", 10**9),
        pytest.param("tic-tac-toe", None, "on", "default", 30_000, marks=pytest.mark.thorough),
        pytest.param(
            "five-mens-morris", "BBB.W.W.B....W..:w", "on", "first-capture", 10**9, marks=pytest.mark.thorough
        ),
        pytest.param("chess-kqk", None, "on", "default", 10**9, marks=pytest.mark.thorough),
    ],
)
def test_games(name, start, symmetry, recipe, memory):
    game = catalogue_game(name)
    assert check(Classes(game, start and game.parse(start), symmetry), built_in_recipe(recipe), memory) > 4


def test_no_piece_waits_for_the_garbage_collector(tmp_path):
    """Or memory would fill with the pieces of finished tasks."""
    classes = Classes(catalogue_game("hexapawn"), None, "on")
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        in_partitions(classes, DEFAULT, tmp_path, 10**6, Random(0))
        gc.collect()
        assert not [each for each in gc.garbage if isinstance(each, Masks | SpaceGraph | BoardColumns | Numbering)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
