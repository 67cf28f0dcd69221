"""A map is held to the layered picture of the same view, and its layout to distances from NetworkX."""

import hashlib
from contextlib import closing
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest

from statefold.engine.folding.loading import built_in_recipe
from statefold.errors import NotFoundError, NotReadyError, TooLargeError
from statefold.progress import silent
from statefold.rules.registry import load_game
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore
from statefold.storage.keys import MAP_VERSION
from statefold.storage.studies import Studies
from statefold.views.maps import extent
from statefold.views.maps.colours import colour_map, list_colourings
from statefold.views.maps.folds import OUTSIDE, SHOWN, MappedView
from statefold.views.maps.layout import lay_out_map
from statefold.views.maps.points import describe_map, find_points
from statefold.views.maps.stress import place_nodes
from statefold.views.pictures import PictureRequest, build_picture


def map_of(folding, step=0, inside=()):
    return MappedView(folding, lambda: lay_out_map(folding, extent.need_map(folding), silent), step, inside)


def names_of(view):
    return [board.notation for board in view.folded.real.boards(view.layout.keys)]


def places_of(view):
    places = np.column_stack([view.layout.x, view.layout.y]).astype(float)
    return dict(zip(names_of(view), places, strict=True))


def colours_of(view, by):
    colours = colour_map(view, by)
    return dict(zip(names_of(view), ([*colours.values, colours.rest][code] for code in colours.codes), strict=True))


def assert_same_graph(view):
    """The map has the picture's nodes and moves."""
    layout = view.layout
    picture = build_picture(view.folded, PictureRequest(layout.step))
    points = find_points(view.folded, layout, [node.id for node in picture.nodes]).points
    assert sorted(points) == list(range(len(layout.keys)))
    links = list(zip(layout.sources.tolist(), layout.targets.tolist(), strict=True))
    moves = {*links, *((target, source) for source, target in links[: layout.two_way])}
    assert moves == {(points[source], points[target]) for source, target, _ in picture.edges if source != target}


@pytest.mark.parametrize(
    ("game", "opens"), [("hanoi-4", True), ("sokoban", True), ("peg-triangle", False), ("tic-tac-toe", False)]
)
def test_a_space_opens_on_a_map_if_its_moves_can_be_undone(folded, game, opens):
    assert extent.opens_on_map(folded(game)) == opens


@pytest.mark.parametrize(("game", "symmetry"), [("hanoi-4", "on"), ("pong-hau-ki", "on"), ("pong-hau-ki", "off")])
def test_a_map_has_every_position_and_move(folded, game, symmetry):
    assert_same_graph(map_of(folded(game, symmetry=symmetry)))


def test_hanoi_is_sierpinski_s_triangle(folded):
    places = places_of(map_of(folded("hanoi-5")))
    side = np.linalg.norm(places["AAAAA"] - places["CCCCC"])
    for prefix in ("", *"ABC", *map("".join, combinations("ABC", 2))):
        corners = [places[prefix.ljust(5, peg)] for peg in "ABC"]
        sides = [np.linalg.norm(one - other) for one, other in combinations(corners, 2)]
        assert sides == pytest.approx([side / 2 ** len(prefix)] * 3, rel=0.25), prefix
    middle = np.mean(list(places.values()), axis=0)
    assert min(np.linalg.norm(place - middle) for place in places.values()) > side / 10


@pytest.mark.parametrize("graph", [nx.path_graph(30), nx.cycle_graph(40), nx.grid_2d_graph(9, 14)], ids=len)
def test_distance_on_the_page_follows_distance_in_moves(graph):
    graph = nx.convert_node_labels_to_integers(graph)
    x, y = place_nodes(len(graph), *np.array(graph.edges).T, lambda _: None)
    on_page = np.hypot(x - x[:, None], y - y[:, None])
    assert np.corrcoef(on_page.ravel(), nx.floyd_warshall_numpy(graph).ravel())[0, 1] > 0.95


@pytest.mark.parametrize(("size", "links"), [(1, []), (2, [(0, 1)]), (9, [(0, 1), (2, 3), (3, 4)])])
def test_no_two_nodes_of_a_tiny_or_broken_graph_coincide(size, links):
    x, y = place_nodes(size, *np.array(links, np.int64).reshape(-1, 2).T, lambda _: None)
    assert (np.hypot(x - x[:, None], y - y[:, None]) + np.eye(size) > 0.3).all()


def test_every_machine_gets_the_same_layout(folded):
    """If the layout is changed on purpose, raise the version."""
    layout = map_of(folded("hanoi-4")).layout
    written = repr([layout.x.tolist(), layout.y.tolist()]).encode()
    assert (MAP_VERSION, hashlib.sha256(written).hexdigest()[:16]) == (1, "4439997bb2a4b72d")


