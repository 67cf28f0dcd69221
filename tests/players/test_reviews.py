"""What Play says of a move never contradicts the solver, or the match."""

from random import Random

import pytest

from statefold.players.history import History
from statefold.players.matches import replay
from statefold.players.reviews import review_move

KRK = "8/8/8/3k4/8/8/8/R3K3 w"
THERE_AND_BACK = ["Ra2", "Kd4", "Ra1", "Kd5"]


@pytest.fixture
def ask(server):
    def get(game, route="", **query):
        server.compute(game=game)
        return server.client.get(f"/api/games/{game}/match{route}", params=query).json()

    return get


def test_a_win_turned_into_a_loss_is_called_that_and_refuted(ask):
    before = ["b3", "d2", "a3", "d4", "a1"]
    found = ask("five-mens-morris", "/review", moves=before, move="b4")
    assert found["text"].startswith("b4 turns a win into a loss: it lets black win in")
    assert found["line_title"] == "The refutation"
    for line, winner in ((found["line"], 0), (found["missed"], 1)):
        assert ask("five-mens-morris", moves=before + [move["id"] for move in line])["winner"] == winner


def test_the_only_saving_move_is_no_multi_choice(ask):
    moves = ["b4", "c4", "b3", "b2", "d3", "a5", "c1"]
    for before in (moves[:-1], moves):
        options = ask("five-mens-morris", moves=before)["options"]
        saving = [move for move in options if move["value"] != "loss"]
        for move in options:
            point = ask("five-mens-morris", "/review", moves=before, move=move["id"])["point"]
            assert len(saving) > 1 or "multi-choice" not in point["label_name"]


def test_stalemating_is_a_mistake_that_says_so(ask):
    found = ask("chess-krk", "/review", at="k7/7R/2K5/8/8/8/8/8 w", move="Rb7")
    assert found["text"].startswith("Rb7 turns a win into a draw: it ends the game, by stalemate.")


def test_chess_is_drawn_by_the_third_repetition_and_the_move_that_allows_it_is_the_mistake(ask):
    twice = ask("chess-krk", at=KRK, moves=THERE_AND_BACK)
    assert (twice["over"], twice["positions"][-1]["winner"]) == (False, 0)

    moves = THERE_AND_BACK * 2
    match = ask("chess-krk", at=KRK, moves=moves)
    assert (match["over"], match["winner"], match["ending"]) == (True, None, "A draw, by threefold repetition")
    assert [each["winner"] for each in match["positions"]] == [0] * 7 + [None] * 2
    assert [ply for ply, each in enumerate(match["positions"]) if each["mistake"]] == [7]

    found = ask("chess-krk", "/review", at=KRK, moves=moves[:6], move="Ra1")
    assert found["text"].startswith("Ra1 turns a win into a draw: black forces a repetition with Kd5.")
    assert [move["move"] for move in found["line"]] == ["Ra1", "Kd5"]
    reply = ask("chess-krk", "/reply", at=KRK, moves=moves[:7], player="perfect")
    assert (reply["played"]["move"], reply["why"]) == ("Kd5", "It plays the only move that does not lose.")


def test_a_puzzle_goes_on_after_a_repetition_and_a_random_solver_does_not_go_round_for_ever(ask):
    moves = []
    for _ in range(12):
        moves.append(ask("hanoi-3", "/reply", moves=moves, player="random")["played"]["id"])
    match = ask("hanoi-3", moves=moves)
    visited = [each["board"]["notation"] for each in match["positions"]]
    assert len(set(visited)) < len(visited)
    assert (match["over"], match["repeated"]) == (False, False)
    onward = {(here, there) for here, there in zip(visited, visited[1:], strict=False)}  # noqa: RUF007
    assert len(onward) > len({here for here, _ in onward})


def test_a_match_at_its_longest_is_stopped_and_not_drawn(folded):
    positions = folded("hanoi-3").real
    history, moves = History(positions, [positions.start]), []
    for _ in range(1000):
        child, move = history.options()[-1]
        history.add(child)
        moves.append(move.id)
    match, _ = replay(positions, positions.start, moves)
    assert (match.over, match.stopped, match.ending) == (True, True, "Stopped after 1,000 moves")


