"""Tactics, beside Roberts (2010), 6.2.4, and checked again by a search that uses neither the solver nor the arena."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
import yaml

import statefold
from statefold.documents import as_data
from statefold.engine.folding.loading import built_in_recipe
from statefold.errors import BadInputError
from statefold.explain.concepts.reports import judged_boards
from statefold.explain.questions import Selection
from statefold.explain.tactics.reports import TacticList
from statefold.explain.tactics.sequences import Teller, sequence_of
from statefold.explain.tactics.sorting import sort_into_tactics
from statefold.outcomes import SIDES, winner_of
from statefold.rules.features.move_roles import MoveRoles
from statefold.rules.features.plans import Plan, Tactic, roles_in

WHITE = ("winner=second", "variant=forced", "win_kind=capture")


def depths(first, last):
    return ("depth=" + ",".join(map(str, range(first, last + 1))),)


@cache
def tactics(*where):
    return statefold.fold("five-mens-morris").tactics(where=(*WHITE, *where))


@pytest.mark.thorough
@pytest.mark.parametrize(("last", "groups", "most", "share"), [(5, 1727, 35, 0.98), (14, 3114, 70, 0.95)])
def test_the_marks_to_beat(last, groups, most, share):
    report = tactics(*depths(3, last))
    assert report.groups == groups
    assert len(report.tactics) <= most
    assert sum(tactic.count for tactic in report.tactics) == report.covered >= share * groups
    for tactic in report.tactics:
        assert tactic.count > 1
        assert tactic.plans[0]["context"]
        for check in (tactic.attack_check, tactic.defence_check):
            assert check.wrong < check.wrong_anywhere or check.wrong_anywhere == 0
            assert check.fitting < 0.8


def test_the_splits_of_figures_6_6_and_6_7():
    three = tactics("depth=3", "stage=4v5").tactics
    assert [tactic.count for tactic in three] == [15, 3, 2]
    assert [stage["roles"] for stage in three[0].plans[0]["attack"]] == [["opens"], ["takes-blocker"], ["closes"]]
    assert three[0].plans[0]["defence"] == ["guards"]
    (five,) = tactics("depth=5", "stage=5v4").tactics
    assert (five.count, five.defence) == (32, "Black moves a piece outside its mill.")


class Checker:
    def __init__(self, game, winner, plan):
        self.game, self.winner, self.attack = game, winner, plan.attack
        self.roles = roles_in([plan])
        self.moves = cache(self._moves)
        self.wins = cache(self._wins)

    def _moves(self, key):
        _, endings, children = self.game.expand(np.array([key]))
        roles = MoveRoles(self.game.measurer, self.roles, np.full_like(children, key), children).of_each_move()
        return int(endings[0]), list(zip(children.tolist(), roles, strict=True))

    def _wins(self, key, stage, moves_left):
        ending, moves = self.moves(key)
        if not moves:
            return winner_of(ending) == self.winner
        if self.game.movers(np.array([key]))[0] != self.winner:
            return all(self.wins(child, stage, moves_left) for child, _ in moves)
        return moves_left > 0 and any(
            self.wins(child, later + (not step.repeats), moves_left - 1)
            for later, step in list(enumerate(self.attack))[stage:]
            for child, roles in moves
            if roles & set(step.roles)
        )


@pytest.mark.parametrize(
    ("game", "selection", "each"),
    [
        ("tic-tac-toe", Selection(scope="made"), 999),
        ("lose-tic-tac-toe", Selection(scope="made"), 10),
        ("hexapawn", Selection(scope="made"), 999),
        ("mu-torere", Selection(scope="made"), 999),
        ("go-bulky-five", Selection(scope="made", where=depths(1, 3)), 10),
        ("chess-krk", Selection(scope="made", where=depths(1, 2)), 3),
        ("five-mens-morris", Selection(where=(*WHITE, *depths(3, 4))), 2),
    ],
)
def test_every_claim_holds(folded, game, selection, each):
    view = folded(game)
    sorting, folding, sight = sort_into_tactics(view, selection.gallery(view)), view.folding, view.game.features
    assert len(set(sorting.roots.tolist())) == len(sorting.roots)
    assert sorting.plans
    for number, written in enumerate(sorting.plans):
        plan = Plan.model_validate_json(written)
        for member in np.flatnonzero(sorting.chosen == number)[:each].tolist():
            root, step, label = sorting.roots[member], sorting.steps[member], folding.labels[sorting.labels[member]]
            key, checker = int(view.real.keys[root]), Checker(view.game, SIDES.index(label.winner), plan)
            assert all(sight.has(sign, sight.look(np.array([key]), checker.winner))[0] for sign in plan.context)
            moves = list(zip(checker.moves(key)[1], folding.cut_at[view.space.offsets[root] :], strict=False))
            if label.collapse == "absorb":
                starts = [child for (child, _), cut in moves if cut == step]
                assert any(roles >= set(plan.defence) for (_, roles), cut in moves if cut > step)
            else:
                starts = [key]
            assert all(checker.wins(start, 0, label.depth) for start in starts)


def test_the_checker_can_fail(folded):
    game = folded("tic-tac-toe").game
    forking = Plan(attack=[{"roles": "forks"}, {"roles": "closes"}])
    assert Checker(game, 0, forking).wins(game.parse("XOXO....."), 0, 2)
    assert not Checker(game, 0, Plan(attack=forking.attack[1:])).wins(game.parse("XOXO....."), 0, 2)


def test_a_game_of_counters_has_tactics():
    def moves(position):
        heaps, mover = position
        return [
            ((*heaps[:i], left, *heaps[i + 1 :]), 1 - mover) for i, heap in enumerate(heaps) for left in range(heap)
        ]

    nim = statefold.space(
        ((3, 4, 5), 0),
        moves,
        mover=lambda position: SIDES[position[1]],
        outcome=lambda position: None if any(position[0]) else SIDES[1 - position[1]],
        counters=lambda position: {f"heap {i}": heap for i, heap in enumerate(position[0], 1)},
    )
    report = statefold.fold(nim).tactics(made=True)
    (tactic,) = report.tactics
    assert tactic.count == report.groups
    assert tactic.attack == "The winner moves so that the nim-sum of the heaps is 0, as often as needed."
    assert tactic.attack_check.wrong == 0
    assert "exclusive-or" in tactic.notes[0]


def test_a_large_space_is_sampled_for_generated_roles(folded, monkeypatch):
    view = folded("go-bulky-five")
    gallery = Selection(scope="made").gallery(view)
    whole = TacticList(view, sort_into_tactics(view, gallery)).report
    monkeypatch.setattr("statefold.explain.tactics.sorting._MOST_MEASURED", 10)
    monkeypatch.setattr("statefold.explain.tactics.sorting._MEASURED_SAMPLE", 100)
    sampled = TacticList(view, sort_into_tactics(view, gallery)).report
    assert (whole.estimated, sampled.estimated) == (False, True)
    assert whole.covered > 0.9 * whole.groups
    assert sampled.covered == pytest.approx(whole.covered, rel=0.2)


def test_a_puzzle_has_no_tactics():
    with pytest.raises(BadInputError, match="two players"):
        statefold.fold("hanoi-3").tactics(made=True)


def test_a_saved_tactic_is_listed_though_the_search_does_not_use_its_roles(folded):
    view = folded("mu-torere")
    sorting = sort_into_tactics(view, Selection(scope="made", where=("pattern=goal",)).gallery(view))
    assert not any("hems" in plan for plan in sorting.plans)
    saved = Tactic(name="Hemming", plans=[{"attack": [{"roles": "hems", "repeats": True}]}])
    linked = TacticList(view, sorting).with_plans(saved.plans)
    listed = TacticList(view, sorting, [saved])
    assert listed.with_plans(saved.plans).members.tolist() == linked.members.tolist()
    assert "Hemming" in [tactic.name for tactic in listed.report.tactics]
    assert sum(tactic.count for tactic in listed.report.tactics) <= listed.report.groups


def test_moves_are_told_in_the_words_of_a_game_with_no_lines(folded):
    view = folded("chess-krk")
    mate = Teller(view).actions(view.game.parse("3k4/8/3K4/8/8/8/8/7R w"))[0]
    assert (mate.move, mate.absolute) == ("Rh8#", "moves h1 to h8")
    assert "the enemy king" in mate.redescribed


def test_the_wrong_rate_counts_the_moves_that_fit():
    (tactic,) = statefold.fold("tic-tac-toe").tactics(where=["label=avoidance.forced.first.1"], made=True).tactics
    assert (tactic.count, tactic.defence) == (74, "O blocks an enemy two-in-a-line.")
    assert tactic.defence_check.wrong == 0
    assert tactic.defence_check.wrong_anywhere == pytest.approx(1 - tactic.defence_check.fitting)


def test_a_named_tactic_flows_into_later_labels(tmp_path):
    plan = {"context": [{"point": ".", "lines": ["m..", "m.."]}], "attack": [{"roles": "forks"}, {"roles": "closes"}]}
    plan["depth"] = 2
    recipe = as_data(built_in_recipe("default")) | {
        "name": "named",
        "tactics": [{"name": "Two {ways}", "plans": [plan]}],
    }
    (tmp_path / "named.yaml").write_text(yaml.safe_dump(recipe))
    named, plain = statefold.fold("tic-tac-toe", recipe=tmp_path / "named.yaml"), statefold.fold("tic-tac-toe")
    assert named.steps == plain.steps
    counts = Counter()
    for label in named.labels():
        counts[label.pattern, label.depth, ": Two {ways}" in label.text, ", leading to Two {ways}" in label.text] += (
            label.count
        )
    assert counts["goal", 2, True, False] == 21 + 5 + 16 + 9
    assert counts["avoidance", 2, False, True] == 3 + 20 + 5
    assert counts["goal", 3, False, True] == 7 + 3 + 1 + 3 + 4
    assert not any(own or leading for (_, depth, own, leading) in +counts if depth == 1)


def fold_with_tactics(folder, game, plans, recipe=None):
    """The labels of a game when its recipe names some plans "Trick"."""
    recipe = (recipe or as_data(built_in_recipe("default"))) | {"tactics": [{"name": "Trick", "plans": plans}]}
    (folder / "named.yaml").write_text(yaml.safe_dump(recipe))
    return statefold.fold(game, recipe=folder / "named.yaml")


def test_a_named_avoidance_reaches_the_later_groups_at_its_root(tmp_path):
    first = statefold.fold("five-mens-morris").tactics(where=depths(3, 3)).tactics[0]
    assert all(plan.get("defence") for plan in first.plans)
    labels = fold_with_tactics(tmp_path, "five-mens-morris", first.plans).labels()
    assert {label.pattern for label in labels if label.text.endswith(": Trick")} == {"avoidance"}
    leading = [label for label in labels if label.text.endswith(", leading to Trick")]
    assert {label.pattern for label in leading} == {"goal", "fork", "avoidance"}
    assert min(label.depth for label in leading) == 4


def test_a_named_avoidance_reaches_draw_trees_marks_and_merges(tmp_path):
    block = {"attack": [{"roles": "closes"}], "defence": "blocks", "depth": 1}
    recipe = as_data(built_in_recipe("default"))
    recipe["patterns"] |= {
        "marked": {"root": {"pattern": "draw-tree"}, "collapse": "mark", "label": "Marked"},
        "merged": {"root": {"pattern": "marked"}, "collapse": {"merge": "pattern"}, "label": "Merged"},
    }
    recipe["steps"][-1]["rounds"] = 1
    recipe["steps"] += [{"name": name, "patterns": name} for name in ("marked", "merged")]
    labels = fold_with_tactics(tmp_path, "tic-tac-toe", [block], recipe).labels()
    leading = {label.pattern for label in labels if label.text.endswith(", leading to Trick")}
    assert leading == {"draw-tree", "marked", "merged"}


def test_an_action_sequence_is_told_as_in_the_thesis(folded):
    view = folded("five-mens-morris")
    main = sequence_of(view, "B..WWB.WWBWB....:b@6")
    assert [action.move for action in main.saving] == ["a5-a3"]
    told = [turn.played.redescribed for turn in main.turns if turn.played.mover == main.winner]
    assert told[:2] == ["slides out of its mill", "slides back and takes the piece blocking its two-in-a-line"]
    assert [turn.played.absolute for turn in main.turns[1:4:2]] == ["slides b3 to a3", "slides a3 to b3 and takes d4"]
    other = main.turns[0].branches[0].move
    branch = sequence_of(view, "B..WWB.WWBWB....:b@6", [other])
    assert (branch.turns[0].played.move, len(branch.turns), branch.turns[-1].played.plies) == (other, 6, 1)


def test_boards_are_real_ones_once_a_recipe_has_merged_nodes(folded):
    view = folded("tic-tac-toe", "XOXO.....", "off", "appendix-a")
    wins = Selection(scope="made", where=("pattern=goal", "depth=1"))
    tactics = TacticList(view, sort_into_tactics(view, wins.gallery(view)))
    members = tactics.members(tactics.at_rank(1), 0, 60).boards
    missed = judged_boards(wins.contrast(view), [], "missed", 0, 60).boards
    turns = sequence_of(view, f"{members[0].board.notation}@{members[0].made}").turns
    assert len(turns) == 1
    assert {each.board for each in members} <= {each.board for each in missed}
    assert {view.real.value(view.game.parse(each.board.notation)).plies for each in missed} == {1}
    assert view.folding.derived
