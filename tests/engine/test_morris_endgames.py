"""Nine men's morris's endgames, against rules and counts that share nothing with the game's file."""

from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

import statefold
from statefold.engine.classes import Classes
from statefold.engine.estimates import size_of
from statefold.engine.positions import as_keys
from statefold.outcomes import FIRST_WINS, SECOND_WINS
from statefold.rules.game import STARTS_AT_ONCE
from statefold.rules.registry import catalogue_game, listings

# A point is its square (1 to 3, from the inside) and its direction from the centre. They are sorted as text reads.
POINTS = sorted(
    ((ring, x, y) for ring, x, y in product((1, 2, 3), (-1, 0, 1), (-1, 0, 1)) if x or y),
    key=lambda point: (point[0] * point[2], point[0] * point[1]),
)


def beside(one, other):
    rings, across, down = (abs(a - b) for a, b in zip(one, other, strict=True))
    return rings + across + down == 1 and not (rings and one[1] and one[2])


MILLS = [
    {a, b, c}
    for b in POINTS
    for a, c in combinations([each for each in POINTS if beside(each, b)], 2)
    if all(i + k == 2 * j for i, j, k in zip(a, b, c, strict=True))
]


def written(black, white, mover):
    return "".join("B" if each in black else "W" if each in white else "." for each in POINTS) + f":{mover}"


def moves(black, white, mover):
    mine, theirs = (black, white) if mover == "b" else (white, black)
    loose = theirs.difference(*(mill for mill in MILLS if mill <= theirs))
    for source, target in product(mine, set(POINTS) - mine - theirs):
        if len(mine) == 3 or (len(mine) > 3 and beside(source, target)):
            moved = mine - {source} | {target}
            closes = any(target in mill and mill <= moved for mill in MILLS)
            for left in [theirs - {taken} for taken in loose or theirs] if closes else [theirs]:
                yield written(moved, left, "w") if mover == "b" else written(left, moved, "b")


def burnside(black, white):
    """How many arrangements differ under the 16 symmetries: the mean number that one leaves as they are."""
    fixed = 0
    for inside_out, swap, across, down in product((0, 1), (0, 1), (1, -1), (1, -1)):
        image = {
            (r, x, y): (4 - r if inside_out else r, *(across * x, down * y)[:: -1 if swap else 1]) for r, x, y in POINTS
        }
        ways = Counter({(0, 0): 1})
        while image:
            point, length = next(iter(image)), 0
            while point in image:
                point, length = image.pop(point), length + 1
            ways += Counter({(b + length, w): n for (b, w), n in ways.items()}) + Counter(
                {(b, w + length): n for (b, w), n in ways.items()}
            )
        fixed += ways[black, white]
    return fixed // 16


@pytest.mark.parametrize(("black", "white"), [(3, 3), (4, 3), (3, 4)])
def test_the_starts_are_one_of_each_class(black, white):
    game = catalogue_game(f"nine-mens-morris-{black}v{white}")
    batches = list(game.starts())
    starts = np.concatenate(batches)
    assert max(map(len, batches)) <= STARTS_AT_ONCE
    assert len(starts) == 2 * burnside(black, white)
    assert ((np.diff(starts) > 0).all(), (game.symmetries.canonical(starts) == starts).all()) == (True, True)
    assert ((game.board.piece_counts(starts, 0) == black) & (game.board.piece_counts(starts, 1) == white)).all()


def test_real_starts_come_in_batches_too():
    batch = next(Classes(catalogue_game("nine-mens-morris-5v5"), None, "off", real=True).working_starts())
    assert STARTS_AT_ONCE // 2 < len(batch) <= STARTS_AT_ONCE


@pytest.mark.parametrize("name", ["nine-mens-morris-5v5", "nine-mens-morris"])
def test_moves_are_those_of_the_plain_rules(name):
    game, random, cases = catalogue_game(name), Random(0), []
    for _ in range(300):
        # Mills, and pairs that could become one, are rare unless they are sought.
        black = {*random.sample(sorted(random.choice(MILLS)), 2), *random.sample(POINTS, 3)}
        white = {*random.choice(MILLS), *random.sample(POINTS, random.randint(0, 2))} - black
        if min(len(black), len(white)) >= 3:
            cases += [(black, white, "b"), (black, white, "w"), (white, black, "w")]
    assert (len(MILLS), len(cases) > 300) == (16, True)
    for case in cases:
        children = game.expand(as_keys(game.parse(written(*case)))).children
        assert sorted(board.notation for board in game.boards(children)) == sorted(moves(*case))


@pytest.mark.parametrize(
    ("position", "winner"),
    [("BBB/WW./.../....../.../.../...:w", FIRST_WINS), ("BBB/.W./.../W....W/.../.../...:w", 0),
     ("BBB/.W./.../BW...W/.../.../W..:b", SECOND_WINS)],
    ids=["two pieces", "three", "hemmed in"],
)  # fmt: skip
def test_endings(position, winner):
    game = catalogue_game("nine-mens-morris-5v5")
    assert game.expand(as_keys(game.parse(position))).endings[0] & (FIRST_WINS | SECOND_WINS) == winner


def test_an_unlisted_endgame_is_shown_by_its_name_and_keeps_its_starts(monkeypatch):
    monkeypatch.setattr("statefold.python_api.foldings.open_in_browser", lambda path, wait: path)
    assert statefold.show("nine-mens-morris-3v5") == "/games/nine-mens-morris-3v5"


@pytest.mark.parametrize(
    ("name", "position", "words"),
    [
        ("6v3", None, "three to five pieces a side"),
        ("2v3", None, "three to five pieces a side"),
        ("4v3", "BBBWWWW.................:b", "Try nine-mens-morris-3v4."),
        ("4v3", "BBBWWW..................:b:6-6", "none in hand. Try nine-mens-morris."),
        ("4v3", "BBBWWW..................", "does not say who moves"),
    ],
)
def test_refusals(name, position, words):
    with pytest.raises(statefold.BadInputError, match=words):
        statefold.board(f"nine-mens-morris-{name}", position)


def test_the_catalogue_shows_a_start_of_each():
    for name, listing in listings().items():
        if listing.family == "morris":
            game = catalogue_game(name)
            keys = as_keys(game.start, game.parse(listing.sample))
            assert [f"{b}v{w}" for b, w in zip(*(game.board.piece_counts(keys, p) for p in (0, 1)), strict=True)] == [
                name[-3:]
            ] * 2


def test_the_designer_sizes_an_endgame_from_all_its_starts():
    size = size_of(catalogue_game("nine-mens-morris-3v3"))
    assert 1 <= size.positions / listings()["nine-mens-morris-3v3"].positions < 1.5
