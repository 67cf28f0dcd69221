"""The parts of a guide that need no strategy: who wins, openings, best play, traps, tactics and concepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Protocol

from statefold.engine.positions import Positions, as_keys
from statefold.engine.solver import Value
from statefold.explain.concepts.findings import Finding, Primer
from statefold.explain.concepts.reports import Report, outlined, report
from statefold.explain.guide.puzzles import PuzzleGuide, PuzzleLessons, write_puzzle_guide
from statefold.explain.guide.solutions import PuzzleFigures
from statefold.explain.guide.tutorials import why_no_search
from statefold.explain.guide.whole_game import TESTED_LOOKAHEADS, WholeGame, best_game
from statefold.explain.offence import Offence
from statefold.explain.questions import Selection
from statefold.explain.tactics.reports import Member, TacticList, TacticsReport
from statefold.explain.tactics.sequences import Action, Teller
from statefold.explain.tactics.sorting import Sorting, winners_of
from statefold.explain.traps import Trap, prospects, traps
from statefold.explain.who_wins import ValueRule, WhoWins
from statefold.outcomes import SIDES
from statefold.rules.drawing import BoardPicture
from statefold.rules.features.plans import Tactic
from statefold.rules.features.signs import Concept, named_terms
from statefold.rules.graphs.deadlocks import Deadlocks
from statefold.views.folded import Folded
from statefold.views.galleries import Gallery
from statefold.views.marks import Mark
from statefold.wording import capital

LOOKAHEADS = (0, 1, 2)
_EXAMPLES = 3
_PUZZLE_LEAVES = {"first": "solvable positions", "second": "dead ends"}


class Answers(Protocol):
    """Where the results of long work come from."""

    def primer(self) -> Primer: ...

    def who_wins(self) -> WhoWins: ...

    def finding(self, selection: Selection) -> Finding: ...

    def sorting(self, selection: Selection) -> Sorting: ...

    def offence(self, lookahead: int) -> Offence: ...

    def puzzle_figures(self) -> PuzzleFigures | None: ...

    def puzzle_lessons(self) -> PuzzleLessons: ...


@dataclass(frozen=True)
class Opening:
    action: Action
    chances: list[float]
    """For a safe move in a drawn game, at each of the guide's lookaheads."""


@dataclass(frozen=True)
class Specimen(Member):
    marks: list[Mark]


@dataclass(frozen=True)
class Chapter:
    """A gallery, and its concepts."""

    title: str
    gallery: Selection
    depth: int | None
    report: Report
    examples: list[Specimen]


@dataclass(frozen=True)
class Overview:
    start: BoardPicture
    value: Value | None
    plies: int | None
    verdict: str | None
    """The start's value as the game's own players would put it, if they have words of their own."""
    estimated: bool
    """Whether the space does not fit in memory, so that rules, concepts and tactics are scored on a sample."""
    who_wins: list[ValueRule]
    why_no_strategy: str | None
    """None if a strategy can be sought."""
    best_game: WholeGame | None
    """From the start, by the table of values."""
    lookaheads: list[int]
    """Empty where the space does not fit in memory. Offence reads it whole, so there are then no chances or traps."""
    openings: list[Opening]
    """One of each class, the best first."""
    labels: list[Chapter]
    """The main labels, in order of step."""
    last_view: list[Chapter]
    tactics: TacticsReport
    tactics_of: Selection
    traps: list[Trap]
    puzzle: PuzzleGuide | None
    """None unless one player plays, and the real positions fit in memory."""
    deadlocks: Deadlocks | None
    """None unless it is an imported graph."""


def last_view_galleries(folded: Folded) -> list[tuple[str, Selection]]:
    """What is left after the last step: its positions by mover, and its leaves by winner."""
    players, leaves = (
        folded.game.players,
        {label.pattern for label in folded.folding.labels if label.collapse == "leaf" and label.winner},
    )
    galleries = []
    for side, player in zip(SIDES, players, strict=True):
        title = "The last view" + f", with {player} to move" * folded.game.has_players
        galleries.append((title, Selection(scope="positions", where=(f"mover={side}",))))
        if any(label.winner == side for label in folded.folding.labels) and leaves:
            where = (f"winner={side}", *(f"pattern={pattern}" for pattern in sorted(leaves)))
            won = f"{player}'s wins" if folded.game.has_players else _PUZZLE_LEAVES[side]
            galleries.append((capital(f"{won} in the last view"), Selection(where=where)))
    return [(title, each) for title, each in galleries if each.gallery(folded).page(0, 1).total > 1]


