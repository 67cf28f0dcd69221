import random
from collections import Counter

import numpy as np
import pytest
from sgfmill.boards import Board

import statefold
from statefold.engine.positions import as_keys
from statefold.errors import BadInputError, TooLargeError
from statefold.formats.go_problems import GoProblem
from statefold.formats.sgf import parse_sgf
from statefold.links import packed
from statefold.outcomes import FIRST_WINS, SECOND_WINS
from statefold.rules.go.shapes import library
from statefold.rules.registry import linked_game, load_game
from support.go import after, game_of, moves, solved, status_after, statuses

SNAPBACK = "......./BBBBBB./WWWW.B./BBWWWB./..WWWB."
LOOSE = "......./......./......./BBBB.../WWWB.../B.W.B../.W....."


@pytest.mark.parametrize(
    ("name", "attacked", "defended", "attacks"),
    [
        ("three-in-a-row", "dead", "alive", ["e1"]),
        ("bent-three", "dead", "alive", ["d1"]),
        ("pyramid-four", "dead", "alive", ["e1"]),
        ("bulky-five", "dead", "alive", ["e1"]),
        ("crossed-five", "dead", "alive", ["e2"]),
        ("rabbity-six", "dead", "alive", ["e2"]),
        ("square-four", "dead", "dead", None),
        ("straight-four", "alive", "alive", None),
        ("bent-four", "alive", "alive", None),
        ("rectangular-six", "alive", "alive", None),
        ("three-stones-in-seki", "seki", "seki", None),
        ("bent-four-in-the-corner", "ko", "alive", ["b1"]),
        ("corner-six", "dead", "alive", ["b2"]),
        ("corner-six-with-one-liberty", "ko", "alive", ["b1"]),
        ("corner-six-with-two-liberties", "alive", "alive", None),
        ("l-group", "dead", "dead", None),
    ],
)
def test_classic_results(folded, name, attacked, defended, attacks):
    game = load_game(f"go-{name}")
    positions = folded(game.name).positions if name == "l-group" else solved(game)
    assert (status_after(positions), status_after(positions, "pass")) == (attacked, defended)
    value = positions.value(game.start)
    assert value.value == {"dead": "win", "alive": "loss"}.get(attacked, "draw")
    assert attacked in value.verdict
    if attacks:
        assert [move for move in moves(game, game.start) if status_after(positions, move) == attacked] == attacks


def test_the_library_has_every_polyomino():
    assert Counter(entry.points for entry in library().values()) == {1: 1, 2: 1, 3: 2, 4: 5, 5: 12, 6: 35, None: 6}
    # Links name shapes by these numbers.
    assert library()["go-five-2"].problem.board.endswith("/.BW.W.WB./.BW...WB.")


@pytest.mark.parametrize("name", ["go-bulky-five", "go-corner-six"])
def test_statuses_are_what_counted_threats_give(name):
    """Plain minimax, where one side has a stock of threats and the other none."""
    positions = solved(game := load_game(name), "off")
    keys, space = positions.keys.tolist(), positions.space
    options = {key: moves(game, key) for key in keys}
    movers = dict(zip(keys, space.movers.tolist(), strict=True))

    def captured(rich):
        won = set()
        for stock in range(6):
            poorer, won = won, {key for key, end in zip(keys, space.endings, strict=True) if end == FIRST_WINS}
            while more := {
                key
                for key in keys
                if key not in won
                and options[key]
                and (all if movers[key] else any)(
                    child in (poorer if move == "ko threat" else won)
                    for move, child in options[key].items()
                    if move != "ko threat" or (stock and movers[key] == rich)
                )
            }:
                won |= more
        return won

    surely, perhaps = captured(rich=1), captured(rich=0)
    expected = ["dead" if key in surely else "ko" if key in perhaps else "lives" for key in keys]
    found = statuses(positions)
    assert set(found) == {"dead", "ko", "seki", "alive"}
    assert ["lives" if each in ("alive", "seki") else each for each in found] == expected
    winners = positions.solution.winners
    assert ((found == "dead") == (winners == FIRST_WINS)).all()
    assert ((found == "alive") == (winners == SECOND_WINS)).all()


def test_symmetry_changes_no_status():
    game = load_game("go-rabbity-six")
    classes, real = solved(game), solved(game, "off")
    assert (len(game.symmetries), len(game.symmetries.simple())) == (4, 2)
    assert (statuses(classes)[classes.nodes(real.keys)] == statuses(real)).all()


def test_a_ko_is_retaken_only_after_a_threat():
    game = load_game("go-bent-four-in-the-corner")
    fight = ("b1", "a1", "a2")
    assert game.boards(as_keys(after(game, *fight)))[0].notation == "B.B.:w:ko-a1"
    assert "a1" not in moves(game, after(game, *fight))
    assert list(moves(game, after(game, *fight, "ko threat"))) == ["answer"]
    assert after(game, *fight, "ko threat", "answer", "a1", "ko threat", "answer", "a2") == after(game, *fight)


