"""The language of measures: its operators against plain versions, its parser, its words and its page of the docs."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

import chess
import numpy as np
import pytest

import statefold
from statefold.errors import BadInputError
from statefold.python_api.sources import game_of
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.notation import OPERATORS, parse_term
from statefold.rules.measures.sides import swapped
from statefold.rules.measures.words import Words
from statefold.rules.registry import catalogue_game
from support.drawn_games import drawn_game
from support.plain_measures import PlainBoard, PlainReading

PAGE = Path(__file__).parents[2] / "docs" / "measures.md"
SORTS = ("number", "points", "numbers", "shape")


def placing_game(side, points, most, wall=None):
    """The players fill some points of a square board in turn, up to so many."""

    def placed(cells):
        return cells.count("X") + cells.count("O")

    def moves(cells):
        free = [p for p in points if cells[p] == "." and placed(cells) < most]
        return {str(p): cells[:p] + "XO"[placed(cells) % 2] + cells[p + 1 :] for p in free}

    return statefold.space(
        "".join("#" if p == wall else "." for p in range(side * side)),
        moves,
        mover=lambda cells: ("first", "second")[placed(cells) % 2],
        outcome=lambda cells: "draw" if placed(cells) == most else None,
        board=lambda cells: [cells[row * side : (row + 1) * side] for row in range(side)],
        pieces={"X": "first", "O": "second"},
    )


def heaps_game():
    def moves(heaps):
        return {f"{i}-{n}": (*heaps[:i], n, *heaps[i + 1 :]) for i, size in enumerate(heaps) for n in range(size)}

    return statefold.space((2, 3, 4), moves, counters=lambda heaps: dict(zip("abc", heaps, strict=True)))


OWN_GAMES = {
    "walled": lambda: placing_game(3, range(9), 3, wall=1),
    "large": lambda: placing_game(9, [0, 1, 8, 9, 71, 72, 79, 80], 3),
    "heaps": heaps_game,
}


@cache
def game_named(name):
    return game_of(OWN_GAMES[name]()) if name in OWN_GAMES else catalogue_game(name)


@cache
def random_moves(name, count=30):
    """The parents and children of some moves of random games."""
    game = game_named(name)
    chance = np.random.default_rng(18)
    keys = chance.choice(next(game.starts()), 20)
    moves = []
    for _ in range(24):
        counts, _, children = game.expand(keys)
        if not len(children):
            break
        chosen = chance.choice(len(children), 20)
        moves += zip(np.repeat(keys, counts)[chosen], children[chosen], strict=True)
        keys = children[chosen]
    return tuple(np.ascontiguousarray(chance.choice(moves, count).T))


def read(text):
    for sort in SORTS[:-1]:
        with suppress(BadInputError):
            return parse_term(text, sort)
    return parse_term(text, SORTS[-1])


FORMULAS = {
    "tic-tac-toe": """
        mine; theirs; filled; empty; mine | centre; mine & like(a1); theirs - middle_columns; mine & outer_columns
        around(mine); opposite(mine); flipped(mine); upturned(mine); widened(theirs); unreflected; threats
        lines("m.m"); on_line("mt."); crossing("m..", "m.."); crossing("m..", "t.."); begun(mine); begun_twice(theirs)
        pairs(mine, theirs); pairs(filled, mine); groups(empty); count(mine) + lines("t.."); remainder(count(empty), 3)
        ways(through(".", "m.. m..")); ways(through(m, "m.. mt. m..")); ways(painted("m???t????")); ways(point(t))
        ways(as_painted("?.??m????")); unmatched("2 1 0 5 4 3 8 7 6"); most_next(lines("mm.")); least_next(lines("t.."))
    """,
    "connect-four-4x4": """
        landing; above(mine); mine & odd_rows; mine & even_rows; mine & top_row; mine & bottom_row; threats; played
        odd(by_column(empty)); xor(by_column(mine)); different(by_row(filled)); nonzero(by_row(theirs))
        least(by_column(empty)); greatest(by_row(mine)); before(mine); change(lines("m..."))
    """,
    "five-mens-morris": """
        my_counter("in hand"); their_counter("in hand"); linked(mine); steps(mine, theirs); taking_moves; legal_moves
        on_full_line(filled); on_nearly_full_line(mine); on_blocked_line(theirs); threats
        reach(mine); room(mine, theirs); ways(shut(line("m..")))
        ways(shut(point(m))); ways(beside(through(".", "m.."), point(t)))
        ways(beside(point(m), point(m))); count(mine) - count(theirs); opposite(mine)
    """,
    "chess-kpk": """
        my(king); their(pawn); attacked(mine); reach(theirs); room(their(king), mine); ever(my(pawn) | their(pawn))
        path_end(filled); ahead(my(pawn) | their(pawn), 2); between(my(king), their(king)); mine - place(edge)
        steps(my(king), their(king)); rows(mine, theirs); columns(mine, theirs); straight_steps(mine, place(corners))
        offset(my(king), their(king)); own_moves(my(pawn) | their(pawn), top_row); ways(point(m))
        safe_steps(their(king), around(my(king)) | top_row); lead(my(king), their(king), place(corners) - top_row)
    """,
    "chess-krk": "attacked(mine); reach(mine); room(their(king), my(rook)); own_moves(mine, theirs); taking_moves",
    "hexapawn": "my_goal | mine; attacked(theirs); chain_gap(mine, top_row | bottom_row); own_moves(mine, my_goal)",
    "domineering-4x4": "my_moves; their_moves; my_safe_moves; their_safe_moves; filled & row(2); filled & column(3)",
    "sokoban": "filled & corners; filled & walled(place(goals)); walled(my(keeper)); wedged(filled)",
    "clobber-4x3": "in_play; height(mine & in_play); finishable(mine); finishable_by_both",
    "chomp-5x3": "odd(by_falling(filled)); greatest(by_rising(filled))",
    "fox-and-hounds": """
        their_goal; past(mine); territory(my(fox), theirs); territory(mine, their(fox)); higher(mine); lower(theirs)
        barrier_lead(my(hound) | their(hound), my(fox) | their(fox))
    """,
    "hex-4": "chain_gap(mine, my_sides); bridged_gap(mine, my_sides); bridged_gap(theirs, their_sides)",
    "walled": 'neutral("#") | mine; empty; chain_gap(theirs, outer_columns); ways(beside(point(m), point(".")))',
    "large": f"""
        ways(point(m)); ways(beside(point(t), point("."))); ways(painted("m{"?" * 80}")); legal_moves
        unmatched("{" ".join(map(str, reversed(range(81))))}")
    """,
    "heaps": "counter(b); total(counters); xor(counters); least_next(xor(counters))",
}
CASES = [(name, text.strip()) for name, texts in FORMULAS.items() for text in re.split("[;\n]", texts.strip())]


@cache
def plain_board(name):
    return PlainBoard(game_named(name))


@pytest.mark.parametrize(("name", "text"), CASES, ids=lambda each: each[:40])
def test_an_operator_agrees_with_its_plain_version(name, text):
    term = read(text)
    measurer = game_named(name).measurer
    parents, children = random_moves(name)
    seen = set()
    for player in (0, 1):
        expected = [
            PlainReading(plain_board(name), *move)(term) for move in zip(children, [player] * 30, parents, strict=True)
        ]
        if term.sort == "points":
            expected = [sum(1 << point for point in points) for points in expected]
        values = measurer.read(children, player, parents).value(term)
        assert (values.view(np.uint64) if term.sort == "points" else values).tolist() == expected
        seen.update(expected)
    assert len(seen) > 1, "these positions do not try the operator"
    assert len(measurer.read(children[:0], 0, parents[:0]).value(term)) == 0
    assert read(term.text) == term
    assert Words(measurer.tables, 0).noun(term)


def test_every_plain_version_is_tried():
    tried = {part.operator.name for _, text in CASES for part in read(text).parts()}
    assert {name for name in vars(PlainReading) if not name.startswith("_")} == tried


def test_attacks_agree_with_python_chess():
    game = game_named("chess-krk")
    _, keys = random_moves("chess-krk")
    names = game.board.geometry.names
    for fen, points in zip(
        game.notations(keys), game.measurer.read(keys, 0).value(read("attacked(mine)")), strict=True
    ):
        board = chess.Board(fen.replace("_", " "))
        expected = {name for name in names if board.is_attacked_by(chess.WHITE, chess.parse_square(name))}
        assert {name for point, name in enumerate(names) if int(points) >> point & 1} == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("chess-kpk", "steps(my(king), their(pawn)) - count(mine)"),
        ("five-mens-morris", 'my_counter("in hand") + ways(beside(through(".", "m.. t.."), point(t)))'),
        ("domineering-4x4", "(my_moves + my_moves) - their_safe_moves"),
        ("fox-and-hounds", "steps(mine, my_goal)"),
        ("hex-4", "bridged_gap(mine, my_sides)"),
        ("tic-tac-toe", 'count(crossing("mt.", "m..")) + ways(painted("m???t????"))'),
    ],
)
def test_a_swapped_measure_is_the_other_players(name, text):
    measurer = game_named(name).measurer
    _, keys = random_moves(name)
    own, other = (measurer.values([read(text)], keys, player).tolist() for player in (0, 1))
    assert own != other
    assert measurer.values([swapped(read(text))], keys, 0).tolist() == other


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a measure"),
        ("count(mine", "is not a measure"),
        ("count(mine)\0", "is not a measure"),
        ("cont(mine)", "count"),
        ("mine", "is not a number"),
        ("3", "is not a number"),
        ("count(3)", "is not a set of points"),
        ("count(mine, theirs)", "count takes a set of points"),
        ("count(points=mine)", "is not a number"),
        ("count(mine) * count(mine)", "is not a number"),
        ("count(mine).real", "is not a number"),
        ("count(mine + theirs)", "is not a set of points"),
        ("ways(mine)", "is not a shape"),
        ("remainder(legal_moves, 1001)", "up to 1,000"),
        ("remainder(legal_moves, -2)", "up to 1,000"),
        ("most_next(least_next(count(mine)))", "only one move ahead"),
        ("count(mine) + " * 50 + "count(mine)", "at most 600"),
        ("(" * 250 + "mine" + ")" * 250, "is not a"),
    ],
    ids=lambda each: each[:30].replace("\0", ""),
)
def test_the_parser_refuses(text, message):
    with pytest.raises(BadInputError, match=message):
        parse_term(text)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("chess-krk", "count(my(dragon))", "kind of piece"),
        ("chess-krk", "count(place(rim))", "edge"),
        ("heaps", "counter(d)", "counter"),
        ("heaps", "count(mine)", "1 to 64 points, not 0"),
        ("large", "count(mine)", "1 to 64 points, not 81"),
        ("tic-tac-toe", 'lines("xx.")', "is no line"),
        ("tic-tac-toe", 'ways(point("mt"))', "not what a point holds"),
        ("tic-tac-toe", 'ways(through(m, "m.. m.. m.. m.."))', "at most 3 lines"),
        ("tic-tac-toe", 'ways(beside(line("m.."), point(m)))', "beside takes"),
        ("tic-tac-toe", 'ways(painted("x????????"))', "Paint m for mine"),
        ("tic-tac-toe", 'unmatched("1 0")', "not a symmetry"),
        ("tic-tac-toe", "change(count(mine))", "only one"),
        ("tic-tac-toe", "their_moves", "out of turn"),
    ],
)
def test_a_measure_that_the_game_cannot_have_is_refused(name, text, message):
    with pytest.raises(BadInputError, match=message):
        game_named(name).measurer.values([parse_term(text)], random_moves(name)[1], 0)


@pytest.mark.parametrize(
    ("text", "bounds", "sentence"),
    [
        ('most_next(lines("tt."))', (0, 0), "after every reply, no line has two of their pieces and one empty point"),
        ("most_next(count(mine))", (4, None), "after at least one reply, the number of your pieces is at least 4"),
        ("least_next(count(mine))", (4, None), "after every reply, the number of your pieces is at least 4"),
        ("least_next(count(mine))", (None, 3), "after at least one reply, the number of your pieces is at most 3"),
        (
            "most_next(count(mine))",
            (4, 4),
            "the number of your pieces after the reply that makes it largest is exactly 4",
        ),
        ("remainder(count(mine), 2)", (1, None), "the number of your pieces is odd"),
        ("remainder(count(mine), 2)", (0, 0), "the number of your pieces is even"),
        ("taking_moves", (0, 0), "no reply takes a piece"),
        ("odd(by_column(empty))", (None, 2), "the number of columns with an odd number of empty points is at most 2"),
        (
            "change(count(mine))",
            (None, -1),
            "the number of your pieces is less than it was before the move, by any amount",
        ),
        ("count(mine - around(empty))", (0, 0), "each of your pieces is next to one of the empty points"),
        (
            "count((empty & centre) - around(mine - centre))",
            (2, None),
            "the number of empty points that are in the centre, and also not next to one of (your pieces not in the "
            "centre) is at least 2",
        ),
    ],
)
def test_a_test_reads_in_one_way(text, bounds, sentence):
    words = Words(game_named("five-mens-morris").measurer.tables, 0)
    assert words.criterion(Criterion(measure=text, at_least=bounds[0], at_most=bounds[1])) == sentence


def test_a_count_of_lines_has_one_spelling():
    assert {parse_term(text).text for text in ('lines("mm.")', 'lines("m.m")', 'ways(line(".mm"))')} == {'lines("mm.")'}


def test_lines_are_counted_on_a_board_of_over_64_points():
    text = "\n".join(
        [
            "{name: wide, title: Wide, players: [A, B], board: {rows: " + "/".join(["." * 9] * 9) + "},",
            "pieces: [{letter: X, name: x, owner: first}, {letter: O, name: o, owner: second}],",
            "moves: [{before: m., after: .m}], endings: [{when: pattern, picture: mmm}]}",
        ]
    )
    game = drawn_game(text.replace("." * 9, "XX.....OO", 1).replace("." * 9, "X.......O", 1))
    term = parse_term('ways(line("mm."))')
    assert game.measurer.values([term], np.array([game.start]), 0).tolist() == [[2]]
    assert game.measurer.illustrate(term, game.start, 0).strokes == [(0, 1, 2), (0, 9, 18)]


def test_a_way_that_is_shut_is_said_so():
    words = Words(game_named("fox-and-hounds").measurer.tables, 1)
    shut = Criterion(measure="safe_steps(their(fox), their_goal)", at_least=99)
    assert words.criterion(shut) == "no safe steps lead their fox to their goal"


def test_the_docs_have_an_example_of_every_operator():
    first_cells = re.findall(r"^\| (`.*?`) \| ", PAGE.read_text(), re.MULTILINE)
    examples = [text.replace("\\|", "|") for cell in first_cells for text in re.findall("`(.*?)`", cell)]
    assert {read(text).operator.name for text in examples} == set(OPERATORS)


def test_a_value_is_said_plainly():
    words = Words(game_named("chess-krk").measurer.tables, 1)
    assert words.value(parse_term("count(their(rook))"), 0) == "their rook is gone"
    most = parse_term("most_next(count(mine))")
    assert words.value(most, 2, wants_less=True) == "the number of your pieces is 2 after the worst reply"
    assert "worst" not in words.value(most, 2, wants_less=False)


@pytest.mark.parametrize(
    ("name", "text", "note", "is_given"),
    [
        ("tic-tac-toe", 'lines("mm.")', "diagonals", True),
        ("tic-tac-toe", "count(mine)", "diagonals", False),
        ("five-mens-morris", 'lines("mm.")', "diagonals", False),
        ("chess-krk", "steps(my(king), their(king))", "nearest of several", False),
        ("chess-krk", "steps(my(king), place(edge))", "nearest of several", True),
        ("chess-krk", "count(room(their(king), my(rook)))", "only attacks by your rook count", True),
    ],
)
def test_a_note_is_given_only_where_it_can_matter(name, text, note, is_given):
    notes = Words(game_named(name).measurer.tables, 0).notes([parse_term(text)])
    assert (note in " ".join(notes)) == is_given