def _chapter(folded: Folded, title: str, selection: Selection, finding: Finding, named: Sequence[Concept]) -> Chapter:
    gallery, game = selection.gallery(folded), folded.game
    total = gallery.page(0, 1).total
    pages = (
        gallery.page(place, 1) for place in sorted({total * (2 * i + 1) // (2 * _EXAMPLES) for i in range(_EXAMPLES)})
    )
    exhibits = [
        each
        for page in pages
        for each in page.exhibits
        if not folded.born_at(folded.positions.find(each.board.notation)[1])
    ]
    concepts = [Concept.model_validate_json(each.concept) for each in (*finding.concepts, *finding.shared)]
    boards = outlined(game, concepts, as_keys(*(game.parse(e.board.notation) for e in exhibits)))
    examples = [Specimen(b.board, b.strokes, e.made, e.until, e.marks) for b, e in zip(boards, exhibits, strict=True)]
    depth = None if gallery.of_positions or not exhibits else folded.folding.labels[exhibits[0].label].depth
    return Chapter(title, selection, depth, report(game, finding, named), examples)


def _openings(folded: Folded, answers: Answers, lookaheads: Sequence[int], named: Sequence[Concept]) -> list[Opening]:
    positions, game = folded.real, folded.game
    ranked = [prospects(positions, answers.offence(n), positions.start, n).moves for n in lookaheads]
    openings: dict[int, Opening] = {}
    for action in Teller(folded, named).actions(positions.start):
        chances = [move.chance for moves in ranked for move in moves if move.move == action.move]
        after = as_keys(game.parse(action.board.notation))
        canonical = game.symmetries.canonical(after) if game.symmetries else after
        openings.setdefault(int(canonical[0]), Opening(action, chances))
    return sorted(openings.values(), key=lambda opening: (opening.action.value != "win", -sum(opening.chances)))


def _traps(positions: Positions, answers: Answers) -> list[Trap]:
    """Each player's traps, once each. Those that catch an opponent who looks ahead come first."""
    by_board: dict[str, Trap] = {}
    for setter, lookahead in product((0, 1), (1, 0)):
        for trap in traps(positions, answers.offence(lookahead), setter, lookahead):
            by_board.setdefault(trap.setting.board.notation, trap)
    return list(by_board.values())


def tactics_gallery(folded: Folded) -> Selection:
    """The last view's groups, or if none of them has a winner, every group made."""
    gallery = Gallery(folded, folded.last_step, "visible", {})
    return Selection(
        scope="visible" if (winners_of(folded, gallery.census.labels[gallery.chosen]) >= 0).any() else "made"
    )


def name_value_rules(folded: Folded, answers: Answers, named: Sequence[Concept]) -> list[ValueRule]:
    return [rule.with_names(folded.game, named_terms(named)) for rule in answers.who_wins().rules]


def find_best_game(folded: Folded, answers: Answers) -> WholeGame | None:
    positions = folded.real
    is_drawn = folded.game.has_players and not positions.solution.winners[positions.nodes(as_keys(positions.start))[0]]
    lookaheads = TESTED_LOOKAHEADS if is_drawn and folded.fits_in_memory else ()
    return best_game(positions, list(map(answers.offence, lookaheads)))


def find_puzzle_guide(folded: Folded, answers: Answers) -> PuzzleGuide | None:
    figures = answers.puzzle_figures()
    return write_puzzle_guide(folded.real, figures, answers.puzzle_lessons()) if figures else None


def find_deadlocks(folded: Folded) -> Deadlocks | None:
    imported = folded.game.imported
    return imported.find_deadlocks(None if folded.classes.many_starts else folded.real.start) if imported else None


def write_overview(
    folded: Folded, answers: Answers, named: Sequence[Concept] = (), saved: Sequence[Tactic] = ()
) -> Overview:
    positions = folded.real
    start = positions.value(positions.start)
    titles = folded.cells.titles
    labels = [
        _chapter(
            folded, titles[each.label], Selection(scope="made", where=(f"label={each.label}",)), each.finding, named
        )
        for each in answers.primer().lessons
    ]
    tactics_of = tactics_gallery(folded)
    opens = folded.game.has_tactics and not folded.classes.many_starts
    lookaheads = LOOKAHEADS if folded.fits_in_memory else ()
    deadlocks = find_deadlocks(folded)
    return Overview(
        start=positions.board(positions.start),
        value=start.value,
        plies=start.plies,
        verdict=start.verdict,
        estimated=not folded.fits_in_memory,
        who_wins=name_value_rules(folded, answers, named),
        why_no_strategy=why_no_search(folded),
        best_game=find_best_game(folded, answers),
        lookaheads=list(lookaheads),
        openings=_openings(folded, answers, lookaheads, named) if opens else [],
        labels=labels,
        last_view=[_chapter(folded, title, s, answers.finding(s), named) for title, s in last_view_galleries(folded)],
        tactics=TacticList(folded, answers.sorting(tactics_of), saved, named).report
        if folded.game.has_tactics
        else TacticsReport(groups=0, covered=0, tactics=[], estimated=False),
        tactics_of=tactics_of,
        traps=_traps(positions, answers) if opens and lookaheads else [],
        puzzle=find_puzzle_guide(folded, answers),
        deadlocks=deadlocks.abridged() if deadlocks else None,
    )
