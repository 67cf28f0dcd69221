"""Sorting a label's nodes by the concept that each shows, or the tactic that it follows, to pool them so."""

import hashlib
import json

import numpy as np

from statefold.arrays import distinct
from statefold.engine.source import showing
from statefold.explain.concepts.findings import Finding, label_gallery
from statefold.explain.concepts.reports import report
from statefold.explain.tactics.reports import TacticList
from statefold.explain.tactics.sorting import Sorting
from statefold.progress import Progress
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded
from statefold.views.pools.parts import Sorted
from statefold.wording import capital

_BATCH = 1 << 18


def _value(definition: object) -> str:
    """A part's name in an address. Unlike a rank, it never comes to name another."""
    return hashlib.sha256(json.dumps(definition, sort_keys=True).encode()).hexdigest()[:8]


def sort_by_concept(folded: Folded, label: str, finding: Finding, progress: Progress) -> Sorted:
    """Each board goes with the first of the label's concepts that it shows. Every board is read."""
    found = report(folded.game, finding)
    told = found.concepts if found.verdict != "none" else []
    codes = np.full(len(folded.space), len(told), np.uint8)
    roots = distinct(label_gallery(folded, label).some_roots(np.arange))
    derived = folded.folding.derived
    if derived:
        roots = roots[derived.boards[roots] >= 0]
    for start in range(0, len(roots), _BATCH):
        progress("studying", start / len(roots), "Sorting the boards by concept")
        nodes = roots[start : start + _BATCH]
        keys = folded.real.keys[derived.boards[nodes] if derived else nodes]
        for code in reversed(range(len(told))):
            concept = Concept.model_validate_json(finding.concepts[code].concept)
            codes[nodes[showing(folded.game, keys, concept, None)]] = code
    values = [*(_value(each.concept) for each in told), "none"]
    rest = "Shows none of the label's concepts" if told else "No simple concept marks these boards"
    return Sorted(values, [*(capital(each.text) for each in told), rest], codes)


def sort_by_tactic(folded: Folded, sorting: Sorting) -> Sorted:
    """Where the tactics were found on a sample, the groups outside it are a part of their own."""
    tactics = TacticList(folded, sorting)
    told = tactics.report.tactics[:254]
    codes = np.full(len(folded.space), len(told) + (sorting.scale != 1), np.uint8)
    codes[sorting.roots] = len(told)
    for code in range(len(told)):
        codes[sorting.roots[tactics.at_rank(code + 1).members]] = code
    texts = [" ".join(filter(None, (each.context, each.attack, each.defence))) for each in told]
    values = [*(_value(each.plans) for each in told), "none", "unchecked"]
    return Sorted(values, [*texts, "Follows none of the label's tactics", "Outside the sample that was checked"], codes)
