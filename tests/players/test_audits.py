"""Audits, against a slow count on real positions that reads only the table of values."""

import io
import json
from functools import cache
from itertools import pairwise
from random import Random

import networkx as nx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import statefold
from statefold.errors import BadInputError
from statefold.formats.graph import Limits
from statefold.formats.policy_tables import read_policy_table
from support.commands import run

CELLS = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"]
WORTH = {"win": 1, "draw": 0, "loss": -1}


@cache
def tic_tac_toe():
    return statefold.fold("tic-tac-toe")


@cache
def rows():
    return {row["position"]: row for row in statefold.fold("tic-tac-toe", symmetry="off").table().to_pylist()}


def children(position):
    mover = rows()[position]["mover"]
    empty = [i for i, cell in enumerate(position) if cell == "."] if rows()[position]["best_moves"] else []
    return {CELLS[i]: position[:i] + mover + position[i + 1 :] for i in empty}


def bad_moves(position):
    worth = WORTH[rows()[position]["value"]]
    return [move for move, child in children(position).items() if -WORTH[rows()[child]["value"]] < worth]


def perfect(position):
    return rows()[position]["best_moves"][0]


def first_empty(position):
    return CELLS[position.index(".")]


def blind_to(lines):
    """Perfect, unless the opponent has two on one of some lines."""

    def policy(position):
        other = "XO".replace(rows()[position]["mover"], "")
        is_threat = any(sorted(position[i] for i in line) == [".", other, other] for line in lines)
        return bad_moves(position)[0] if is_threat and bad_moves(position) else perfect(position)

    return policy


def own_play(policy, side):
    """The plies to each position that a side's play reaches against every reply."""
    depths = {"." * 9: 0}
    waiting = list(depths)
    for position in waiting:
        for move, child in children(position).items():
            if child not in depths and (rows()[position]["mover"] != side or move == policy(position)):
                depths[child] = depths[position] + 1
                waiting.append(child)
    return depths


def test_counts_and_the_shortest_defeats_agree_with_a_plain_search():
    audit = tic_tac_toe().audit(first_empty)
    matters = {position for position in rows() if bad_moves(position)}
    blunders = {position for position in matters if first_empty(position) in bad_moves(position)}
    plays = {side: own_play(first_empty, side) for side in "XO"}
    reached = {position for side in "XO" for position in plays[side] if rows()[position]["mover"] == side}
    assert (audit.everywhere.positions, audit.everywhere.blunders) == (len(matters), len(blunders))
    assert (audit.own_play.positions, audit.own_play.blunders) == (len(matters & reached), len(blunders & reached))
    assert sum(label.everywhere.blunders for label in audit.labels) == len(blunders)
    assert sum(label.own_play.blunders for label in audit.labels) == len(blunders & reached)
    assert {each.position: each.in_own_play for each in audit.blunders} == {each: each in reached for each in blunders}
    for each in audit.blunders:
        assert each.move == first_empty(each.position)
        assert not set(each.best_moves) & set(bad_moves(each.position))

    assert [defeat.player for defeat in audit.defeats] == ["second", "first"]
    for defeat, side in zip(audit.defeats, "OX", strict=True):
        lost = [p for p in plays[side] if (rows()[p]["mover"], rows()[p]["plies"]) == (side, 0)]
        line = [defeat.start, *(move.position for move in defeat.moves)]
        assert len(defeat.moves) == min(map(plays[side].get, lost))
        assert line[-1] in lost
        for move, (before, after) in zip(defeat.moves, pairwise(line), strict=True):
            assert children(before)[move.move] == after
            assert not move.by_policy or move.move == first_empty(before)
    assert "As O it should draw, but loses in 5 plies." in str(audit)
    assert audit.gallery(limit=7).svg.count("Plays ") == 7


@pytest.mark.parametrize(
    ("policy", "name"),
    [
        (blind_to([(0, 4, 8)]), "the line a3-b2-c1 is two of the opponent's"),
        (blind_to([(0, 3, 6), (1, 4, 7), (2, 5, 8)]), "columns with two of the opponent's"),
        (lambda position: "a1" if position == "X...O...X" else perfect(position), "the position 'X...O...X'"),
    ],
    ids=["a line", "columns", "a position"],
)
def test_a_planted_blind_spot_is_named(policy, name):
    audit = tic_tac_toe().audit(policy)
    assert name in audit.summary.partition("Its blind spot")[2]
    if len(audit.blunders) > 1:
        assert (audit.concepts.precision, audit.concepts.recall) == (1, 1)
        assert all(each.strokes for each in audit.blunders)


