"""The guide's examples and games, played out again by rules that know nothing of Statefold."""

from functools import cache, reduce
from operator import xor

import pytest

import statefold
from statefold.explain.guide.whole_game import BestPlay
from statefold.explain.strategy.document import Strategy
from statefold.explain.strategy.goals import Goal
from statefold.links import packed
from statefold.storage.saved.documents import Names
from support import own_games
from support.commands import as_json, run

API = "/api/games/tic-tac-toe"
LINK = "found.0.5"
POINTS = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"]


def mover(board):
    return "OX"[board.count(".") % 2]


def play(board, *moves):
    for move in moves:
        point = POINTS.index(move)
        assert board[point] == "."
        assert not has_line(board)
        board = board[:point] + mover(board) + board[point + 1 :]
    return board


def has_line(board):
    return any(board[a] == board[b] == board[c] != "." for a, b, c in own_games.LINES)


def legal(board):
    return [] if has_line(board) else [name for name, cell in zip(POINTS, board, strict=True) if cell == "."]


@cache
def worth(board):
    """For the player to move."""
    return -1 if has_line(board) else max((-worth(play(board, move)) for move in legal(board)), default=0)


def tutorials_of(server, game, link):
    assert server.compute(game=game, study={"kind": "tutorials", "link": link})["state"] == "done"
    return server.client.get(f"/api/games/{game}/guide/tutorials", params={"link": link}).raise_for_status().json()


@pytest.fixture(scope="module", params=[0, 1], ids=["X", "O"])
def tutorial(server, request):
    return tutorials_of(server, "tic-tac-toe", LINK)["tutorials"][request.param]


@pytest.fixture(scope="module")
def document(server, tutorial):
    return server.client.get(f"{API}/strategies", params={"link": tutorial["link"]}).json()["strategies"][0]["document"]


def dropping_steps(server, document, board):
    advice = server.client.post(f"{API}/strategies/advice", params={"at": board}, json={"document": document}).json()
    return {move["move"]: move["ruled_out_by"] for move in advice["moves"]}


def test_each_rule_is_shown_dropping_a_move(server, tutorial, document):
    assert tutorial["rules"]
    for number, rule in enumerate(tutorial["rules"], 1):
        example = rule["choice"]
        board = example["board"]["notation"]
        steps = dropping_steps(server, document, board)
        assert steps[example["chosen"]["move"]] is None
        assert steps[example["rejected"]["move"]] == f"rule {number}"
        assert example["chosen"]["board"]["notation"] == play(board, example["chosen"]["move"])
        assert any(measure["chosen"] != measure["rejected"] for measure in example["measures"])


def test_without_a_rule_the_others_allow_the_loss_that_is_shown(server, tutorial, document):
    (strategy,) = document["strategies"]
    lapses = {index: rule["lapse"] for index, rule in enumerate(tutorial["rules"]) if rule["lapse"]}
    assert lapses
    for index, lapse in lapses.items():
        board = lapse["board"]["notation"]
        others = strategy["rules"][:index] + strategy["rules"][index + 1 :]
        reduced = document | {"strategies": [strategy | {"rules": others}]}
        assert dropping_steps(server, reduced, board)[lapse["mistake"]["move"]] is None
        steps = dropping_steps(server, document, board)
        assert steps[lapse["mistake"]["move"]]
        assert steps[lapse["better"]["move"]] is None
        assert worth(board) >= 0
        assert ("which loses" in lapse["text"]) == (worth(play(board, lapse["mistake"]["move"])) > 0)
        end = play(board, *lapse["moves"])
        assert has_line(end)
        assert mover(end) == mover(board)


def test_the_whole_game_follows_the_strategy_against_a_defence_that_never_errs(server, tutorial, document):
    own = {"first": "X", "second": "O"}[tutorial["report"]["player"]]
    board = tutorial["game"]["start"]["notation"]
    assert board == "." * 9
    for move in tutorial["game"]["moves"]:
        if mover(board) == own:
            assert dropping_steps(server, document, board)[move["move"]] is None
        board = play(board, move["move"])
        assert worth(board) == 0
    assert not legal(board)
    assert tutorial["game"]["ending"] == "The game ends in a draw."


def test_the_most_testing_opening_is_a_corner(server):
    game = tutorials_of(server, "tic-tac-toe", LINK)["tutorials"][1]["game"]
    assert game["moves"][0]["move"] in ("a1", "a3", "c1", "c3")
    assert game["moves"][0]["reason"] == "It holds the draw. Of the 8 replies, 7 lose."


def test_a_lapse_that_goes_round_in_circles_repeats_a_position(server):
    (tutorial,) = tutorials_of(server, "hanoi-3", "found.0.2")["tutorials"]
    lapses = [rule["lapse"] for rule in tutorial["rules"] if rule["lapse"]]
    assert lapses
    for lapse in lapses:
        assert "go round in circles" in lapse["text"]
        met = [lapse["board"]["notation"]]
        for move in lapse["moves"]:
            disc, _, peg = move.split()
            place = 3 - int(disc)  # the largest comes first
            met.append(met[-1][:place] + peg + met[-1][place + 1 :])
        assert met[-1] in met[:-1]


