"""The engine, read as the pages read it, equals the literal rewriter."""

from collections import Counter
from itertools import pairwise, product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from statefold.engine.folding.language import Recipe, Repeat
from statefold.engine.folding.loading import built_in_recipe
from statefold.views.galleries import Gallery
from statefold.views.inspection import inspect_position
from statefold.views.pictures import PictureRequest, build_picture
from support.graphs import TRAITS, fold_graph, graphs
from support.recipes import recipes
from support.rewriter import SIDES, Face, children, ending, expand_fully, rewrite

DEFAULT = built_in_recipe("default")
SMALL = graphs(most=14) | graphs(most=14, many_starts=True)


@pytest.fixture(scope="module", autouse=True)
def small_batches():
    """So that graphs this small are read in several."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("statefold.engine.folding.visibility._MOVES_AT_ONCE", 16)
        yield


def literal_name(folded, node):
    """What the rewriter calls one of the engine's nodes."""
    derived, groups = folded.folding.derived, folded.folding.groups
    if not folded.born_at(node):
        return int(folded.real.keys[node])
    members = frozenset(literal_name(folded, member) for member in derived.members(node))
    return folded.born_at(node), folded.folding.labels[groups.labels[groups.offsets[node]]].pattern, members


def drawn(folded, scene):
    """A picture's nodes, with their labels' fields and steps, and its edges."""
    found = build_picture(folded, scene)
    names = [literal_name(folded, folded.positions.find(node.id)[1]) for node in found.nodes]
    labels = [folded.folding.labels[node.label] for node in found.nodes]
    nodes = {
        name: ((x.pattern, x.variant, x.winner, x.depth, x.win_kind, x.outcome), node.made)
        for name, node, x in zip(names, found.nodes, labels, strict=True)
    }
    return nodes, {(names[a], names[b]) for a, b, _ in found.edges}


def addresses(folded):
    """The name in an address of each of the rewriter's nodes."""
    boards = folded.positions.boards(folded.positions.keys)
    return {literal_name(folded, node): board.notation for node, board in enumerate(boards)}


def literal(view):
    return {node: (face.fields, face.step) for node, face in view.nodes(data="face")}, set(view.edges())


@given(graph=graphs() | graphs(many_starts=True))
def test_the_default_recipe_is_the_rewriters(graph):
    check_every_view_and_group(graph, DEFAULT)


@settings(max_examples=300)
@given(graph=SMALL, recipe=recipes())
def test_random_recipes_are_the_rewriters(graph, recipe):
    check_every_view_and_group(graph, recipe)


@given(graph=SMALL, recipe=recipes(over_children=True))
def test_steps_that_run_ahead_of_the_view_are_the_rewriters(graph, recipe):
    check_every_view_and_group(graph, recipe)


@given(graph=graphs(most=40), recipe=recipes(over_children=True))
def test_rounds_that_search_only_near_the_last_changes_are_the_rewriters(graph, recipe):
    steps = [step for item in recipe.steps for step in getattr(item, "repeat", [item])]
    repeated = recipe.model_copy(update={"steps": [Repeat(repeat=steps, rounds=4)] if steps else []})
    check_every_view_and_group(graph, repeated)


def test_a_round_that_hides_nodes_but_makes_no_groups_is_the_last():
    graph = nx.MultiDiGraph(starts={0, 3})
    for node in range(4):
        face = ending("draw") if node == 2 else Face()
        graph.add_node(node, mover=int(node == 1), face=face, real=frozenset([node]), board=node)
    graph.add_edges_from([(0, 1), (1, 0), (0, 2), (3, 2)], captures=False)
    lone = {"root": {"drawn": True, "pattern": "ending"}, "parents": {"p": {"count": 1}}, "collapse": "mark"}
    back = {"root": {"mover": "second"}, "moves": {"m": {}}, "collapse": {"absorb": "m"}, "outermost": True}
    patterns = {"lone": lone | {"label": "x"}, "back": back | {"label": "x"}}
    steps = [{"repeat": [{"name": name, "patterns": name} for name in patterns]}]
    check_every_view_and_group(graph, Recipe.model_validate({"name": "x", "patterns": patterns, "steps": steps}))


@pytest.mark.parametrize("count", [14, 15, 16, {"min": 15}, {"min": 16}, {"min": 1, "max": 15}, {"max": 14}, "all"])
def test_counts_of_many_moves_are_the_rewriters(count):
    graph = nx.MultiDiGraph(starts={0})
    sizes = [(won, drawn) for won, drawn in product((0, 1, 7, 14, 15, 16, 17), repeat=2) if won or drawn]
    for node, face in enumerate([Face(), ending("first", "block"), ending("draw"), *(Face() for _ in sizes)]):
        graph.add_node(node, mover=0, face=face, real=frozenset([node]), board=node)
    for node, (won, drawn) in enumerate(sizes, 3):
        graph.add_edges_from([(0, node), *[(node, 1)] * won, *[(node, 2)] * drawn], captures=False)
    wins = {"winner": "mover"}
    patterns = {
        name: {"moves": {"one": {"to": wins}, "counted": {"to": to, "count": count}}, "collapse": "mark", "label": name}
        for name, to in {"wins": wins, "others": {"not": wins}, "any": {}}.items()
    }
    steps = [{"name": name, "patterns": name} for name in patterns]
    recipe = Recipe.model_validate({"name": "x", "patterns": patterns, "steps": steps})
    assert fold_graph(graph, recipe).last_step == 3
    check_every_view_and_group(graph, recipe)


