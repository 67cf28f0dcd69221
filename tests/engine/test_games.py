from itertools import product

import numpy as np
import pytest

import statefold
from statefold.engine.positions import UnreachableError, as_keys
from statefold.rules.registry import catalogue_game

FIVE = "five-mens-morris"


def moves(game, position):
    rules = catalogue_game(game)
    key = rules.parse(position)
    children = rules.expand(as_keys(key)).children
    return sorted(rules.move_names(np.full_like(children, key), children))


@pytest.mark.parametrize(
    ("name", "every", "simple"),
    [("tic-tac-toe", 8, 8), ("pong-hau-ki", 2, 2), (FIVE, 16, 8), ("six-mens-morris", 16, 8)],
)
def test_symmetries_are_found(name, every, simple):
    symmetries = catalogue_game(name).symmetries
    assert (len(symmetries), len(symmetries.simple())) == (every, simple)


@pytest.mark.parametrize("name", ["tic-tac-toe", "lose-tic-tac-toe"])
def test_the_legal_grids_are_exactly_those_that_arise(folded, name):
    game, legal = folded(name), 0
    for cells in product("XO.", repeat=9):
        try:
            key = game.game.parse("".join(cells))
        except statefold.BadInputError:
            continue
        assert game.positions.nodes(as_keys(key))[0] >= 0
        legal += 1
    assert legal == 5478


def test_a_mill_takes_from_a_mill_only_if_it_must():
    assert [m for m in moves(FIVE, "BB.WWW.........W:b:1-1") if "x" in m] == ["e5xe1"]
    assert [m for m in moves(FIVE, "BB.WWW..........:b:2-2") if "x" in m] == ["e5xb4", "e5xc4", "e5xd4"]


def test_a_double_mill_takes_one_piece():
    game = catalogue_game(FIVE)
    children = game.boards(game.expand(as_keys(game.parse(".BBW.WB.W..W.B..:b:1-1"))).children)
    assert {board.cells.count("W") for board in children if board.cells[0] == "B"} == {3}


@pytest.mark.parametrize(
    ("game", "text", "notation"),
    [
        ("tic-tac-toe", "xox/o../...", "XOXO....."),
        ("tic-tac-toe", " XOX O__ --- ", "XOXO....."),
        ("tic-tac-toe", "XOXO…..", "XOXO....."),
        ("pong-hau-ki", "bb/./ww : White", "BB.WW:w"),
        (FIVE, "B...W..........B", "B...W..........B:w:3-4"),
    ],
)
def test_notation_as_people_type_it(game, text, notation):
    rules = catalogue_game(game)
    assert rules.boards(as_keys(rules.parse(text)))[0].notation == notation


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        ("tic-tac-toe", "XOXO", "has 9 points, and this gives 4"),
        ("tic-tac-toe", "XOXQ.....", "'Q' is not a piece"),
        ("tic-tac-toe", "XXX......", "they take turns"),
        ("tic-tac-toe", "XXXOOO...", "both players have a line"),
        ("tic-tac-toe", "XXXOO.O..", "X's line ended the game"),
        ("tic-tac-toe", "X........:x", "so O moves"),
        ("pong-hau-ki", "BB.WW", "does not say who moves"),
        ("pong-hau-ki", "BBBWW:b", "owns only 2"),
        ("pong-hau-ki", "B..WW:b", "nothing is ever taken"),
        ("pong-hau-ki", "BB.WW:b:1-1", "no pieces in hand"),
        (FIVE, "BB.WWW..........:w", "black has only 2 pieces"),
        (FIVE, "B...............:b:4-5", "so white moves"),
        (FIVE, "B...............:w:99-5", "owns only 5"),
        (FIVE, "B...............:red", "'red' is not a player"),
    ],
)
def test_a_bad_position_says_why(game, text, reason):
    with pytest.raises(statefold.BadInputError, match=reason):
        statefold.fold(game, start=text)


@pytest.mark.parametrize(
    ("game", "start", "text", "reason"),
    [
        ("tic-tac-toe", "XOXO.....", ".OXOX....", "the start has X on a3"),
        ("pong-hau-ki", None, ".BWWB:w", "black has just moved"),
        (FIVE, None, "B...............:b:4-4", "white has lost a piece, but black has closed no line"),
        (FIVE, None, "BBBWW...........:w:2-3", "black has closed a line, but has taken no piece"),
    ],
)
def test_a_legal_position_out_of_reach_says_why(folded, game, start, text, reason):
    with pytest.raises(UnreachableError, match=reason):
        folded(game, start, "off").positions.find(text)


def test_a_position_out_of_reach_can_still_be_a_start_and_has_a_value():
    assert statefold.fold("pong-hau-ki", start=".BWWB:w", symmetry="off").steps[0].positions > 56
    assert statefold.value("pong-hau-ki", ".BWWB:w").value == "draw"


def test_a_finished_game_is_a_space_of_one():
    assert [(s.positions, s.edges) for s in statefold.fold("tic-tac-toe", start="XXXOO....").steps] == [(1, 0)]
    found = statefold.value("tic-tac-toe", "XXXOO....")
    assert (found.value, found.plies, found.moves) == ("loss", 0, [])


def test_a_space_past_the_limit_says_what_to_try(monkeypatch, tmp_path):
    monkeypatch.setenv("STATEFOLD_HOME", str(tmp_path))
    monkeypatch.setenv("STATEFOLD_MAX_POSITIONS", "85")
    assert statefold.fold("tic-tac-toe", start="XOXO.....", symmetry="off").steps[0].positions == 85
    told = r"more than 85 positions\. .* finding 155 positions and 259 moves\. Turn symmetry on.*STATEFOLD_MAX_POS"
    with pytest.raises(statefold.TooLargeError, match=told):
        statefold.fold("tic-tac-toe", start="XO.......", symmetry="off")
