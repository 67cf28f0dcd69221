"""The human-like player, on game files and at Gomoku."""

import json
from random import Random

import pytest

from statefold.cli.human import learn_gomoku
from statefold.errors import BadInputError
from statefold.players.evaluation import EvaluationSet
from statefold.players.human.board_model import LineContents
from statefold.players.human.gomoku import GomokuContest, grid_of
from statefold.players.human.knowledge import LongTermMemory
from statefold.players.human.learner import Human
from statefold.players.human.lookback import learn_from_game
from statefold.players.human.patterns import Hypothesis
from statefold.players.human.scanning import scan
from statefold.players.navigator import Navigator
from statefold.players.plain import Lookahead, RandomPlayer
from statefold.rules.registry import load_game

FOUR, OPEN_THREE = LineContents(4, 0, 1, False), LineContents(3, 0, 2, True)
BLACK_WINS = ["e5", "a1", "f6", "a3", "g7", "a5", "d4", "a7", "c3"]


def human(game, **options):
    return Human(Navigator(load_game(game)), options)


def moves_at(player, position):
    key = player.rules.game.parse(position)
    names = dict(zip(player.rules.state(key).children, player.rules.move_names(key), strict=True))
    return {names[player.choose(key, Random(seed)).child] for seed in range(12)}


def replies(knowledge, moves):
    contest = GomokuContest(knowledge.board, moves.split())
    return {knowledge.board.names[contest.decide(knowledge, Random(seed)).child] for seed in range(6)}


@pytest.fixture(scope="module")
def trained(folded):
    learner, expert, random = human("tic-tac-toe"), Lookahead(folded("tic-tac-toe").real), Random(0)
    for _ in range(learner.contests):
        learner.practise(expert, random)
    return learner


def test_it_learns_the_line_and_the_fork_and_plays_by_them(folded, trained):
    assert [each.concept.signs[0].lines for each in trained.learned()] == [("mm.",), ("m..", "m..")]
    exam = EvaluationSet(folded("tic-tac-toe"))
    assert max(exam.score(human("tic-tac-toe"), 0)[:3]) < 0.9
    assert exam.score(trained, 0)[:3] == [1, 1, 1]


def test_its_memory_is_all_that_it_needs_and_explaining_changes_nothing(trained):
    copy, key = human("tic-tac-toe"), trained.rules.game.parse("X...O...X")
    copy.load_memory(trained.dump_memory())
    for seed in range(8):
        told = trained.choose(key, Random(seed), explained=True)
        assert told == copy.choose(key, Random(seed), explained=True)
        assert told.child == copy.choose(key, Random(seed)).child
    assert any(thought.cells and "would lose" in thought.text for thought in told.thoughts)


def test_working_memory_bounds_the_lookahead(trained):
    """Taking a corner blocks one fork, and loses to the other four plies later."""
    forgetful = human("tic-tac-toe", memory="3")
    forgetful.load_memory(trained.dump_memory())
    assert moves_at(forgetful, "X...O...X") <= {"a1", "c3"}
    assert moves_at(trained, "X...O...X") <= {"b3", "a2", "c2", "b1"}


def test_a_beginner_takes_the_first_move_that_will_do_and_so_misses_wins(trained):
    assert moves_at(human("tic-tac-toe"), "XX..O..O.") == {"a1", "a2"}
    assert moves_at(trained, "XX..O..O.") == {"c3"}


def test_a_taught_pattern_holds_under_every_symmetry():
    taught = human("tic-tac-toe", **{"teach.opposite": "t??/???/??*"})
    assert [moves_at(taught, each) for each in ("X........", "..X......")] == [{"c1"}, {"a1"}]
    assert moves_at(human("tic-tac-toe"), "X........") == {"b2"}
    assert taught.learned()[0].concept.signs[0].cells == "t???????."


@pytest.mark.parametrize("game", ["lose-tic-tac-toe", "mnk-4-3-3", "connect-four-4x4", "achi"])
def test_it_learns_what_makes_a_line_in_other_games(game):
    learner, random = human(game), Random(0)
    for _ in range(24):
        learner.practise(RandomPlayer(learner.rules), random)
    assert ("mmm." if game == "connect-four-4x4" else "mm.") in learner.learned()[0].concept.signs[0].lines
    assert all(each.cells.count("*") == 1 for each in learner.report().known)


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("hexapawn", {}, "making a line does not end Hexapawn"),
        ("tic-tac-toe", {"memroy": "3"}, "Did you mean 'memory'"),
        ("tic-tac-toe", {"memory": "99"}, "from 1 to 12"),
        ("tic-tac-toe", {"teach.a": "mm*"}, "has 3 points"),
        ("tic-tac-toe", {"teach.a": "mm.??????"}, "Mark the one move"),
        ("tic-tac-toe", {"teach.a": "XX*??????"}, "Write m for"),
    ],
)
def test_it_refuses_what_it_cannot_use(game, options, message):
    with pytest.raises(BadInputError, match=message):
        human(game, **options)


