"""Games from Python that show their boards."""

from xml.etree import ElementTree

import numpy as np
import pytest

import statefold
from statefold.formats.stored_graphs import as_bytes, from_bytes
from statefold.views.exports import view_graph
from support.own_games import tic_tac_toe

FORK = "Two lines with two X's and a blank, crossing at an X"


def sizes(game, **options):
    return [(step.positions, step.edges) for step in statefold.fold(game, **options).steps]


def labels(game, **options):
    return {label.name: label.count for label in statefold.fold(game, **options).labels()}


@pytest.mark.parametrize("symmetry", ["on", "off"])
def test_tic_tac_toe_as_functions_folds_as_the_built_in_one(symmetry):
    found = sizes(tic_tac_toe(), symmetry=symmetry)
    assert found[0][0] == {"on": 765, "off": 5478}[symmetry]
    assert found == sizes("tic-tac-toe", symmetry=symmetry)


@pytest.mark.parametrize("players", ["XO", ("first", "second"), (0, 1)])
def test_the_fork_is_found_from_the_lines_of_the_grid(players):
    (fork,) = statefold.fold(tic_tac_toe(players)).concepts(where=["label=fork.fork.first.1"])
    assert (fork.concepts[0].text, fork.precision, fork.recall) == (FORK, 1, 1)


def test_without_pieces_a_symbol_is_the_piece_of_the_player_with_that_name():
    (fork,) = statefold.fold(tic_tac_toe(pieces=None)).concepts(where=["label=fork.fork.first.1"])
    assert fork.concepts[0].text == FORK


@pytest.mark.parametrize("symmetric", ["true", "false"])
def test_a_painted_pattern_matches_as_on_the_built_in_board(tmp_path, symmetric):
    recipe = tmp_path / "corner.yaml"
    board = f"{{cells: 'mt??.????', symmetric: {symmetric}}}"
    recipe.write_text(f"{{name: corner, root: {{board: {board}}}, collapse: mark, label: Corner}}")
    found = labels(tic_tac_toe(), recipe=recipe)
    assert found
    assert found == labels("tic-tac-toe", recipe=recipe)


def test_a_test_on_a_moves_name_is_not_folded_by_symmetry(tmp_path):
    recipe = tmp_path / "named.yaml"
    recipe.write_text("{name: c1, moves: {m: {move: {where: {label: c1}}}}, collapse: mark, label: Free}")
    found = labels(tic_tac_toe(), recipe=recipe, symmetry="off")
    assert found
    assert found == labels(tic_tac_toe(board=None, pieces=None), recipe=recipe)


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({"lines": [(0, 1, 2), (3, 4, 5), (6, 7, 8)]}, 4),
        ({"lines": [(0, 1, 2)]}, 2),
        ({"lines": [(0, 1, 5)]}, 1),
        ({"allows": lambda cells, point: point != 0 or cells[4] != "."}, 2),
        ({"attributes": {"top": lambda cells: cells[1]}}, 2),
        ({"counters": lambda cells: [cells[:3].count("X") + cells[6:].count("X")]}, 4),
    ],
    ids=["rows win", "the top row wins", "a bent line wins", "a corner waits", "an attribute", "a counter"],
)
def test_only_symmetries_that_keep_the_moves_endings_and_attributes_are_used(change, kept):
    game = tic_tac_toe(**change)
    assert len(game._game.board.geometry.symmetries) == kept
    assert sizes(game, symmetry="off") == sizes(tic_tac_toe(**change, board=None, pieces=None))


def test_positions_with_the_same_board_are_told_apart_by_their_moves():
    """A walker may not step straight back, and the board does not show where it came from."""

    def steps(position):
        here, before = position
        return [(there, here) for there in (here - 1, here + 1) if 0 <= there < 5 and there != before]

    walk = statefold.space((2, None), steps, board=lambda p: ["." * p[0] + "@" + "." * (4 - p[0])])
    assert [sizes(walk, symmetry=setting, recipe="puzzle")[0][0] for setting in ("on", "off")] == [3, 5]
    ring = statefold.space(
        (0, None),
        lambda p: [(there, p[0]) for there in ((p[0] + 1) % 4, (p[0] - 1) % 4) if there != p[1]],
        board=lambda p: [["@."[p[0] != point] for point in row] for row in ((0, 1), (3, 2))],
    )
    assert [sizes(ring, symmetry=setting, recipe="puzzle")[0][0] for setting in ("on", "off")] == [5, 9]


