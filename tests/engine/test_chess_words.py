"""Chess as its players write it: pasted positions, and the words for a value."""

from urllib.parse import quote, quote_plus

import chess
import numpy as np
import pytest

import statefold
from statefold.rules.registry import load_game
from support.commands import run

RANKS = "8/8/8/3k4/8/8/8/R3K3"
FEN = f"{RANKS} b - - 0 1"
PASTED = [
    f'{RANKS} b - - bm Kd4; id "x";',
    f"{RANKS} b - - hmvc 0; fmvn 1;",
    f"{FEN} bm Kd4",
    f"{FEN};",
    f'[FEN "{FEN}"]',
    f'[Event "?"]\n[Date "2001/02/03"]\n[SetUp "1"]\n[FEN "{FEN}"]\n\n1... Kd4 1/2-1/2',
    f"https://lichess.org/analysis/standard/{FEN.replace(' ', '_')}",
    f"https://lichess.org/editor/{FEN.replace(' ', '_')}?color=white",
    f"https://example.org/analysis?fen={quote_plus(FEN)}&flip=true",
    f"https://example.org/games/chess-krk?at={quote(FEN, safe='')}&step=3",
    quote(FEN),
    f"FEN: {FEN}.",
    f"position fen {FEN}",
    f"“{FEN}”\r\n",
    f"`{RANKS} b`",
    f"\ufeff{RANKS}/\u00a0B \u2013 \u2013 0 1",
    f"{RANKS}, b",
    f"{RANKS} b kq - 0 1",
]


@pytest.mark.parametrize("text", PASTED)
def test_a_pasted_position_is_the_one_within_it(text):
    assert statefold.value("chess-krk", text).position == FEN


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{FEN}\n{FEN}", "holds 2 boards"),
        (f"position fen {FEN} moves d5d4", "moves follow"),
        (f"8/{FEN}", "eight ranks"),
        (f'[FEN "{RANKS} x"]', "not a player"),
        (f'[FEN "{RANKS} w KQkq - 0 1"]', "no castling"),
        (f'[FEN "{RANKS}1 w"]', "rank 1 has 9"),
    ],
)
def test_a_doubtful_paste_is_refused_with_its_cause(text, reason):
    with pytest.raises(statefold.BadInputError, match=reason):
        load_game("chess-krk").parse(text)


def test_the_command_and_the_routes_take_a_pasted_position(server):
    assert FEN in run("value", "chess-krk", PASTED[0]).stdout
    server.compute(game="chess-krk")
    for text in PASTED:
        assert (
            server.client.get("/api/games/chess-krk/position", params={"at": text}).json()["board"]["notation"] == FEN
        )


@pytest.mark.parametrize(
    ("position", "verdict", "moves"),
    [
        ("k7/8/1K6/8/8/8/8/7R w", "White to move: mate in 1", {"Rh8#": "checkmate", "Rh7": "mate in 2"}),
        ("k7/7R/1K6/8/8/8/8/8 b", "Black to move: white has mate in 1", {"Kb8": "mated in 1"}),
        ("k7/7R/2K5/8/8/8/8/8 w", "White to move: mate in 2", {"Rb7": "stalemate"}),
        ("k6R/8/1K6/8/8/8/8/8 b", "Checkmate: white wins", {}),
        ("k7/1R6/2K5/8/8/8/8/8 b", "Stalemate: a draw", {}),
        ("k7/1R6/8/8/8/8/8/7K b", None, {"Kxb7": "insufficient material"}),
        ("k7/8/8/8/8/8/8/7K w", "Insufficient material: a draw", {}),
    ],
)
def test_a_value_is_put_in_a_players_words(position, verdict, moves):
    found = statefold.value("chess-krk", position)
    assert found.verdict == verdict
    assert {move.move: move.verdict for move in found.moves}.items() >= moves.items()


def test_every_ending_is_named_as_python_chess_names_it_and_the_longest_mate_is_in_16(folded):
    positions = folded("chess-krk").real
    for node in np.flatnonzero(positions.space.endings):
        board = chess.Board(positions.board(positions.keys[node]).notation)
        assert positions.verdict(node).startswith(board.outcome().termination.name.replace("_", " ").capitalize())
    assert positions.verdict(positions.solution.plies.argmax()) == "Black to move: white has mate in 16"
