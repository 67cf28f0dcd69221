"""Strategies from the command line and from Python, and their files."""

import json
import pickle
from functools import cache, reduce
from itertools import product
from operator import xor

import pytest

import statefold
from statefold.engine.positions import as_keys
from statefold.errors import NotReadyError
from statefold.explain.strategy import search
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.document import Strategy, StrategyFile
from statefold.explain.strategy.restricted import RestrictedGame
from statefold.progress import silent
from statefold.rules.registry import load_game
from statefold.storage import strategies as stored
from statefold.storage.foldings import open_store
from support.commands import as_json, run
from support.own_games import LINES, tic_tac_toe

CENTRE = "strategies: [{player: second, aim: draw, rules: [{most: count(mine & centre)}]}]"


def nim(*heaps, **options):
    def moves(position):
        *sizes, mover = position
        return {
            f"{heap} to {left}": (*sizes[:heap], left, *sizes[heap + 1 :], 1 - mover)
            for heap, size in enumerate(sizes)
            for left in range(size)
        }

    rules = {"mover": lambda p: p[-1], "outcome": lambda p: None if any(p[:-1]) else "loss"}
    return statefold.space((*heaps, 0), moves, **({"counters": lambda p: list(p[:-1])} | rules | options))


@pytest.fixture
def centre(tmp_path):
    (tmp_path / "centre.yaml").write_text(CENTRE)
    return tmp_path / "centre.yaml"


def can_be_beaten(strategy, piece):
    """By a plain search of tic-tac-toe."""

    @cache
    def loses(cells):
        mover = "XO"[1 - cells.count(".") % 2]
        if any(cells[a] == cells[b] == cells[c] != "." for a, b, c in LINES):
            return mover == piece
        points = [point for point in range(9) if cells[point] == "."]
        if mover == piece and points:
            points = ["abc".index(name[0]) + 3 * (3 - int(name[1])) for name in strategy.moves(cells)]
            assert points
        return any(loses(cells[:point] + mover + cells[point + 1 :]) for point in points)

    return loses("." * 9)


@pytest.mark.parametrize("name", ["found.yaml", "found.json"])
def test_a_found_strategy_is_written_checked_and_followed_with_no_store(tmp_path, monkeypatch, name):
    file = tmp_path / name
    found = as_json("strategy", "tic-tac-toe", "--effort", 5, "--output", file)["strategies"]
    checked = as_json("strategy", "tic-tac-toe", "--check", file)["strategies"]
    fields = ("player", "aim", "lookahead", "rules", "boards", "positions", "longest", "proved", "failure")
    assert [[each[f] for f in fields] for each in checked] == [[each[f] for f in fields] for each in found]
    assert [(each["player"], each["proved"]) for each in found] == [("first", True), ("second", True)]

    monkeypatch.setenv("STATEFOLD_HOME", str(tmp_path / "unused"))
    strategy = statefold.strategy(file, "tic-tac-toe")
    assert not can_be_beaten(strategy, "X")
    assert not can_be_beaten(strategy, "O")
    assert not (tmp_path / "unused").exists()


def test_a_rule_of_thumb_is_beaten_and_mended(centre, tmp_path):
    assert can_be_beaten(statefold.strategy(centre, "tic-tac-toe"), "O")
    (checked,) = as_json("strategy", "tic-tac-toe", "--check", centre)["strategies"]
    assert (checked["proved"], len(checked["failure"]["moves"])) == (False, 5)
    assert ", ".join(checked["failure"]["moves"]) in run("strategy", "tic-tac-toe", "--check", centre).stdout
    mended = run("strategy", "tic-tac-toe", "--mend", centre, "--effort", 3, "--output", tmp_path / "mended.yaml")
    assert "Proved against every reply" in mended.stdout
    assert not can_be_beaten(statefold.strategy(tmp_path / "mended.yaml", "tic-tac-toe"), "O")
    assert statefold.strategy(centre, tic_tac_toe()).moves("X........") == ["b2"]
    with pytest.raises(statefold.BadInputError, match="no strategy for X, who is to move"):
        statefold.strategy(centre, "tic-tac-toe").moves(".........")


