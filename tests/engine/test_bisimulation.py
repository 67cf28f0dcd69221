"""The two bisimulation recipes, against the definition, read back from `.aut` exports."""

import re
from random import Random

import numpy as np
import pytest

import statefold
from statefold.engine.folding.refinement import SILENT as SILENT_ACTION
from statefold.engine.folding.refinement import bisimilar
from statefold.views.inspection import inspect_position
from statefold.views.pictures import PictureRequest, build_picture
from support.bisimulation import classes_by_signatures, plain_classes, random_system

SILENT = {"bisimulation": (), "branching-bisimulation": ("tau", "i")}


def aut(transitions, states, first=0):
    lines = [f'({source},"{label}",{target})\n' for source, label, target in transitions]
    return f"des ({first},{len(lines)},{states})\n" + "".join(lines)


def parsed(text):
    """The first state, the number of states, and the transitions."""
    first, count, states = map(int, re.match(r"des \((\d+),(\d+),(\d+)\)\n", text).groups())
    transitions = [(int(a), label, int(b)) for a, label, b in re.findall(r'^\((\d+),"(.*)",(\d+)\)$', text, re.M)]
    assert len(transitions) == count
    return first, states, transitions


def fold_text(folder, name, text, recipe):
    (folder / name).write_text(text)
    return statefold.fold(folder / name, recipe=recipe)


def classes_in(folding):
    """The names of the states that each node of the last view opens into."""
    folded = folding._folded
    last = folded.last_step

    def members(node):
        if not node.made:
            return [node]
        return build_picture(folded, PictureRequest(last, [f"{node.id}@{node.made}"])).nodes

    return {frozenset(each.id for each in members(node)) for node in build_picture(folded, PictureRequest(last)).nodes}


def check_against_the_definition(folder, recipe, seed):
    states, transitions = random_system(Random(seed), most_states=9)
    silent = SILENT[recipe]
    folding = fold_text(folder, f"{seed}.aut", aut(transitions, len(states)), recipe)
    classes = plain_classes(states, transitions, lambda _: 0, silent)
    assert classes_in(folding) == {frozenset(map(str, each)) for each in classes}

    class_of = {state: each for each in classes for state in each}
    quotient = {(class_of[s], "tau" if a in silent else a, class_of[t]) for s, a, t in transitions}
    quotient = {(s, a, t) for s, a, t in quotient if not (a in silent and s == t)}
    assert (folding.steps[-1].positions, folding.steps[-1].edges) == (len(classes), len(quotient))

    # Beside the original, each exported state must fall in a different class, and move just as that class does.
    first, count, exported = parsed(folding.export(format="aut", step=-1))
    shift = len(states)
    both = transitions + [(s + shift, a, t + shift) for s, a, t in exported]
    joint = plain_classes(range(shift + count), both, lambda _: 0, silent)
    standing_for = {max(each) - shift: each - {max(each)} for each in joint}
    assert set(standing_for.values()) == classes
    assert standing_for[first] == class_of[0]
    assert len(exported) == len(quotient)
    assert {(standing_for[s], "tau" if a in silent else a, standing_for[t]) for s, a, t in exported} == quotient


@pytest.mark.parametrize("recipe", SILENT)
@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 60), marks=pytest.mark.thorough)], ids=str)
def test_the_last_view_is_the_quotient(tmp_path, recipe, seeds):
    for seed in seeds:
        check_against_the_definition(tmp_path, recipe, seed)


@pytest.mark.parametrize("seeds", [range(30), pytest.param(range(30, 1000), marks=pytest.mark.thorough)], ids=str)
def test_refinement_on_larger_systems(seeds):
    numbers = {"tau": SILENT_ACTION, "i": SILENT_ACTION, "a": 1, "b": 2}
    for seed in seeds:
        states, transitions = random_system(Random(seed), most_states=200)
        columns = np.array(sorted((s, numbers[a], t) for s, a, t in transitions), np.int64).reshape(-1, 3).T
        blocks = bisimilar(*columns, np.zeros(len(states), np.int64))
        found = {frozenset(np.flatnonzero(blocks == block).tolist()) for block in set(blocks)}
        assert found == classes_by_signatures(states, transitions, ("tau", "i"))


def test_a_silent_move_that_loses_a_choice_stays(tmp_path):
    # a.(tau.b + c) + a.b, whose two a-moves weak bisimulation would not tell from one.
    transitions = [(0, "a", 1), (1, "tau", 2), (1, "c", 3), (2, "b", 3), (0, "a", 4), (4, "i", 5), (5, "b", 6)]
    folding = fold_text(tmp_path, "a.aut", aut(transitions, 7), "branching-bisimulation")
    assert classes_in(folding) == set(map(frozenset, ["0", "1", "245", "36"]))
    assert [ply.move for ply in inspect_position(folding._folded, "2~1", 1).way] == [None, "a"]


@pytest.mark.parametrize("mark", ["shape=doublecircle", "outcome=goal"])
def test_accepting_states_and_outcomes_are_kept_apart(tmp_path, mark):
    folding = fold_text(tmp_path, "a.dot", f"digraph {{ s -> {{a b c}} [label=x]; a [{mark}] }}", "bisimulation")
    assert classes_in(folding) == set(map(frozenset, ["s", "a", "bc"]))


def test_a_quotient_of_a_quotient(tmp_path):
    (tmp_path / "both.yaml").write_text("""
format: 1
name: both
patterns:
  strong: {collapse: {merge: bisimulation}, label: Strong}
  branching: {collapse: {merge: branching-bisimulation}, label: Branching}
steps: [{name: Strong, patterns: strong}, {name: Branching, patterns: branching}]
""")
    for seed in range(5):
        states, transitions = random_system(Random(seed))
        text = aut(transitions, len(states))
        recipes = (tmp_path / "both.yaml", "branching-bisimulation")
        twice, once = (fold_text(tmp_path, "a.aut", text, recipe).steps[-1] for recipe in recipes)
        assert (twice.positions, twice.edges) == (once.positions, once.edges)


def test_a_game_s_moves_are_told_apart_by_name():
    # XOX/OXO/... has three moves, two of which win at once. Endings that one player has won are alike.
    folding = statefold.fold("tic-tac-toe", start="XOXOXO...", recipe="bisimulation")
    _, states, transitions = parsed(folding.export(format="aut", step=-1))
    assert states == 5
    assert sorted(label for _, label, _ in transitions) == ["a1", "a1", "a1", "b1", "c1", "c1", "c1"]
