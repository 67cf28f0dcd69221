"""Outcomes and payoffs give the right value, or are refused with the cause."""

import json

import networkx as nx
import pytest

import statefold
from statefold.formats.networkx_graphs import from_networkx
from statefold.rules.graphs.choices import Choices, parts_of, reference_to
from statefold.storage.foldings import open_store

NIM_VALUES = {3: "loss", 4: "win", 5: "win", 6: "loss"}
"""Take one or two. Whoever takes the last wins."""


def nim_moves(position):
    heap, seat = position
    return [(heap - taken, 1 - seat) for taken in (1, 2) if taken <= heap]


def nim_graph(heap, players, goes_on, ending):
    graph = nx.DiGraph()
    graph.add_node((heap, 0))
    waiting = [(heap, 0)]
    for position in waiting:
        left, seat = position
        graph.add_node(position, mover=players[seat], outcome=goes_on if left else ending[seat])
        graph.add_edges_from((position, child) for child in nim_moves(position))
        waiting += nim_moves(position)
    return graph


def from_function(heap, players, goes_on, ending, numbers=None):
    return statefold.space(
        (heap, 0),
        nim_moves,
        mover=lambda position: players[position[1]],
        outcome=lambda position: goes_on if position[0] else ending[position[1]],
        numbers=numbers,
    )


def from_graph(heap, players, goes_on, ending, numbers=None):
    return statefold.graph(nim_graph(heap, players, goes_on, ending), numbers=numbers)


def values(build, *convention):
    return {heap: statefold.value(build(heap, *convention)).value for heap in NIM_VALUES}


# The movers, the outcome of an unfinished position, and that of a finished one with each player to move.
CLEAR = [
    ((0, 1), 0, ("loss", "loss")),
    ((0, 1), 0.0, ("second", "first")),
    ((0, 1), None, (1, 0)),
    ((0, 1), float("nan"), (1.0, 0.0)),
    ((False, True), False, ("loss", "loss")),
    ((1, 2), 0, (2, 1)),
    ((1, 2), 0.0, (2.0, 1.0)),
    ((1, -1), 0, (-1, 1)),
    ("xX", None, "Xx"),
]
UNCLEAR = [
    ((0, 1), 0, (-1, 1), "first"),
    ((0, 1), None, (-1.0, 1.0), "first"),
    (("Ann", "Bob"), None, ("-1", "+1"), "first"),
    ((1, 2), 0, (-1, 1), "first"),
    (("Ann", "Bob"), 0, (-1, -1), "mover"),
    ((0, 1), 0, (1, 0), "winner"),
    ((0, 1), -1, (1, 0), "winner"),
]


@pytest.mark.parametrize("build", [from_function, from_graph])
@pytest.mark.parametrize("convention", CLEAR, ids=str)
def test_nim_has_its_value_where_outcomes_have_one_reading(build, convention):
    assert values(build, *convention) == NIM_VALUES


@pytest.mark.parametrize("build", [from_function, from_graph])
@pytest.mark.parametrize("convention", UNCLEAR, ids=str)
def test_numbers_with_several_readings_are_refused_until_one_is_chosen(build, convention):
    with pytest.raises(statefold.BadInputError, match=f"may be .*'{convention[-1]}'.*`numbers`"):
        build(5, *convention[:-1])
    assert values(build, *convention) == NIM_VALUES


def test_scores_where_nobody_moves_are_the_first_players():
    graph = nim_graph(4, ("Ann", "Bob"), 0, (-1, 1))
    for seat in (0, 1):
        del graph.nodes[0, seat]["mover"]
    assert statefold.value(graph).value == "win"


@pytest.mark.parametrize("choices", [Choices(), Choices(mover="mover", outcome="outcome")])
def test_a_kept_graph_with_unclear_numbers_opens_whole_and_without_outcomes(choices):
    graph = nim_graph(4, (0, 1), 0, (-1, 1))
    with open_store() as library:
        hashed, _ = parts_of(library.graphs.keep(from_networkx(graph)))
    folding = statefold.fold(reference_to(hashed, choices))
    assert (folding.steps[0].positions, folding.steps[0].edges) == (len(graph), len(graph.edges))
    assert not any("win" in label.text.lower() for label in folding.labels())
    assert statefold.value(reference_to(hashed, choices.model_copy(update={"numbers": "first"}))).value == "win"


def test_a_goal_may_be_written_as_a_float(tmp_path):
    graph = nx.DiGraph([("a", "b"), ("a", "c")])
    nx.set_node_attributes(graph, {"a": 0.0, "b": 1.0, "c": 0.0}, "outcome")
    nx.write_graphml(graph, tmp_path / "a.graphml")
    assert [(move.position, move.value) for move in statefold.value(tmp_path / "a.graphml").moves] == [
        ("b", "win"),
        ("c", "loss"),
    ]


def test_a_slip_of_letter_case_makes_no_third_player(tmp_path):
    (tmp_path / "e.csv").write_text("source,target\ns,a\ns,b\na,x\nb,y\nb,z\n")
    (tmp_path / "n.csv").write_text("id,mover,outcome\ns,Ann,\na,Bob,\nb,bob,\nx,ANN,ann\ny,Ann,Ann\nz,Ann,BOB\n")
    found = statefold.value(statefold.graph(tmp_path / "e.csv", nodes=tmp_path / "n.csv"))
    assert [(move.position, move.value) for move in found.moves] == [("a", "win"), ("b", "loss")]


def choice_among(payoffs, tmp_path):
    """The first player picks one ending. It gives what each is worth."""
    players = " ".join(map(json.dumps, ["Ann", "Bob"][: len(payoffs[0].split())]))
    moves = " ".join(map(json.dumps, payoffs))
    endings = "".join(f't "" {number} "" {{ {each} }}\n' for number, each in enumerate(payoffs, 1))
    (tmp_path / "a.efg").write_text(f'EFG 2 R "" {{ {players} }}\np "" 1 1 "" {{ {moves} }} 0\n{endings}')
    worth = {move.move: move.value for move in statefold.value(tmp_path / "a.efg").moves}
    return [worth[each] for each in payoffs]


@pytest.mark.parametrize(
    ("payoffs", "expected"),
    [
        (["2 -2", "0 0", "-1 1"], ["win", "draw", "loss"]),
        (["1 0", "0 0", "0 1"], ["win", "draw", "loss"]),
        (["3 0", "1 1", "0 3"], ["win", "draw", "loss"]),
        (["1", "50"], ["loss", "win"]),
        (["-4", "-100"], ["win", "loss"]),
        (["-1"], ["loss"]),
    ],
)
def test_payoffs_as_wins_and_losses(payoffs, expected, tmp_path):
    assert choice_among(payoffs, tmp_path) == expected


@pytest.mark.parametrize("payoffs", [["1 0", "50 60"], ["1 1", "5 5"], ["5 0", "5 6"], ["1 5", "1 0", "2 1", "0 9"]])
def test_payoffs_that_are_not_opposed_are_refused(payoffs, tmp_path):
    with pytest.raises(statefold.BadInputError, match=r"line \d: the payoffs .* cannot be read as wins and losses"):
        choice_among(payoffs, tmp_path)
