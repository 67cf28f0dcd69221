"""Found strategies are proved again here, by plain searches that only ask them for their moves."""

import os
import subprocess
import sys
from functools import reduce
from itertools import product
from operator import xor

import chess
import numpy as np
import pytest

import statefold
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.files import read_strategy_file
from statefold.rules.registry import load_game
from support.proofs import DRAWN, LOST, WON, chess_starts, longest_chess_game, longest_game


def found(game, tmp_path, player, effort, **options):
    """The report of a search, and the strategy read back from its file."""
    file = tmp_path / "strategy.yaml"
    (report,) = statefold.fold(game).strategies(player=player, effort=effort, output=file, **options)
    assert report.proved
    return report, statefold.strategy(file, game)


def nim(heaps):
    def moves(position):
        heaps, turn = position
        return {
            f"{index + 1}:{left}": ((*heaps[:index], left, *heaps[index + 1 :]), 1 - turn)
            for index, size in enumerate(heaps)
            for left in range(size)
        }

    return moves, statefold.space(
        (heaps, 0),
        moves,
        mover=lambda position: "AB"[position[1]],
        outcome=lambda position: None if any(position[0]) else "loss",
        counters=lambda position: position[0],
    )


@pytest.mark.parametrize("heaps", [(3, 4, 5), (1, 3, 5, 7), (2, 9, 14)])
def test_nim_takes_one_rule(heaps, tmp_path):
    moves, space = nim(heaps)
    player = 0 if reduce(xor, heaps) else 1
    report, strategy = found(space, tmp_path, ("first", "second")[player], effort=250)
    assert (report.aim, report.lookahead, len(report.rules), report.boards) == ("win", 0, 1, [])
    assert "nim-sum" in report.rules[0].text

    def options(position):
        legal = moves(position)
        return [legal[name] for name in (strategy.moves(position) if position[1] == player else legal)]

    def result(position):
        return None if any(position[0]) else LOST if position[1] == player else WON

    longest_game([(heaps, 0)], options, result, must_win=True)


def longest_line_game(strategy, mark, marks, size, length, *, gravity):
    """Of a square board, whose cells are read from the top left."""
    runs = [
        [(row + i * down) * size + column + i * across for i in range(length)]
        for row, column, (down, across) in product(range(size), range(size), [(0, 1), (1, 0), (1, 1), (1, -1)])
        if 0 <= row + (length - 1) * down < size and 0 <= column + (length - 1) * across < size
    ]

    def result(cells):
        winners = {cells[run[0]] for run in runs if len({cells[point] for point in run}) == 1} - {"."}
        return (WON if mark in winners else LOST) if winners else None if "." in cells else DRAWN

    def options(cells):
        mover = marks[cells.count(marks[0]) - cells.count(marks[1])]
        legal = {
            f"{'abcd'[point % size]}{size - point // size}": cells[:point] + mover + cells[point + 1 :]
            for point, cell in enumerate(cells)
            if cell == "." and not (gravity and cells[point + size : point + size + 1] == ".")
        }
        return [legal[name] for name in (strategy.moves(cells) if mover == mark else legal)]

    return longest_game(["." * size * size], options, result, must_win=False)


@pytest.mark.parametrize(("player", "mark"), [("first", "X"), ("second", "O")])
def test_tic_tac_toe_takes_three_rules_at_most(player, mark, tmp_path):
    report, strategy = found("tic-tac-toe", tmp_path, player, effort=60)
    assert (report.aim, report.boards) == ("draw", [])
    assert report.lookahead <= 1
    assert len(report.rules) <= 3
    plies = longest_line_game(strategy, mark, "XO", 3, 3, gravity=False)
    assert report.longest == (plies + (mark == "X")) // 2


