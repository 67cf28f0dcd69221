"""Spaces that take thousands of steps to fold, and the limits on steps."""

import networkx as nx
import pytest
import yaml

import statefold
from statefold.views.inspection import inspect_position
from support.commands import run


def corridor(plies):
    """A game with one line of play, which the last to move wins."""
    graph = nx.path_graph(plies + 1, nx.DiGraph)
    nx.set_node_attributes(graph, {node: ("first", "second")[node % 2] for node in graph}, "mover")
    graph.nodes[plies]["outcome"] = ("second", "first")[plies % 2]
    return graph


def test_eleven_discs_fold_to_one_node(folded):
    view = folded("hanoi-11")
    last = view.steps()[-1]
    assert (last.name, last.positions, view.folding.note) == ("Goal 2047", 1, "")
    start = inspect_position(view, "A" * 11, view.last_step)
    assert view.folding.labels[start.label].text == "Solved in 2047 moves, by a forced sequence"


def test_a_game_of_more_than_2000_plies_folds_to_one_node():
    folding = statefold.fold(corridor(2_101))
    assert (len(folding.steps) - 1, folding.steps[-1].positions) == (2_101, 1)
    (label,) = folding.labels(visible=True)
    assert (label.winner, label.depth) == ("first", 1_051)


def test_a_folding_that_meets_the_limit_on_steps_keeps_them_and_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr("statefold.engine.folding.applying.MAX_STEPS", 20)
    nx.write_graphml(corridor(41), path := tmp_path / "corridor.graphml")
    steps = statefold.fold(path).steps
    assert (len(steps) - 1, steps[-1].positions) == (20, 22)
    assert "at the limit of 20 steps" in steps[-1].assumes
    # The command does not have the lower limit, but reads the same folding from the cache.
    assert "at the limit of 20 steps" in run("labels", str(path)).stderr


def test_a_repeat_that_hides_nothing_is_refused_long_before_that_limit(monkeypatch, tmp_path):
    monkeypatch.setattr("statefold.engine.folding.applying.MAX_OPEN_ENDED_STEPS", 30)
    mark = {"root": {"winner": "first"}, "collapse": "mark", "label": "Again"}
    recipe = {"name": "again", "patterns": {"mark": mark}, "steps": [{"repeat": [{"name": "M", "patterns": "mark"}]}]}
    (path := tmp_path / "again.yaml").write_text(yaml.safe_dump(recipe))
    with pytest.raises(statefold.TooLargeError, match=r"does not settle.* step 31 "):
        statefold.fold(corridor(11), recipe=path)