@pytest.mark.thorough
def test_a_blind_spot_that_is_a_label_is_found_under_it():
    def policy(position):
        is_fork = (rows()[position]["pattern"], rows()[position]["depth"], rows()[position]["mover"]) == (
            "goal",
            2,
            "X",
        )
        return bad_moves(position)[0] if is_fork and bad_moves(position) else perfect(position)

    audit = tic_tac_toe().audit(policy)
    failed = [label for label in audit.labels if label.everywhere.blunders]
    assert {(label.text.partition(",")[0], label.everywhere.rate) for label in failed} == {("A two-move win for X", 1)}
    assert "Its blind spot" in audit.summary


def test_weights_are_chances_unless_it_is_greedy():
    def policy(position):
        return dict.fromkeys(bad_moves(position)[:1], 1) | {perfect(position): 3}

    folding = statefold.fold("tic-tac-toe", start="X...O....")
    assert folding.audit(policy).everywhere.rate == pytest.approx(1 / 4)
    greedy = folding.audit(policy, greedy=True)
    assert (greedy.everywhere.blunders, greedy.defeats, greedy.concepts) == (0, [], None)


def test_a_sample_says_so_and_still_follows_its_own_play():
    sampled = tic_tac_toe().audit(first_empty, player="second", most=1_000)
    reached = [p for p in own_play(first_empty, "O") if rows()[p]["mover"] == "O" and bad_moves(p)]
    assert sampled.estimated
    assert sampled.everywhere.positions < 500
    assert sampled.own_play.positions == len(reached)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda: "b2", "plays 'b2', which is not legal"),
        (lambda: {"a1": 1, "b2": 0.1}, "plays 'b2', which is not legal"),
        (lambda: None, "no move"),
        (lambda: {"a1": 0}, "no move"),
        (lambda: {"a1": float("nan")}, "A weight is a number"),
        (lambda: {}["absent"], "raised KeyError"),
    ],
)
def test_an_illegal_or_missing_move_names_the_position(answer, message):
    with pytest.raises(BadInputError, match=message) as raised:
        tic_tac_toe().audit(lambda position: answer() if position == ".X..O...." else perfect(position))
    assert ".X..O...." in str(raised.value)


@pytest.mark.thorough
def test_a_table_in_any_form_gives_the_function_s_audit(tmp_path):
    folding = statefold.fold("tic-tac-toe", start="XO..X....")
    moves = {position: first_empty(position) for position in rows() if children(position)}
    sheet = "".join(f"{position.lower()};{move.upper()}\r\n" for position, move in moves.items())
    (tmp_path / "policy.csv").write_text(f"My policy\r\n\r\nPosition;Move\r\n{sheet}")
    expected = folding.audit(first_empty)
    assert expected.blunders
    for table in (moves, tmp_path / "policy.csv", pa.table({"position": list(moves), "move": list(moves.values())})):
        assert folding.audit(table).blunders == expected.blunders
    del moves["XO..X...O"]
    with pytest.raises(BadInputError, match=r"no move for 'XO\.\.X\.\.\.O'"):
        folding.audit(moves)
    with pytest.raises(BadInputError, match=r"entry \d+: In 'XO\.\.X\.\.\.O', the policy plays 'z9'"):
        folding.audit(moves | {"XO..X...O": "z9"})


@pytest.mark.parametrize(("game", "suffix"), [("tic-tac-toe", "csv"), ("pong-hau-ki", "parquet"), ("hanoi-3", "csv")])
def test_statefold_s_own_table_is_a_perfect_policy(tmp_path, game, suffix):
    folding = statefold.fold(game)
    folding.write_table(tmp_path / f"best.{suffix}")
    audit = folding.audit(tmp_path / f"best.{suffix}")
    assert (audit.everywhere.blunders, audit.defeats) == (0, [])


