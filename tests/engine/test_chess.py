"""Chess endings, against python-chess and the published figures. The benchmarks solve those of four men."""

import random
from itertools import combinations_with_replacement

import chess
import numpy as np
import pytest

from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.positions import Positions, SolvedSpace
from statefold.errors import BadInputError
from statefold.outcomes import DRAWN, FIRST_WINS, RESULT_BITS, SECOND_WINS
from statefold.rules.registry import load_game

LISTED = ["Q", "R", "P", "BN", "Qr"]
EVERY = [
    "".join(men) for size in (1, 2) for men in combinations_with_replacement("QRBNPqrbnp", size) if men != ("P", "p")
]
RESULTS = {"1-0": FIRST_WINS, "0-1": SECOND_WINS, "1/2-1/2": DRAWN, "*": 0}
# No move could have given some checks, but tablebases count those positions too.
FORGIVEN = chess.STATUS_IMPOSSIBLE_CHECK


def ending(men):
    return load_game(f"chess-k{''.join(filter(str.isupper, men))}k{''.join(filter(str.islower, men))}".lower())


def scattered(men, count):
    """Boards, legal or not. Half are crowded into a corner, where mates, pins and captures are common."""
    rng = random.Random(men)
    for i in range(count):
        turn = rng.choice([0, 7, 56, 63])
        squares = range(64) if i % 2 else [square ^ turn for square in range(32) if square % 8 < 3]
        board = chess.Board(None)
        board.set_piece_map(
            dict(zip(rng.sample(squares, len(men) + 2), map(chess.Piece.from_symbol, f"Kk{men}"), strict=True))
        )
        board.turn = rng.random() < 0.5
        yield board


def is_legal(board):
    return not board.status() & ~FORGIVEN


def fen(board):
    return f"{board.epd()} 0 1"


def keys_of(game, boards):
    return np.array([game.parse(board.fen()) for board in boards], np.int64)


@pytest.mark.parametrize("men", EVERY)
def test_positions_moves_and_endings_are_those_of_python_chess(men):
    game, boards = ending(men), []
    for board in scattered(men, 600 if men in LISTED else 60):
        if is_legal(board):
            boards.append(board)
        else:
            with pytest.raises(BadInputError, match="cannot arise"):
                game.parse(board.fen())
    keys = keys_of(game, boards)
    assert [board.notation for board in game.boards(keys)] == list(map(fen, boards))
    counts, endings, children = game.expand(keys)
    assert (endings & RESULT_BITS).tolist() == [RESULTS[board.result()] for board in boards]

    expected = []
    for i, board in enumerate(boards):
        for move in [] if board.is_game_over() else list(board.legal_moves):
            name, captures = board.san(move), board.is_capture(move)
            board.push(move)
            expected.append((i, name, fen(board), move.from_square ^ 56, move.to_square ^ 56, captures))
            board.pop()
    owners = np.repeat(np.arange(len(keys)), counts)
    parents, notations = keys[owners], [board.notation for board in game.boards(children)]
    columns = *game.motions(parents, children)[:2], game.board.captures(parents, children, game.movers(parents))
    assert sorted(zip(owners, game.move_names(parents, children), notations, *columns, strict=True)) == sorted(expected)
    # A position has one key, however it is reached.
    assert list(map(game.parse, notations[::25])) == children[::25].tolist()
    assert is_legal(chess.Board(game.boards(np.array([game.start]))[0].notation))


@pytest.mark.parametrize("men", [*LISTED, "BB", "PP", "Rp", "Bb", "q"])
def test_symmetries_turn_the_board_and_keep_the_attributes(men):
    game, boards = ending(men), list(filter(is_legal, scattered(men, 100)))
    keys = keys_of(game, boards)
    flips = [chess.flip_horizontal] + ([] if "p" in men.lower() else [chess.flip_vertical, chess.flip_diagonal])
    for board, images in zip(boards[:10], game.symmetries.images(keys), strict=False):
        turned = [board]
        for flip in flips:
            turned += [each.transform(flip) for each in turned]
        assert sorted(images) == sorted(keys_of(game, turned))
    keys = np.concatenate([keys, game.expand(keys).children])
    for name, attribute in game.attributes(game.symmetries.images(keys).ravel()).items():
        codes = attribute.codes.reshape(len(keys), -1)
        assert (codes == codes[:, :1]).all(), name
        assert codes.max() < len(attribute.values), name


