"""Each option of a game file, and the catalogue's games that use them."""

import json

import numpy as np
import pytest

import statefold
from statefold.documents import as_data, parse_document
from statefold.engine.estimates import size_of
from statefold.engine.positions import as_keys
from statefold.outcomes import winner_of
from statefold.rules.features.move_roles import MoveRoles
from statefold.rules.features.signs import Sign
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.game import BoardGame
from statefold.rules.registry import catalogue_game, listings

FIVE = "five-mens-morris"


def text_of(name, **changes):
    return json.dumps(as_data(catalogue_game(name).definition) | changes)


def variant(name, **changes):
    return BoardGame(parse_document(text_of(name, **changes).encode(), GameDefinition, "The game"))


def moves(game, position=None, having=""):
    key = game.parse(position) if position else game.start
    children = game.expand(as_keys(key)).children
    return sorted(name for name in game.move_names(np.full_like(children, key), children) if having in name)


def winner(game, position):
    return winner_of(int(game.expand(as_keys(game.parse(position))).endings[0]))


@pytest.fixture
def value(tmp_path):
    def of(name, **changes):
        (tmp_path / "game.json").write_text(text_of(name, **changes))
        return statefold.value(tmp_path / "game.json").value

    return of


def test_flying():
    game, position = variant(FIVE, flying=3), "B.B.W.W.W..W...B"
    assert len(moves(game, f"{position}:b")) == 3 * 9 + 2 * 3  # Two flights close a mill, with a choice of four pieces.
    assert moves(game, f"{position}:w") == moves(variant(FIVE), f"{position}:w")
    assert "three pieces or fewer" in game.rules


@pytest.mark.parametrize(
    ("rule", "one_loose", "none_loose"),
    [("last-resort", 1, 3), ("always", 4, 3), ("never", 1, 0)],
)
def test_taking_from_a_mill(rule, one_loose, none_loose):
    game = variant(FIVE, mills={"take_from_mill": rule})
    assert len(moves(game, "BB.WWW.........W:b:1-1", "e5x")) == one_loose
    assert len(moves(game, "BB.WWW..........:b:2-2", "e5x")) == none_loose


def test_two_captures_for_a_double_mill():
    game = variant(FIVE, mills={"double_takes": 2})
    assert moves(game, ".BBW.WB.W....B..:b:1-1", "a5") == ["a5xb4xd3", "a5xb4xd4", "a5xd4xd3"]
    assert winner(game, "BBB...B.W....B..:w:0-1") == 0


def test_a_mill_on_the_last_placement():
    game = variant(FIVE, mills={"on_last_placement": False})
    assert moves(game, "BB.WWW.........W:b:1-1", "e5") == ["e5"]
    assert moves(game, "BB.WW...........:b:3-3", "e5") == ["e5xb4", "e5xc4"]


def test_being_blocked_while_placing():
    hemmed = "BWB...W..W......:b:2-2"
    assert (winner(variant(FIVE), hemmed), winner(variant(FIVE, blocked_while_placing=True), hemmed)) == (None, 1)


def test_misere_tic_tac_toe_is_lose_tic_tac_toe(tmp_path):
    (tmp_path / "game.json").write_text(text_of("tic-tac-toe", misere=True))
    assert statefold.fold(tmp_path / "game.json").steps == statefold.fold("lose-tic-tac-toe").steps
    assert variant("tic-tac-toe", misere=True).rules == catalogue_game("lose-tic-tac-toe").rules


def test_gravity():
    game = variant("tic-tac-toe", gravity=True)
    assert (moves(game, "...O..X.."), len(game.symmetries)) == (["a3", "b1", "c1"], 2)
    with pytest.raises(statefold.BadInputError, match="the piece on a3 would fall to a2"):
        game.parse("X........")
    assert "cannot have dropped" in game.obstacle(game.start, game.parse("...X..O.."))
    # The gap of b1 and b2 can be filled, and that of a1 and b2 cannot.
    parents = as_keys(game.parse("......XO."), game.parse("......OX."))
    children = as_keys(game.parse("....X.XO."), game.parse("....X.OX."))
    roles = MoveRoles(game.measurer, ["threatens"], parents, children)
    assert roles.moves_with_all(["threatens"]).tolist() == [False, True]


