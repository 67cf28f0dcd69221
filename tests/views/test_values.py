"""A position's value as a filter, a contrast and a test."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import statefold
from statefold.engine.folding.language import Recipe
from statefold.errors import BadInputError
from statefold.explain.questions import Selection
from statefold.views.galleries import Gallery
from support.graphs import fold_graph, graphs
from support.rewriter import values_of


def recipe_of(pattern):
    return Recipe.model_validate(
        {"name": "one", "patterns": {"it": {"label": "It", **pattern}}, "steps": [{"name": "It", "patterns": ["it"]}]}
    )


def counts_by_value(gallery):
    return {row.values[0]: row.counts.off for row in gallery.table(["value"]).rows}


def test_tic_tac_toe_splits_by_value(folded):
    game = folded("tic-tac-toe")
    assert counts_by_value(Gallery(game, 0, "positions", {})) == {"win": 2836, "draw": 1068, "loss": 1574}
    page = Gallery(game, 0, "positions", {"value": ["draw"], "mover": ["second"]}).page(0, 200)
    assert {statefold.value("tic-tac-toe", each.board.notation).value for each in page.exhibits[::20]} == {"draw"}
    with pytest.raises(BadInputError, match="value"):
        Gallery(game, 0, "positions", {"value": ["won"]})


@given(graphs())
def test_a_merged_node_has_the_value_that_its_members_share(graph):
    values = values_of(graph)
    folded = fold_graph(graph, recipe_of({"collapse": {"merge": ["mover"]}}))
    assert counts_by_value(Gallery(folded, 0, "positions", {})) == Counter(values.values())
    sides = [[values[node] for node, mover in graph.nodes(data="mover") if mover == side] for side in (0, 1)]
    merged = [side[0] if len(set(side)) == 1 else "mixed" for side in sides if len(side) > 1]
    assert counts_by_value(Gallery(folded, folded.last_step, "made", {})) == Counter(merged)


@pytest.mark.parametrize(("against", "others"), [((), {"draw", "loss"}), (("value=draw",), {"draw"})])
def test_wins_are_told_from_the_same_movers_other_positions(folded, against, others):
    game = folded("tic-tac-toe")
    wins = Selection(step=0, scope="positions", where=("value=win", "mover=second", "placed=5"), against=against)
    contrast = wins.contrast(game)
    boards = game.game.notations(game.real.keys)
    values = {node: game.real.solution.value(node, 1)[0] for node, text in enumerate(boards) if text.count(".") == 4}
    assert contrast.roots.tolist() == [node for node, value in values.items() if value == "win"]
    assert contrast.others.tolist() == [node for node, value in values.items() if value in others]


def test_a_graphs_own_attribute_called_value_keeps_its_meaning(tmp_path):
    graph = nx.DiGraph([("a", "b"), ("b", "c")])
    nx.set_node_attributes(graph, {"a": "first", "b": "second", "c": "first"}, "mover")
    nx.set_node_attributes(graph, {"c": "first"}, "outcome")
    nx.set_node_attributes(graph, {"a": "loss", "b": "win", "c": "other"}, "value")

    def names(root, **filters):
        file = tmp_path / "recipe.json"
        file.write_text(recipe_of({"root": root, "collapse": "mark"}).model_dump_json(exclude_defaults=True))
        folded = statefold.fold(statefold.graph(graph), recipe=file)._folded
        nodes = Gallery(folded, folded.last_step, "made", filters).some_roots(np.arange)
        return sorted(folded.game.notations(folded.real.keys[nodes]))

    assert names({"where": {"value": "win"}}) == names({}, **{"node.value": ["win"]}) == ["b"]
    assert names({"value": "win"}) == names({}, value=["win"]) == ["a", "c"]
