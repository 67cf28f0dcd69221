"""The recipes that ship, and what the language does at its edges."""

from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest

import statefold
from statefold.engine.positions import as_keys
from statefold.views.galleries import Gallery
from statefold.views.group_moves import list_group_moves
from statefold.views.inspection import inspect_position
from statefold.views.pictures import PictureRequest, build_picture


def sizes(folding):
    return " ".join(f"{step.positions}/{step.edges}" for step in folding.steps)


@pytest.fixture
def run(tmp_path):
    def fold(pattern, game="tic-tac-toe", **options):
        (tmp_path / "pattern.yaml").write_text(f"name: mine\nlabel: Mine\n{pattern}")
        return statefold.fold(game, recipe=tmp_path / "pattern.yaml", **options)

    return fold


def test_selective_figure_5_6(folded):
    expected = "626/1681 590/1559 518/1293 510/1237 378/802 259/457 258/450 173/248 142/193 142/193 31/33 29/31"
    assert sizes(statefold.fold("lose-tic-tac-toe", recipe="selective")).endswith(expected)
    game = folded("lose-tic-tac-toe", recipe="selective")
    wins = Gallery(game, 13, "positions", {"winner": ["first"], "pattern": ["fork"]}).page(0, 9).exhibits
    squares = [{0, 1, 3, 4}, {1, 2, 4, 5}, {3, 4, 6, 7}, {4, 5, 7, 8}]
    assert [{i for i, cell in enumerate(win.board.cells) if cell == "X"} in squares for win in wins] == [True] * 3
    for reply, reflection in (("O...X....", "c1"), (".O..X....", "b1")):
        assert [move.move for move in inspect_position(game, reply, 13).moves if move.cut_at is None] == [reflection]


def test_appendix_a():
    folding = statefold.fold("tic-tac-toe", start="XOXO.....", recipe="appendix-a")
    assert (folding.symmetry, sizes(folding).split()[:3]) == ("off", ["85/143", "58/69", "46/54"])
    made = {label.pattern for label in statefold.fold("tic-tac-toe", recipe="appendix-a").labels()}
    assert len(made) == 7


def test_motion_chapter_4(folded):
    game = folded("pong-hau-ki", recipe="motion")
    assert [step.positions for step in game.steps()] == [56, 44, 28, 12, 6]
    loops = [
        node
        for node in build_picture(game, PictureRequest(3)).nodes
        if game.folding.labels[node.label].pattern == "loop"
    ]
    films = [[board.notation for board in inspect_position(game, loop.id, 3).film] for loop in loops]
    assert [(len(film), film[0] == film[-1]) for film in films] == [(7, True)] * 8
    assert len(set().union(*films)) == 40
    for film in films:
        keys = [game.game.parse(board) for board in film]
        assert all(b in game.game.expand(as_keys(a)).children for a, b in pairwise(keys))
    assert list_group_moves(game, 3).links == list_group_moves(game, 4).links == {"a1-c1": 8}


def test_same_board_section_4_1(folded):
    game = folded("pong-hau-ki", recipe="same-board")
    drawn = build_picture(game, PictureRequest(1))
    assert len({node.board.cells for node in drawn.nodes}) == len(drawn.nodes) == 30
    assert {member.board.notation for member in inspect_position(game, "BB.WW:w~1", 1).members} == {
        "BB.WW:b",
        "BB.WW:w",
    }


def test_a_capture_as_the_goal(folded):
    game = folded("five-mens-morris", recipe="first-capture")
    for exhibit in Gallery(game, 1, "made", {}).page(1000, 20).exhibits:
        assert {mark.taken >= 0 for mark in exhibit.marks if mark.role == "key"} == {True}


def test_a_count_of_pieces_as_the_goal(run):
    folding = run("moves: {third: {to: {pieces: {mover: 3}}}}\ncollapse: {leaf: third, outcome: mover}")
    assert folding.steps[1].positions == 1 + 3 + 12 + 38 + 108


@pytest.mark.parametrize(("symmetric", "setting", "count"), [("true", "on", 1), ("true", "off", 4), ("false", "on", 1)])
def test_a_painted_board_holds_under_symmetry_or_as_drawn(run, symmetric, setting, count):
    folding = run(f"root: {{board: {{cells: t../.../..., symmetric: {symmetric}}}}}\ncollapse: mark", symmetry=setting)
    assert (folding.steps[1].groups, folding.symmetry) == (count, setting if symmetric == "true" else "off")