def test_the_scan_goes_outwards_in_the_order_of_the_papers_note_5():
    grid = grid_of(9)
    (glance,), _ = scan(LongTermMemory(grid), GomokuContest(grid, ["e5"]).position, [40], Random(0))
    rings = [{grid.names[point] for point in glance.points[i : i + 4]} for i in (0, 4, 8)]
    assert rings == [{"e4", "e6", "d5", "f5"}, {"d4", "d6", "f4", "f6"}, {"e3", "e7", "c5", "g5"}]


def test_a_straight_painting_lies_anywhere_along_any_axis():
    knowledge = LongTermMemory.of(grid_of(19), {"teach.split": "tt*t"})
    assert replies(knowledge, "c3 s19 d4 s17 f6") == {"e5"}
    assert replies(knowledge, "p9 a1 p8 a3 p6") == {"p7"}


def test_advice_is_followed_even_beyond_the_scan():
    assert replies(LongTermMemory.of(grid_of(19), {"teach.knight": "t?/??/?*"}), "a1") <= {"b3", "c2"}


def test_lookback_drops_what_two_losses_do_not_share_and_then_goes_a_move_deeper():
    knowledge, held = LongTermMemory(grid_of(9)), []
    for moves in (BLACK_WINS, ["b2", "a1", "c2", "f3", "d2", "g3", "e2", "g1", "f2"], BLACK_WINS):
        learn_from_game(knowledge, GomokuContest(knowledge.board, moves).turns, 0)
        held.append([each.rows for each in knowledge.beliefs.held])
    assert [len(each) for each in held] == [1, 1, 2]
    assert len(held[0][0]) > len(held[1][0])
    assert [rows[0] for rows in held[2]] == [FOUR, OPEN_THREE]


def test_a_belief_that_keeps_failing_is_given_up():
    knowledge = LongTermMemory(grid_of(9))
    knowledge.beliefs.held = [Hypothesis((FOUR,), 1), Hypothesis((LineContents(1, 0, 4, False),), 2)]
    learn_from_game(knowledge, GomokuContest(knowledge.board, ["e5", "a1", "e6", "a2", "i9", "i1"]).turns, None)
    assert [each.depth for each in knowledge.beliefs.held] == [1]


def test_gomoku_is_played_and_learned_with_nothing_kept_on_the_server(server):
    def turn(**body):
        return server.client.post("/api/gomoku/turn", json=body).json()

    first = turn(moves=["j10"], seed=3)
    assert first["thoughts"][-1]["text"].startswith(f"It plays {first['moves'][1]}.")
    assert turn(moves=first["moves"], seed=3) == first
    lost = turn(size=9, moves=BLACK_WINS)
    assert (lost["over"], lost["winner"], sorted(lost["five"])) == (True, 0, [24, 32, 40, 48, 56])
    assert turn(beliefs=lost["beliefs"])["known"] == lost["known"] != []
    assert server.client.post("/api/gomoku/practice", json={"size": 9}).json()["known"]
    for body, message in [
        ({"moves": ["j10", "j10"]}, "Move 2, 'j10', is on a point that is taken"),
        ({"moves": ["j10"], "size": 9}, "no point of a 9 by 9 board"),
        ({"moves": [*BLACK_WINS, "b1"]}, "after the end"),
        ({"beliefs": lost["beliefs"][:-3]}, "garbled"),
        ({"options": {"teach.a": "m*/m"}}, "of one length"),
    ]:
        assert message in turn(**body)["error"]["message"]


def test_the_command_repeats_a_run_of_gomoku(capsys):
    runs = []
    for _ in range(2):
        learn_gomoku(1, 3, {"size": "9"}, json=True)
        runs.append(json.loads(capsys.readouterr().out))
    assert runs[0] == runs[1]
    assert len(runs[0]["results"]) == 3
    assert "row of four" in runs[0]["known"][0]["name"]
