"""Each family of games is described in its own terms, and by signs that mean something in it."""

import json

import networkx as nx
import pytest

import statefold
from statefold.explain.concepts.vocabulary import vocabulary_of
from statefold.rules.features.phrases import Phrases
from statefold.rules.features.signs import Sign
from statefold.rules.registry import catalogue_game
from support.commands import as_json, run


def marked(folder, game, sign):
    """How many positions of a game show a sign."""
    pattern = {"name": "shown", "root": {"concept": {"signs": [sign]}}, "collapse": "mark", "label": "Shown"}
    (folder / "shown.json").write_text(json.dumps(pattern))
    return sum(label.count for label in statefold.fold(game, recipe=folder / "shown.json").labels())


@pytest.mark.parametrize("sign", [{"in_hand": "mine"}, {"point": "m", "count": 0}, {"lines": ["mm."]}])
def test_a_game_with_only_attributes_refuses_other_signs(tmp_path, sign):
    game = statefold.space(0, lambda n: [n + 1][: n < 2], attributes={"odd": lambda n: n % 2})
    with pytest.raises(statefold.BadInputError, match="only attributes: odd"):
        marked(tmp_path, game, sign)


@pytest.mark.parametrize("owner", ["mine", "theirs"])
def test_a_ko_in_go_is_no_piece_in_hand(tmp_path, owner):
    assert marked(tmp_path, "go-l-group", {"attribute": "phase", "value": "ko fight"}) > 0
    assert marked(tmp_path, "go-l-group", {"in_hand": owner}) == 0


def maze():
    """A puzzle with a goal, a dead end, a loop that never gets out, and an ending that its file calls a draw."""
    graph = nx.DiGraph([("start", to) for to in ("goal", "corridor", "loop", "tie")])
    graph.add_edges_from([("corridor", "pit"), ("loop", "back"), ("back", "loop")])
    nx.set_node_attributes(graph, {"goal": "goal", "tie": "draw"}, "outcome")
    return graph


@pytest.fixture
def maze_file(tmp_path):
    nx.write_graphml(maze(), tmp_path / "maze.graphml")
    return tmp_path / "maze.graphml"


@pytest.mark.parametrize(
    ("position", "said"),
    [("start", "solved in 1 move"), ("goal", "solved"), ("loop", "unsolvable"), ("corridor", "unsolvable")],
)
def test_the_value_command_speaks_of_solving_a_puzzle(maze_file, position, said):
    printed = run("value", maze_file, position).stdout
    assert printed.splitlines()[0] == f"{position}: {said}"
    assert not any(word in printed for word in ("draw", "win", "loss", "plies"))


def test_the_value_command_counts_a_mate_in_moves():
    printed = run("value", "chess-kqk", "k7/8/1K6/8/8/8/8/6Q1 w").stdout.splitlines()
    assert printed[0] == "White to move: mate in 1"
    assert printed[4].split()[:4] == ["Qa1+", "mate", "in", "2"]


def test_json_keeps_the_solvers_word_for_an_unsolvable_position(maze_file):
    assert as_json("value", maze_file, "loop")["value"] == "draw"


def test_a_graph_with_no_outcomes_has_no_draws(tmp_path):
    nx.write_graphml(nx.cycle_graph(3, nx.DiGraph), tmp_path / "ring.graphml")
    printed = run("value", tmp_path / "ring.graphml").stdout
    assert "no outcomes" in printed
    assert "draw" not in printed


def test_no_label_of_a_puzzle_is_a_draw():
    drawing = statefold.fold(maze()).view(0).svg
    assert "Ended unsolved" in drawing
    assert "Draw" not in drawing
    assert "drawn" not in drawing


def test_a_puzzles_guide_has_no_wins_of_the_puzzle(tmp_path):
    once = {"moves": {"m": {"to": {"winner": "first"}}}, "collapse": {"leaf": "m", "outcome": "first"}}
    (tmp_path / "once.json").write_text(json.dumps({"name": "once", "label": "Near", **once}))
    titles = [each.text for each in statefold.fold("hanoi-3", recipe=tmp_path / "once.json").last_view()]
    assert titles == ["The last view", "Solvable positions in the last view"]


def every_phrase(name):
    """The words for each figure that the search may find in a game."""
    game = catalogue_game(name)
    vocabulary = vocabulary_of(game.features)
    figures = [*vocabulary.figures, *vocabulary.tallies, *(figure for figure, _ in vocabulary.facts)]
    return {Phrases(game.features, game.players).sign(figure.counted()) for figure in figures}


def test_only_men_that_can_be_taken_are_ever_gone():
    features = catalogue_game("chess-kpk").features
    signs = [Sign(attribute=name, value=value) for name, each in features.attributes.items() for value in each.values]
    gone = {phrase for phrase in map(Phrases(features, None).sign, signs) if "gone" in phrase}
    assert gone == {"the pawn is gone", "white's man is gone"}


def test_go_has_stones_and_no_slides():
    phrases = every_phrase("go-l-group")
    assert "at least one black stone on the board" in phrases
    assert not [phrase for phrase in phrases if "slide" in phrase or "piece" in phrase]


def test_a_stage_is_quoted_as_the_name_that_it_is():
    game = catalogue_game("hanoi-3")
    sign = Sign(attribute="stage", value="2 in place")
    assert Phrases(game.features, None).sign(sign) == "the stage is “2 in place”"