def test_a_label_can_give_a_branchs_depth(tmp_path):
    (tmp_path / "recipe.yaml").write_text("""
name: depths
patterns:
  goal: {moves: {w: {to: {winner: mover}}}, collapse: {leaf: w, outcome: mover}, label: Goal}
  avoid: {moves: {losing: {to: {winner: opponent}}}, collapse: {absorb: losing}, label: "{losing.depth} for {opponent}"}
  fork: {moves: {l: {to: {winner: opponent}, count: all}}, collapse: {leaf: l, outcome: opponent}, label: Fork}
steps: [{name: a, patterns: goal}, {name: b, patterns: fork}, {name: c, patterns: goal}, {name: d, patterns: avoid}]
""")
    labels = statefold.fold("tic-tac-toe", recipe=tmp_path / "recipe.yaml").labels()
    assert {x.text for x in labels if x.pattern == "avoid"} == {"1 for X", "1 for O", "2 for X", "2 for O"}


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("collapse: mark", "56/76 56/76"),
        ("collapse: {leaf: [], outcome: none}", "56/76 1/0"),
        ("collapse: {merge: []}", "56/76 1/0"),
        ("root: {not: {}}\ncollapse: mark", "56/76"),
        ("root: {pattern: mine}\ncollapse: mark", "56/76"),
    ],
    ids=["everything", "everything as a leaf", "everything merged", "nothing", "itself"],
)
def test_extreme_patterns(run, pattern, expected):
    assert sizes(run(pattern, "pong-hau-ki", symmetry="off")) == expected


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        (
            "shape: {nodes: {a: {}, b: {}, c: {}}, moves: [[b, c]]}\ncollapse: mark",
            "line 3: .*no moves join 'b' to the root",
        ),
        ("root: {winer: mover}\ncollapse: mark", r"line 3: .*Did you mean 'winner'"),
        ("root: {winner: oponent}\ncollapse: mark", r"line 3: .*Did you mean 'opponent'"),
        ("root: {board: {cells: mmm}}\ncollapse: mark", "has 3 points, but this game's board has 9"),
        ("root: {where: {fase: sliding}}\ncollapse: mark", "Did you mean 'phase'"),
        ("loop: {length: {max: 13}}\ncollapse: mark", "has a max from 1 to 12"),
        ("collapse: mark\ncaption: '{0.__class__}'", "line 4: .*no field called"),
        ("collapse: mark\nroot: {any: [" + "{}, " * 300 + "]}", "at most 200 tests"),
        ("collapse: mark\nroot: " + "{not: " * 60 + "{}" + "}" * 60, "nest more than 40"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_pattern_is_refused_at_its_line(run, pattern, message):
    with pytest.raises(statefold.BadInputError, match=message):
        run(pattern)


def test_overlapping_matches_each_keep_the_shared_nodes_unless_joined(run, folded):
    graph = nx.DiGraph(
        edge[:2] for edge in build_picture(folded("pong-hau-ki", symmetry="off"), PictureRequest(0)).edges
    )
    loops = list(nx.simple_cycles(graph, length_bound=6))
    joined = nx.Graph(edge for loop in loops for edge in pairwise(loop))
    assert sum(map(len, loops)) > len(joined)
    for join, groups in (("false", len(loops)), ("true", nx.number_connected_components(joined))):
        step = run(f"loop: {{length: 6}}\ncollapse: {{contract: [], join: {join}}}", "pong-hau-ki").steps[1]
        assert (step.groups, step.positions) == (groups, len(graph) - len(joined) + groups)


def test_a_search_past_its_budget_stops(run):
    with pytest.raises(statefold.TooLargeError, match="visits"):
        run("loop: {length: 9}\ncollapse: mark")


def test_editing_a_step_takes_only_the_steps_from_there(tmp_path):
    def steps_taken(last):
        (tmp_path / "recipe.yaml").write_text(f"""
name: edited
patterns:
  one: {{moves: {{w: {{to: {{winner: mover}}}}}}, collapse: {{leaf: w, outcome: mover}}, label: Resumed}}
  two: {{moves: {{same: {{to: {{leaf: true}}}}}}, collapse: {{merge: label, among: same}}, label: Merged}}
  three: {{root: {last}, collapse: mark, label: Last}}
steps: [{{name: One, patterns: one}}, {{name: Two, patterns: two}}, {{name: Three, patterns: three}}]
""")
        details = set()
        statefold.fold(
            "tic-tac-toe", recipe=tmp_path / "recipe.yaml", progress=lambda _, __, detail="": details.add(detail)
        )
        return details & {"One", "Two", "Three"}

    assert steps_taken("{leaf: true}") == {"One", "Two", "Three"}
    assert steps_taken("{leaf: false}") == {"Three"}


def test_an_attribute_is_a_test(run):
    assert run("root: {where: {placed: 2}}\ncollapse: mark", symmetry="off").steps[1].groups == 9 * 8


def test_a_merge_by_links_joins_the_loops_round_one_triangle(tmp_path):
    motion = (Path(statefold.__file__).parent / "engine/folding/recipes/motion.yaml").read_text()
    by_links = motion.replace("collapse: {merge: class}", "root: {pattern: loop}\n    collapse: {merge: links}")
    (tmp_path / "recipe.yaml").write_text(by_links)
    last = statefold.fold("pong-hau-ki", recipe=tmp_path / "recipe.yaml").steps[-1]
    assert (last.groups, last.positions) == (2, 2 + 4)