def test_staggered_rows_are_a_hexagonal_board():
    def rows(filled):
        return " {} {}\n{} {} {}\n {} {}".format(*("o" if point in filled else "." for point in range(7)))

    flower = statefold.space((), lambda p: [tuple(sorted({*p, n})) for n in range(7) if n not in p], board=rows)
    assert sizes(flower, recipe="puzzle")[0][0] == 2 * 13  # the centre, and the bracelets of six beads in two colours
    assert len(ElementTree.fromstring(statefold.board(flower).svg).findall(".//{*}polygon")) == 7


def test_a_game_with_only_counters_has_a_board_without_points():
    nim = statefold.space(
        (40, 0),
        lambda p: [(p[0] - n, 1 - p[1]) for n in (1, 2, 3) if n <= p[0]],
        mover=lambda p: p[1],
        outcome=lambda p: None if p[0] else "loss",
        counters=lambda p: {"heap": p[0]},
    )
    assert "heap: 40" in statefold.board(nim).svg
    board = nim._game.board
    keys = np.array([nim._game.parse("(17, 1)")])
    assert [counter.name for counter in board.counters] == ["heap"]
    assert (board.cells(keys).shape, board.counts(keys).tolist()) == ((1, 0), [[17]])
    assert from_bytes(as_bytes(nim._game.graph)) == nim._game.graph
    assert [statefold.value(nim, f"({heap}, 0)").value for heap in (35, 36)] == ["win", "loss"]


def test_an_export_names_each_move_as_it_is_made_in_its_own_position():
    graph = view_graph(statefold.fold(tic_tac_toe(caption=str.lower), symmetry="off")._folded, 0)
    assert graph.node_attributes["label"].texts() == [name.lower() for name in graph.names]
    for source, target, name in zip(graph.sources, graph.targets, graph.edge_attributes["label"].texts(), strict=True):
        point = "abc".index(name[0]) + 3 * (3 - int(name[1]))
        assert graph.names[source][point] != graph.names[target][point]


def test_a_board_is_kept_with_its_graph():
    graph = tic_tac_toe(counters=lambda cells: cells.count("."))._game.graph
    assert from_bytes(as_bytes(graph)) == graph
    assert from_bytes(as_bytes(graph)) != tic_tac_toe(board=lambda cells: [cells])._game.graph


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({"board": lambda cells: cells}, r"`board` of the position '\.{9}' is 9 symbols, not rows"),
        ({"board": lambda cells: None}, r"'\.{9}' is a NoneType, not a list of rows"),
        ({"board": lambda cells: [[None, 1]]}, r"'\.{9}' holds 'None'. A symbol is one character"),
        ({"board": lambda cells: [cells.replace(".", " ")]}, r"'\.{9}' has no points"),
        ({"board": lambda cells: [cells.strip("X")]}, r"'X\.{8}' is '\.{8}', but the start's has the shape '\.{9}'"),
        ({"board": lambda cells: [cells * 50]}, "has 450 points, and the limit is 400"),
        ({"board": lambda cells: [cells[9]]}, r"'\.{9}' raised IndexError"),
        ({"board": ["...", "..."]}, "must be a function of a position"),
        ({"board": None}, "needs `board`"),
        ({"pieces": {"X": "white"}}, "gives 'X' to 'white'. Write 'first' or 'second'"),
        ({"pieces": {"XX": "first"}}, "lists 'XX'"),
        ({"pieces": {"x": "first", "o": "second"}}, r"lists 'x', 'o', but the boards hold '\.', 'X', 'O'"),
        ({"pieces": "XO"}, "must be a dict"),
        ({"counters": lambda cells: [0.5]}, r"`counters` of the position '\.{9}' holds 0.5, not a whole number"),
        ({"counters": lambda cells: [1] * cells.count("X")}, r"'X\.{8}' gives 'counter 1', but the start's gives none"),
        ({"counters": lambda cells: {"mover": 1}}, "has an attribute's name"),
    ],
)
def test_a_bad_board_is_refused_with_its_position_and_the_cause(given, told):
    with pytest.raises(statefold.BadInputError, match=told):
        tic_tac_toe(**given)