def test_a_drawing_strategy_takes_a_win_in_one(tmp_path):
    """Any move of Ann's holds the draw, so she needs no rule, but Bob's blunder lets her win."""
    moves = {"a": ["b"], "b": ["c", "drawn"], "c": ["drawn", "won"]}
    space = statefold.space(
        "a",
        lambda position: {each: each for each in moves.get(position, ())},
        mover=lambda position: "Ann" if position in ("a", "c") else "Bob",
        outcome={"drawn": "draw", "won": "loss"}.get,
        counters=lambda position: [int(position == "a")],
    )
    report, strategy = found(space, tmp_path, "first", effort=1)
    assert (report.aim, report.rules) == ("draw", [])
    assert strategy.moves("c") == ["won"]


def test_boards_make_up_for_poor_rules(tmp_path):
    report, strategy = found("connect-four-4x4", tmp_path, "second", effort=1)
    longest_line_game(strategy, "W", "BW", 4, 4, gravity=True)
    counts = [each.boards for each in report.alternatives]
    assert counts[0] > counts[-1]


def test_a_seed_decides_the_search():
    def rules(seed, effort):
        (report,) = statefold.fold("achi").strategies(seed=seed, effort=effort)
        return report.rules

    turned_off = statefold.fold("achi", symmetry="off").strategies(seed=1, effort=2)
    assert turned_off[0].rules == rules(1, 2)
    assert any(rules(seed, 2) != rules(1, 2) for seed in (2, 3, 4))


@pytest.mark.thorough
def test_another_process_finds_the_same(tmp_path):
    def search(hash_seed):
        settings = {"PYTHONHASHSEED": hash_seed, "STATEFOLD_HOME": str(tmp_path / hash_seed)}
        command = [sys.executable, "-m", "statefold", "strategy", "tic-tac-toe", "--effort", "2", "--json"]
        return subprocess.check_output(command, env=os.environ | settings)

    assert search("1") == search("2")


def test_the_queen_mates_from_some_starts(tmp_path):
    report, strategy = found("chess-kqk", tmp_path, "first", effort=3)
    starts = ["8/8/8/4k3/8/8/8/KQ6 w", "8/8/2k5/8/8/8/7Q/7K w"]
    assert longest_chess_game(starts, strategy.moves, chess.WHITE) <= 2 * report.longest - 1


def allowed_in_bulk(game, file, fens):
    """What `moves` gives for each, worked out together."""
    game = load_game(game)
    keys = np.array(list(map(game.parse, fens)))
    choice = Chooser(game, read_strategy_file(file).strategies[0]).choose(keys)
    owners = choice.owners[choice.allowed]
    allowed = {fen: [] for fen in fens}
    for owner, name in zip(owners, game.move_names(keys[owners], choice.children[choice.allowed]), strict=True):
        allowed[fens[owner]].append(name)
    return allowed.__getitem__


@pytest.mark.thorough
def test_the_rook_mates_from_every_start(tmp_path):
    report, _ = found("chess-krk", tmp_path, "first", effort=10)
    starts = chess_starts("R", chess.WHITE)
    allowed = allowed_in_bulk("chess-krk", tmp_path / "strategy.yaml", starts)
    assert report.positions == len(starts) == 21_959
    assert longest_chess_game(starts, allowed, chess.WHITE) == 2 * report.longest - 1


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("player", "side", "starts"),
    [
        ("first", chess.WHITE, ["4k3/8/8/8/8/8/4P3/4K3 w", "8/8/8/2k5/8/8/5P2/6K1 w"]),
        ("second", chess.BLACK, ["4k3/8/8/8/8/8/4P3/4K3 b", "8/8/8/2k5/8/8/P7/K7 w"]),
    ],
)
def test_the_pawn_is_promoted_or_stopped(player, side, starts, tmp_path):
    report, strategy = found("chess-kpk", tmp_path, player, effort=6)
    assert report.aim == ("win" if side == chess.WHITE else "draw")
    assert longest_chess_game(starts, strategy.moves, side, to_promotion=True) > 10
