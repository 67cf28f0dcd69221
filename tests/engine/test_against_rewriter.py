"""The engine, read as the pages read it, equals the literal rewriter."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given

from statefold.documents import parse_document
from statefold.folding.language import Recipe
from statefold.folding.loading import built_in_recipe
from statefold.views.galleries import Gallery
from statefold.views.inspection import inspect
from statefold.views.pictures import Scene, picture
from support.graphs import TRAITS, fold_graph, graphs
from support.rewriter import SIDES, children, expand_fully, rewrite

DEFAULT = built_in_recipe("default")
# Everything in the language that the default recipe leaves unused.
UNUSUAL = parse_document(
    b"""
name: unusual
patterns:
  trap:
    root: {mover: first, any: [{pattern: position}, {depth: {min: 2}}]}
    moves:
      bait: {to: {mover: opponent, moves: {slip: {to: {winner: mover}, count: {min: 1, max: 2}}}}}
    collapse: mark
    label: Trap
  prune:
    moves:
      dull: {to: {all: [{drawn: true}, {not: {pattern: trap}}]}}
      rest: {to: {drawn: false}, count: {min: 1}}
    collapse: {absorb: dull}
    label: Pruned
  doomed:
    root: {moves: {way: {to: {winner: second}, repeat: true}, out: {to: {winner: first}, count: none}}}
    moves: {lost: {to: {winner: second}}, more: {to: {pattern: ending}, count: {min: 0}}}
    collapse: {leaf: [lost, more], outcome: second}
    label: Doomed
steps:
  - {name: First, patterns: prune}
  - rounds: 3
    repeat: [{name: "Round {round}", patterns: [doomed, trap, prune]}]
""",
    Recipe,
    "unusual",
)


def drawn(folded, scene):
    """A picture's nodes, with their labels' fields and steps, and its edges."""
    found = picture(folded, scene)
    labels = [folded.folding.labels[node.label] for node in found.nodes]
    nodes = {
        int(node.id): ((x.pattern, x.variant, x.winner, x.depth, x.win_kind, x.outcome), node.made)
        for node, x in zip(found.nodes, labels, strict=True)
    }
    return nodes, {(int(found.nodes[a].id), int(found.nodes[b].id)) for a, b, _ in found.edges}


def literal(view):
    return {node: (face.fields, face.step) for node, face in view.nodes(data="face")}, set(view.edges())


@pytest.mark.parametrize("recipe", [DEFAULT, UNUSUAL], ids=lambda recipe: recipe.name)
@given(graph=graphs())
def test_every_view_and_group_is_the_rewriters(recipe, graph):
    folded, (views, made) = fold_graph(graph, recipe), rewrite(graph, 0, recipe, TRAITS)
    assert [(s.positions, s.edges, s.groups) for s in folded.steps()] == [
        (len(view), len(set(view.edges())), len(groups)) for view, groups in zip(views, made, strict=True)
    ]
    for step, view in enumerate(views):
        assert drawn(folded, Scene(step)) == literal(view)
        for root, group in made[step].items():
            assert drawn(folded, Scene(step, inside=[f"{root}@{step}"])) == literal(group.contents)

    counted = Counter()
    for x in Gallery(folded, folded.last_step, "made", {}).labels():
        counted[x.pattern, x.variant, x.winner, x.depth, x.win_kind] += x.count
    assert counted == Counter(group.fields[:5] for groups in made for group in groups.values())


@given(graph=graphs())
def test_expanding_every_group_loses_nothing_that_it_matched(graph):
    folded, (views, made) = fold_graph(graph, DEFAULT), rewrite(graph, 0, DEFAULT, TRAITS)
    for step, view in enumerate(views):
        faces = {root: face for root, face in view.nodes(data="face") if face.step}
        nodes, edges = drawn(folded, Scene(step, full=[f"{root}@{face.step}" for root, face in faces.items()]))
        assert edges == set(view.edges()).union(*map(expand_fully, faces.values()))
        assert nodes == {node: literal(graph)[0][node] for node in nodes}
        for root, group in made[step].items():
            name = f"{root}@{step}"
            assert drawn(folded, Scene(step, inside=[name], full=[name]))[1] == expand_fully(group)


@given(graph=graphs())
def test_a_hidden_position_leads_to_a_group_that_holds_it(graph):
    folded, (views, made) = fold_graph(graph, DEFAULT), rewrite(graph, 0, DEFAULT, TRAITS)
    for step, view in enumerate(views):
        held = {child for _, face in view.nodes(data="face") for _, child in expand_fully(face)}
        for node in graph:
            found = inspect(folded, str(node), step)
            if node in view:
                way = [int(ply.board.notation) for ply in found.way]
                assert found.whereabouts is None
                assert way[0] == 0
                assert all(view.has_edge(*move) for move in pairwise(way))
                continue
            where = found.whereabouts
            assert where.hidden_at == next(i for i, each in enumerate(views) if node not in each)
            assert where.in_view == (node in held)
            assert int(where.cut_off.board.notation) in made[where.hidden_at]
            within = view if where.in_view else None
            for crumb in where.holders:
                root = int(crumb.board.notation)
                assert within is None or within.nodes[root]["face"] is made[crumb.made][root]
                within = made[crumb.made][root].contents
            assert within is None or node in within


def plain_solution(graph):
    solved = {node: (face.winner, 0) for node, face in graph.nodes(data="face") if face.winner}
    for plies in range(1, len(graph) + 1):
        new = {}
        for node in set(graph) - set(solved):
            mover, opponent = SIDES[graph.nodes[node]["mover"]], SIDES[1 - graph.nodes[node]["mover"]]
            winners = {solved.get(child, [None])[0] for child in children(graph, node)}
            if mover in winners or winners == {opponent}:
                new[node] = (mover if mover in winners else opponent, plies)
        solved |= new
    return solved


@given(graph=graphs())
def test_the_solver_is_plain_minimax_and_the_default_recipe_agrees(graph):
    folded, expected = fold_graph(graph, DEFAULT), plain_solution(graph)
    for node, mover in graph.nodes(data="mover"):
        winner, plies = expected.get(node, (None, None))
        found = inspect(folded, str(node), folded.last_step)
        assert (found.value, found.plies) == (
            "draw" if not winner else "win" if winner == SIDES[mover] else "loss",
            plies,
        )
        outcome = folded.folding.labels[found.label].outcome
        if outcome or found.whereabouts is None:
            assert (outcome or "draw") == (winner or "draw")
