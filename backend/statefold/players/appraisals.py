"""A learner's patterns, scored like any concept, and set beside those that Statefold found."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from statefold.explain.concepts.contrasts import Score, contrast_of
from statefold.explain.concepts.findings import Finding, Primer, assess, label_gallery
from statefold.explain.concepts.reports import ConceptReport, report
from statefold.explain.concepts.search import spread
from statefold.players.player import Learned
from statefold.progress import Progress
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded

MOST_APPRAISED = 16
_MOST_COMPARED = 50_000


@dataclass(frozen=True)
class Placed:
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
    own: Placed | None
    """Against the label that it tells best. None if the folding has no labels."""
    nearest: Placed | None
    """The found concept that holds on most nearly the same positions, if any shares one."""
    overlap: float
    """Of the positions that show either, the share that show both."""


def _correlation(score: Score, roots: int, others: int) -> float:
    """Unlike precision and recall, it is not flattered by a label that nearly every candidate has."""
    shown = score.hits + score.wrong
    return (score.hits * others - score.wrong * roots) / sqrt(max(roots * others * shown * (roots + others - shown), 1))


def appraise(folded: Folded, primer: Primer, learned: Sequence[Learned], progress: Progress) -> list[Appraisal]:
    game, learned, titles = folded.game, learned[:MOST_APPRAISED], folded.cells.titles

    def placed(label: str, finding: Finding, place: int) -> Placed:
        told = report(game, finding)
        return Placed(label, titles[label], told.mover, told.base_rate, told.concepts[place])

    best: dict[int, tuple[float, Placed]] = {}
    for done, lesson in enumerate(primer.lessons if learned else []):
        progress("studying", 0.9 + 0.1 * done / len(primer.lessons), "Scoring what it has learned")
        contrast = contrast_of(folded, label_gallery(folded, lesson.label))
        for i, each in enumerate(learned):
            merit = _correlation(contrast.score([each.concept]), lesson.finding.roots, lesson.finding.others)
            if i not in best or merit > best[i][0]:
                best[i] = merit, placed(lesson.label, assess(contrast, [each.concept]), 0)

    space = folded.real.space
    nodes = spread(len(space), _MOST_COMPARED)
    look = game.features.look(folded.real.keys[nodes[space.endings[nodes] == 0]])
    found = [(lesson, i) for lesson in primer.lessons for i in range(len(lesson.finding.concepts)) if learned]
    shown = [game.features.shows(Concept.model_validate_json(at.finding.concepts[i].concept), look) for at, i in found]
    appraisals = []
    for i, each in enumerate(learned):
        own = game.features.shows(each.concept, look)
        overlaps = [float((own & other).sum() / max((own | other).sum(), 1)) for other in shown]
        overlap, nearest = max(overlaps, default=0), None
        if overlap:
            lesson, place = found[int(np.argmax(overlaps))]
            nearest = placed(lesson.label, lesson.finding, place)
        appraisals.append(
            Appraisal(each.name, each.text, each.weight, best[i][1] if best else None, nearest, round(overlap, 3))
        )
    return appraisals