def test_the_layout_does_not_depend_on_how_positions_are_stored(folded):
    as_classes, as_positions = (
        map_of(folded("pong-hau-ki", symmetry="off", recipe=recipe)) for recipe in ("default", "regions")
    )
    assert len(as_classes.folded.real.space) < len(as_positions.folded.real.space)
    np.testing.assert_equal(places_of(as_classes), places_of(as_positions))


def test_a_layout_is_a_job_that_other_recipes_share(tmp_path):
    with closing(FoldingStore(Settings(home=tmp_path))) as store:

        def studies(recipe, progress):
            spec = FoldingSpec.of(load_game("hanoi-3"), None, "on", built_in_recipe(recipe))
            return Studies(store, spec, store.fold(spec), progress)

        with pytest.raises(NotReadyError):
            studies("default", None).map_layout()
        layout = studies("default", silent).map_layout()
        assert studies("regions", None).map_layout().x.tolist() == layout.x.tolist()


@pytest.mark.parametrize(("game", "moves"), [("hanoi-4", 15), ("sokoban", 25)])
def test_the_line_is_a_shortest_solution(folded, game, moves):
    view = map_of(folded(game))
    reply = describe_map(view.folded, view.layout)
    links = {frozenset(ends) for ends in zip(np.cumsum(reply.sources), np.cumsum(reply.targets), strict=True)}
    assert (reply.solves, len(reply.line) - 1) == (True, moves)
    assert view.layout.keys[reply.line[0]] == view.folded.real.start
    assert set(map(frozenset, pairwise(reply.line))) <= links


def test_each_colouring_says_what_is_true_of_each_position(folded):
    view = map_of(folded("hanoi-3"), step=2)
    assert all(colour_map(view, each.name).values for each in list_colourings(view.folded))
    assert [colours_of(view, "distance")[name] for name in ("AAA", "ABB", "CCC")] == ["7", "4", "0"]
    assert [colours_of(view, "depth")[name] for name in ("AAA", "ABB", "CCC")] == ["0", "3", "7"]
    assert all(text.endswith(name[0]) for name, text in colours_of(view, "attribute.largest").items())
    labels = colours_of(view, "label")
    for node in build_picture(view.folded, PictureRequest(2)).nodes:
        assert labels[node.id] == view.folded.folding.labels[node.label].text
    assert list(colours_of(map_of(folded("sokoban")), "value").values()).count("Unsolvable") == 1_105
    with pytest.raises(NotFoundError, match="colouring"):
        colour_map(view, "mood")


def test_regions_are_discs_that_hold_their_positions(folded):
    folding = folded("hanoi-4", recipe="regions")
    step = next(step for step in range(folding.last_step + 1) if folding.size(step) == 3)
    view = map_of(folding, step)
    described = view.describe()
    pegs = [name[0] for name in names_of(view)]
    assert len(described.discs) == len(set(zip(described.holders, pegs, strict=True))) == 3
    regions = colour_map(view, "region").codes
    assert len(set(regions)) == len(set(zip(regions, pegs, strict=True))) == 3

    first = described.discs[0]
    inside = map_of(folding, step, [f"{first.board.notation}@{first.made}"]).describe()
    assert [holder != OUTSIDE for holder in inside.holders] == [holder == 0 for holder in described.holders]
    assert len(inside.discs) == 3


def test_a_view_shows_the_nodes_of_its_picture(folded):
    view = map_of(folded("tic-tac-toe"), step=4)
    described = view.describe()
    shown = [point for point, holder in enumerate(described.holders) if holder == SHOWN]
    nodes = [node.id for node in build_picture(view.folded, PictureRequest(4)).nodes]
    assert sorted(shown + [disc.point for disc in described.discs]) == sorted(
        find_points(view.folded, view.layout, nodes).points
    )


@pytest.mark.parametrize(("symmetry", "most"), [("on", 200), ("off", 1_200)])
def test_a_large_space_has_a_map_from_its_first_view_that_fits(folded, monkeypatch, symmetry, most):
    monkeypatch.setattr(extent, "MAX_POINTS", most)
    folding = folded("tic-tac-toe", symmetry=symmetry)
    with pytest.raises(TooLargeError, match=f"room for {most:,} positions.*from step 4 on"):
        MappedView(folding, pytest.fail, 3, ())
    view = map_of(folding, 5)
    assert_same_graph(view)
    assert {disc.made for disc in view.describe().discs} == {5}
    assert all(colour_map(view, each.name).values for each in list_colourings(folding))
