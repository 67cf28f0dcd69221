"""An audit in a few sentences."""

import numpy as np

from statefold.explain.concepts.reports import Report
from statefold.kernels import Flags
from statefold.players.audit.results import BlunderCount, LabelBlunders
from statefold.players.audit.survey import Survey
from statefold.wording import counted, series

_MOST_CONCEPTS = 2
_MOST_LABELS = 4
_NEARLY_ALL = 0.9


def summarise(survey: Survey, everywhere: BlunderCount, own_play: BlunderCount, stalls: int) -> str:
    where = f"{counted(everywhere.positions, 'position')} {'sampled ' * survey.is_sample}in which it could"
    if not everywhere.positions and not own_play.positions:
        return "It cannot go wrong: wherever it is to play, every move keeps the value."
    if not everywhere.blunders and not own_play.blunders:
        return f"It gives up the value in none of the {where}."
    sentences = [f"It gives up the value in {everywhere.blunders:,} of the {where}."]
    if stalls:
        sentences.append(f"In {stalls:,} of those it keeps the win in hand, but never finishes.")
    if own_play.blunders:
        sentences.append(f"Its own play reaches {counted(own_play.blunders, 'blunder')}.")
    elif survey.is_followed_to_the_end:
        sentences.append("Its own play reaches none of them, so from the start it gets all that the game is worth.")
    else:
        sentences.append("Its own play reaches none of them, as far as it was followed.")
    return " ".join(sentences)


def name_blind_spot(survey: Survey, is_blunder: Flags, concepts: Report, labels: list[LabelBlunders]) -> str:
    """A sentence, if a few words hold for nearly all of the blunders and for little else. Otherwise nothing."""
    rows = np.flatnonzero(is_blunder)
    if len(np.unique(survey.nodes[rows])) == 1:
        images = f", and {counted(len(rows) - 1, 'symmetric one')}" if len(rows) > 1 else ""
        return f" Its blind spot is the position {survey.positions.game.written(int(survey.keys[rows[0]]))!r}{images}."
    if concepts.verdict in ("exact", "close") and len(concepts.concepts) <= _MOST_CONCEPTS:
        texts = (each.name or each.text[0].lower() + each.text[1:] for each in concepts.concepts)
        return f" Its blind spot: {'. Or: '.join(texts)}."
    failed = [label for label in labels if label.name and label.everywhere.rate >= _NEARLY_ALL]
    share = sum(label.everywhere.blunders for label in failed) / len(rows)
    if share >= _NEARLY_ALL and len(failed) <= _MOST_LABELS:
        return f" Its blind spot is in the positions labelled {series(repr(label.text) for label in failed)}."
    return ""
