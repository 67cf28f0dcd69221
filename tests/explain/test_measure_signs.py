"""Measures as the signs of concepts and the tests of patterns: written, named, drawn and found."""

import json

import chess
import pytest
from pydantic import ValidationError

import statefold
from statefold.engine.folding.language import Pattern
from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.explain.concepts.contrasts import contrast_of
from statefold.explain.concepts.evidence import Evidence, terms_of
from statefold.explain.concepts.findings import assess, f_score, find, label_gallery, labels_made
from statefold.explain.concepts.move_counts import only_counts_moves
from statefold.explain.concepts.reports import outlines, report
from statefold.explain.patterns.sentences import Wording
from statefold.explain.questions import Selection
from statefold.rules.features.phrases import Phrases
from statefold.rules.features.signs import Concept, Sign, named_terms
from statefold.rules.measures.notation import parse_term
from statefold.rules.registry import catalogue_game

GAP = "steps(my(king), their(king))"
NEAR = Concept(signs=[{"measure": GAP, "at_most": 2}])
OPPOSITION = "3k4/7R/3K4/8/8/8/8/8 w"


def look_at(game, *positions):
    return game.features.look(as_keys(*map(game.parse, positions)))


@pytest.mark.parametrize(
    ("bounds", "expected"),
    [
        ({"at_most": 2}, [True, False]),
        ({"at_least": 3, "at_most": 7}, [False, True]),
        ({"count": 7}, [False, True]),
        ({}, [True, True]),
    ],
)
def test_a_sign_bounds_a_measure(bounds, expected):
    game = catalogue_game("chess-krk")
    look = look_at(game, OPPOSITION, "3k4/7R/8/8/8/8/8/K7 w")
    assert game.features.has(Sign(measure=GAP, **bounds), look).tolist() == expected


@pytest.mark.parametrize(
    ("sign", "message"),
    [
        ({"measure": "steps(mine)"}, "steps takes"),
        ({"measure": GAP, "point": "m"}, "one of"),
        ({"measure": GAP, "value": "2"}, "attribute goes with"),
        ({"measure": GAP, "at_most": 2.5}, "whole numbers"),
        ({"measure": GAP, "at_most": 1e30}, "whole numbers"),
        ({"measure": GAP, "at_least": 3, "at_most": 2}, "less than"),
        ({"measure": GAP, "at_most": 2, "count": 0}, "not both"),
        ({"measure": f"change({GAP})"}, "one board"),
    ],
)
def test_a_malformed_sign_is_refused(sign, message):
    with pytest.raises((ValidationError, BadInputError), match=message):
        Sign(**sign)


def test_a_measure_that_a_symmetry_changes_is_refused():
    concept = Concept(signs=[{"measure": "rows(my(king), their(king))", "at_most": 2}])
    catalogue_game("chess-kpk").features.check(concept)
    with pytest.raises(BadInputError, match="turned or flipped"):
        catalogue_game("chess-krk").features.check(concept)


def test_a_name_stands_for_its_measure_but_a_named_test_does_not():
    named = [Concept(name="the gap", signs=[{"measure": GAP}]), NEAR.model_copy(update={"name": "near"})]
    assert named_terms(named) == {parse_term(GAP): "the gap"}
    phrases = Phrases(catalogue_game("chess-krk").features, ("white", "black"), named)
    assert phrases.signs(NEAR.signs) == "The gap is at most 2"
    assert phrases.notes(NEAR.signs)[0] == "“the gap” is the number of steps from white's king to black's king."


def test_a_measure_is_outlined():
    game = catalogue_game("chess-krk")
    on_edge = Concept(signs=[*NEAR.signs, {"measure": "count(their(king) & place(edge))"}])
    (strokes,) = outlines(game, [on_edge], look_at(game, OPPOSITION))
    assert [[game.board.geometry.names[point] for point in stroke] for stroke in strokes] == [["d6", "d8"], ["d8"]]


def test_a_pattern_says_its_measure_in_a_game_that_has_it():
    pattern = Pattern(root={"concept": NEAR}, collapse="mark", label="Near")
    sentence = Wording(catalogue_game("chess-krk")).sentence(pattern)
    assert "shows “the number of steps from the mover's king to the opponent's king is at most 2”" in sentence
    assert "shows a concept" in Wording(catalogue_game("tic-tac-toe")).sentence(pattern)


def test_a_pattern_tests_a_measure(tmp_path):
    def groups(sign):
        pattern = {"name": "two", "root": {"concept": {"signs": [sign]}}, "collapse": "mark", "label": "Two"}
        (tmp_path / "two.json").write_text(json.dumps(pattern))
        return statefold.fold("tic-tac-toe", recipe=tmp_path / "two.json").steps[1].groups

    assert groups({"measure": 'lines("mm.")', "at_least": 2}) == groups({"lines": ["mm."], "count": {"min": 2}}) > 0


