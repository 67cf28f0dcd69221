"""The built-in games and puzzles whose moves are drawn, against an independent solver's figures and OpenSpiel."""

import re
from functools import cache

import numpy as np
import pytest

import statefold
from statefold.documents import as_yaml
from statefold.engine.positions import as_keys
from statefold.outcomes import FIRST_WINS, OPEN, SECOND_WINS
from statefold.rules.registry import catalogue_game, listings


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


@pytest.mark.parametrize(
    ("name", "positions", "moves", "winning_openings"),
    [
        ("nim-3-4-5", 232, 1_356, 1),
        ("chomp-5x3", 108, 703, 1),
        ("domineering-4x4", 2_443, 6_964, 4),
        slow("domineering-5x5", 455_317, 2_052_030, 0),
        ("hex-3", 5_514, 16_167, 5),
        ("clobber-4x3", 13_343, 36_339, 0),
        slow("fox-and-hounds", 892_699, 3_397_887, 0),
    ],
)
def test_a_game_has_its_figures(folded, name, positions, moves, winning_openings):
    whole = statefold.fold(name, symmetry="off").steps[0]
    assert (whole.positions, whole.edges) == (positions, moves)
    assert (listings()[name].positions, listings()[name].classes) == (positions, len(folded(name).space))
    game = catalogue_game(name)
    solved = folded(name).positions
    openings = solved.nodes(game.expand(as_keys(game.start)).children)
    assert (solved.solution.winners[openings] == FIRST_WINS).sum() == winning_openings


@pytest.mark.parametrize(
    ("name", "positions", "shortest"),
    [("klotski", 24_635, 116), ("rush-hour", 3_540, 51), ("peg-triangle", 3_016, 13), ("sokoban", 1_341, 25)],
)
def test_a_puzzle_has_its_figures(name, positions, shortest):
    assert statefold.fold(name, symmetry="off").steps[0].positions == positions
    value = statefold.value(name)
    assert (value.value, value.plies) == ("win", shortest)


def solvable_and_moves(folded, name):
    """Over real positions: whether each is solvable, and where its moves lead."""
    game = catalogue_game(name)
    moves = {}
    level = [game.start]
    while level:
        counts, _, children = game.expand(np.array(level))
        moves |= zip(level, (each.tolist() for each in np.split(children, np.cumsum(counts)[:-1])), strict=True)
        level = list(set(children.tolist()) - moves.keys())
    solved = folded(name).positions
    is_solvable = solved.solution.winners[solved.nodes(np.array(list(moves)))] == FIRST_WINS
    return dict(zip(moves, is_solvable.tolist(), strict=True)), moves


@pytest.mark.parametrize(("name", "unsolvable", "fatal"), [("peg-triangle", 2_247, 1_708), ("sokoban", 1_105, 30)])
def test_a_puzzle_has_its_dead_ends(folded, name, unsolvable, fatal):
    solvable, moves = solvable_and_moves(folded, name)
    assert list(solvable.values()).count(False) == unsolvable
    assert sum(not solvable[child] for key in moves if solvable[key] for child in moves[key]) == fatal


def test_the_peg_triangle_has_29760_solutions(folded):
    solvable, moves = solvable_and_moves(folded, "peg-triangle")

    @cache
    def solutions(key):
        return sum(map(solutions, moves[key])) if moves[key] else int(solvable[key])

    assert solutions(catalogue_game("peg-triangle").start) == 29_760


@pytest.mark.parametrize(
    ("name", "theirs", "marks"),
    [
        ("hex-2", "hex(board_size=2)", {"B": "xyzX", "W": "opqO"}),
        ("hex-3", "hex(board_size=3)", {"B": "xyzX", "W": "opqO"}),
        ("clobber-4x3", "clobber(rows=3,columns=4)", {"W": "o", "B": "x"}),
    ],
)
def test_openspiel_has_the_same_moves_and_endings_in_every_position(name, theirs, marks):
    """`marks` are what OpenSpiel prints for each of our letters."""
    pyspiel = pytest.importorskip("pyspiel")
    letters = str.maketrans({mark: letter for letter, printed in marks.items() for mark in printed})

    def cells_of(state):
        return re.sub("[^BW.]", "", str(state).translate(letters))

    game = catalogue_game(name)
    level = {game.start: pyspiel.load_game(theirs).new_initial_state()}
    assert game.board.letters(as_keys(game.start)) == [cells_of(level[game.start])]
    seen = 0
    while level:
        seen += len(level)
        keys = np.array(list(level))
        counts, endings, children = game.expand(keys)
        ours = iter(zip(game.board.letters(children), children.tolist(), strict=True))
        following = {}
        for state, count, ending, mover in zip(level.values(), counts, endings, game.movers(keys), strict=True):
            if state.is_terminal():
                assert (count, ending) == (0, FIRST_WINS if state.returns()[0] > 0 else SECOND_WINS)
                continue
            assert (count, ending, mover) == (len(state.legal_actions()), OPEN, state.current_player())
            own = dict(next(ours) for _ in range(count))
            other = {cells_of(child): child for child in map(state.child, state.legal_actions())}
            assert own.keys() == other.keys()
            following |= {own[cells]: child for cells, child in other.items()}
        level = following
    assert seen == statefold.fold(name, symmetry="off").steps[0].positions


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("nim-7", "win"),
        ("nim-1-2-3", "loss"),
        ("nim-2-2-4-4", "loss"),
        ("chomp-1x1", "loss"),
        ("chomp-2x6", "win"),
        ("domineering-1x2", "win"),
        ("domineering-2x1", "loss"),
        ("hex-1", "win"),
        ("clobber-6x1", "loss"),
    ],
)
def test_another_size_has_its_known_value(name, value):
    assert statefold.value(name).value == value


def test_a_sized_game_is_an_ordinary_game_file(tmp_path):
    file = tmp_path / "chomp.yaml"
    file.write_text(as_yaml(catalogue_game("chomp-4x2").document))
    assert statefold.fold(file).steps == statefold.fold("chomp-4x2").steps


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("hex-11", "too large"),
        ("hex-999999999", "too large"),
        ("chomp-27x1", "too large"),
        ("domineering-12x12", "too large"),
        ("clobber-20x20", "too large"),
        ("nim-26-26-26-26", "too large"),
        ("nim" + "-1" * 27, "too large"),
        ("nim-3-0", "1 or more"),
        ("chomp-0x3", "1 or more"),
    ],
)
def test_a_size_that_cannot_be_had_is_refused(name, told):
    with pytest.raises(statefold.BadInputError, match=told):
        statefold.fold(name)
