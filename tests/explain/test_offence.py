"""Offence in drawn play (Roberts 2010, 4.2.5 and 7.1.3)."""

from functools import cache

import pytest

from statefold.explain.offence import offence
from statefold.explain.traps import prospects, traps


def ranking(positions, position, lookahead):
    return prospects(positions, offence(positions, lookahead), positions.game.parse(position), lookahead)


@pytest.mark.parametrize("game", ["tic-tac-toe", "lose-tic-tac-toe"])
@pytest.mark.parametrize("lookahead", [0, 1, 2])
def test_it_equals_the_definition(folded, game, lookahead):
    positions = folded(game).real

    @cache
    def chance(position, player):
        here = positions.value(positions.game.parse(position))
        safe = [chance(move.position, player) for move in here.moves if move.value == "draw"]
        if here.mover == player or not safe:
            return max(safe, default=0)
        unseen = sum(move.value == "loss" and move.plies // 2 > lookahead for move in here.moves)
        return (unseen + 0.9 * sum(safe)) / (unseen + len(safe))

    for start in ("O...X....", ".O..X....", "........."):
        if (found := ranking(positions, start, lookahead)).chances:
            assert found.chances == pytest.approx((chance(start, "X"), chance(start, "O")), abs=1e-4)
    assert found.chances[0] + found.chances[1] > 0


@pytest.mark.parametrize("lookahead", [0, 1, 2])
def test_the_corner_is_the_best_opening(folded, lookahead):
    moves = ranking(folded("tic-tac-toe").real, ".........", lookahead).moves
    assert {move.move for move in moves[:4]} == {"a1", "a3", "c1", "c3"}
    assert moves[3].chance > moves[4].chance
    assert (moves[0].losing, moves[0].replies) == (7, 8)


def test_an_opponent_that_sees_everything_never_errs(folded):
    assert ranking(folded("tic-tac-toe").real, ".........", 3).chances == (0, 0)


def test_the_loops_of_pong_hau_ki(folded):
    """Each player has a half of the drawn graph in which it attacks. A slide along the bottom gives that up."""
    positions = folded("pong-hau-ki", symmetry="off").real
    weighed = offence(positions, 0)
    leads = dict(zip(weighed.nodes.tolist(), weighed.at(weighed.nodes).argmax(axis=1).tolist(), strict=True))
    assert list(leads.values()).count(0) == list(leads.values()).count(1)
    crossings = []
    for node, leader in leads.items():
        key = int(positions.keys[node])
        moves = prospects(positions, weighed, key, 0).moves
        for move in moves:
            if leads[positions.find(move.board.notation)[1]] != leader:
                crossings.append(move.move)
                assert positions.board(key).mover == leader
                assert move.chance < moves[0].chance
    assert crossings
    assert set(crossings) <= {"a1-c1", "c1-a1"}


def test_it_runs_on_morris(folded):
    positions = folded("five-mens-morris").real
    near, start = offence(positions, 2), positions.space.starts
    assert 0.5 < near.at(start).min() <= near.chances.max() < 1
    # The deepest avoidance that good play meets is of a win in 17.
    assert [offence(positions, lookahead).at(start).any() for lookahead in (16, 17)] == [True, False]
    trap = traps(positions, near, 0, 2)[0]
    losing = [
        move
        for move in positions.value(positions.game.parse(trap.setting.board.notation)).moves
        if move.value == "loss"
    ]
    assert 0 < trap.setting.losing <= len(losing)


def test_of_very_many_safe_moves_only_the_best_are_listed(server):
    fan = "".join(f"start -> n{i} -> end; n{i} [mover=Bob]; " for i in range(2_000))
    trap = "n1999 -> slip -> won; slip [mover=Ann]; won [outcome=Ann]"
    dot = f"digraph {{ start [mover=Ann]; {fan} {trap}; end [outcome=draw] }}"
    game = server.client.post("/api/graphs", params={"name": "fan.dot"}, content=dot).raise_for_status().json()["game"]
    assert server.compute(game=game, study={"kind": "offence"})["state"] == "done"
    found = server.client.get(f"/api/games/{game}/offence", params={"at": "start"}).json()
    assert (len(found["moves"]), found["move_count"]) == (300, 2_000)
    assert (found["moves"][0]["board"]["notation"], found["moves"][0]["chance"]) == ("n1999", 0.5)
