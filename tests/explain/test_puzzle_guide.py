"""A puzzle's guide and a graph's deadlocks, against published figures and against NetworkX."""

import random
from decimal import Decimal
from functools import cache
from itertools import permutations

import networkx as nx
import pytest

import statefold
from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.positions import Positions, SolvedSpace
from statefold.explain.guide.fatal_moves import sort_fatal_moves
from statefold.explain.guide.solutions import SolutionGraph
from statefold.python_api.sources import game_of
from statefold.rules.graphs.deadlocks import MOST_LISTED
from support.commands import as_json, run

TWO_BOXES = "######\n#@.  #\n# #$ #\n#  $ #\n# .  #\n######\n"
MACHINE = """des (0, 7, 7)
(0, "coin", 1)
(1, "tea", 0)
(1, "kick", 2)
(2, "kick", 3)
(1, "flood", 3)
(2, "unplug", 4)
(5, "sabotage", 6)
"""


def solution_graph(source):
    classes = Classes(game_of(source), None, "off", real=True)
    return SolutionGraph(Positions(classes, SolvedSpace.of(*enumerate_space(classes))))


def puzzle_of(graph, goals):
    nx.set_node_attributes(graph, dict.fromkeys(goals, "goal"), "outcome")
    return statefold.graph(graph, starts=["0"])


@cache
def puzzle_guide(name, symmetry="on"):
    return statefold.fold(name, symmetry=symmetry).guide(effort=1).puzzle


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("river-crossing", {"shortest": 7, "solutions": "2", "all_solutions": None, "bottlenecks": 4}),
        ("klotski", {"shortest": 116, "positions": 24_635, "fatal_moves": 0}),
        ("rush-hour", {"shortest": 51, "positions": 3_540, "fatal_moves": 0}),
        ("hanoi-5", {"shortest": 31, "solutions": "1", "bottlenecks": 0}),
    ],
)
def test_the_published_figures(name, expected):
    assert vars(solution_graph(name).figures().counts).items() >= expected.items()


def test_the_peg_triangle_is_the_same_with_symmetry_on_and_off():
    puzzle = puzzle_guide("peg-triangle")
    assert (puzzle.shortest, puzzle.solutions, puzzle.all_solutions) == (13, 29_760, 29_760)
    assert (puzzle.positions, puzzle.unsolvable, puzzle.fatal_moves) == (3_016, 2_247, 1_708)
    assert sum(each.moves for each in puzzle.fatal_concepts) == 1_708
    assert puzzle.fatal_concepts[0].text.startswith("No peg is in the centre")
    assert puzzle == puzzle_guide("peg-triangle", "off")


def test_hanoi_is_solved_by_moving_its_two_largest_discs():
    subgoals = puzzle_guide("hanoi-4").subgoals
    assert [(each.text, len(each.moves), each.position) for each in subgoals] == [
        ("Get disc 3 to peg B", 4, "ABCC"),
        ("Get disc 4 to peg C", 4, "CBBB"),
        ("Get disc 3 to peg C", 4, "CCAA"),
        ("Finish the puzzle", 3, "CCCC"),
    ]


def test_a_graph_of_rooms_is_cut_at_the_doors_between_them():
    rooms = nx.DiGraph()
    for first in range(0, 24, 6):
        rooms.add_edges_from(permutations(range(first, first + 6), 2))
        rooms.add_edge(first + 5, first + 6)
    puzzle = statefold.fold(puzzle_of(rooms, [24])).guide().puzzle
    assert [each.text for each in puzzle.subgoals] == ["Reach 6", "Reach 12", "Reach 18", "Finish the puzzle"]
    assert puzzle.bottlenecks == ["5", "6", "11", "12", "17", "18", "23"]


@pytest.mark.thorough
def test_klotskis_subgoals_follow_the_red_block():
    subgoals = puzzle_guide("klotski").subgoals
    assert 4 <= len(subgoals) <= 7
    assert sum(len(each.moves) for each in subgoals) == 116
    assert subgoals[-1].text == "Finish: get the red block to b1\N{EN DASH}c2"


def test_a_sokoban_levels_fatal_moves_are_named():
    graph = solution_graph("sokoban")
    counts = graph.figures().counts
    assert (counts.positions, counts.shortest, counts.unsolvable, counts.fatal_moves) == (1_341, 25, 1_105, 30)
    assert [(each.text, each.moves, each.harmless) for each in sort_fatal_moves(graph)] == [
        ("A box is in a corner", 18, 0),
        ("A box is against a wall that has none of the goals along it", 10, 0),
        ("A box is wedged against another", 2, 0),
    ]


@pytest.mark.thorough
def test_the_command_names_a_sokoban_levels_fatal_moves(tmp_path):
    level = tmp_path / "two-boxes.xsb"
    level.write_text(TWO_BOXES)
    guide = as_json("guide", level, "--effort", "1")
    puzzle = guide["puzzle"]
    assert (puzzle["shortest"], puzzle["unsolvable"], puzzle["fatal_moves"]) == (25, 1_105, 30)
    assert [move for each in puzzle["subgoals"] for move in each["moves"]] == [each["move"] for each in guide["line"]]
    assert guide["deadlocks"] == []
    text = run("guide", level, "--effort", "1").stdout
    assert "There are 2 shortest solutions, of 25 moves." in text
    assert "A box is in a corner: 18 fatal moves." in text


