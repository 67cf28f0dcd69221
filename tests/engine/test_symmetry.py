"""Working on classes is a shortcut: it gives what folding the real positions gives."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest

from statefold import outcomes
from statefold.engine.folding.loading import built_in_recipe
from statefold.engine.positions import as_keys
from statefold.rules.symmetry import BitSymmetries
from statefold.views.galleries import Gallery
from statefold.views.pictures import PictureRequest, build_picture
from support.rewriter import SIDES, Face, ending, rewrite


def real_graph(game, start):
    graph, waiting = nx.MultiDiGraph(), [start]
    graph.add_node(start)
    while waiting:
        key = waiting.pop()
        _, (outcome,), children = game.expand(as_keys(key))
        winner = outcomes.winner_of(int(outcome))
        face = ending("draw" if winner is None else SIDES[winner]) if outcome else Face()
        graph.add_node(key, mover=game.movers(as_keys(key))[0], face=face)
        waiting += [child for child in children.tolist() if child not in graph]
        graph.add_edges_from((key, child) for child in children.tolist())
    return graph


@pytest.mark.parametrize("symmetry", ["on", "simple", "off"])
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("tic-tac-toe", "X...O...X"),
        ("tic-tac-toe", "XO..X...."),
        ("lose-tic-tac-toe", ".O..X..XO"),
        ("pong-hau-ki", "WB.WB:w"),
    ],
)
def test_any_start_under_any_setting(folded, name, start, symmetry):
    found = folded(name, start, symmetry)
    game, first = found.game, found.classes.start
    views, made = rewrite(real_graph(game, first), built_in_recipe("default"), game.traits, first)

    def named(key):
        return game.boards(found.classes.shown.canonical(as_keys(key)))[0].notation

    assert len(found.steps()) == len(views)
    for step, (view, size) in enumerate(zip(views, found.steps(), strict=True)):
        drawn = build_picture(found, PictureRequest(step))
        nodes, edges = set(map(named, view)), {(named(a), named(b)) for a, b in view.edges()}
        assert {node.id for node in drawn.nodes} == nodes
        assert {(drawn.nodes[a].id, drawn.nodes[b].id) for a, b, _ in drawn.edges} == edges
        assert (size.positions, size.edges) == (len(nodes), len(edges))
    groups = {(named(root), group.fields[:4]) for groups in made for root, group in groups.items()}
    labels = Gallery(found, found.last_step, "made", {}).labels()
    assert {(x.pattern, x.variant, x.winner, x.depth): x.count for x in labels} == Counter(
        fields for _, fields in groups
    )


@pytest.mark.parametrize("sizes", [(1,), (5,), (16, 16), (24, 24), (32,), (9, 27), (21, 21, 21), (40,), (63,)], ids=str)
def test_the_canonical_key_is_the_least_image(sizes):
    """The group turns each field of bits as a ring."""
    starts, order = np.cumsum([0, *sizes]).tolist(), max(sizes)
    turns = [
        tuple(start + (bit + by) % size for start, size in zip(starts, sizes, strict=False) for bit in range(size))
        for by in range(order)
    ]
    group, random = BitSymmetries(turns, turns), np.random.default_rng(0)
    dense, sparse = random.integers(2**63, size=300), (1 << random.integers(63, size=(3, 300))).sum(axis=0) % 2**62
    keys = np.concatenate([dense, sparse, [0, 2**63 - 1, 2**32 - 1, 0x1111_1111_1111_1111, 0x1249_2492_4924_9249]])
    images = group.images(keys)
    assert group.canonical(keys).tolist() == images.min(axis=1).tolist()
    assert group.class_sizes(keys).tolist() == [len(set(row)) for row in images.tolist()]
    assert group.canonical(keys, out=keys) is keys
    assert keys.tolist() == images.min(axis=1).tolist()