@pytest.mark.parametrize("name", ["connect-four-4x4", "hexapawn", "chess-krk"])
def test_the_search_sees_a_measure_as_a_test_does_and_its_costs_are_a_code(folded, name):
    view = folded(name)
    terms = terms_of(view)
    look = view.game.features.look(view.real.keys[::7][:9_000].copy())
    evidence = Evidence(terms, look)
    measured = [term for term, each in enumerate(terms.stock.terms) if each.figure.measure]
    assert len(measured) > 100
    for term in measured[:: len(measured) // 25]:
        boards = int.from_bytes(evidence.boards(term).tobytes(), "little")
        expected = view.game.features.has(terms.signs(term)[0], look).tolist()
        assert [bit == "1" for bit in f"{boards:0{len(look)}b}"[::-1]] == expected
    assert (2.0**-terms.bits).sum() < 1


@pytest.mark.parametrize(
    ("name", "signs", "expected"),
    [
        ("connect-four-4x4", [{"point": ".", "count": 5}], True),
        ("connect-four-4x4", [{"measure": "count(mine) + count(theirs)", "at_most": 9}], True),
        ("connect-four-4x4", [{"point": ".", "count": 5}, {"lines": ["mmm."]}], False),
        ("connect-four-4x4", [{"measure": "odd(by_column(empty))"}], False),
        ("achi", [{"in_hand": "mine", "count": 0}], True),
        ("hexapawn", [{"point": ".", "count": 5}], False),
    ],
)
def test_a_concept_that_only_counts_the_moves_is_known(folded, name, signs, expected):
    assert only_counts_moves(folded(name), Concept(signs=signs)) is expected


def test_a_report_says_which_concepts_only_count_the_moves(folded):
    view = folded("tic-tac-toe")
    concepts = [Concept(signs=[sign]) for sign in ({"point": ".", "count": 5}, {"lines": ["mm."]})]
    finding = assess(contrast_of(view, label_gallery(view, "goal.decision-point.first.1")), concepts)
    assert [each.counts_moves for each in report(view.game, finding).concepts] == [True, False]


def searched(view, contrast):
    return report(view.game, find(contrast, terms_of(view, (), contrast.mover)))


def test_chess_has_concepts_without_its_attributes(folded):
    view = folded("chess-krk")
    mate_in_one = next(name for _, name, _ in labels_made(view) if name.startswith("goal"))
    found = searched(view, contrast_of(view, label_gallery(view, mate_in_one)))
    assert f_score(found) > 0.85
    assert all("measure" in sign for each in found.concepts for sign in each.concept["signs"])
    board = found.concepts[0].sketches[0].board
    assert can_mate(chess.Board(board.notation.replace("_", " ")))


def can_mate(board):
    return any(board.san(move).endswith("#") for move in board.legal_moves)


def test_connect_four_finds_the_drop_that_makes_a_line(folded):
    view = folded("connect-four-4x4")
    found = searched(view, contrast_of(view, label_gallery(view, "goal.decision-point.first.1")))
    assert found.concepts[0].concept["signs"] == [{"measure": 'count(landing & on_line("mmm."))', "at_least": 1}]
    assert found.verdict == "exact"


@pytest.mark.parametrize(
    ("name", "where", "measure", "least_score"),
    [
        ("hexapawn", ("pattern=goal", "win_kind=promotion", "win_kind=both"), "count(reach(mine) & my_goal)", 0.85),
        ("mu-torere", ("pattern=goal", "depth=1"), "pairs(theirs, empty)", 1),
        ("go-bulky-five", ("pattern=goal", "depth=1", "mover=first"), "taking_moves", 0.9),
        ("hanoi-8", ("depth=30",), "disc", 1),
    ],
)
def test_games_of_every_family_have_concepts_of_measures(folded, name, where, measure, least_score):
    view = folded(name)
    found = searched(view, Selection(scope="made", where=where).contrast(view))
    assert any(measure in sign.get("measure", "") for sign in found.concepts[0].concept["signs"])
    assert f_score(found) >= least_score


def test_a_game_of_counters_finds_its_nim_sum():
    def moves(position):
        heaps, turn = position
        return {
            f"{i} to {left}": ((*heaps[:i], left, *heaps[i + 1 :]), 1 - turn)
            for i, size in enumerate(heaps)
            for left in range(size)
        }

    nim = statefold.space(
        ((3, 5, 7), 0),
        moves,
        mover=lambda position: ("first", "second")[position[1]],
        outcome=lambda position: None if any(position[0]) else ("second", "first")[position[1]],
        counters=lambda position: list(position[0]),
    )
    found = statefold.fold(nim).concepts()
    assert any("the nim-sum of" in each.text.lower() for one in found for each in one.concepts)
