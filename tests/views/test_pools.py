"""Pools are held to a plain count over the whole picture of a small view."""

import json
from collections import Counter
from contextlib import closing

import pytest

from statefold.engine.folding.loading import built_in_recipe
from statefold.engine.positions import as_keys
from statefold.errors import NotFoundError, NotReadyError
from statefold.explain.questions import Selection, Study
from statefold.progress import silent
from statefold.rules.features.signs import Concept
from statefold.rules.registry import load_game
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore
from statefold.storage.studies import Studies
from statefold.views.census_table import label_name
from statefold.views.galleries import Gallery
from statefold.views.pictures import PictureRequest, build_picture
from statefold.views.pools import graphs
from statefold.views.pools.graphs import BOARDS_AT_ONCE, PoolRequest, build_pool_graph, pool_boards
from statefold.views.pools.inspection import inspect_pool
from statefold.views.pools.table import PoolTable


@pytest.fixture(scope="module")
def store(home):
    with closing(FoldingStore(Settings(home=home))) as opened:
        yield opened


def studies_of(store, game, symmetry="on", recipe="default", start=None, progress=silent):
    spec = FoldingSpec.of(load_game(game), start, symmetry, built_in_recipe(recipe))
    store.fold(spec)
    return Studies(store, spec, store.open(spec), progress)


def boards_of(table, pool, step):
    keys = [key for at in range(0, pool.size, BOARDS_AT_ONCE) for key in pool_boards(table, pool.path, step, at)]
    return [board.notation for board in table.folded.positions.boards(as_keys(*keys))]


def check_graph(table, picture, request):
    """Every edge is the number of the picture's edges between the boards of its two pools."""
    graph = build_pool_graph(table, request)
    inner = len(graph.pools)
    drawn = graph.pools + graph.neighbours
    listed = [(board, i) for i, pool in enumerate(drawn) for board in boards_of(table, pool, request.step)]
    pool_of = dict(listed)
    assert len(pool_of) == len(listed) == sum(pool.size for pool in drawn)
    assert pool_of.keys() <= {node.id for node in picture.nodes}
    ends = [pool_of.get(node.id, len(drawn)) for node in picture.nodes]
    plain = Counter((ends[a], ends[b]) for a, b, _ in picture.edges if min(ends[a], ends[b]) < inner)
    assert {(a, b): count for a, b, count in graph.edges} == plain
    assert all(sum(pool.mix.values()) == pool.size for pool in drawn)
    for node, end in zip(picture.nodes, ends, strict=True):
        if end < inner and drawn[end].path[-1].startswith("label:"):
            assert drawn[end].path[-1] == f"label:{label_name(table.folded.folding.labels[node.label])}"
    if graph.total == inner and graph.by != "boards":
        assert sum(pool.size for pool in graph.pools) == graph.trail[-1].size
    return graph


def check_view(table, step):
    """From the top by stage and by label, down through the largest pools to boards. Gives the fields met."""
    picture = build_picture(table.folded, PictureRequest(step))
    fields = set()
    for by in ("stage", "label"):
        graph = check_graph(table, picture, PoolRequest(step, by=by))
        assert sum(count for *_, count in graph.edges) == table.folded.steps()[step].edges
        while graph.pools and graph.by != "concept":
            path = max(graph.pools, key=lambda pool: pool.size).path
            fields.update(each.partition(":")[0] for each in path)
            graph = check_graph(table, picture, PoolRequest(step, path))
    return fields


@pytest.mark.parametrize(
    ("game", "symmetry", "recipe", "start", "steps"),
    [
        ("tic-tac-toe", "on", "default", None, (0, 2, 5)),
        ("tic-tac-toe", "off", "default", None, (4,)),
        ("tic-tac-toe", "off", "default", "X...O....", (1,)),
        ("three-mens-morris", "on", "default", None, (3,)),
        ("pong-hau-ki", "off", "motion", None, range(5)),
        ("hanoi-4", "off", "regions", None, (0, 1, 2)),
    ],
)
def test_moves_between_pools_are_a_plain_count(store, monkeypatch, game, symmetry, recipe, start, steps):
    monkeypatch.setattr(graphs, "_FEW_LABELS", 2)
    monkeypatch.setattr(graphs, "_MOST_NEIGHBOURS", 2)
    monkeypatch.setattr("statefold.views.pools.moves._BATCH", 500)
    table = PoolTable(studies_of(store, game, symmetry, recipe, start))
    for step in steps:
        assert "stage" in check_view(table, step)


def test_a_stage_is_shown_from_the_step_that_makes_it(store):
    table = PoolTable(studies_of(store, "hanoi-4", "off", "regions"))
    first, last = (build_pool_graph(table, PoolRequest(step)) for step in (0, table.folded.last_step))
    assert all(pool.size for pool in first.pools)
    assert len(last.pools) > len(first.pools)
    assert {(a, b) for a, b, _ in first.edges} <= set(first.lasting)