@given(graph=graphs(), order=st.permutations([True, False, None]), to=st.sampled_from([{}, {"winner": "opponent"}]))
def test_a_branch_that_hides_some_of_its_moves_leaves_the_others_to_be_found(graph, order, to):
    patterns = {
        f"p{i}": {"moves": {"m": {"to": to, "move": {"captures": captures}}}, "collapse": {"absorb": "m"}, "label": "x"}
        for i, captures in enumerate(order)
    }
    steps = [{"name": name, "patterns": name} for name in patterns]
    check_every_view_and_group(graph, Recipe.model_validate({"name": "x", "patterns": patterns, "steps": steps}))


@given(graph=SMALL, recipe=recipes(), other=recipes(), shared=st.integers(0, 4))
def test_resuming_from_an_earlier_folding_changes_nothing(graph, recipe, other, shared):
    earlier = recipe.model_copy(update={"steps": recipe.steps[:shared] + other.steps})
    fresh, resumed = fold_graph(graph, recipe), fold_graph(graph, recipe, [fold_graph(graph, earlier)])
    assert resumed.steps() == fresh.steps()
    for step in range(fresh.last_step + 1):
        assert drawn(resumed, PictureRequest(step)) == drawn(fresh, PictureRequest(step))


@given(graph=graphs(most=14), recipe=recipes())
def test_under_any_recipe_opening_everything_shows_real_moves_and_every_node_can_be_inspected(graph, recipe):
    folded = fold_graph(graph, recipe)
    step = folded.last_step
    full = [f"{node.id}@{node.made}" for node in build_picture(folded, PictureRequest(step)).nodes if node.made]
    nodes, edges = drawn(folded, PictureRequest(step, full=full))
    assert set(nodes) <= set(graph)
    assert edges <= set(graph.edges())
    if all(label.collapse != "leaf" and label.collapse != "absorb" for label in folded.folding.labels):
        assert edges == set(graph.edges())
    for name in addresses(folded).values():
        where = inspect_position(folded, name, step).whereabouts
        trail = [f"{crumb.board.notation}@{crumb.made}" for crumb in where.holders] if where else []
        assert bool(build_picture(folded, PictureRequest(step, inside=trail, at=name)).line) == (
            where is None or bool(trail)
        )


@settings(max_examples=20)
@given(graph=graphs(most=60) | graphs(most=40, many_starts=True))
def test_the_regions_recipe_is_the_rewriters(graph):
    check_every_view_and_group(graph, built_in_recipe("regions"))


def new_nodes(folded):
    """The members of each, by its step and pattern."""
    found = {}
    for node in range(len(folded.real.space), len(folded.space)):
        step, pattern, members = literal_name(folded, node)
        found.setdefault((step, pattern), []).append(members)
    return found


def check_every_view_and_group(graph, recipe):
    folded = fold_graph(graph, recipe)
    views, made = rewrite(graph, recipe, TRAITS, offered=new_nodes(folded))
    names = addresses(folded)
    assert [(s.positions, s.edges, s.groups) for s in folded.steps()] == [
        (len(view), len(set(view.edges())), len(groups)) for view, groups in zip(views, made, strict=True)
    ]
    for step, view in enumerate(views):
        assert drawn(folded, PictureRequest(step)) == literal(view)
        for root, group in made[step].items():
            assert drawn(folded, PictureRequest(step, inside=[f"{names[root]}@{step}"])) == literal(group.contents)

    counted = Counter()
    for x in Gallery(folded, folded.last_step, "made", {}).labels():
        counted[x.pattern, x.variant, x.winner, x.depth, x.win_kind] += x.count
    assert counted == Counter(group.fields[:5] for groups in made for group in groups.values())


@given(graph=graphs())
def test_expanding_every_group_loses_nothing_that_it_matched(graph):
    folded, (views, made) = fold_graph(graph, DEFAULT), rewrite(graph, DEFAULT, TRAITS)
    for step, view in enumerate(views):
        faces = {root: face for root, face in view.nodes(data="face") if face.step}
        nodes, edges = drawn(folded, PictureRequest(step, full=[f"{root}@{face.step}" for root, face in faces.items()]))
        assert edges == set(view.edges()).union(*map(expand_fully, faces.values()))
        assert nodes == {node: literal(graph)[0][node] for node in nodes}
        for root, group in made[step].items():
            name = f"{root}@{step}"
            assert drawn(folded, PictureRequest(step, inside=[name], full=[name]))[1] == expand_fully(group)


@given(graph=graphs())
def test_a_hidden_position_leads_to_a_group_that_holds_it(graph):
    folded, (views, made) = fold_graph(graph, DEFAULT), rewrite(graph, DEFAULT, TRAITS)
    for step, view in enumerate(views):
        held = {child for _, face in view.nodes(data="face") for _, child in expand_fully(face)}
        for node in graph:
            found = inspect_position(folded, str(node), step)
            if node in view:
                way = [int(ply.board.notation) for ply in found.way]
                assert found.whereabouts is None
                assert way[0] == 0
                assert all(view.has_edge(*move) for move in pairwise(way))
                continue
            where = found.whereabouts
            assert where.hidden_at == next(i for i, each in enumerate(views) if node not in each)
            assert where.in_view == (node in held)
            assert where.holders or int(where.cut_off.board.notation) in made[where.hidden_at]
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
        found = inspect_position(folded, str(node), folded.last_step)
        assert (found.value, found.plies) == (
            "draw" if not winner else "win" if winner == SIDES[mover] else "loss",
            plies,
        )
        outcome = folded.folding.labels[found.label].outcome
        if outcome or found.whereabouts is None:
            assert (outcome or "draw") == (winner or "draw")