def test_a_draw_that_never_ends_is_shown_up_to_a_repetition():
    guide = statefold.fold("pong-hau-ki").guide(effort=1)
    *earlier, last = [guide.start, *(move.position for move in guide.line)]
    assert last in earlier
    assert len(set(earlier)) == len(earlier)
    assert "has come before" in guide.ending


def nim(has_counters):
    def moves(position):
        heaps, turn = position
        return {
            f"heap {i + 1} to {left}": ((*heaps[:i], left, *heaps[i + 1 :]), 1 - turn)
            for i, heap in enumerate(heaps)
            for left in range(heap)
        }

    return statefold.space(
        ((1, 3, 5), 0),
        moves,
        mover=lambda position: position[1],
        outcome=lambda position: None if any(position[0]) else "loss",
        counters=(lambda position: position[0]) if has_counters else None,
    )


@pytest.mark.parametrize("has_counters", [True, False])
def test_the_winner_of_nim_always_leaves_a_nim_sum_of_zero(has_counters):
    guide = statefold.fold(nim(has_counters)).guide(effort=2)
    heaps = [1, 3, 5]
    for ply, move in enumerate(guide.line):
        _, heap, _, left = move.move.split()
        assert int(left) < heaps[int(heap) - 1]
        heaps[int(heap) - 1] = int(left)
        assert (reduce(xor, heaps) == 0) == (ply % 2 == 0)
    assert heaps == [0, 0, 0]
    assert [each.proved for each in guide.strategies] == [True] * has_counters
    assert guide.line[0].reason.startswith("Rule 1: " if has_counters else "It is the only move that wins.")
    assert ("loses against best play" if has_counters else "this game has neither") in guide.absences[0]


def test_of_many_starts_the_game_begins_at_a_longest_win(folded):
    positions = folded("chess-krk").real
    play = BestPlay(positions, goal=Goal(positions, 0, "win"))
    assert len(play.line_from(play.hardest_start())) - 1 == 31  # mate in 16


def test_the_command_and_python_give_the_same():
    printed = as_json("guide", "tic-tac-toe", "--effort", "5")
    guide = statefold.fold("tic-tac-toe").guide(effort=5)
    assert [(each["move"], each["reason"]) for each in printed["line"]] == [(m.move, m.reason) for m in guide.line]
    assert [each["text"] for each in printed["who_wins"]] == [each.text for each in guide.who_wins] != []
    assert [(each["player"], each["proved"]) for each in printed["strategies"]] == [("first", True), ("second", True)]
    text = run("guide", "tic-tac-toe", "--effort", "5").stdout
    assert guide.strategies[1].rules[-1].text in text
    assert guide.line[-1].reason in text


@pytest.mark.parametrize(("name", "fault"), [("guide.yaml", "must end in .html"), ("no/guide.html", "no such folder")])
def test_an_output_that_cannot_be_written_is_refused(tmp_path, name, fault):
    done = run("guide", "tic-tac-toe", "--output", tmp_path / name)
    assert done.returncode == 2
    assert fault in done.stderr


@pytest.mark.thorough
def test_a_program_finds_a_small_games_strategies_in_the_guide(server):
    assert server.compute(game="tic-tac-toe", study={"kind": "guide"})["state"] == "done"
    first, second = server.client.get(f"{API}/guide").json()["strategies"]
    assert (first["player"], second["player"], second["openings"]) == (0, 1, [])
    assert set(first["openings"]) & set(POINTS)
    steps = [second["report"]["lookahead_text"], *(rule["text"] for rule in second["report"]["rules"])]
    assert [each["text"] for each in second["preferences"]] == steps


def test_a_saved_name_rewords_a_found_strategy(server):
    plain = tutorials_of(server, "tic-tac-toe", LINK)["tutorials"][0]
    found = server.client.get(f"{API}/strategies", params={"link": LINK}).json()["strategies"][0]
    term = Strategy.model_validate(found["document"]["strategies"][0]).terms[0]
    names = Names.model_validate({"concepts": [{"name": "the tally", "signs": [{"measure": term.text}]}]})
    reply = server.client.get(
        f"{API}/guide/tutorials", params={"link": LINK}, headers={"statefold-names": packed(names)}
    )
    listed = server.client.get(f"{API}/strategies", params={"link": LINK}, headers={"statefold-names": packed(names)})
    assert "the tally" in listed.json()["strategies"][0]["report"]["rules"][0]["text"]
    assert "the tally" not in plain["rules"][0]["text"]
    assert "the tally" in reply.json()["tutorials"][0]["rules"][0]["text"]
