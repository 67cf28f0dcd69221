"""Testing boards for signs, against a reading of each that looks at one board at a time."""

from itertools import combinations, permutations

import numpy as np
import pytest

from statefold.errors import BadInputError
from statefold.explain.concepts.evidence import Evidence, Terms
from statefold.explain.concepts.vocabulary import vocabulary_of
from statefold.rules.features.phrases import Phrases
from statefold.rules.features.signs import Concept, Sign
from statefold.rules.registry import catalogue_game

GAMES = ["tic-tac-toe", "pong-hau-ki", "five-mens-morris"]


def some_keys(folded, game, count):
    keys = folded(game).real.keys
    return keys[np.random.default_rng(1).choice(len(keys), min(count, len(keys)), replace=False)]


def literally(geometry, figure, cells):
    def content(line):
        return sorted(cells[point] for point in line)

    def spots(spot, point):
        through = [line for line in geometry.lines if point in line]
        for lines in combinations(through, len(spot.lines)) if cells[point] == spot.point else ():
            if any(list(map(content, lines)) == list(map(sorted, order)) for order in permutations(spot.lines)):
                yield {point}.union(*lines)

    def is_shut(points):
        return all(cells[other] != "." for point in points for other in set(geometry.neighbours[point]) - points)

    points = range(len(cells))
    if figure.cells:
        return any(all(mark in ("?", cells[g[p]]) for p, mark in enumerate(figure.cells)) for g in geometry.symmetries)
    if not figure.point:
        found = [set(line) for line in geometry.lines if content(line) == sorted(figure.lines[0])]
    elif figure.beside:
        found = [
            first | second
            for point in points
            for first in spots(figure, point)
            for other in set(geometry.neighbours[point]) - first
            for second in spots(figure.beside, other)
            if point not in second
        ]
    else:
        found = [each for point in points for each in spots(figure, point)]
    return any(not figure.shut or is_shut(each) for each in found)


@pytest.mark.parametrize("name", GAMES)
def test_every_figure_means_what_it_says(folded, name):
    game, keys = catalogue_game(name), some_keys(folded, name, 12)
    letters = [piece.letter for piece in game.drawing.pieces]
    boards = [
        b.cells.translate(str.maketrans(letters[b.mover] + letters[1 - b.mover], "mt")) for b in game.boards(keys)
    ]
    for figure in vocabulary_of(game.features).figures:
        expected = [literally(game.features.geometry, figure, cells) for cells in boards]
        assert (game.features.counts(figure, game.features.look(keys)) > 0).tolist() == expected, figure


@pytest.mark.parametrize("name", GAMES)
def test_the_search_sees_what_a_test_does_and_no_symmetry_changes_it(folded, name):
    game, keys = catalogue_game(name), some_keys(folded, name, 150)
    sight, terms = game.features, Terms(game.features)
    evidence, turned = Evidence(terms, sight.look(keys)), sight.look(game.symmetries.images(keys)[:, -1])
    for term in range(0, len(terms.bits), 7):
        seen = np.unpackbits(evidence.boards(term).view(np.uint8), bitorder="little")[: len(keys)]
        assert seen.tolist() == sight.has(terms.signs(term)[0], turned).tolist(), terms.signs(term)


@pytest.mark.parametrize("name", GAMES)
def test_costs_are_a_code(name):
    assert (2.0 ** -Terms(catalogue_game(name).features).bits).sum() < 1


@pytest.mark.parametrize(
    ("sign", "words"),
    [
        ({"lines": [".mm"], "count": {"min": 2}}, "At least two lines with two white pieces and a blank"),
        ({"lines": ["mmm"], "shut": True}, "A mill of three white pieces, with no blank next to it"),
        (
            {"point": "t", "lines": ["ttt"] * 2, "count": 0},
            "Nowhere two mills of three black pieces, crossing at a black piece",
        ),
        ({"point": "t", "beside": {"point": "."}, "count": {"max": 1}}, "At most one slide open to black"),
        ({"in_hand": "mine", "count": 2}, "Exactly two pieces in white's hand"),
        ({"point": ".", "lines": ["tt."], "beside": {"point": "t"}}, "A one-from-a-mill for black"),
    ],
)
def test_words(sign, words):
    named = Concept(name="one-from-a-mill", signs=[{"point": ".", "lines": ["mm."], "beside": {"point": "m"}}])
    phrases = Phrases(catalogue_game("five-mens-morris").features, ("white", "black"), [named])
    assert phrases.signs([Sign(**sign)]) == words


@pytest.mark.parametrize(
    ("sign", "message"),
    [({"cells": "mm"}, "has 2 points"), ({"mirror": [1, 0, 2, 3, 4, 5, 6, 7, 8]}, "not a symmetry")],
)
def test_a_sign_for_another_board_is_refused(sign, message):
    game = catalogue_game("tic-tac-toe")
    with pytest.raises(BadInputError, match=message):
        game.features.has(Sign(**sign), game.features.look(np.array([game.start])))