def test_a_board_too_large_for_measures_has_its_dead_points_named(tmp_path):
    level = tmp_path / "hall.xsb"
    level.write_text("\n".join(["#" * 11, "#@        #", "# $     . #", *["#         #"] * 6, "#" * 11]))
    (concept,) = sort_fatal_moves(solution_graph(level))
    assert concept.text.startswith("The box is against a wall, on ")


def test_two_boxes_that_are_fatal_only_together_are_named_by_their_squares(tmp_path):
    level = tmp_path / "nook.xsb"
    level.write_text("######\n#.  ##\n# $  #\n#. $@#\n##   #\n######\n")
    last = sort_fatal_moves(solution_graph(level))[-1]
    assert (last.text, last.moves, last.harmless) == ("Two boxes are on c5 and b4", 2, 0)


def test_a_games_own_verdicts_name_its_fatal_moves():
    concepts = sort_fatal_moves(solution_graph("river-crossing"))
    assert {each.text: each.moves for each in concepts} == {"The fox eats the goose": 4, "The goose eats the grain": 3}


@pytest.mark.parametrize("seed", range(40))
def test_a_random_puzzle_agrees_with_networkx(seed):
    chance = random.Random(seed)
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(range(14))
    goals = {13, chance.randint(9, 13)}
    for node in set(range(13)) - goals:
        reach = range(max(node - 2, 0) if seed % 2 else node + 1, min(node + 4, 14))
        graph.add_edges_from((node, chance.choice(reach)) for _ in range(chance.randint(node < 3, 3)))
    found = solution_graph(puzzle_of(graph, goals))
    figures = found.figures()

    graph = graph.subgraph({0} | nx.descendants(graph, 0)).copy()
    graph.add_node("end")
    graph.add_edges_from((goal, "end") for goal in goals if goal in graph)
    solvable = nx.ancestors(graph, "end")
    lengths = [len(path) - 1 for path in nx.all_simple_edge_paths(graph, 0, "end")]
    counts = figures.counts
    assert counts.unsolvable == len(graph) - 1 - len(solvable)
    assert counts.fatal_moves == sum(a in solvable and b not in {*solvable, "end"} for a, b in graph.edges())
    assert counts.shortest == min(lengths, default=None)
    assert counts.solutions == str(lengths.count(counts.shortest))
    assert counts.all_solutions == (
        str(len(lengths)) if nx.is_directed_acyclic_graph(graph.subgraph(solvable)) else None
    )
    passed = {
        node for node in solvable - {0} - goals if not nx.has_path(nx.restricted_view(graph, [node], []), 0, "end")
    }
    assert {int(found.positions.game.written(key)) for key in figures.line[figures.bottlenecks]} == passed


def test_a_count_of_any_length_is_exact():
    """Python refuses to write an integer of over 4,300 digits, unless it is told to."""
    ladder = nx.MultiDiGraph((node, node + 1) for node in range(4_400) for _ in range(10))
    assert Decimal(solution_graph(puzzle_of(ladder, [4_400])).figures().counts.solutions) == 10**4_400


def test_deadlocks_are_named_with_shortest_traces(tmp_path):
    machine = tmp_path / "machine.aut"
    machine.write_text(MACHINE)
    expected = [("3", ["coin", "flood"], True), ("4", ["coin", "kick", "unplug"], True), ("6", ["sabotage"], False)]
    guide = as_json("guide", machine)
    summary = as_json("import", machine)["deadlocks"]
    for listed in (guide["deadlocks"], summary["listed"]):
        assert [(each["position"], each["trace"], each["is_reachable"]) for each in listed] == expected
    assert (guide["deadlock_count"], summary["total"], guide["puzzle"]) == (3, 3, None)
    for command in ("guide", "import"):
        text = run(command, machine).stdout
        assert "There are 3 deadlocks.\n  3, 2 moves from 0: coin, flood\n" in text
        assert not any(word in text.lower() for word in ("draw", "win"))
    from_later = statefold.fold(statefold.graph(machine), start="2").guide().deadlocks
    assert [each.trace for each in from_later] == [["kick"], ["unplug"]]


def test_a_deadlock_has_the_caption_that_its_card_shows(tmp_path):
    (tmp_path / "machine.dot").write_text('digraph { s -> n1; s -> n2; n1 [label="Out of order"] }')
    deadlocks = statefold.fold(tmp_path / "machine.dot").guide().deadlocks
    assert [(each.position, each.caption) for each in deadlocks] == [("n1", "Out of order"), ("n2", "")]


def test_many_deadlocks_are_counted_and_the_nearest_listed():
    comb = nx.DiGraph([(node, node + 1) for node in range(300)] + [(node, f"tooth {node}") for node in range(300)])
    found = game_of(statefold.graph(comb)).find_deadlocks()
    assert found.total == 301
    assert [each.length for each in found.listed] == list(range(1, MOST_LISTED + 1))
    assert found.summary == "There are 301 deadlocks. Only the nearest 100 are listed."