def test_a_table_past_the_limit_is_refused_before_it_is_unpacked():
    file = io.BytesIO()
    pq.write_table(pa.table({"position": ["."] * 1_001, "move": ["a"] * 1_001}), file)
    with pytest.raises(statefold.TooLargeError, match="more than 1,000 rows"):
        read_policy_table(file.getvalue(), "policy.parquet", Limits(positions=1_000))


def test_a_policy_that_keeps_the_win_and_never_finishes_is_beaten_by_repetition():
    folding = statefold.fold("hanoi-3", symmetry="off")
    best = {row["position"]: row["best_moves"] for row in folding.table().to_pylist()}
    line = ["AAA"]
    for _ in range(3):
        line.append(statefold.value("hanoi-3", line[-1]).moves[0].position)
    back = next(move.move for move in statefold.value("hanoi-3", line[3]).moves if move.position == line[2])
    audit = folding.audit(best | {line[3]: back})
    assert [(each.position, each.result) for each in audit.blunders] == [(line[3], "stall")]
    assert [move.position for move in audit.defeats[0].moves] == [*line[1:], line[2]]
    assert audit.defeats[0].end == "repetition"


@pytest.mark.parametrize("seed", range(8))
def test_the_shortest_defeat_in_a_game_with_cycles(seed):
    random = Random(seed)
    graph = nx.DiGraph()
    for node in range(24):
        ending = {"outcome": random.choice(["first", "first", "first", "draw"])} if node > 20 else {}
        graph.add_node(str(node), mover=random.choice(["first", "first", "second"]), **ending)
        for child in [] if ending else random.sample(range(24), 2):
            graph.add_edge(str(node), str(child), label=f"m{child}")
    space = statefold.graph(graph, starts=["0"])
    folding = statefold.fold(space)
    chosen = {node: random.choice(list(graph[node])) for node in graph if graph[node]}
    start = statefold.value(space, "0")
    aim = WORTH[start.value] * (1 if graph.nodes["0"]["mover"] == "first" else -1)

    def plies_to_defeat(line):
        node = line[-1]
        if node in line[:-1] or not graph[node]:
            return len(line) - 1 if (graph.nodes[node].get("outcome") == "first") < aim else 99
        replies = [chosen[node]] if graph.nodes[node]["mover"] == "first" else graph[node]
        return min(plies_to_defeat([*line, child]) for child in replies)

    defeats = folding.audit(lambda node: f"m{chosen[node]}", player="first").defeats
    assert (len(defeats[0].moves) if defeats else 99) == plies_to_defeat(["0"])


@pytest.mark.thorough
def test_an_openspiel_policy_is_audited_on_its_own_game_and_on_the_catalogue_s():
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.policy import FirstActionPolicy

    game = pyspiel.load_game("tic_tac_toe")
    expected = tic_tac_toe().audit(first_empty)
    for folding in (tic_tac_toe(), statefold.fold(statefold.openspiel(game))):
        audit = folding.audit(FirstActionPolicy(game))
        assert (audit.everywhere, audit.own_play) == (expected.everywhere, expected.own_play)
    evenly = tic_tac_toe().audit(lambda position: list(children(position)), player="first")
    assert tic_tac_toe().audit(pyspiel.UniformPolicy(), player="first").everywhere == evenly.everywhere
    with pytest.raises(BadInputError, match="has other moves"):
        statefold.fold("pong-hau-ki").audit(FirstActionPolicy(game))


@pytest.mark.thorough
def test_the_command_and_the_server_give_the_same_audit(server, tmp_path):
    sheet = "position,move\n" + "".join(f"{each},{first_empty(each)}\n" for each in rows() if children(each))
    (tmp_path / "policy.csv").write_text(sheet)
    printed = json.loads(
        run("audit", "tic-tac-toe", str(tmp_path / "policy.csv"), "--player", "first", "--json").stdout
    )
    server.compute(game="tic-tac-toe")
    path = "/api/games/tic-tac-toe/audit"
    served = server.client.post(path, params={"player": "first"}, content=sheet).json()
    assert [served[name] for name in ("summary", "labels")] == [printed[name] for name in ("summary", "labels")]
    assert served["everywhere"]["blunders"] > 0
    refused = server.client.post(path, content=sheet.replace("\n.........,a3", "\n.........,d4")).json()["error"]
    assert (refused["line"], "'.........'" in refused["message"]) == (2, True)