def random_moves(positions, random, longest):
    """Often the best move, to reach the end, and often one that goes back, to repeat."""
    history, moves = History(positions, [positions.start]), []
    while len(moves) < longest and history.options():
        options = history.options()
        back = [option for option in options if option.child in history.counts]
        child, move = random.choice(random.choice([options, options[:1], back or options, back or options[:1]]))
        history.add(child)
        moves.append(move.id)
    return moves


def check_label(folded, found):
    """Against the solver's values at the board that it is shown on."""
    label = folded.folding.labels[found.point.label]
    there = folded.real.value(folded.game.parse(found.point.board.notation))
    values = [move.value for move in there.moves]
    safe = len(values) - values.count("loss")
    if label.collapse == "absorb":
        assert 0 < safe < len(values)
        assert (label.variant == "forced") == (safe == 1)
        return
    mover_wins = label.winner == ("first", "second")[found.point.board.mover]
    assert there.value == ("win" if mover_wins else "loss")
    assert label.depth == ((there.plies + mover_wins) // 2 if folded.game.has_players else there.plies)
    assert label.variant != "fixed-choice" or set(values) == {"win"}
    assert label.variant != "forced-move" or len(values) == 1
    assert label.variant != "forced-avoidance-root" or not mover_wins or safe == 1


def check_match(folded, moves):
    """Returns how many mistakes it holds."""
    positions = folded.real
    match, history = replay(positions, positions.start, moves)
    if match.over:
        assert match.winner == match.positions[-1].winner
    for ply, name in enumerate(moves):
        before, after = match.positions[ply : ply + 2]
        mover = before.board.mover
        was, now = ({None: "draw", mover: "win"}.get(each.winner, "loss") for each in (before, after))
        found = review_move(folded, History(positions, history.keys[: ply + 1]), name)
        assert after.mistake == (not found.right) == (was != now and (folded.game.has_players or was == "win"))
        if not folded.game.draws_on_repetition:
            assert was == positions.value(history.keys[ply]).value
        if found.point:
            check_label(folded, found)
        if not folded.game.has_players:
            assert "draw" not in (found.text + after.text).lower()
        if found.right:
            continue
        assert not folded.game.has_players or f"turns a {was} into a {now}" in found.text
        assert (found.line[0].id, bool(found.missed)) == (name, was == "win")
        for line, winner in ((found.line, after.winner), (found.missed or found.best[:1], before.winner)):
            end, _ = replay(positions, positions.start, moves[:ply] + [move.id for move in line])
            assert end.positions[-1].winner == winner
            assert end.over or winner is None
    return sum(each.mistake for each in match.positions)


QUICK = ["tic-tac-toe", "lose-tic-tac-toe", "hexapawn", "mu-torere", "achi", "river-crossing"]
QUICK += ["chess-krk", "go-bulky-five", "five-mens-morris"]
MORE = ["three-mens-morris", "mnk-4-3-3", "connect-four-4x4", "nine-mens-morris-3v3", "six-mens-morris"]
MORE += ["chess-kqk", "chess-kpk", "go-bent-four-in-the-corner", "go-l-group"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("game", "matches"),
    [
        ("pong-hau-ki", 20),
        *((game, 4) for game in QUICK),
        *(pytest.param(game, 25, marks=pytest.mark.thorough) for game in QUICK + MORE),
    ],
)
def test_no_review_of_a_random_match_contradicts_the_values(folded, game, matches):
    folding = folded(game)
    mistakes = sum(check_match(folding, random_moves(folding.real, Random(seed), 30)) for seed in range(matches))
    assert mistakes > 0


@pytest.mark.parametrize(
    ("game", "start", "learners"),
    [
        ("tic-tac-toe", None, ["hoyle", "slim", "human", "concepts"]),
        ("tic-tac-toe", "X...O....", ["concepts"]),
        ("achi", None, ["hoyle", "human", "concepts"]),
        ("pong-hau-ki", None, ["hoyle", "concepts"]),
        ("go-bulky-five", None, ["concepts"]),
        ("hanoi-3", None, []),
    ],
)
def test_only_the_learners_that_can_play_are_offered(server, game, start, learners):
    space = {"from": start} if start else {}
    server.compute(game=game, **space)
    assert server.client.get(f"/api/games/{game}/match/opponents", params=space).json()["learners"] == learners
    for learner in ("hoyle", "slim", "human", "concepts") if not start else ():
        asked = server.client.post(f"/api/games/{game}/training", json={"learner": learner})
        assert (asked.status_code in (200, 409)) == (learner in learners)
