"""OpenSpiel's games have the values that OpenSpiel's own states give."""

import re
import sys
from types import ModuleType

import numpy as np
import pytest

import statefold

pyspiel = pytest.importorskip("pyspiel")


def sizes(game, **options):
    return [(step.positions, step.edges) for step in statefold.fold(game, **options).steps]


def test_openspiel_agrees_with_our_tic_tac_toe_and_with_its_own_solver(monkeypatch):
    # Its solver imports a library of linear programs, which only games of simultaneous moves use.
    monkeypatch.setitem(sys.modules, "open_spiel.python.algorithms.lp_solver", ModuleType("lp_solver"))
    from open_spiel.python.algorithms.value_iteration import value_iteration

    assert sizes("openspiel:tic_tac_toe") == sizes("tic-tac-toe")
    game = pyspiel.load_game("connect_four(rows=3,columns=3,x_in_row=3)")
    theirs, ours = (
        value_iteration(game, -1, 0.01),
        statefold.fold(statefold.openspiel(game), symmetry="off")._folded.real,
    )
    assert len(theirs) == sizes(statefold.openspiel(game), symmetry="off")[0][0]
    for text, value in theirs.items():
        _, node = ours.find("/".join(text.split()))
        assert ours.solution.value(node, 0)[0] == {1: "win", 0: "draw", -1: "loss"}[value]


@pytest.mark.parametrize(("name", "told"), [("kuhn_poker", "chance"), ("phantom_ttt", "hides"), ("hexx", "mean 'hex'")])
def test_openspiel_games_that_do_not_fit_say_why(name, told):
    with pytest.raises(statefold.BadInputError, match=told):
        statefold.openspiel(name)


def assert_same_tree(space, state):
    """Every line of play, followed in both, has the same moves and ends the same way."""
    graph = space._game.graph
    children = {}
    for source, target in zip(graph.sources.tolist(), graph.targets.tolist(), strict=True):
        children.setdefault(source, []).append(target)
    waiting = [(0, state)]
    while waiting:
        node, state = waiting.pop()
        assert graph.node_attributes["label"].text(node) == str(state)
        if state.is_terminal():
            first, second = state.returns()
            expected = "draw" if first == second else "first" if first > second else "second"
            assert graph.node_attributes["outcome"].text(node) == expected
        waiting += zip(children.get(node, []), map(state.child, state.legal_actions()), strict=True)


@pytest.mark.parametrize(
    "name",
    [
        "go(board_size=2,komi=0.5)",
        "oware(num_houses_per_player=2,num_seeds_per_house=1)",
        "breakthrough(rows=4,columns=2)",
        "clobber(rows=2,columns=3)",
        "dots_and_boxes(num_rows=1,num_cols=2)",
        "gomoku(size=2,connect=2)",
        "havannah(board_size=2,swap=True)",
        "hex(board_size=2,swap=True)",
        "mnk(m=2,n=3,k=3)",
        "nim(pile_sizes=1;2;3)",
        "y(board_size=3)",
    ],
)
def test_states_are_merged_only_if_their_futures_are_the_same(name):
    assert_same_tree(statefold.openspiel(name), pyspiel.load_game(name).new_initial_state())


@pytest.mark.parametrize(
    ("name", "printed", "symmetries"),
    [
        ("breakthrough(rows=4,columns=2)", {"b": "B", "w": "W", ".": "."}, 2),
        ("clobber(rows=2,columns=3)", {"o": "W", "x": "B", ".": "."}, 2),
        ("connect_four(rows=2,columns=3,x_in_row=3,egocentric_obs_tensor=True)", {"x": "X", "o": "O", ".": "."}, 2),
        ("go(board_size=2,komi=0.5)", {"X": "B", "O": "W", "+": "."}, 8),
        ("gomoku(size=2,connect=2)", {"b": "B", "w": "W", ".": "."}, 8),
        ("havannah(board_size=2)", {"O": "W", "@": "B", ".": "."}, 12),
        ("hex(num_rows=2,num_cols=3,plain_obs_tensor=True)", {"x": "B", "o": "W", ".": "."}, 2),
        ("mnk(m=2,n=3,k=3)", {"x": "X", "o": "O", ".": "."}, 4),
        ("y(board_size=3)", {"O": "W", "@": "B", ".": "."}, 6),
    ],
)
def test_a_grid_games_boards_are_those_that_it_prints_and_have_its_symmetries(name, printed, symmetries):
    game = statefold.openspiel(name)._game
    keys = np.arange(len(game.graph.names))
    for board, text in zip(game.boards(keys), game.graph.node_attributes["label"].texts(), strict=True):
        rows = re.sub(r"GoState.*|\n ab\w*\n", "", text)
        assert board.cells == "".join(printed.get(letter, "") for letter in rows)
    assert len(game.symmetries) == symmetries
    opening = game.expand(keys[:1]).children
    assert (game.board.piece_counts(opening, 0) >= game.board.piece_counts(opening, 1)).all()


def test_a_move_in_hex_is_made_on_the_point_that_it_names_which_has_six_neighbours():
    game = statefold.openspiel("hex(board_size=3)")._game
    geometry = game.board.geometry
    children = game.expand(np.array([0])).children
    parents = np.zeros_like(children)
    assert [geometry.names[point] for point in game.motions(parents, children).targets] == game.move_names(
        parents, children
    )
    assert sorted(geometry.names[point] for point in geometry.neighbours[4]) == ["a2", "a3", "b1", "b3", "c1", "c2"]
    assert geometry.lines == []


def test_every_corner_of_the_smallest_go_board_draws():
    values = {move.move: move.value for move in statefold.value("openspiel:go(board_size=2,komi=0.5)").moves}
    assert [values[f"B {corner}"] for corner in ("a1", "a2", "b1", "b2")] == ["draw"] * 4


def test_a_game_with_a_memory_and_too_many_lines_is_refused_unless_a_key_is_given(monkeypatch):
    monkeypatch.setattr("statefold.rules.graphs.openspiel._MOST_LINES", 100)
    name = "go(board_size=2,komi=0.5)"
    with pytest.raises(statefold.TooLargeError, match=r"depend on earlier moves.*`key`"):
        statefold.openspiel(name)
    keyed = statefold.openspiel(name, key=lambda state: tuple(state.history()))
    assert_same_tree(keyed, pyspiel.load_game(name).new_initial_state())


def test_one_player_solves_a_game_with_the_best_return_though_it_is_negative():
    found = statefold.value("openspiel:cliff_walking(height=3,width=3)")
    assert (found.value, found.plies) == ("win", 4)
    assert [move.move for move in found.moves if move.value == "win"] == ["UP"]


def test_a_general_sum_game_is_refused():
    tree = 'EFG 2 R "" { "A" "B" } ""\np "" 1 1 "" { "keep" "share" } 0\nt "" 1 "" { 1 0 }\nt "" 2 "" { 50 60 }\n'
    with pytest.raises(statefold.BadInputError, match=r"\(50, 60\) and \(1, 0\).*both players prefer"):
        statefold.openspiel(pyspiel.load_efg_game(tree))
