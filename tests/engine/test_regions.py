"""The recipe `regions`: its levels, its labels and its doors. And the labels of positions that cannot be solved."""

import networkx as nx
import numpy as np
import pytest

import statefold
from statefold.errors import BadInputError
from statefold.explain.region_reports import report_region
from statefold.views.galleries import Gallery
from statefold.views.regions import doors_at, regions_at


def labels_at(folded, step):
    nodes = regions_at(folded, step).nodes
    labels, _ = folded.faces(nodes, folded.folding.groups.latest(nodes, step))
    return [folded.folding.labels[label] for label in labels]


def members(folded, step):
    """Each region's label, and its positions as they are written."""
    regions = regions_at(folded, step)
    written = np.array(folded.game.notations(folded.real.keys))
    labels = labels_at(folded, step)
    return [(label, written[regions.of_positions == place].tolist()) for place, label in enumerate(labels)]


@pytest.mark.parametrize("discs", [2, 3, 5, 8])
def test_hanoi_folds_a_disc_at_each_step(folded, discs):
    hanoi = folded(f"hanoi-{discs}", recipe="regions")
    assert [step.positions for step in hanoi.steps()] == [3**power for power in range(discs, 0, -1)]
    for step in range(1, discs):
        assert all(len({each[: discs - step] for each in held}) == 1 for _, held in members(hanoi, step))


def test_a_region_is_labelled_by_what_its_boards_share(folded):
    hanoi = folded("hanoi-5", recipe="regions")
    for label, (position, *_) in members(hanoi, 4):
        assert label.text == f"The largest disc is on peg {position[0]}"
        assert label.caption == f"Largest disc on peg {position[0]}"
    for label, (position, *_) in members(hanoi, 3):
        assert label.text == f"The largest disc is on peg {position[0]} and disc 4 is on peg {position[1]}"
    counts = Gallery(hanoi, 3, "visible", {}).labels()
    assert [each.count for each in counts] == [1] * 9


def test_a_label_says_mostly_just_where_a_board_lacks_its_fact(folded):
    rush = folded("rush-hour", recipe="regions")
    checked = set()
    for step in range(3, rush.last_step + 1):
        for label, held in members(rush, step):
            *_, fact = label.text.lower().rpartition("an upright car covers ")
            if fact == label.text.lower():
                continue
            rows = [each.split("/") for each in held]
            share = np.mean([board[6 - int(fact[1])]["abcdef".index(fact[0])] == "U" for board in rows])
            is_hedged = label.text.startswith("Mostly")
            assert share > 0.5 if is_hedged else share == 1
            checked.add(is_hedged)
    assert checked == {False, True}


def test_few_moves_cross_between_klotskis_regions(folded):
    klotski = folded("klotski", recipe="regions")
    step = next(step for step in range(1, klotski.last_step + 1) if klotski.size(step) <= 12)
    sizes = np.bincount(regions_at(klotski, step).of_positions)
    assert sizes.max() < sizes.sum() / 2
    assert len(doors_at(klotski, step)[0]) < len(klotski.real.space.targets) / 200


def test_a_plain_graph_is_cut_at_its_bridges():
    steps = statefold.fold(nx.DiGraph(nx.ring_of_cliques(5, 4)), recipe="regions").steps
    assert [(step.positions, step.edges) for step in steps[1:]] == [(5, 10)]


def test_a_regions_doors_are_the_moves_that_cross(server):
    path = "/api/games/hanoi-3/region"
    statefold.fold("hanoi-3", recipe="regions")
    region = server.client.get(path, params={"recipe": "regions", "at": "AAA~2", "step": 2}).json()
    assert (region["positions"], region["holds_start"], region["holds_goal"]) == (9, True, False)
    doors = [door for border in region["borders"] for door in border["doors"]]
    assert sorted((door["before"]["notation"], door["move"], door["after"]["notation"]) for door in doors) == [
        ("ABB", "3 to C", "CBB"),
        ("ACC", "3 to B", "BCC"),
    ]
    refusal = server.client.get(path, params={"recipe": "regions", "at": "AAA", "step": 2})
    assert refusal.status_code == 404
    assert "is not a region" in refusal.text


def test_a_region_too_small_for_a_label_is_described_when_asked(folded):
    hanoi = folded("hanoi-8", recipe="regions")
    assert {label.text for label in labels_at(hanoi, 1)} == {"Group of 3 positions"}
    region = report_region(hanoi, "CCCCCCCC~1", 5)
    assert (region.step, region.holds_goal) == (1, True)
    assert region.shared.count("is on peg C") == 3


def unsolvable_positions(folded):
    """By a search of its own, and without the endings, which have labels already."""
    space = folded.real.space
    graph = nx.DiGraph(zip(np.repeat(range(len(space)), np.diff(space.offsets)), space.targets, strict=True))
    goals = [node for node in graph if folded.folding.labels[folded.folding.first_labels[node]].text == "Solved"]
    solvable = set(goals).union(*(nx.ancestors(graph, goal) for goal in goals))
    return {node for node in graph if node not in solvable and graph.out_degree(node)}


@pytest.mark.parametrize("recipe", ["default", "regions"])
@pytest.mark.parametrize(("game", "count"), [("sokoban", 1_105), ("peg-triangle", 2_129)])
def test_every_position_that_cannot_be_solved_is_labelled(folded, game, count, recipe):
    puzzle = folded(game, symmetry="off", recipe=recipe)
    groups = puzzle.folding.groups
    says_so = np.array([label.text == "Cannot be solved" for label in puzzle.folding.labels])
    labelled = {groups.root(group) for group in np.flatnonzero(says_so[groups.labels] & (groups.steps == 1))}
    assert labelled == unsolvable_positions(puzzle)
    assert puzzle.weights[list(labelled)].sum() == count


def test_the_doors_into_what_cannot_be_solved_are_the_fatal_moves(folded):
    sokoban = folded("sokoban", recipe="regions")
    (held,) = (held for label, held in members(sokoban, sokoban.last_step) if label.text == "Cannot be solved")
    region = report_region(sokoban, f"{held[0]}~2", sokoban.last_step)
    assert region.positions == len(held) == 1_105
    assert sum(border.moves_in for border in region.borders) == 30
    assert not any(border.moves_out for border in region.borders)


@pytest.mark.parametrize("recipe", ["default", "regions"])
def test_a_trap_is_labelled_in_a_puzzle_that_never_fails(recipe):
    moves = {"start": ["goal", "left"], "left": ["right"], "right": ["left"], "goal": []}
    puzzle = statefold.space("start", moves.get, outcome={"goal": "goal"}.get)
    assert "Cannot be solved" in [label.text for label in statefold.fold(puzzle, recipe=recipe).labels()]


def test_only_a_merge_or_a_contraction_can_say_what_it_shares(tmp_path):
    file = tmp_path / "marked.yaml"
    file.write_text("format: 1\nname: marked\npatterns: {all: {collapse: mark, label: '{shared}'}}\n")
    with pytest.raises(BadInputError, match="shared"):
        statefold.fold("hanoi-2", recipe=file)