def having(space, **wanted):
    attributes = space.attributes
    return np.all([attributes[name].codes == attributes[name].values.index(value) for name, value in wanted.items()], 0)


@pytest.mark.parametrize(("name", "longest"), [("kqk", 10), ("krk", 16)])
def test_longest_mates(folded, name, longest):
    game = folded(f"chess-{name}")
    assert game.positions.solution.plies[game.space.movers == 0].max() == 2 * longest - 1
    assert max(label.depth for label in game.folding.labels if label.pattern == "goal") == longest


def test_krk_with_black_to_move_has_28056_classes(folded):
    space = folded("chess-krk").space
    assert (having(space, phase="KRK") & (space.movers == 1)).sum() == 28_056


@pytest.fixture(scope="module")
def kpk():
    """Solved, but neither folded nor stored, which would take several times as long."""
    classes = Classes(load_game("chess-kpk"), None, "on")
    return Positions(classes, SolvedSpace.of(*enumerate_space(classes)))


def test_a_pawn_mates_in_at_most_28(kpk):
    assert kpk.solution.plies[kpk.space.movers == 0].max() == 2 * 28 - 1


def test_the_rule_of_the_square_and_key_squares_hold_but_for_a_rooks_pawn(kpk):
    space, won = kpk.space, kpk.solution.winners == FIRST_WINS
    can_take = having(space, white="hanging") & (space.movers == 1)
    for lesson in (having(space, square="outside the pawn's square"), having(space, key="0")):
        chosen = lesson & ~can_take & (space.endings == 0) & ~having(space, file="a rook's pawn")
        assert chosen.sum() > 4_000
        assert [b.notation for b in kpk.boards(kpk.keys[chosen & ~won])] == []


def test_attributes_of_a_textbook_position():
    game = load_game("chess-krk")
    found = game.attributes(np.array([game.parse("3k4/7R/3K4/8/8/8/8/8 w")]))
    assert {name: each.values[each.codes[0]] for name, each in found.items()} == {
        "phase": "KRK", "stage": "edge", "king": "on an edge", "flights": "2", "kings": "2",
        "opposition": "direct opposition", "check": "not in check", "white": "safe", "box": "1", "corner": "3",
    }  # fmt: skip


def test_only_a_rook_wins_this_promotion(kpk):
    found = kpk.value(kpk.game.parse("8/k1P5/2K5/8/8/8/8/8"))
    worth = {move.move: (move.value, move.plies) for move in found.moves}
    assert (worth["c8=R"], worth["c8=Q"], worth["c8=N+"]) == (("win", 3), ("draw", None), ("draw", None))


@pytest.mark.parametrize("rest", [" b", " B -", " b - e3", "_b_-_-_12_40", "  b - e3 0 1 "])
def test_other_forms_of_fen(kpk, rest):
    placement = "k7/8/2K5/8/4P3/8/8/8"
    assert kpk.board(kpk.game.parse(placement + rest)).notation == f"{placement} b - - 0 1"


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("chess-krk", "", "eight ranks"),
        ("chess-krk", "k7/8/K7/8/8/8/8/6R w", "rank 1 has 7 squares"),
        ("chess-krk", "k7/8/K7/8/8/8/8/7T w", "'T' is not a man"),
        ("chess-krk", "k7/8/K7/8/8/8/8/7R x", "Use w or b"),
        ("chess-krk", "k7/8/8/8/8/8/8/4K2R w K - 0 1", "no castling"),
        ("chess-krk", "k7/8/K7/8/8/8/8/7R w - - 0 1 2", "two numbers"),
        ("chess-krk", "8/8/K7/8/8/8/8/7R w", "black has no king"),
        ("chess-krk", "k7/K7/8/8/8/8/8/7R w", "side by side"),
        ("chess-krk", "k6R/8/K7/8/8/8/8/8 w", "black is in check, but it is white's move"),
        ("chess-krk", "k7/8/K7/8/8/8/8/6Q1 w", "Try chess-kqk"),
        ("chess-kpk", "k7/8/K7/8/8/8/8/7P w", "first or last rank"),
        ("chess-kpkp", "", "en passant"),
        ("chess-kqrkr", "", "one or two men"),
    ],
)
def test_bad_input_says_why(name, text, reason):
    with pytest.raises(BadInputError, match=reason):
        load_game(name).parse(text)