def test_the_rule_for_one_game_of_nim_plays_another_from_the_positions_as_they_were_given(tmp_path):
    (found,) = statefold.fold(nim(3, 4, 5)).strategies(output=tmp_path / "nim.yaml")
    assert (found.player, found.aim, len(found.rules), found.boards, found.proved) == ("first", "win", 1, [], True)
    strategy = statefold.strategy(tmp_path / "nim.yaml", nim(2, 6, 7))
    for heaps in product(range(2), range(5), range(3, 7)):
        if total := reduce(xor, heaps):
            wins = [f"{heap} to {size ^ total}" for heap, size in enumerate(heaps) if size ^ total < size]
            assert strategy.moves((*heaps, 0)) == wins
    assert strategy.moves((0, 0, 0, 1)) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CENTRE.replace("strategies", "stratgies"), "Did you mean 'strategies'?"),
        (CENTRE.replace("centre", "center"), "Did you mean 'centre'?"),
        (CENTRE.replace("most", "mots"), "Did you mean 'most'?"),
        ("game: chess-krk\n" + CENTRE.replace("mine", "my(rook)"), "written for 'chess-krk', does not fit Tic-tac-toe"),
        (CENTRE.replace("rules", "boards: [{position: X........, move: a3}], rules"), "no move in 'X........'"),
        ("name: mine\nsteps: [fork]", "is not a strategy file"),
        (json.dumps({"strategies": [{"player": "first", "proved": True}]}), "is a report on a strategy"),
    ],
)
def test_a_file_that_cannot_be_used_is_told_why(tmp_path, text, message):
    (tmp_path / "file.yaml").write_text(text)
    with pytest.raises(statefold.BadInputError) as refusal:
        statefold.strategy(tmp_path / "file.yaml", "tic-tac-toe")
    assert message in str(refusal.value)


def test_a_search_that_cannot_be_made_is_refused_in_words(monkeypatch):
    with pytest.raises(statefold.BadInputError, match="loses against best play"):
        statefold.fold(nim(1, 2)).strategies(player="second")
    with pytest.raises(statefold.BadInputError, match="from a board or from counters"):
        statefold.fold(nim(1, 2, counters=None)).strategies()
    with pytest.raises(statefold.BadInputError, match="The effort is"):
        statefold.fold(nim(1, 2)).strategies(effort=0)
    folding = statefold.fold("tic-tac-toe")
    monkeypatch.setattr(type(folding._folded), "fits_in_memory", False)
    with pytest.raises(statefold.TooLargeError, match="A strategy needs a smaller space"):
        folding.strategies()


def test_the_concept_player_looks_ahead_where_there_is_nothing_to_measure():
    training = statefold.fold(nim(1, 2, counters=None)).learn("concepts")
    assert training.concepts.tactics == 0
    assert training.curves[0].shares[-1] == 1


def test_a_best_with_too_many_boards_is_counted_and_not_proved(monkeypatch):
    monkeypatch.setattr(search, "MAX_BOARDS", 0)
    monkeypatch.setattr("statefold.explain.strategy.search_space.generate_measures", lambda *_: [])
    (found,) = statefold.fold("tic-tac-toe").strategies(player="second", seed=404, effort=1)
    assert (found.boards, found.board_count > 0, found.proved) == ([], True, False)


def test_a_long_proof_is_left_to_a_job(monkeypatch):
    monkeypatch.setattr(stored, "MOST_READINGS_AT_ONCE", 1_000)
    document = StrategyFile(strategies=[{"player": "first", "aim": "draw", "rules": [{"least": "legal_moves"}]}])
    with open_store() as store:

        def proved(progress):
            opened = statefold.fold("tic-tac-toe")
            return stored.StrategyStudies(store.results, opened._spec.key, opened._folded, progress).proved(document)

        with pytest.raises(NotReadyError):
            proved(None)
        assert proved(silent) == proved(None)


def test_a_strategy_holds_its_player_only_until_a_promotion_and_can_go_to_a_worker():
    whole = load_game("chess-kpk")
    strategy = Strategy(player="first", aim="win", rules=[{"least": "steps(my(king), their(king))"}])
    game = pickle.loads(pickle.dumps(RestrictedGame(Chooser(whole, strategy), only_at_starts=True)))
    keys = as_keys(*(whole.parse(f"7k/8/8/8/8/8/{piece}7/2K5 w - - 0 1") for piece in "PQ"))
    assert game.expand(keys).counts.tolist() == [3, whole.expand(keys).counts[1]]
