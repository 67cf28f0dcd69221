"""Spaces that people bring from Python or in files."""

import random
import re
import subprocess
import sys
import time
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import statefold


def sizes(game, **options):
    return [(step.positions, step.edges) for step in statefold.fold(game, **options).steps]


def counts(game, **options):
    return {label.text: label.count for label in statefold.fold(game, **options).labels()}


def nim(heap):
    def moves(position):
        return {f"take {n}": (position[0] - n, 1 - position[1]) for n in (1, 2, 3) if n <= position[0]}

    return statefold.space(
        (heap, 0), moves, mover=lambda p: p[1], outcome=lambda p: None if p[0] else "loss",
        attributes={"left over": lambda p: p[0] % 4},
    )  # fmt: skip


def test_a_function_gives_a_game_with_values_and_named_moves():
    assert [statefold.value(nim(heap)).value for heap in (7, 8)] == ["win", "loss"]
    best = statefold.value(nim(10)).moves[0]
    assert (best.move, best.position, best.plies) == ("take 2", "(8, 1)", 5)
    for form in ("(8, 1)", "(8%2C 1)"):
        found = statefold.value(nim(10), form)
        assert (found.position, found.value) == ("(8, 1)", "loss")


def test_a_position_in_a_result_names_that_position_and_no_other():
    graph = nx.DiGraph([("s", "a,b"), ("s", "a%2Cb"), ("s", "50%"), ("a%2Cb", "x")])
    positions = [move.position for move in statefold.value(graph).moves]
    assert {"a,b", "50%"} < set(positions)
    assert sorted(len(statefold.value(graph, position).moves) for position in positions) == [0, 0, 1]


@pytest.mark.parametrize(("players", "goes_on"), [((0, 1), None), ((1, 2), 0), ("ab", ""), ("ab", "no")])
def test_exploring_stops_just_where_an_outcome_ends_play(players, goes_on):
    race = statefold.space(
        0,
        lambda n: [n + 1] * (n < 9),
        mover=lambda n: players[n % 2],
        outcome=lambda n: players[0] if n == 3 else goes_on,
    )
    assert (sizes(race)[0], race.notes, statefold.value(race).value) == ((4, 3), [], "win")


def test_one_player_makes_a_puzzle():
    jumps = statefold.space(1, lambda n: [m for m in (n + 3, n * 2) if m < 30], outcome=lambda n: n == 22)
    assert (statefold.value(jumps).value, statefold.value(jumps).plies) == ("win", 4)
    assert statefold.value(jumps, "28").value == "loss"


def test_attributes_are_the_vocabulary_of_concepts():
    graph = nx.DiGraph()
    for node in range(300):
        graph.add_node(node, size=node % 10, colour=random.Random(node).choice(["red", "blue"]))
        graph.add_edges_from([(node, node)] + [(node, f"{node} end")] * (node % 10 >= 7))
    graph.remove_edges_from((node, node) for node in range(300) if node % 10 >= 7)
    (tree,) = statefold.fold(graph).concepts(where=["pattern=tree"])
    assert ([each.text for each in tree.concepts], tree.precision, tree.recall) == (["Size is at least 7"], 1, 1)


def test_attributes_of_nodes_and_edges_are_tests(tmp_path):
    graph = nx.MultiDiGraph([(1, 2, {"label": "tau"}), (1, 2, {"label": "a"}), (2, 3, {"label": "tau"})])
    nx.set_node_attributes(graph, {1: "x, y", 2: "z"}, "step")
    (tmp_path / "p.yaml").write_text(
        "{name: silent, root: {where: {step: 'x, y'}}, moves: {m: {move: {where: {label: tau}}}},"
        " collapse: {absorb: m}, label: Silent}"
    )
    assert sizes(graph, recipe=tmp_path / "p.yaml") == [(3, 3), (3, 2)]
    assert [move.move for move in statefold.value(graph).moves] == ["a", "tau"]


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6), directed=st.booleans())
def test_any_graph_unfolds_whole_and_folds_to_no_cycle(seed, directed):
    chance, graph = random.Random(seed), nx.MultiDiGraph() if directed else nx.MultiGraph()
    graph.add_nodes_from(range(size := chance.randint(1, 30)))
    graph.add_edges_from((chance.randrange(size), chance.randrange(size)) for _ in range(chance.randrange(2 * size)))
    moves, found = graph.to_directed(), sizes(graph)
    assert found[0] == (size, len(moves.edges))
    assert found[-1][0] <= nx.number_strongly_connected_components(moves)


