"""Concepts as people see them: a picture, a sentence, a name, scores, and outlines on boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from statefold.engine.positions import as_keys
from statefold.explain.concepts.contrasts import Contrast, Score
from statefold.explain.concepts.findings import GOOD_ENOUGH, Finding, Scored, f_score
from statefold.kernels import I64
from statefold.rules.drawing import BoardPicture
from statefold.rules.features.board_features import Look
from statefold.rules.features.phrases import Phrases
from statefold.rules.features.signs import Concept, Sign
from statefold.rules.game import Game
from statefold.rules.measures.shapes import strokes_of

Verdict = Literal["exact", "close", "rough", "none", "unopposed", "empty"]
_CLOSE = 0.9
_SUMMARIES: dict[Verdict, str] = {
    "exact": "This fits every one of these boards, and no other candidate.",
    "close": "This fits nearly all of these boards, and few other candidates.",
    "rough": "This is a rule of thumb: it misses some of these boards, or fits others too.",
    "none": "Nothing simple separates these boards from the other candidates.",
    "unopposed": "There is no other candidate to tell these boards from.",
    "empty": "There are no boards here.",
}
_ESTIMATED = " The scores are estimates, from a sample of the boards."

Strokes = list[list[int]]


@dataclass(frozen=True)
class Sketch:
    """One sign, drawn: a shape on its own, or any other measure on a board that shows it."""

    sign: int
    """Its place among the concept's signs."""
    cells: str
    """For a shape: each is m, t, a dot, x for any piece, or ? for anything."""
    strokes: Strokes
    absent: bool
    """Whether the board must not have it."""
    board: BoardPicture | None
    shaded: list[int]


@dataclass(frozen=True)
class Outlined:
    board: BoardPicture
    strokes: Strokes
    """Runs of points to outline."""


@dataclass(frozen=True)
class ConceptReport(Score):
    text: str
    parts: list[str]
    """Each sign in words."""
    name: str | None
    note: str
    concept: dict[str, Any]
    """As a pattern's test takes it."""
    sketches: list[Sketch]
    example: Outlined | None
    notes: list[str]
    """What a reader must know to count its measures."""
    counts_moves: bool
    """Whether it only counts the moves made, as the number of blanks does in a game of placing pieces."""


@dataclass(frozen=True)
class Report(Score):
    """The scores are those of the concepts together."""

    roots: int
    others: int
    base_rate: float
    """The precision of taking every candidate."""
    mover: int | None
    verdict: Verdict
    summary: str
    concepts: list[ConceptReport]
    shared: list[ConceptReport]
    """Figures that every root has, though other candidates have them too."""


@dataclass(frozen=True)
class OutlinedPage:
    total: int
    offset: int
    boards: list[Outlined]


def _is_drawn(sign: Sign) -> bool:
    """Attributes, and counts of pieces or of slides, have nothing to point at."""
    is_pair = sign.beside and sign.beside.point != "."
    return bool(sign.lines or sign.cells or sign.shut or sign.mirror or sign.measure or is_pair)


def _sign_outlines(game: Game, sign: Sign, look: Look) -> list[list[tuple[int, ...]]]:
    """On each board: every line that fits, as many of another shape as are asked for, or a measure's picture."""
    if sign.shape:
        most = max(sign.count.min, 1) if sign.point or sign.cells else None
        return [strokes_of(found[:most]) for found in game.features.found(sign.shape, look)]
    pictures = game.features.illustrations(sign.term, look)
    most = game.features.points // 2  # to light more of the board would hide the other signs
    return [each.strokes + [(point,) for point in each.shaded if len(each.shaded) <= most] for each in pictures]


def outlines(game: Game, concepts: Sequence[Concept], look: Look) -> list[Strokes | None]:
    """On each board, where the first of the concepts that it shows lies, if it shows one."""
    waiting = np.ones(len(look), np.bool_)
    found: list[list[tuple[int, ...]]] = [[] for _ in waiting]
    for concept in concepts:
        boards = np.flatnonzero(waiting & game.features.shows(concept, look))
        waiting[boards] = False
        for sign in filter(_is_drawn, concept.signs):
            for board, strokes in zip(boards.tolist(), _sign_outlines(game, sign, look.part(boards)), strict=True):
                found[board] += strokes
    return [None if missed else _listed(strokes) for missed, strokes in zip(waiting, found, strict=True)]


