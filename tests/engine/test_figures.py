"""The figures of Roberts, Use-Driven Concept Formation (2010), and those computed independently from its rules."""

from collections import Counter
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import yaml

import statefold
from statefold.outcomes import FIRST_WINS, SECOND_WINS
from statefold.rules.registry import listings
from statefold.views.galleries import Gallery
from statefold.views.pictures import PictureRequest, build_picture

FIVE, SIX = "five-mens-morris", "six-mens-morris"

# The benchmarks check the larger games.
QUICK = [name for name, each in listings().items() if each.classes < 90_000 or name.endswith("-mens-morris")]


def sizes(folding):
    return " ".join(f"{step.positions}/{step.edges}" for step in folding.steps)


@pytest.mark.parametrize(
    ("game", "start", "symmetry", "expected"),
    [
        ("tic-tac-toe", "XOXO.....", "off", "85/143 58/69 30/37 15/14 1/0"),
        ("tic-tac-toe", None, "on", "765/2096 591/1075 292/532 255/401 156/257 112/176 72/102 39/38 25/24 1/0"),
        ("tic-tac-toe", None, "off", "5478/16167 4306/8305 2070/4029 1802/3021 1090/1937 774/1325 484/753 248/257 "
         "150/157 1/0"),
        ("lose-tic-tac-toe", None, "on", "765/2096 630/1727 626/1681 577/1465 461/1113 444/1031 300/617 164/284 "
         "145/231 52/77 20/22 13/12 4/3 2/1 1/0"),
        ("lose-tic-tac-toe", None, "off", "5478/16167 4536/13385 4516/13045 4194/11397 3338/8641 3218/8005 "
         "2126/4761 1102/2145 970/1737 328/557 104/121 70/69 10/9 2/1 1/0"),
        ("pong-hau-ki", None, "off", "56/76 44/56 40/52"),
        ("pong-hau-ki", None, "on", "30/38 24/28 22/26"),
    ],
)  # fmt: skip
def test_sizes_step_by_step(game, start, symmetry, expected):
    assert sizes(statefold.fold(game, start=start, symmetry=symmetry)) == expected


def test_fork_alone_figure_3_5(tmp_path):
    recipe = yaml.safe_load((Path(statefold.__file__).parent / "engine/folding/recipes/default.yaml").read_text())
    recipe["steps"] = [{"name": name, "patterns": name} for name in ("goal", "fork", "avoidance")]
    (tmp_path / "apart.yaml").write_text(yaml.safe_dump(recipe, sort_keys=False))
    folding = statefold.fold("tic-tac-toe", start="XOXO.....", symmetry="off", recipe=tmp_path / "apart.yaml")
    assert sizes(folding).split()[:3] == ["85/143", "58/69", "46/54"]


def test_tic_tac_toe_groups():
    for_x_and_o = {
        ("goal", "decision-point"): [(181, 101), (21, 5), (7, 3)],
        ("goal", "fixed-choice"): [(26, 13), (0, 0), (0, 1)],
        ("goal", "forced-avoidance-root"): [(0, 0), (16, 9), (3, 4)],
        ("fork", "fork"): [(45, 14), (1, 0)],
        ("fork", "forced-avoidance-root"): [(0, 0), (11, 5)],
        ("avoidance", "forced"): [(74, 50), (3, 0), (1, 0)],
        ("avoidance", "multi-choice"): [(0, 0), (20, 5), (4, 2)],
    }
    expected = {
        (*kind, depth, winner): count
        for kind, rounds in for_x_and_o.items()
        for depth, counts in enumerate(rounds, 1)
        for winner, count in zip(("first", "second"), counts, strict=True)
        if count
    } | {("draw-tree", None, depth, None): count for depth, count in enumerate([68, 20, 1], 1)}
    assert {
        (x.pattern, x.variant, x.depth, x.winner): x.count for x in statefold.fold("tic-tac-toe").labels()
    } == expected


def test_lose_tic_tac_toe_leaves_figure_5_4(folded):
    game = folded("lose-tic-tac-toe")
    view = build_picture(game, PictureRequest(9))
    assert (len(view.nodes), len(view.edges)) == (52, 77)
    outcomes = Counter(game.folding.labels[node.label].outcome for node in view.nodes)
    assert (outcomes["second"], outcomes["draw"], outcomes["first"]) == (31, 5, 1)


def test_pong_hau_ki_has_four_endings_and_eight_loops(folded):
    game = folded("pong-hau-ki", symmetry="off")
    assert Gallery(game, 0, "positions", {"pattern": ["ending"]}).table([]).total.off == 4
    graph = nx.DiGraph(edge[:2] for edge in build_picture(game, PictureRequest(1)).edges)
    inner = {node for node in graph if graph.out_degree(node)}
    loops = [loop for loop in nx.simple_cycles(graph, length_bound=6) if len(loop) == 6]
    assert (len(inner), len(loops)) == (40, 8)
    assert set().union(*loops) == inner