def test_value_and_verdict_agree_where_threats_never_end(folded):
    positions = folded("go-l-group").positions
    for position, ending in (("W.WB...BB.:w", "Then white is captured."), (".W..B.B...:w", "Then white lives.")):
        value = positions.value(positions.game.parse(position))
        assert value.value == "draw"
        assert value.verdict.startswith("A draw by repetition")
        assert value.verdict.endswith(ending)
    found = statuses(positions)
    assert np.isin(found, ["life-delayed", "death-delayed"]).sum() == 101
    assert ((found == "dead") == (positions.solution.winners == FIRST_WINS)).all()
    assert ((found == "alive") == (positions.solution.winners == SECOND_WINS)).all()


def test_a_snapback_is_no_ko():
    game = game_of(SNAPBACK, first="white")
    # White throws in at a1. Black takes that stone at b1, and white at once takes back the whole chain.
    taken, retaken = game.boards(as_keys(after(game, "a1", "b1"), after(game, "a1", "b1", "a1")))
    assert (taken.notation, retaken.notation) == (".BB.B:w", "...W.:b")


def test_random_play_agrees_with_sgfmill():
    chance, seen = random.Random(1), Counter()
    for game in (
        load_game("go-l-group"),
        game_of(LOOSE, region=["a2", "b2", "a1", "b1", "c1", "d1", "d2", "e1"], target=["a3"]),
    ):
        problem = game.document
        side = max(len(problem.rows), len(problem.rows[0]))
        spot = {name: (len(problem.rows) - 1 - y, x) for name, (x, y) in problem.places.items()}
        region = [problem.name(place) for place in game.enclosure.region]
        target = spot[problem.name(min(game.enclosure.targets[0]))]
        for _ in range(150):
            board, key, ban = Board(side), game.start, None
            board.apply_setup(
                *([spot[n] for n, p in problem.places.items() if problem.cells[p] == c] for c in "BW"), []
            )
            for _ in range(60):  # a group that has got out is never captured, and may never make eyes
                if not (options := moves(game, key)):
                    break
                shown = game.boards(as_keys(key))[0]
                assert game.parse(shown.notation) == key
                assert shown.notation.split(":")[0].lower() == "".join(board.get(*spot[n]) or "." for n in region)
                colour, outcomes = "bw"[shown.mover], {}
                for name in region:
                    if not board.get(*spot[name]) and spot[name] != ban:
                        ko = (trial := board.copy()).play(*spot[name], colour)
                        seen["suicide"] += not trial.get(*spot[name])
                        outcomes |= {name: (trial, ko)} if trial.get(*spot[name]) else {}
                if "answer" not in options:
                    assert set(options) - {"pass", "ko threat", "play outside"} == set(outcomes)
                name = chance.choice(sorted(options.keys() - {"play outside"}))
                key, (board, ban) = options[name], outcomes.get(name, (board, None))
                seen["ko"] += ban is not None
            if moves(game, key):
                continue
            is_captured = game.expand(as_keys(key)).endings[0] == FIRST_WINS
            assert game.parse(game.boards(as_keys(key))[0].notation) == key
            seen["captured" if is_captured else "safe"] += 1
            for name in [] if is_captured else chance.choices(region, k=60):
                if not board.get(*spot[name]):  # however long black plays on alone
                    (trial := board.copy()).play(*spot[name], "b")
                    board = trial if trial.get(*spot[name]) else board
            assert (board.get(*target) != "w") == is_captured
    assert min(seen[kind] for kind in ("suicide", "ko", "captured", "safe")) > 10


def test_black_defends_as_white_does():
    swapped = library()["go-corner-six-with-one-liberty"].problem.board.translate(str.maketrans("BW", "WB"))
    positions = solved(game_of(swapped))
    assert positions.value(positions.start).mover == "white"
    assert (status_after(positions), status_after(positions, "pass")) == ("ko", "alive")
    assert positions.value(after(positions.game, "pass")).verdict == "Black is alive."


@pytest.mark.parametrize(
    ("board", "fields", "message"),
    [
        ("/".join(["." * 9] * 4 + [".WWWWWWW."] + ["." * 9] * 4), {}, "No group is enclosed"),
        ("/".join(["." * 9] * 4 + [".WWWWWWW."] + ["." * 9] * 4), {"target": ["b5"]}, "Nothing encloses white"),
        ("/".join(["." * 19] * 5 + ["B" * 18 + ".", "W" * 17 + "B.", "." * 16 + "WB."]), {}, "has 16 points"),
        ("..../BB../WB..", {}, "white stone at a1 has no liberty"),
        (LOOSE, {"target": ["g7"]}, "g7 is an empty point"),
        (LOOSE, {"target": ["a3", "a4"]}, "both colours"),
        (LOOSE, {"target": ["a3"], "region": ["a1", "b2", "c1"]}, "has a liberty at d2"),
    ],
)
def test_a_problem_that_cannot_be_solved_says_why(board, fields, message):
    with pytest.raises((BadInputError, TooLargeError), match=message):
        game_of(board, **fields)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("...:b", "each of the 4 points a2 a1 b1 c1"),
        ("....", "then :b or :w"),
        ("B...:b:ko-a1", "no ko to retake at a1"),
        ("BWW.:b", "black stone at a2 has no liberty"),
        ("....:b:passed", "no ko was left open"),
    ],
)
def test_a_position_that_cannot_arise_says_why(text, message):
    with pytest.raises(BadInputError, match=message):
        load_game("go-bent-four-in-the-corner").parse(text)