def _listed(strokes: Sequence[tuple[int, ...]]) -> Strokes:
    return [list(stroke) for stroke in dict.fromkeys(strokes)]


def _sketch(game: Game, place: int, sign: Sign, example: Look | None) -> Sketch | None:
    features = game.features
    if sign.shape:
        seen = features.found(sign.shape, example)[0] if example and not sign.cells else []
        placement = next(iter(seen or features.placements(sign)), None)
        if placement is None:
            return None
        cells = "".join(map(placement.mark, range(features.points)))
        return Sketch(place, cells, _listed(placement.strokes), absent=sign.count.max == 0, board=None, shaded=[])
    if not example or not features.points:
        return None
    picture = features.illustrations(sign.term, example)[0]
    if not picture.shaded and not picture.strokes:
        return None
    board = game.boards(example.keys)[0]
    return Sketch(place, "", _listed(picture.strokes), absent=False, board=board, shaded=picture.shaded)


def sketches(game: Game, signs: Sequence[Sign], example: Look | None) -> list[Sketch]:
    """Each sign that can be drawn, lying as it does on the example if it is there."""
    drawn = (_sketch(game, place, sign, example) for place, sign in enumerate(signs) if _is_drawn(sign))
    return [sketch for sketch in drawn if sketch]


def _verdict(finding: Finding) -> Verdict:
    if not finding.roots or not finding.others:
        return "unopposed" if finding.roots else "empty"
    score = f_score(finding.score)
    if score == 1 and not finding.score.estimated:  # a sample proves nothing of the boards that it leaves out
        return "exact"
    return "close" if score >= _CLOSE else "rough" if score >= GOOD_ENOUGH else "none"


def report(game: Game, finding: Finding, named: Sequence[Concept] = ()) -> Report:
    """`named` are the concepts that people have saved."""
    mover = finding.mover
    players = None if mover is None else (game.players[mover], game.players[1 - mover])

    def told(scored: Scored) -> ConceptReport:
        concept = Concept.model_validate_json(scored.concept)
        saved = next((each for each in named if each.meaning == concept.meaning), concept)
        phrases = Phrases(game.features, players, [each for each in named if each is not saved], player=mover or 0)
        keys = None if scored.example is None else as_keys(scored.example)
        look = None if keys is None else game.features.look(keys)
        return ConceptReport(
            **vars(scored.score),
            text=phrases.signs(concept.signs),
            parts=[phrases.signs([sign]) for sign in concept.signs],
            name=saved.name,
            note=saved.note,
            concept=concept.model_dump(mode="json", include={"signs"}, exclude_defaults=True),
            sketches=sketches(game, concept.signs, look),
            example=None if keys is None else outlined(game, [concept], keys)[0],
            notes=phrases.notes(concept.signs),
            counts_moves=scored.counts_moves,
        )

    verdict = _verdict(finding)
    return Report(
        **vars(finding.score),
        roots=finding.roots,
        others=finding.others,
        base_rate=finding.roots / max(finding.roots + finding.others, 1),
        mover=mover,
        verdict=verdict,
        summary=_SUMMARIES[verdict] + (_ESTIMATED if finding.score.estimated else ""),
        concepts=list(map(told, finding.concepts)),
        shared=list(map(told, finding.shared)),
    )


def outlined(game: Game, concepts: Sequence[Concept], keys: I64, players: I64 | None = None) -> list[Outlined]:
    found = outlines(game, concepts, game.features.look(keys, players))
    return [Outlined(board, strokes or []) for board, strokes in zip(game.boards(keys), found, strict=True)]


def judged_boards(
    contrast: Contrast, concepts: Sequence[Concept], which: Literal["hits", "missed", "wrong"], offset: int, limit: int
) -> OutlinedPage:
    """The roots that the concepts take or miss, or the other candidates that they take. Of a sample, only its own."""
    roots, others = contrast.taken_by(concepts)
    nodes = contrast.others[others] if which == "wrong" else contrast.roots[roots == (which == "hits")]
    total, _, keys = contrast.folded.paged(nodes, offset, limit)
    return OutlinedPage(total, offset, outlined(contrast.folded.game, concepts, contrast.folded.game_keys(keys)))
