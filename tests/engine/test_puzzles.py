from collections import Counter

import networkx as nx
import numpy as np
import pytest

import statefold
from statefold.errors import BadInputError
from statefold.outcomes import FIRST_WINS, SECOND_WINS
from statefold.rules.registry import load_game


def graph_of(space):
    sources = np.repeat(np.arange(len(space)), np.diff(space.offsets))
    return nx.DiGraph(zip(sources.tolist(), space.targets.tolist(), strict=True))


def best_line(name):
    found = statefold.value(name)
    while found.moves:
        yield found.moves[0].move
        found = statefold.value(name, found.moves[0].position)


def test_the_river_has_two_shortest_solutions_of_seven(folded):
    space = folded("river-crossing").space
    goal = int(np.flatnonzero(space.endings == FIRST_WINS)[0])
    assert [len(path) - 1 for path in nx.all_shortest_paths(graph_of(space), 0, goal)] == [7, 7]
    assert ", ".join(best_line("river-crossing")) == (
        "goose across, farmer back, fox across, goose back, grain across, farmer back, goose across"
    )
    eaten = statefold.value("river-crossing", "Goose, fox | grain, farmer")
    assert (eaten.position, eaten.value, eaten.verdict) == (
        "fox goose / farmer grain",
        "loss",
        "The fox eats the goose",
    )


@pytest.mark.parametrize("discs", [1, 2, 3, 6])
def test_hanoi_has_the_published_size_and_length(discs):
    name = f"hanoi-{discs}"
    assert statefold.fold(name).steps[0].positions == 3**discs
    assert statefold.value(name).plies == 2**discs - 1


def test_hanoi_names_its_moves():
    assert list(best_line("hanoi-2")) == ["1 to B", "2 to C", "1 to C"]


def test_the_8_puzzle_has_two_farthest_positions(folded):
    positions = folded("8-puzzle").positions
    plies = positions.solution.plies
    assert (len(plies), plies.max()) == (181_440, 31)
    assert [board.notation for board in positions.boards(positions.keys[plies == 31])] == ["867/254/3.1", "647/85./321"]
    assert [move.move for move in statefold.value("8-puzzle", "123456708").moves] == ["8 left", "5 down", "7 right"]
    # The Manhattan distance never overestimates, and has the parity of the true distance.
    distance = positions.space.attributes["distance"].codes
    assert ((plies >= distance) & ((plies - distance) % 2 == 0)).all()


@pytest.mark.parametrize("name", ["river-crossing", "hanoi-5", "8-puzzle"])
def test_a_groups_depth_is_the_solvers_distance(folded, name):
    game = folded(name)
    groups, solution, labels = game.folding.groups, game.positions.solution, game.folding.labels
    roots = np.repeat(np.arange(len(game.space)), np.diff(groups.offsets))
    goals = np.array([label.pattern == "goal" for label in labels])[groups.labels]
    depths = np.array([label.depth or 0 for label in labels])[groups.labels]
    assert set(depths[goals]) == set(range(1, solution.plies[game.space.starts[0]] + 1))
    assert (depths == solution.plies[roots])[goals].all()


def test_a_forced_sequence_is_the_only_shortest_solution(folded):
    game = folded("hanoi-4")
    graph, goal = graph_of(game.space), int(np.flatnonzero(game.space.endings)[0])
    ways = Counter(len(list(nx.all_shortest_paths(graph, node, goal))) > 1 for node in graph if node != goal)
    variants = Counter()
    for label in statefold.fold("hanoi-4").labels():
        variants[label.variant == "choice"] += label.count
    assert variants == ways


def test_dead_ends_are_avoided(folded):
    space = folded("river-crossing").space
    unfolded, safe, *_ = statefold.fold("river-crossing").steps
    assert (unfolded.positions, (space.endings == SECOND_WINS).sum(), safe.positions) == (15, 5, 10)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("8-puzzle", "123/456/87.", r"cannot be solved.*odd \(1\)"),
        ("8-puzzle", "123/456/77.", "once each"),
        ("hanoi-3", "AAAA", "as in 'AAC'"),
        ("hanoi-3", "ABD", "A, B or C"),
        ("hanoi-0", "", "1 to 16 discs"),
        ("hanoi-17", "", "1 to 16 discs"),
        ("river-crossing", "farmer fox goose grain", "slash"),
        ("river-crossing", "farmer wolf / goose grain", "'wolf' is not"),
        ("river-crossing", "farmer fox / goose", "the grain is on neither bank"),
        ("river-crossing", "farmer fox / fox goose grain", "more than once"),
    ],
)
def test_bad_input_says_why(name, text, reason):
    with pytest.raises(BadInputError, match=reason):
        load_game(name).parse(text)
