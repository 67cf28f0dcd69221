import pytest

from statefold.engine.positions import as_keys
from statefold.views.galleries import Gallery
from statefold.views.inspection import inspect_position
from statefold.views.pictures import MAX_NODES, PictureRequest, build_picture

SIX = "six-mens-morris"


def children(game, board):
    return {child.notation for child in game.boards(game.expand(as_keys(game.parse(board.notation))).children)}


def assert_edges_are_moves(folded, drawn):
    for a, b, turned in drawn.edges:
        assert (drawn.nodes[b].board.notation not in children(folded.game, drawn.nodes[a].board)) == turned


def test_figure_3_10(folded):
    game = folded("tic-tac-toe", "XOXO.....", "off")
    fork = build_picture(game, PictureRequest(2, inside=["XOXOX....@2"]))
    assert [game.folding.labels[node.label].caption for node in fork.nodes] == ["", *["X in 1"] * 4]
    whole = build_picture(game, PictureRequest(2, inside=["XOXOX....@2"], full=["XOXOX....@2"]))
    assert sum(game.folding.labels[node.label].pattern == "ending" for node in whole.nodes) == 6


def test_an_avoidance_dashes_its_losing_moves_until_it_is_opened(folded):
    game = folded("tic-tac-toe", "XOXO.....", "off")
    closed, opened = (
        next(node for node in build_picture(game, PictureRequest(2, open=names)).nodes if node.id == "XOXO..X..")
        for names in ([], ["XOXO..X..@2"])
    )
    assert sorted(mark.target for mark in closed.marks) == [5, 7, 8]
    assert (opened.marks, opened.made, opened.cluster) == ([], 0, 0)


def test_a_group_can_be_closed_inside_a_fully_open_one(folded):
    game = folded("tic-tac-toe", "XOXO.....", "off")
    drawn = build_picture(game, PictureRequest(4, full=["XOXO.....@4"], closed=["XOXOX....@2"]))
    assert [node.id for node in drawn.nodes if node.made] == ["XOXOX...."]


@pytest.mark.parametrize(("name", "step"), [("tic-tac-toe", 4), ("lose-tic-tac-toe", 9), ("pong-hau-ki", 0)])
def test_edges_that_turn_the_board_are_marked_and_the_selected_line_never_turns(folded, name, step):
    game = folded(name)
    plain = build_picture(game, PictureRequest(step))
    assert_edges_are_moves(game, plain)
    assert any(turned for _, _, turned in plain.edges)
    for node in plain.nodes[::7]:
        assert build_picture(game, PictureRequest(step, at=node.board.notation)).nodes == plain.nodes
        other = game.game.boards(game.classes.shown.images(as_keys(game.game.parse(node.id)))[0])[-1].notation
        drawn = build_picture(game, PictureRequest(step, at=other))
        assert_edges_are_moves(game, drawn)
        assert (drawn.line[0], drawn.nodes[drawn.line[-1]].board.notation) == (0, other)
        assert all((a, b, False) in drawn.edges for a, b in zip(drawn.line, drawn.line[1:], strict=False))


def test_boards_keep_their_orientation_from_step_to_step(folded):
    game = folded("tic-tac-toe")
    first = {node.id: node.board for node in build_picture(game, PictureRequest(0)).nodes}
    for step in range(1, 10):
        assert all(node.board == first[node.id] for node in build_picture(game, PictureRequest(step)).nodes)


@pytest.mark.parametrize("symmetry", ["on", "simple", "off"])
def test_a_large_view_is_drawn_around_a_focus(folded, symmetry):
    game, focus = folded(SIX, symmetry=symmetry), "................:b:6-6"
    for _ in range(16):
        found = inspect_position(game, focus, 42)
        drawn = build_picture(game, PictureRequest(42, focus=focus, at=focus))
        assert len(drawn.nodes) < 80
        assert_edges_are_moves(game, drawn)
        assert drawn.nodes[drawn.line[-1]].board.notation == focus
        assert all(
            b.board.notation in children(game.game, a.board) for a, b in zip(found.way, found.way[1:], strict=False)
        )
        for i, node in enumerate(drawn.nodes[:5]):
            allowed = {
                inspect_position(game, m.board.notation, 42).id
                for m in inspect_position(game, node.id, 42).moves
                if m.cut_at is None
            }
            assert sum(a == i for a, _, _ in drawn.edges) + node.more == len(allowed)
        focus = [move for move in found.moves if move.cut_at is None][-1].board.notation


def test_expanding_a_deep_group_fully_ends_in_stubs(folded):
    game = folded(SIX)
    (deepest,) = Gallery(game, 42, "made", {"pattern": ["goal"], "depth": ["21"]}).page(0, 1).exhibits
    name = f"{deepest.board.notation}@{deepest.made}"
    drawn = build_picture(game, PictureRequest(42, inside=[name], full=[name]))
    assert 100 < len(drawn.nodes) <= MAX_NODES
    assert any(node.more for node in drawn.nodes)
    assert_edges_are_moves(game, drawn)


def test_the_inspector_says_which_moves_a_step_allows(folded):
    game = folded("tic-tac-toe", symmetry="off")
    assert {move.cut_at for move in inspect_position(game, "X........", 7).moves} == {None}
    found = inspect_position(game, "X........", 8)
    assert game.folding.labels[found.label].text == "Forced avoidance of a three-move win for X"
    assert [(move.move, move.value) for move in found.moves if move.cut_at is None] == [("b2", "draw")]
    assert {(move.value, move.plies, move.cut_at) for move in found.moves[1:]} == {("loss", 6, 8)}
