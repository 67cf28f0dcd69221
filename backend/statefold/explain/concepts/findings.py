"""The concepts of a gallery, with their scores. What shallow labels need is vocabulary for deeper ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from statefold.explain.concepts.contrasts import Contrast, Score, contrast_of
from statefold.explain.concepts.evidence import Terms, terms_of
from statefold.explain.concepts.move_counts import only_counts_moves
from statefold.explain.concepts.search import MOST_OTHERS, search
from statefold.progress import Progress, silent
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded
from statefold.views.galleries import Gallery

_PRIMER_BOARDS = 12 * MOST_OTHERS
"""The primer takes labels until their searches have looked at about this many boards."""
_PRIMER_LABELS = 60
GOOD_ENOUGH = 0.5
"""The F-score from which concepts are said to separate a label."""


@dataclass(frozen=True)
class Scored:
    concept: str
    """As JSON."""
    score: Score
    example: int | None
    """The key of a root that shows it."""
    counts_moves: bool = False
    """Whether it only counts the moves made."""


@dataclass(frozen=True)
class Finding:
    """It is stored as a result."""

    roots: int
    others: int
    mover: int | None
    score: Score
    """Of the concepts together."""
    concepts: list[Scored]
    shared: list[Scored]
    """Figures that every root has, though others have them too."""


@dataclass(frozen=True)
class Lesson:
    label: str
    """The value of a gallery's `label` filter."""
    step: int
    finding: Finding


@dataclass(frozen=True)
class Primer:
    """The findings for a folding's main labels, in order of step. It is stored as a result."""

    lessons: list[Lesson]

    def known_before(self, step: int) -> list[Concept]:
        """The concepts that did well for the labels of earlier steps."""
        return [
            Concept.model_validate_json(each.concept)
            for lesson in self.lessons
            if lesson.step < step
            for each in lesson.finding.concepts
            if f_score(each.score) >= GOOD_ENOUGH
        ]


def f_score(score: Score) -> float:
    return 2 * score.hits / max(2 * score.hits + score.missed + score.wrong, 1)


def assess(contrast: Contrast, concepts: Sequence[Concept], shared: Sequence[Concept] = ()) -> Finding:
    def scored(concept: Concept) -> Scored:
        showing = contrast.roots[contrast.taken(concept)[0]]
        example = int(contrast.folded.real.keys[showing[len(showing) // 2]]) if len(showing) else None
        text = concept.model_dump_json(exclude_defaults=True)
        return Scored(text, contrast.score([concept]), example, only_counts_moves(contrast.folded, concept))

    sizes = contrast.count_roots(), contrast.count_others()
    return Finding(
        *sizes, contrast.mover, contrast.score(concepts), list(map(scored, concepts)), list(map(scored, shared))
    )


def find(contrast: Contrast, terms: Terms) -> Finding:
    found, shared = search(terms, *contrast.looks, contrast.other_scale / contrast.root_scale)
    kept: list[Concept] = []
    for concept in found:  # one that only seemed to help, on a sample, is dropped
        if f_score(contrast.score([*kept, concept])) > f_score(contrast.score(kept)):
            kept.append(concept)
    return assess(contrast, kept, shared if f_score(contrast.score(kept)) < 1 else [])


def label_gallery(folded: Folded, label: str) -> Gallery:
    return Gallery(folded, folded.last_step, "made", {"label": [label]})


def labels_made(folded: Folded) -> list[tuple[int, str, int]]:
    """Each label's first step, name and number of nodes, in order of step."""
    cells, column = folded.cells, folded.cells.columns["label"]
    made, sizes = cells.census.since > 0, np.diff(cells.census.offsets)
    found = []
    for code in np.unique(column.codes[made]).tolist():
        own = made & (column.codes == code)
        found.append((int(cells.census.since[own].min()), column.values[code], int(sizes[own].sum())))
    return sorted(found, key=lambda label: label[0])


def write_primer(folded: Folded, progress: Progress = silent) -> Primer:
    """Where there is no time for every label, it takes the largest of each step first."""
    ranked = [
        (rank, step, name)
        for step, labels in groupby(labels_made(folded), lambda label: label[0])
        for rank, (_, name, _) in enumerate(sorted(labels, key=lambda label: -label[2]))
    ]
    count = min(_PRIMER_LABELS, _PRIMER_BOARDS // min(len(folded.real.space), MOST_OTHERS))
    chosen = sorted(sorted(ranked)[:count], key=lambda label: label[1])
    primer = Primer([])
    for step, labels in groupby(chosen, lambda label: label[1]):
        known = primer.known_before(step)
        for _, _, name in labels:
            progress("studying", len(primer.lessons) / len(chosen), "Learning from the shallow labels")
            contrast = contrast_of(folded, label_gallery(folded, name))
            primer.lessons.append(Lesson(name, step, find(contrast, terms_of(folded, known, contrast.mover))))
    return primer
