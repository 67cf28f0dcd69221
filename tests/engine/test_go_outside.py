"""No verdict rests on what lies outside the region, unless that has been checked."""

import random
from collections import Counter

import pytest

import statefold
from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.formats.go_problems import GoProblem
from statefold.outcomes import win_for
from statefold.rules.go.outside import Outside
from statefold.rules.go.places import Stones, beside
from support.go import after, game_of, solved, status_after, statuses

WALL_IN_ATARI = "......./......./BBB..../WW...../BBWW.../.BW..../BBW...."
THREE = ["a1", "b1", "c1"]


def board_of(*rows, side=9):
    """Rows that lie in the lower left corner."""
    return "/".join(row.ljust(side, ".") for row in [""] * (side - len(rows)) + list(rows))


def test_a_wall_in_atari_is_captured(tmp_path):
    (tmp_path / "wall.yaml").write_text(f"family: go\nfirst: black\nboard: {WALL_IN_ATARI}\n")
    value = statefold.value(tmp_path / "wall.yaml")
    assert (value.value, value.verdict) == ("win", "Black is alive.")
    assert [move.move for move in value.moves if move.value == "win"] == ["c4"]


def test_a_position_may_leave_out_the_points_that_widening_added():
    """As do links that were made with release 0.1.0."""
    game = game_of(WALL_IN_ATARI, first="black")
    assert game.parse(".:b") == game.start
    assert game.parse(".:w") == after(game, "pass")


def test_an_open_wall_gets_a_region():
    positions = solved(game_of(board_of("BBBBB", "WWWWBB", "...W.")))
    assert (status_after(positions), status_after(positions, "pass")) == ("dead", "alive")


@pytest.mark.parametrize(
    ("rows", "status"),
    [
        pytest.param(("BBBBB", "WWWWB", "...WB"), "dead", id="in the open"),
        pytest.param(("WWWWW", "BBBBB.", "WWWWBW", "...WBW"), "undecided", id="in atari"),
        pytest.param(("WWWWWWW", "......W", "BBBBBWW", "WWWWBW", "...WBW"), "undecided", id="shut in itself"),
        pytest.param(("WWWWWW", "BBBBBW", "B.B.BW", "BBBBBW", "WWWWBW", "...WBW"), "dead", id="with two eyes"),
        pytest.param(("WW", "BB.W", "WWBBB", "WWWWB", "...WB"), "undecided", id="cut, and short of liberties"),
    ],
)
def test_a_kill_needs_a_wall_that_stands(rows, status):
    positions = solved(game_of(board_of(*rows), target=["a2"], region=THREE))
    assert status_after(positions) == status
    value = positions.value(positions.start)
    assert value.value == {"dead": "win", "undecided": "draw"}[status]
    assert ("depends on the stones shown" in value.verdict) == (status == "undecided")
    assert status_after(positions, "pass") == "alive"


@pytest.mark.parametrize(("far", "is_secure"), [("", False), ("B" * 13, True)])
def test_a_ladder_is_read_to_its_end(far, is_secure):
    stones = Stones(GoProblem(family="go", board=board_of(far, "", ".....WB", "......WW", "", "", side=13)))
    (chased,) = (chain for chain in stones.chains[0] if len(chain) == 1)
    assert Outside(stones, frozenset()).is_secure(0, chased) == is_secure


@pytest.mark.parametrize(("friends", "status"), [("W.W.WB", "alive"), ("W.WWWB", "undecided")])
def test_joining_other_stones_saves_a_group_only_if_they_live(friends, status):
    board = board_of("BBBBBBBBB", "BBBWWWWWB", "WW." + friends)
    positions = solved(game_of(board, target=["a1"], region=["c1"], first="white"))
    assert status_after(positions) == status


def test_a_chain_that_its_group_might_give_up_is_named():
    board = board_of("BBBBBBBBB", "BBBWWWWWB", "WW.W.W.WB")
    positions = solved(game_of(board, target=["a1"], region=["c1"]))
    assert positions.value(positions.start).verdict == "White's chain at a1 is dead."


def test_a_group_is_not_dead_for_losing_a_chain_that_nobody_marked():
    """The largest chain, on the right, can be captured, but it is less than half of the group."""
    board = board_of("BBBBBBBB", "BWWBBBBB", "W.WBBBBB", ".W.WWWWB")
    positions = solved(game_of(board))
    assert status_after(positions) == "undecided"
    assert "might live without its chain at d1" in positions.value(positions.start).verdict
    assert status_after(solved(game_of(board, target=["d1"]))) == "dead"


def test_stones_that_share_a_wall_with_the_target_are_of_its_group():
    """White's two chains are of one size, and share no liberty."""
    positions = solved(game_of(board_of("BBBBBBBB", "WW...WWB", "WW.B.WWB")))
    assert "might live without" in positions.value(positions.start).verdict


def random_problem(chance):
    """A small board, a white chain, and its liberties with a few more points."""
    board = "/".join("".join(chance.choices("BW.", (3, 4, 4), k=4)) for _ in range(3))
    problem = GoProblem(family="go", board=board)
    stones = Stones(problem)
    target = max(stones.chains[1], key=len, default=frozenset())
    near = stones.liberties(target)
    region = near | {place for place in sorted(beside(near) & stones.empty) if chance.random() < 0.5}
    return board, *([problem.name(place) for place in sorted(part)] for part in (target, region))


@pytest.mark.parametrize("problems", [60, pytest.param(1500, marks=pytest.mark.thorough)])
def test_a_verdict_in_a_region_is_that_of_the_whole_board(problems):
    chance = random.Random(problems)
    seen = Counter()
    while seen["problems"] < problems:
        board, target, region = random_problem(chance)
        if len(target) < 3:
            continue
        try:
            part = game_of(board, target=target, region=region)
        except BadInputError:  # a stone has no liberty
            continue
        whole = game_of(board, target=target, region=list(part.document.places))
        if len(part.enclosure.region) == len(whole.enclosure.region):
            continue
        seen["problems"] += 1
        in_part = solved(part, "off")
        in_whole = solved(whole, "off")
        found = statuses(in_part)
        for player, status in enumerate(("dead", "alive")):
            assert ((found == status) == (in_part.solution.winners == win_for(player))).all()
        is_open = (in_part.space.endings == 0) & (found != "undecided")
        for shown, status in zip(part.boards(in_part.keys[is_open]), found[is_open], strict=True):
            cells, rest = shown.notation.split(":", 1)
            if ":" not in rest:
                stones = part.document.cells | dict(zip(part.enclosure.region, cells, strict=True))
                key = whole.parse("".join(stones[place] for place in whole.enclosure.region) + ":" + rest)
                node = in_whole.nodes(as_keys(key))[0]
                attribute = in_whole.space.attributes["status"]
                if node >= 0:
                    assert attribute.values[attribute.codes[node]] == status, (board, region, shown.notation)
                    seen[status] += 1
    assert min(seen["dead"], seen["alive"]) > 10
