"""The rules in words claim no line that the game lacks."""

import pytest

from statefold.documents import as_data
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.game import BoardGame
from statefold.rules.registry import load_game

ACROSS = [["a3", "b3", "c3"], ["a2", "b2", "c2"], ["a1", "b1", "c1"]]
DOWN = [["a1", "a2", "a3"], ["b1", "b2", "b3"], ["c1", "c2", "c3"]]
DIAGONAL = [["a1", "b2", "c3"], ["a3", "b2", "c1"]]


def rules_with(lines, **points):
    data = as_data(load_game("tic-tac-toe").definition)
    data["board"] |= {"lines": lines, "points": data["board"]["points"] | points}
    return BoardGame(GameDefinition.model_validate(data)).rules


@pytest.mark.parametrize(
    ("lines", "points", "line", "limits"),
    [
        (ACROSS + DOWN + DIAGONAL, {}, "a line of three", ""),
        (ACROSS + DOWN, {}, "a line of three across or down", ""),
        (ACROSS + DOWN + DIAGONAL, {"far": [7, 4]}, "a line of three", " No line passes through far."),
        (ACROSS, {}, "one of the board's three lines of three", " Other rows, such as a3-a2-a1, do not count."),
        (
            ACROSS + DOWN + DIAGONAL,
            {"d3": [3, 0]},
            "one of the board's eight lines of three",
            " Other rows, such as b3-c3-d3, do not count. No line passes through d3.",
        ),
        (
            [*ACROSS, ["a1", "a2"]],
            {},
            "one of the board's four lines of two or three",
            " Other rows, such as a3-b3, do not count.",
        ),
    ],
)
def test_a_line_is_any_straight_row_only_if_every_row_is_a_line(lines, points, line, limits):
    assert rules_with(lines, **points) == (
        f"The players take turns to place a piece. A player who makes {line} wins. "
        f"A player who otherwise fills the board draws the game.{limits}"
    )
