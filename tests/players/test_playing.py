"""The plain players, matches, reviews and drills."""

from random import Random

import pytest

import statefold
from statefold.explain.offence import offence
from statefold.players.contests import play
from statefold.players.navigator import Navigator
from statefold.players.plain import Lookahead, RandomPlayer, TrapSetter
from support.commands import run

TTT = "/api/games/tic-tac-toe"


def choices(folded, player, position):
    game = folded("tic-tac-toe").game
    rules, key = Navigator(game), game.parse(position)
    names = dict(zip(rules.state(key).children, rules.move_names(key), strict=True))
    return {names[player.choose(key, Random(seed)).child] for seed in range(60)}


@pytest.mark.parametrize(
    ("moves", "position", "played"),
    [
        (0, "XX.OO....", {"c3", "c2", "a1", "b1", "c1"}),
        (1, "XX.OO....", {"c3"}),
        (1, "X...O...X", {"b3", "c3", "a2", "c2", "a1", "b1"}),
        (2, "X...O...X", {"b3", "a2", "c2", "b1"}),
        (None, "XO.X.....", {"a1"}),
        (None, "XOXXO...O", {"a1"}),
    ],
)
def test_lookahead_sees_so_far_and_perfect_play_hurries_or_delays(folded, moves, position, played):
    assert choices(folded, Lookahead(folded("tic-tac-toe").real, moves), position) == played


def test_perfect_players_never_lose_and_the_trap_setter_wins_more(folded):
    positions = folded("tic-tac-toe").real
    rules, perfect, setter = (
        Navigator(positions.game),
        Lookahead(positions),
        TrapSetter(positions, offence(positions, 1)),
    )

    def winners(*players):
        return [play(rules, players, Random(seed)).winner for seed in range(60)]

    assert 0 not in winners(RandomPlayer(rules), perfect) + winners(RandomPlayer(rules), setter)
    assert winners(setter, Lookahead(positions, 1)).count(0) > winners(perfect, Lookahead(positions, 1)).count(0)


@pytest.fixture(scope="module")
def ask(server):
    for game in ("tic-tac-toe", "pong-hau-ki"):
        server.compute(game=game)
    return lambda route, **query: server.client.get(route, params=query).json()


def test_a_match_has_each_value_and_marks_the_mistake(ask):
    match = ask(f"{TTT}/match", moves=["b2", "b3", "a3"])
    assert [(p["winner"], p["mistake"]) for p in match["positions"]] == [(None, False)] * 2 + [(0, True), (0, False)]
    error = ask(f"{TTT}/match", moves=["b2", "b2"])["error"]
    assert (error["message"][:24], error["nearest"]) == ("Move 2, 'b2', is not leg", "b2")


def test_coming_back_to_the_start_is_a_draw(ask, folded):
    rules = Navigator(folded("pong-hau-ki").game)
    ways = [([rules.game.start], [])]
    while len(ways[0][0]) == 1 or ways[0][0][-1] != rules.game.start:
        keys, names = ways.pop(0)
        moves = zip(rules.state(keys[-1]).children, rules.move_names(keys[-1]), strict=True)
        ways += [([*keys, child], [*names, name]) for child, name in moves if child not in keys[1:]]
    moves, route = ways[0][1], "/api/games/pong-hau-ki/match"
    match = ask(route, moves=moves)
    assert (match["over"], match["repeated"], match["winner"], match["options"]) == (True, True, None, [])
    assert not ask(route, moves=moves[:-1])["over"]
    assert "after the game has ended" in ask(route, moves=[*moves, moves[0]])["error"]["message"]


@pytest.mark.parametrize(
    ("at", "move", "text", "label", "winner"),
    [
        ("XX..O....", "a1", "a draw into a loss: it lets X win in one move. O could", "avoidance.forced.first.1", 0),
        ("X...O...X", "c3", "a draw into a loss: it lets X win in two moves.", "avoidance.multi-choice.first.2", 0),
        ("XX.OO....", "c2", "a win into a draw: O holds with c3. X could", "goal.decision-point.first.1", None),
        ("XX.OO....", "a1", "a win into a loss: it lets O win in one move.", "goal.decision-point.second.1", 1),
    ],
)
def test_a_review_names_what_was_missed_and_proves_it(ask, at, move, text, label, winner):
    review = ask(f"{TTT}/match/review", at=at, move=move)
    assert review["text"].startswith(f"{move} turns {text}")
    assert (review["right"], review["point"]["label_name"]) == (False, label)
    match = ask(f"{TTT}/match", at=at, moves=[each["id"] for each in review["line"]])
    assert (match["over"], match["winner"]) == (winner is not None, winner)


def test_a_reply_follows_from_its_seed(ask):
    moves = [ask(f"{TTT}/match/reply", player="random", seed=seed)["played"]["id"] for seed in (*range(8), *range(8))]
    assert moves[:8] == moves[8:]
    assert len(set(moves)) > 2
    assert ask(f"{TTT}/match/reply", player="perfekt")["error"]["nearest"] == "perfect"


def test_a_drill_goes_through_a_label_and_a_fork_is_drilled_by_the_move_that_makes_it(ask, folded):
    def tasks(label):
        total = ask(f"{TTT}/drill", scope="made", step=9, where=f"label={label}")["total"]
        return [
            ask(f"{TTT}/drill", scope="made", step=9, where=f"label={label}", number=n)["task"] for n in range(total)
        ]

    avoidances, positions = tasks("avoidance.forced.first.2"), folded("tic-tac-toe").real
    assert len({positions.find(task["board"]["notation"])[1] for task in avoidances}) == len(avoidances) == 3
    assert {task["text"] for task in avoidances} == {"O to move. Find the only move that does not lose."}
    assert {(t["options"][0]["value"], t["options"][0]["plies"]) for t in tasks("fork.fork.second.1")} == {("win", 3)}


def test_the_concept_player_improves_as_it_reads_and_is_far_better_than_chance():
    training = statefold.fold("tic-tac-toe").learn("concepts")
    curves = {curve.title: curve for curve in training.curves}
    blocks, forks = curves["Avoiding one-move wins"], curves["Two-move wins (making a fork)"]
    assert max(blocks.shares[0] - blocks.chance, forks.shares[0] - forks.chance) < 0.2
    assert min(blocks.shares[-1] - blocks.chance, forks.shares[-1] - forks.chance) > 0.2
    assert [record.losses for record in training.records] == [0, 0]
    assert (training.concepts.table_entries, training.records[0].wins > 25) == (765, True)
    with pytest.raises(statefold.BadInputError, match="games for two"):
        statefold.fold("river-crossing").learn("concepts")


def test_a_learner_refuses_a_game_before_it_is_folded():
    done = run("learn", "slim", "six-mens-morris", STATEFOLD_MAX_POSITIONS="10")
    assert (done.returncode, "SLIM plays only tic-tac-toe" in done.stderr) == (2, True)