@pytest.mark.parametrize("name", QUICK)
def test_the_catalogue_lists_true_sizes(name):
    listing = listings()[name]
    assert statefold.fold(name, symmetry="off").steps[0].positions == listing.positions
    assert statefold.fold(name).steps[0].positions == listing.classes


@pytest.mark.parametrize(
    ("name", "whole", "classes", "longest", "steps", "last", "avoidances"),
    [
        (FIVE, "17844721/112642520", 1_120_745, 74, 34, "1133041/3947776", (839_912, 119, 17)),
        (SIX, "42372745/261447944", 2_660_288, 119, 42, "1961705/5948456", (1_524_192, 187, 21)),
    ],
)
def test_morris(folded, name, whole, classes, longest, steps, last, avoidances):
    folding = statefold.fold(name, symmetry="off")
    first, *_, final = sizes(folding).split()
    assert (first, len(folding.steps) - 1, final) == (whole, steps, last)
    assert statefold.fold(name).steps[0].positions == classes
    assert statefold.value(name).value == "draw"
    assert folded(name).positions.solution.plies.max() == longest
    labels = folding.labels(visible=True)
    assert {label.pattern for label in labels} == {"avoidance"}
    assert (sum(label.count for label in labels), len(labels), max(label.depth for label in labels)) == avoidances


def test_five_mens_morris_first_steps():
    assert sizes(statefold.fold(FIVE, symmetry="off")).split()[1:3] == ["15678845/97442344", "15229613/95506528"]


def test_six_mens_morris_values_are_gamesman_ones(folded):
    game = folded(SIX)
    winners, weights = game.positions.solution.winners, game.space.countings["off"].weights
    mine = np.where(game.space.movers == 0, FIRST_WINS, SECOND_WINS)
    counts = [
        int(weights[which].sum()) for which in (winners == mine, (winners != mine) & (winners != 0), winners == 0)
    ]
    assert counts == [23_392_364, 15_520_996, 3_459_385]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (FIVE, {"4v5": 19_928, "5v4": 16_208, "5v5": 521_960}),
        (SIX, {"4v5": 15_728, "5v4": 15_728, "5v5": 7_392, "5v6": 65_624, "6v5": 60_288, "6v6": 435_160}),
    ],
)
def test_sliding_positions_table_6_2(folded, name, expected):
    game = folded(name, symmetry="off")
    rows = Gallery(game, game.last_step, "positions", {"phase": ["sliding"]}).table(["pieces"]).rows
    assert {row.values[0]: row.counts.off for row in rows if row.counts.off} == expected
    assert round(next(row.unfolded for row in rows if row.values == ["5v5"]), -5) == {FIVE: 3e6, SIX: 4e6}[name]


@pytest.mark.parametrize("symmetry", ["on", "simple", "off"])
def test_forced_avoidances_table_6_3(folded, symmetry):
    filters = {"pattern": ["avoidance"], "variant": ["forced"], "winner": ["second"], "win_kind": ["capture"]}
    table = Gallery(folded(FIVE, symmetry=symmetry), 34, "visible", filters).table(["depth"])
    assert [int(row.values[0]) for row in table.rows] == list(range(3, 15))
    counts = [row.counts for row in table.rows] + [table.total]
    assert [c.off for c in counts] == [1008, 6088, 20464, 8496, 7248, 3696, 1776, 416, 368, 96, 32, 16, 49_704]
    assert [c.simple for c in counts] == [128, 762, 2564, 1064, 906, 464, 224, 52, 46, 12, 4, 2, 6_228]
    assert [c.on for c in counts] == [64, 381, 1282, 532, 453, 232, 112, 26, 23, 6, 2, 1, 3_114]


@pytest.mark.parametrize("name", [name for name in QUICK if listings()[name].family != "puzzles"])
def test_the_default_recipe_agrees_with_the_solver(folded, name):
    game = folded(name)
    groups, solution, labels = game.folding.groups, game.positions.solution, game.folding.labels
    roots = np.repeat(np.arange(len(game.space)), np.diff(groups.offsets))
    leaves = np.array([label.collapse == "leaf" for label in labels])[groups.labels]
    winners = np.array([{"first": FIRST_WINS, "second": SECOND_WINS}.get(x.outcome, 0) for x in labels])[groups.labels]
    assert leaves.any()
    assert (winners == solution.winners[roots])[leaves].all()
    # A depth counts the winner's moves.
    won = winners != 0
    plies, winner_moves_first = solution.plies[roots[won]], winners[won] == FIRST_WINS << game.space.movers[roots[won]]
    depths = np.array([label.depth or 0 for label in labels])[groups.labels[won]]
    assert (depths == (plies + winner_moves_first) // 2).all()
