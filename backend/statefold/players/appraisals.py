"""Scoring a learner's patterns as concepts, and matching each with the nearest concept that Statefold found."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from statefold.explain.concepts.contrasts import Score, contrast_of
from statefold.explain.concepts.findings import Finding, Primer, assess, label_gallery
from statefold.explain.concepts.reports import ConceptReport, report
from statefold.explain.sampling import spread
from statefold.players.player import Learned
from statefold.progress import Progress
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded

MOST_APPRAISED = 16
_MOST_COMPARED = 50_000


@dataclass(frozen=True)
class ScoredConcept:
    """A concept, scored against one label."""

    label: str
    """The value of a gallery's `label` filter."""
    title: str
    mover: int | None
    base_rate: float
    told: ConceptReport


@dataclass(frozen=True)
class Appraisal:
    name: str
    text: str
    weight: float | None
    own: ScoredConcept | None
    """Against the label that it tells best. None if the folding has no labels."""
    nearest: ScoredConcept | None
    """The found concept that holds on most nearly the same positions, if any shares one."""
    overlap: float
    """Of the positions that show either, the share that show both."""


def _correlation(score: Score, roots: int, others: int) -> float:
    """Unlike precision and recall, it is not flattered by a label that nearly every candidate has."""
    shown = score.hits + score.wrong
    return (score.hits * others - score.wrong * roots) / sqrt(max(roots * others * shown * (roots + others - shown), 1))


def _score(folded: Folded, label: str, finding: Finding, index: int) -> ScoredConcept:
    scored = report(folded.game, finding)
    return ScoredConcept(label, folded.cells.titles[label], scored.mover, scored.base_rate, scored.concepts[index])


def _score_on_best_labels(
    folded: Folded, primer: Primer, learned: Sequence[Learned], progress: Progress
) -> dict[int, ScoredConcept]:
    """Each pattern, by its index, scored against the label that it correlates with most."""
    correlations: dict[int, float] = {}
    scores = {}
    for done, lesson in enumerate(primer.lessons):
        progress("studying", 0.9 + 0.1 * done / len(primer.lessons), "Scoring what it has learned")
        contrast = contrast_of(folded, label_gallery(folded, lesson.label))
        for i, pattern in enumerate(learned):
            correlation = _correlation(contrast.score([pattern.concept]), lesson.finding.roots, lesson.finding.others)
            if i not in scores or correlation > correlations[i]:
                correlations[i] = correlation
                scores[i] = _score(folded, lesson.label, assess(contrast, [pattern.concept]), 0)
    return scores


def appraise_patterns(
    folded: Folded, primer: Primer, learned: Sequence[Learned], progress: Progress
) -> list[Appraisal]:
    """Appraise the first `MOST_APPRAISED` of a learner's patterns."""
    learned = learned[:MOST_APPRAISED]
    scores = _score_on_best_labels(folded, primer, learned, progress)
    features = folded.game.features
    space = folded.real.space
    nodes = spread(len(space), _MOST_COMPARED)
    look = features.look(folded.real.keys[nodes[space.endings[nodes] == 0]])
    found = [(lesson, i) for lesson in primer.lessons for i in range(len(lesson.finding.concepts))]
    shown = [features.shows(Concept.model_validate_json(at.finding.concepts[i].concept), look) for at, i in found]
    appraisals = []
    for i, pattern in enumerate(learned):
        own = features.shows(pattern.concept, look)
        overlaps = [float((own & other).sum() / max((own | other).sum(), 1)) for other in shown]
        overlap = max(overlaps, default=0)
        nearest = None
        if overlap:
            lesson, index = found[overlaps.index(overlap)]
            nearest = _score(folded, lesson.label, lesson.finding, index)
        appraisals.append(
            Appraisal(pattern.name, pattern.text, pattern.weight, scores.get(i), nearest, round(overlap, 3))
        )
    return appraisals
