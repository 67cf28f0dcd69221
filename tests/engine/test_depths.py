"""A won group's depth is the number of moves that its winner needs, wherever its step stands in a recipe."""

from collections import Counter

import pytest
import yaml

import statefold
from statefold.documents import as_data
from statefold.engine.folding.loading import built_in_recipe

DEFAULT = as_data(built_in_recipe("default"))
FIRST_ROUND = DEFAULT["steps"][-1] | {"rounds": 1}


@pytest.fixture
def fold(tmp_path):
    def fold(game, steps, **patterns):
        path = tmp_path / "recipe.yaml"
        path.write_text(yaml.safe_dump({"name": "mine", "patterns": DEFAULT["patterns"] | patterns, "steps": steps}))
        return statefold.fold(game, recipe=path)

    return fold


def wins(folding, pattern):
    """How many groups of a pattern have each depth and wording."""
    counts = Counter()
    for label in folding.labels():
        if label.pattern == pattern:
            counts[label.depth, label.text.split(" for ")[0]] += label.count
    return counts


@pytest.mark.parametrize("stated", [{}, {"round": 1}, {"round": 7}])
def test_a_goal_step_after_the_first_round_finds_two_move_wins(fold, stated):
    steps = [FIRST_ROUND, {"name": "Mine", "patterns": "mine"} | stated]
    folding = fold("tic-tac-toe", steps, mine=DEFAULT["patterns"]["goal"])
    assert wins(folding, "mine") == {(2, "A two-move win"): 51}


def test_steps_with_no_rounds_give_the_wins_of_the_default_recipe(fold):
    steps = [{"name": step["patterns"][0], "patterns": step["patterns"]} for step in FIRST_ROUND["repeat"]] * 3
    mine, default = fold("tic-tac-toe", steps), statefold.fold("tic-tac-toe")
    for pattern in ("goal", "fork", "avoidance"):
        assert wins(mine, pattern) == wins(default, pattern)


@pytest.mark.parametrize("collapse", ["mark", {"merge": "label"}])
def test_a_marked_or_merged_win_keeps_its_depth(fold, collapse):
    twins = {"root": {"pattern": "fork", "variant": "fork"}, "collapse": collapse, "label": "{win}"}
    goal = {"name": "Goal", "patterns": "goal"}
    folding = fold("tic-tac-toe", [FIRST_ROUND, {"name": "Twins", "patterns": "twins", "round": 5}, goal], twins=twins)
    assert set(wins(folding, "twins")) == {(1, "A one-move win")}
    assert set(wins(folding, "goal")) == {(1, "A one-move win"), (2, "A two-move win")}


def test_the_winner_takes_its_quickest_win_and_the_loser_its_slowest_loss(fold):
    """The last two steps hold leaves of several depths."""
    moves = {"loser": ["winner", "far"], "winner": ["near-loss", "end"], "far": ["near-loss"]}
    moves |= {"near-loss": ["near"], "near": ["end"], "end": []}
    game = statefold.space(
        "loser",
        moves.get,
        mover=lambda node: int(node in ("loser", "near-loss", "end")),
        outcome=lambda node: "first" if node == "end" else None,
    )
    only = {"moves": {"only": {"count": 1}, "won": {"to": {"winner": "first"}}}}
    forced = only | {"collapse": {"leaf": "won", "outcome": "first"}, "label": "{win}"}
    steps = [{"repeat": [{"name": "Forced", "patterns": "forced"}]}]
    steps += [{"name": name, "patterns": name} for name in ("goal", "fork")]
    folding = fold(game, steps, forced=forced)
    assert wins(folding, "goal") == {(1, "A one-move win"): 1}
    assert wins(folding, "fork") == {(2, "Fork to a two-move win"): 1}