def test_banned_openings(value):
    assert value("three-mens-morris", banned_openings=["b2"]) == "draw"
    game = variant("tic-tac-toe", banned_openings=["a3"])
    assert ("a3" in moves(game), "a3" in moves(game, "....X...."), len(game.symmetries)) == (False, True, 2)


def test_one_way_links_and_attacks():
    game = catalogue_game("hexapawn")
    assert moves(game, "B.BBW..WW:w") == ["b1xa2", "b2-b3", "b2xa3", "b2xc3", "c1-c2"]
    assert moves(game, "B.BBW..WW:b") == ["a2-a1", "a2xb1", "a3xb2", "c3-c2", "c3xb2"]


def test_displacement_along_plain_links():
    assert moves(variant("pong-hau-ki", capture="displacement")) == ["a3-b2", "a3xa1", "c3-b2", "c3xc1"]


def test_reaching_a_point():
    assert winner(catalogue_game("hexapawn"), "BWBB...WW:b") == 0
    with pytest.raises(statefold.BadInputError, match="the game ended when white reached b3"):
        catalogue_game("hexapawn").parse("BWBB...WW:w")


def test_a_condition_on_a_move():
    assert moves(catalogue_game("mu-torere")) == ["a-o", "d-o"]
    assert moves(variant("mu-torere", conditions=[{"to": ["o"], "beside": "no-enemy"}])) == ["b-o", "c-o"]


def test_a_board_with_too_many_symmetries_uses_its_turns_and_flips():
    game = catalogue_game("mnk-7-1-7")
    assert (len(game.symmetries), game.has_spare_symmetries) == (2, True)
    assert size_of(game).positions == sum([1, 7, 42, 105, 210, 210, 140, 35])


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("achi", {"gravity": True}, "gravity is for games with no sliding"),
        ("achi", {"mills": {"double_takes": 2}}, "`mills` needs `capture: line`"),
        ("achi", {"banned_openings": ["b22"]}, "no point called 'b22'. Did you mean 'b2'"),
        ("tic-tac-toe", {"flying": 3}, "need the slide phase"),
        ("tic-tac-toe", {"gravity": True, "banned_openings": ["a1", "b1", "c1"]}, "leaves no first move"),
        ("hexapawn", {"capture": None}, "attacks needs `capture: displacement`"),
    ],
)
def test_options_that_do_not_fit_say_why(name, changes, reason):
    with pytest.raises(statefold.BadInputError, match=reason):
        variant(name, **changes)


@pytest.mark.parametrize(
    ("name", "expected", "positions"),
    [
        ("connect-four-4x4", "draw", 161_029),
        ("mu-torere", "draw", 1_180),
        ("mnk-3-3-3", "draw", 5_478),
        ("three-mens-morris", "win", None),
        ("achi", "win", None),
        ("hexapawn", "loss", None),
    ],
)
def test_published_results(name, expected, positions):
    assert statefold.value(name).value == expected
    assert positions in (None, size_of(catalogue_game(name)).positions)


def test_grid_games_are_built_from_their_names():
    assert [len(catalogue_game(name).layout.lines) for name in ("connect-four-5x5", "connect-four-6x4")] == [28, 24]
    for name, reason in {"connect-four-7x6": "at most 27 points", "mnk-3-3-4": "has no lines"}.items():
        with pytest.raises(statefold.BadInputError, match=reason):
            catalogue_game(name)


@pytest.mark.parametrize(
    ("name", "positions", "most"),
    [("tic-tac-toe", 5_478, 1.05), ("achi", 5_716, 1.1), ("connect-four-4x4", 161_029, 1.05), (FIVE, 17_844_721, 1.3)],
)
def test_an_estimate_is_near_the_true_size(name, positions, most):
    size = size_of(catalogue_game(name), most_counted=10)
    assert not size.exact
    assert 0.95 < size.positions / positions < most


@pytest.mark.parametrize("name", ["hexapawn", "mu-torere", "three-mens-morris", "achi", "connect-four-4x4"])
def test_a_listed_sample_can_arise(folded, name):
    assert folded(name).positions.find(listings()[name].sample)[1] > 0


def test_under_gravity_concepts_can_tell_a_gap_that_can_be_filled():
    game = variant("tic-tac-toe", gravity=True)
    look = game.features.look(as_keys(game.parse("....X.OX."), game.parse("....X.XO.")))
    assert game.features.has(Sign(attribute="opponent-drops", value="1"), look).tolist() == [True, False]