SGF = "(;GM[1]FF[4]SZ[9]GN[Trois é]\nAB[ag:eg][eh][ei]AW[ah:dh][di]\n(;W[bi])(;W[ai]))"


@pytest.mark.parametrize(
    "data",
    [
        SGF.encode(),
        SGF.replace("\n", "\r\n").encode("utf-16"),
        SGF.encode("utf-8-sig"),
        SGF.replace("GM[1]", "CA[ISO-8859-1]").encode("latin-1"),
        SGF.replace("AB[", ";AddBlack[").encode(),
        SGF.encode("windows-1252"),
        SGF.replace("GM[1]", "GM[]PL[]MA[]").encode(),
        SGF.replace("GM[1]", "CA[UTF-8]PL[White]").encode("utf-16"),
    ],
)
def test_sgf_as_it_is_saved(data):
    board = "/".join(["." * 9] * 6 + ["BBBBB....", "WWWWB....", "...WB...."])
    assert parse_sgf(data, "a.sgf") == GoProblem(family="go", title="Trois é", board=board, first="white")


@pytest.mark.parametrize(("charset", "title"), [("Shift_JIS", "ゾ表"), ("Big5", "也功"), ("GBK", "乚乗")])
def test_sgf_is_decoded_before_it_is_parsed(charset, title):
    """These letters end in the bytes of a closing bracket and a backslash."""
    assert title.encode(charset)[1::2] == b"]\\"
    problem = parse_sgf(f"(;SZ[2]GN[{title}]AB[aa]CA[{charset}]AW[bb])".encode(charset), "a.sgf")
    assert (problem.title, problem.board) == (title, "B./.W")


@pytest.mark.parametrize("declaration", ["", "CA[UTF-8]", "CA[nonsense]"])
def test_sgf_in_an_unnamed_encoding_loses_no_stone(declaration):
    with pytest.raises(BadInputError, match="Save it as UTF-8"):
        parse_sgf(f"(;{declaration}SZ[2]C[表]AB[aa]AW[bb])".encode("shift_jis"), "a.sgf")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SGF[:40], "cut short"),
        ("hello", "no SGF data"),
        (SGF * 2, "holds 2 problems"),
        (SGF.replace("GM[1]", "GM[3]"), "is not Go"),
        (SGF.replace("SZ[9]", "SZ[5]"), "not on a 5x5 board"),
        (SGF.replace("SZ[9]", "SZ[52]"), "1 to 25 lines"),
        (SGF.replace("[di]", "[di][ei]"), "both AB and AW put a stone on e1"),
        (SGF.replace("GM[1]", "PL[red]"), "must be B or W"),
        ("(;SZ[9];B[aa];W[bb])", "sets up no stones"),
    ],
)
def test_bad_sgf_says_why(text, message):
    with pytest.raises(BadInputError, match=message):
        parse_sgf(text.encode(), "a.sgf")


def test_files_and_links_are_games(tmp_path):
    (tmp_path / "three.SGF").write_text(SGF.replace("GM[1]", "PL[B]MA[ah]SQ[ai:ci]"), "utf-8")
    (tmp_path / "three.yaml").write_text(
        "family: go\nboard: |\n  . . . . . .\n  X X X X X .\n  O O O O X .\n  . . . O X .\n"
    )
    for name in ("three.SGF", "three.yaml"):
        value = statefold.value(tmp_path / name)
        assert (value.verdict, value.moves[0].move, value.moves[1].value) == ("White is dead.", "b1", "loss")
    game = load_game(tmp_path / "three.yaml")
    assert linked_game(packed(game.document)).fingerprint == game.fingerprint


def test_a_painted_board_fits_as_drawn_or_turned():
    game = load_game("go-three-in-a-row")
    keys = as_keys(*map(game.parse, ("B..:w", "..B:w", ".B.:w", "W..:b")))
    assert game.features.fitting(keys, "m.?", 0, symmetric=False).tolist() == [True, False, False, False]
    assert game.features.fitting(keys, "t.?", 1, symmetric=True).tolist() == [True, True, False, False]
    with pytest.raises(BadInputError, match="has 2 points"):
        game.features.fitting(keys, "m.", 0, symmetric=True)
