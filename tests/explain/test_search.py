"""What the search finds unaided, beside Roberts (2010), chapters 5 and 6."""

from functools import cache

import numpy as np
import pytest

import statefold
from statefold.explain.concepts.contrasts import Contrast, contrast_of
from statefold.explain.concepts.evidence import Terms, terms_of
from statefold.explain.concepts.findings import f_score, find, label_gallery, labels_made, write_primer
from statefold.explain.questions import Selection
from statefold.rules.features.signs import Concept, Sign
from statefold.rules.registry import catalogue_game

TWO, THEIR_TWO = {"lines": ["mm."]}, {"lines": ["tt."]}
CROSSING = {"point": ".", "lines": ["m..", "m.."]}
THEIR_CROSSING = {"point": ".", "lines": ["t..", "t.."]}


@cache
def found(game, *labels, **space):
    where = [f"label={label}" for label in labels]
    return {label.name: label for label in statefold.fold(game, **space).concepts(where=where)}


def signs(report):
    return [concept.concept["signs"] for concept in report.concepts]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        *(
            (f"goal.{variant}.{side}.1", [TWO])
            for variant in ("decision-point", "fixed-choice")
            for side in ("first", "second")
        ),
        ("avoidance.forced.first.1", [THEIR_TWO | {"count": 1}]),
        # With one blank left X blocks whatever it does, and that is no avoidance.
        ("avoidance.forced.second.1", [THEIR_TWO | {"count": 1}, {"point": ".", "count": {"min": 2}}]),
        *((f"fork.fork.{side}.1", [{"point": "t", "lines": ["tt.", "tt."]}]) for side in ("first", "second")),
        ("goal.decision-point.first.2", [CROSSING, THEIR_TWO | {"count": 0}]),
        ("goal.decision-point.second.2", [CROSSING]),
        *(
            (f"goal.forced-avoidance-root.{side}.2", [{"point": ".", "lines": ["m..", "m..", "tt."]}])
            for side in ("first", "second")
        ),
        ("fork.forced-avoidance-root.second.2", [THEIR_TWO, THEIR_CROSSING]),
        ("avoidance.multi-choice.second.2", [THEIR_CROSSING, THEIR_TWO | {"count": 0}]),
    ],
)
def test_the_exact_concepts_of_tic_tac_toe(label, expected):
    report = found("tic-tac-toe")[label]
    assert signs(report) == [expected]
    assert (report.precision, report.recall, report.verdict) == (1, 1, "exact")


def test_the_candidates_are_the_views_open_positions_less_the_other_variants(folded):
    report, view = found("tic-tac-toe")["avoidance.forced.first.1"], folded("tic-tac-toe")
    open_positions = Selection(step=1, scope="positions", where=("mover=second", "pattern=position"))
    assert report.roots + report.others == open_positions.gallery(view).page(0, 1).total == 162
    assert report.base_rate == 74 / 162
    wins = [found("tic-tac-toe")[f"goal.{variant}.first.1"] for variant in ("decision-point", "fixed-choice")]
    open_positions = Selection(step=0, scope="positions", where=("mover=first", "pattern=position"))
    assert wins[0].others == wins[1].others == open_positions.gallery(view).page(0, 1).total - 181 - 26


def test_scores_count_the_boards_of_the_symmetry_setting():
    on, off = (found("tic-tac-toe", symmetry=s)["avoidance.multi-choice.first.2"] for s in ("on", "off"))
    assert signs(on) == signs(off)
    assert (on.hits, on.wrong) == (20, 1)
    assert off.hits == off.count > 20


def test_a_few_boards_are_not_memorised():
    small = [report for report in found("tic-tac-toe").values() if report.count < 5]
    assert len(small) > 5
    assert {(report.verdict, len(report.concepts)) for report in small} == {("none", 0), ("unopposed", 0)}


@pytest.mark.thorough
@pytest.mark.parametrize(("game", "labels", "shuffles"), [("tic-tac-toe", 29, 4), ("five-mens-morris", 3, 1)])
def test_shuffled_labels_yield_no_concept(folded, game, labels, shuffles):
    view, chance = folded(game), np.random.default_rng(4)
    known = write_primer(view).known_before(99) if game == "tic-tac-toe" else []
    terms = terms_of(view, known)
    real = 0
    for _, name, _ in labels_made(view)[:labels]:
        contrast = contrast_of(view, label_gallery(view, name))
        real += bool(find(contrast, terms).concepts)
        for _ in range(shuffles):
            roots, others = np.split(chance.permutation([*contrast.roots, *contrast.others]), [len(contrast.roots)])
            assert find(Contrast(view, roots, others), terms).concepts == [], name
    assert real > labels / 2


def test_what_shallow_labels_found_is_vocabulary_for_deeper_ones(folded):
    view = folded("tic-tac-toe")
    contrast = contrast_of(view, label_gallery(view, "fork.forced-avoidance-root.second.2"))
    assert find(contrast, Terms(view.game.features)).concepts == []
    assert find(contrast, Terms(view.game.features, write_primer(view).known_before(5))).score.precision == 1


def test_lose_tic_tac_toe_reflects_through_the_centre_and_wins_by_a_square():
    last_view = {each.text: each for each in statefold.fold("lose-tic-tac-toe", recipe="selective").last_view()}
    for mover in "XO":
        texts = [concept.text.lower() for concept in last_view[f"The last view, with {mover} to move"].concepts]
        assert any("reflection through the centre" in text for text in texts)
    wins = last_view["X's wins in the last view"]
    assert (wins.roots, wins.precision, wins.recall) == (3, 1, 1)
    assert wins.concepts[0].parts[0] == "A 2x2 square of X's"


MORRIS = {
    "goal.decision-point.second.1.capture": {"point": ".", "lines": ["mm."], "beside": {"point": "m"}},
    "fork.fork.first.2.capture": {"lines": ["ttt"]},
    "fork.fork.first.4.block": {"lines": ["mmm"], "shut": True},
    "fork.forced-avoidance-root.first.3.capture": {
        "point": "t",
        "lines": ["ttt"],
        "beside": {"point": ".", "lines": ["tt."]},
    },
}


@pytest.mark.parametrize("label", MORRIS, ids=["one-from-a-mill", "mill", "blocked mill", "trapezoidal"])
def test_the_concepts_of_table_6_5(label):
    wanted = Concept(signs=[MORRIS[label]]).signs[0]
    concepts = [Concept(signs=each) for each in signs(found("five-mens-morris", *MORRIS)[label])]
    ways = catalogue_game("five-mens-morris").features.placements
    assert any(
        {way[:4] for way in ways(s.figure)} == {way[:4] for way in ways(wanted.figure)} and s.count == wanted.count
        for c in concepts
        for s in c.signs
    )


def test_the_l_shaped_mill_is_the_best_figure_for_its_label_but_measures_say_more(folded):
    view = folded("five-mens-morris")
    contrast = contrast_of(view, label_gallery(view, "goal.fixed-choice.second.6.capture"))
    by_figures = find(contrast, Terms(view.game.features))
    found_signs = [sign for each in by_figures.concepts for sign in Concept.model_validate_json(each.concept).signs]
    assert Sign(point="m", lines=["mmm", "mmm"]) in found_signs
    assert f_score(find(contrast, terms_of(view, (), contrast.mover)).score) > f_score(by_figures.score)


def test_a_merged_node_stands_for_its_members():
    reports = statefold.fold("pong-hau-ki", recipe="same-board").concepts()
    assert all(report.roots >= report.count for report in reports)
    assert any(report.roots > report.count for report in reports)