def test_pools_past_a_page_count_as_the_rest(store, monkeypatch):
    monkeypatch.setattr(graphs, "POOLS_AT_ONCE", 2)
    table = PoolTable(studies_of(store, "tic-tac-toe"))
    graph = check_graph(table, build_picture(table.folded, PictureRequest(2)), PoolRequest(2, by="label", offset=2))
    assert len(graph.pools) == 2 < graph.total


def test_a_game_with_no_stages_is_pooled_by_distance(store):
    table = PoolTable(studies_of(store, "mu-torere"))
    assert not table.stages.is_filter
    picture = build_picture(table.folded, PictureRequest(0))
    distances = {0: 0}
    while len(distances) < len(picture.nodes):
        distances |= {b: distances[a] + 1 for a, b, _ in picture.edges if a in distances and b not in distances}
    for pool in check_graph(table, picture, PoolRequest(0)).pools:
        band = pool.path[0].removeprefix("stage:").split(" to ")
        expected = {picture.nodes[node].id for node, far in distances.items() if int(band[0]) <= far <= int(band[-1])}
        assert set(boards_of(table, pool, 0)) == expected
    check_view(table, 2)


@pytest.mark.parametrize("by", ["concept", "tactic"])
def test_a_label_is_divided_by_concept_or_tactic(store, by):
    studies = studies_of(store, "tic-tac-toe")
    table = PoolTable(studies)
    folded = table.folded
    label = max(Gallery(folded, 2, "visible", {"pattern": ["avoidance"]}).labels(), key=lambda each: each.count).name
    request = PoolRequest(2, [f"label:{label}"], by)
    graph = check_graph(table, build_picture(folded, PictureRequest(2)), request)
    assert graph.by == by
    assert graph.edges
    assert not graph.pools[0].path[-1].endswith(":none")
    if by == "concept":
        first = studies.finding(Selection(scope="made", where=(f"label={label}",))).concepts[0]
        shown = folded.showing(Concept.model_validate(json.loads(first.concept)))
        boards = boards_of(table, graph.trail[-1], 2)
        assert set(boards_of(table, graph.pools[0], 2)) == {b for b in boards if shown[folded.positions.find(b)[1]]}


def test_a_draft_has_the_pools_before_a_job_has_counted_the_moves(store):
    reading = studies_of(store, "lose-tic-tac-toe", "simple", progress=None)
    with pytest.raises(NotReadyError):
        build_pool_graph(PoolTable(reading), PoolRequest(1))
    draft = build_pool_graph(PoolTable(reading), PoolRequest(1, is_draft=True))
    studies_of(store, "lose-tic-tac-toe", "simple").complete(Study(kind="pools"))
    whole = build_pool_graph(PoolTable(reading), PoolRequest(1))
    assert (draft.pools, draft.edges) == (whole.pools, [])
    assert whole.edges


def test_the_inspector_lists_every_label_and_names_the_pools_gallery(store):
    table = PoolTable(studies_of(store, "tic-tac-toe"))
    folded = table.folded
    labels = inspect_pool(table, [], 0).labels
    assert {each.name for each in labels} >= {each.name for each in Gallery(folded, 9, "made", {}).labels()}
    assert all(pool_boards(table, [f"label:{each.name}"], each.step, 0) for each in labels if each.step is not None)
    found = inspect_pool(table, ["stage:5 placed", "kind:fork.first"], 2)
    assert Gallery(folded, 2, "positions", found.filters).page(0, 1).total == found.pool.size > 0


@pytest.mark.parametrize("wrong", ["label:nothing", "stage:4 placed", "concept:none"])
def test_a_wrong_path_offers_the_pool_before_it(store, wrong):
    with pytest.raises(NotFoundError) as raised:
        build_pool_graph(PoolTable(studies_of(store, "tic-tac-toe")), PoolRequest(2, ["stage:5 placed", wrong]))
    assert (raised.value.field, raised.value.nearest) == ("pool", "stage:5 placed")


def test_a_cut_space_has_the_same_pools(store, tmp_path):
    whole = PoolTable(studies_of(store, "tic-tac-toe"))
    with closing(FoldingStore(Settings(home=tmp_path).model_copy(update={"max_memory": 100_000}))) as small:
        cut = PoolTable(studies_of(small, "tic-tac-toe"))
        assert not cut.folded.fits_in_memory
        for request in (PoolRequest(0), PoolRequest(4), PoolRequest(2, ["stage:5 placed"])):
            assert build_pool_graph(cut, request) == build_pool_graph(whole, request)
        request = PoolRequest(2, build_pool_graph(cut, PoolRequest(2, by="label")).pools[1].path, "concept")
        assert check_graph(cut, build_picture(cut.folded, PictureRequest(2)), request).by == "concept"