def test_the_default_recipe_folds_trees_chains_and_components():
    graph = nx.DiGraph([("s", "a"), ("s", "t"), ("t", 1), ("t", 2), ("a", "b"), ("b", "x"), ("s", "y")])
    graph.add_edges_from([("x", "y"), ("y", "x")])
    assert counts(graph) == {"Tree": 1, "Chain": 1, "Strongly connected component": 1}
    assert sizes(graph) == [(8, 9), (6, 7), (5, 6), (4, 4)]
    assert counts(nx.DiGraph([(1, 2), (2, 1), (3, 3)])) == {"Strongly connected component": 1}


def test_chosen_starts_reach_only_their_part():
    graph = nx.DiGraph([(1, 2), (3, 4), (4, 5), (6, 6)])
    assert sizes(statefold.graph(graph, starts=[1, 4]))[0] == (4, 2)
    with pytest.raises(statefold.BadInputError, match="no node called '9'"):
        statefold.graph(graph, starts=[9])


@pytest.mark.parametrize(
    ("choice", "told"),
    [({"mover": "kind"}, "more than two"), ({"outcome": "kind"}, "holds 'a'"), ({"caption": "kin"}, "mean 'kind'")],
)
def test_an_attribute_that_cannot_mean_that_is_refused(choice, told):
    graph = nx.path_graph(3, nx.DiGraph)
    nx.set_node_attributes(graph, dict(enumerate("abc")), "kind")
    with pytest.raises(statefold.BadInputError, match=told):
        statefold.graph(graph, **choice)


def test_an_attribute_that_only_has_the_usual_name_is_noted_and_kept():
    graph = nx.path_graph(2, nx.DiGraph)
    graph.nodes[0]["outcome"] = "pending"
    assert "cannot be the outcome" in statefold.graph(graph).notes[0]
    assert sizes(graph)[0] == (2, 1)


def test_an_endless_function_stops_and_says_how_far_it_got(monkeypatch):
    monkeypatch.setenv("STATEFOLD_MAX_POSITIONS", "50")
    with pytest.raises(statefold.TooLargeError, match=r"more than 50 positions.* 49 moves.*STATEFOLD_MAX_POSITIONS"):
        statefold.space(0, lambda n: [n + 1])
    with pytest.raises(statefold.BadInputError, match="hashable"):
        statefold.space(0, lambda n: [[n]])


ENDLESS = """
import psutil, statefold
process = psutil.Process()
reports = []
statefold.space(0, lambda n: [])
before = process.memory_info().rss
try:
    statefold.space({start}, {moves}, progress=lambda *report: reports.append(process.memory_info().rss - before))
except statefold.TooLargeError as error:
    print(len(reports), max(reports), error)
"""


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        ('""', 'lambda text: [text + "ab"]'),
        ("0", 'lambda _: (b"%20000d" % n for n in range(10**12))'),
    ],
    ids=["ever larger positions", "endless moves"],
)
def test_an_endless_function_reports_progress_and_stops_within_the_memory_limit(start, moves, monkeypatch):
    monkeypatch.setenv("STATEFOLD_MAX_MEMORY", "300MB")
    program = ENDLESS.format(start=start, moves=moves)
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    reports, memory, message = printed.split(maxsplit=2)
    assert int(reports) > 1
    assert int(memory) < 150_000_000
    assert int(re.search(r"endless: the search stopped at (\d+) MB.*STATEFOLD_MAX_MEMORY", message)[1]) < 300


def test_a_slow_search_says_so_unasked_and_a_quick_one_is_silent(capsys):
    statefold.space(0, lambda n: [n + 1] * (n < 100))
    assert capsys.readouterr().err == ""
    statefold.space(0, lambda n: time.sleep(2.1) or [1] if n == 0 else [])
    assert capsys.readouterr().err.startswith("Finding positions: 2 so far")


def test_a_notebook_draws_boards_and_small_views_and_text_stays_text():
    def texts(sketch):
        return [each.text for each in ElementTree.fromstring(sketch._repr_svg_()).iterfind(".//{*}text")]

    assert {"<b>&", "x y"} <= set(texts(statefold.fold(nx.DiGraph([("<b>&", "x\0y")])).view(0)))
    assert texts(statefold.board("8-puzzle", "12345678.")) == list("12345678")
    folding = statefold.fold("tic-tac-toe", start="XOXO.....", symmetry="off")
    assert folding.view(3).svg.count("<title>") == 1 + 15
    assert "X in 1" in texts(folding.view(inside="XOXOX....@2"))
    with pytest.raises(statefold.TooLargeError, match="765 nodes"):
        statefold.fold("tic-tac-toe").view(0)
