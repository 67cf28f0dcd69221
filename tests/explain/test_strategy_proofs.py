"""A strategy that a person writes is proved, or beaten by a shortest game."""

import chess
import numpy as np
import pytest
import yaml

import statefold
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.lookahead import searched_outlooks


@pytest.fixture
def check(tmp_path):
    def report_and_strategy(game, **fields):
        file = tmp_path / "strategy.yaml"
        file.write_text(yaml.safe_dump({"strategies": [fields]}))
        (report,) = statefold.fold(game).strategies(check=file)
        return report, statefold.strategy(file, game)

    return report_and_strategy


def tic_tac_toe_after(moves):
    cells = ["."] * 9
    for ply, (file, rank) in enumerate(moves):
        cells["abc".index(file) + 3 * (3 - int(rank))] = "XO"[ply % 2]
    return "".join(cells)


@pytest.mark.parametrize(("lookahead", "plies"), [(0, 5), (1, 7)])
def test_a_draw_is_beaten_by_the_shortest_game(check, lookahead, plies):
    report, strategy = check("tic-tac-toe", player="second", aim="draw", lookahead=lookahead)
    moves = report.failure.moves
    assert (report.proved, report.failure.end, len(moves)) == (False, "loss", plies)
    assert all(moves[ply] in strategy.moves(tic_tac_toe_after(moves[:ply])) for ply in range(1, plies, 2))
    before, after = (
        statefold.value("tic-tac-toe", tic_tac_toe_after(moves[: report.failure.mistake + i])) for i in (0, 1)
    )
    assert (before.value, after.value) == ("draw", "win")


def test_a_win_that_is_put_off_is_beaten_by_a_repetition(check):
    rules = [{"least": "count(room(their(king), my(rook)))"}]
    report, strategy = check("chess-krk", player="first", aim="win", lookahead=1, rules=rules)
    board = chess.Board(report.failure.start)
    for move in report.failure.moves:
        assert board.turn == chess.BLACK or move in strategy.moves(board.fen())
        board.push_san(move)
    assert (report.failure.end, len(report.failure.moves)) == ("repetition", 4)
    assert board.is_repetition(2)


def test_a_rule_that_tells_mirror_images_apart_is_proved_on_each(check):
    towards = {"least": "count(empty & centre)"}
    lopsided = {"most": "count(mine & top_row)"}
    report, strategy = check("tic-tac-toe", player="second", aim="draw", lookahead=1, rules=[towards, lopsided])
    moves = report.failure.moves
    assert all(moves[ply] in strategy.moves(tic_tac_toe_after(moves[:ply])) for ply in range(1, len(moves), 2))
    assert statefold.value("tic-tac-toe", tic_tac_toe_after(moves)).value == "loss"


def test_a_learnt_board_stands_for_its_class(check):
    boards = [{"position": "X........", "move": "b3"}]
    _, strategy = check("tic-tac-toe", player="second", aim="draw", boards=boards)
    assert strategy.moves("........X") == ["c2", "b1"]


@pytest.mark.parametrize("lookahead", [1, 2])
@pytest.mark.parametrize(
    ("game", "player", "aim"),
    [("lose-tic-tac-toe", 0, "draw"), ("achi", 0, "win"), ("chess-krk", 0, "win"), ("hanoi-4", 0, "win")],
)
def test_the_proof_looks_ahead_as_the_player_does(folded, game, player, aim, lookahead):
    positions = folded(game).real
    nodes = np.random.default_rng(0).integers(len(positions.keys), size=400)
    solved = Goal(positions, player, aim).outlooks(nodes, lookahead)
    assert solved.any()
    assert np.array_equal(searched_outlooks(positions.game, positions.keys[nodes], player, aim, lookahead), solved)
