"""A guide's strategies, followed by their words alone on a board that knows nothing of Statefold."""

from functools import cache

import pytest

from statefold.explain.strategies import strategies

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
TURN, FLIP = (6, 3, 0, 7, 4, 1, 8, 5, 2), (2, 1, 0, 5, 4, 3, 8, 7, 6)


def play(board, point, mark):
    return board[:point] + mark + board[point + 1 :]


def has_line(board, mark):
    return any(all(board[point] == mark for point in line) for line in LINES)


def does(words, board, point, own, enemy):
    after = play(board, point, own)
    beside = ["".join(sorted(board[p] for p in line if p != point)) for line in LINES if point in line]
    meanings = {
        "completes a line": own * 2 in beside,
        "blocks an enemy two-in-a-line": enemy * 2 in beside,
        "makes a two-in-a-line": f".{own}" in beside,
        "threatens to complete a line": f".{own}" in beside and own * 2 not in beside,
        "makes two threats at once": beside.count(f".{own}") > 1,
        "takes a blank where two lines cross": sum(enemy in line and own not in line for line in beside) > 1,
        "leaves every piece off the centre": all(after[p] + after[8 - p] in ("..", "XO", "OX") for p in range(4)),
    }
    (holds,) = (holds for start, holds in meanings.items() if words.startswith(start))
    return holds


def images(board):
    for _ in range(4):
        board = "".join(board[p] for p in TURN)
        yield from (board, "".join(board[p] for p in FLIP))


def results(strategy, *, lines_win):
    """Every result that can come of following it: 1, 0 or -1."""
    own, enemy = ("XO", "OX")[strategy.player]
    learned = {
        image: after
        for case in strategy.exceptions
        for image, after in zip(
            images(case.board.notation), images(play(case.board.notation, case.marks[0].target, own)), strict=True
        )
    }

    @cache
    def onward(board, mover):
        if has_line(board, own) or has_line(board, enemy):
            return {1 if has_line(board, own) == lines_win else -1}
        if mover == own and board in learned:
            return onward(learned[board], enemy)
        points = [point for point in range(9) if board[point] == "."]
        for each in strategy.preferences if mover == own else []:
            points = [p for p in points if does(each.text, board, p, own, enemy) == each.wanted] or points
        return {r for p in points for r in onward(play(board, p, mover), "XO"[mover == "X"])} or {0}

    return onward("." * 9, "X")


@pytest.mark.parametrize("game", ["tic-tac-toe", "lose-tic-tac-toe"])
def test_whoever_follows_the_words_never_loses(folded, game):
    found = strategies(folded(game).real)
    assert [results(each, lines_win=game == "tic-tac-toe") for each in found] == [{0, 1}, {0, 1}]


def test_x_survives_lose_tic_tac_toe_by_reflection(folded):
    """Roberts (2010), figure 5-6."""
    first, _ = strategies(folded("lose-tic-tac-toe").real)
    (only,) = first.preferences
    assert (first.openings, first.exceptions, only.wanted) == (["b2"], [], True)
    assert "reflected through the centre" in only.text


def test_a_player_who_must_lose_has_none(folded):
    assert [each.player for each in strategies(folded("hexapawn").real)] == [1]
