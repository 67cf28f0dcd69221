"""A puzzle's guide, with its boards and sentences: subgoals, solutions, bottlenecks and fatal moves."""

from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from statefold.engine.positions import Positions, as_keys
from statefold.explain.guide.fatal_moves import FatalConcept, FatalExample
from statefold.explain.guide.solutions import PuzzleCounts, PuzzleFigures
from statefold.explain.guide.subgoals import Subgoal
from statefold.explain.guide.whole_game import MOST_PLIES, WholeGame, draw_move, explain_game
from statefold.explain.strategy.coaching import MarkedMove
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Game
from statefold.wording import counted

_MOST_BOTTLENECK_RUNS = 12
_MOST_MOVES_NAMED = 130
"""In one subgoal."""


@dataclass(frozen=True)
class PuzzleLessons:
    """What the concept search says of a puzzle. It is stored as a result."""

    subgoals: list[Subgoal]
    fatal: list[FatalConcept]


@dataclass(frozen=True)
class DrawnSubgoal:
    text: str
    first: int
    last: int
    """The numbers of its first and last moves in the solution, from 1."""
    moves: list[str]
    """The first of them, if they are very many."""
    door: MarkedMove
    """Its last move."""
    board: BoardPicture
    """After that move."""
    shaded: list[int]


@dataclass(frozen=True)
class BottleneckRun:
    """One bottleneck, or if they are too many to draw, some that follow each other in the shortest solution."""

    text: str
    board: BoardPicture
    """The last of them."""


@dataclass(frozen=True)
class DrawnFatalMove(MarkedMove):
    position: str
    """Where it is made."""
    board: BoardPicture
    """After the move."""
    shaded: list[int]
    text: str


@dataclass(frozen=True)
class FatalLesson:
    text: str
    moves: int
    harmless: int
    """How many moves that are not fatal leave the same."""
    count_text: str
    notes: list[str]
    examples: list[DrawnFatalMove]


@dataclass(frozen=True)
class PuzzleGuide:
    counts: PuzzleCounts
    subgoals: list[DrawnSubgoal]
    solution: WholeGame | None
    solutions_text: str
    bottlenecks_text: str
    bottleneck_run_count: int
    bottleneck_runs: list[BottleneckRun]
    """The first of them."""
    fatal_text: str
    fatal: list[FatalLesson]


def _solutions_text(counts: PuzzleCounts) -> str:
    if counts.shortest is None:
        return "It cannot be solved."
    if not counts.shortest:
        return "It is solved at the start."
    number = f"are {Decimal(counts.solutions):,} shortest solutions"
    if counts.solutions == "1":
        number = "is just one shortest solution"
    shortest = f"There {number}, of {counted(counts.shortest, 'move')}."
    if counts.all_solutions is None:
        return f"{shortest} Play can come back to a position, so the longer ones are endless, and are not counted."
    if counts.all_solutions == counts.solutions:
        return f"{shortest} No solution is longer."
    return f"{shortest} With the longer ones there are {Decimal(counts.all_solutions):,} in all."


def _bottlenecks_text(counts: PuzzleCounts) -> str:
    if not counts.shortest:
        return ""
    if counts.shortest == 1:
        return "It takes one move, so there is no position to pass."
    if not counts.bottlenecks:
        return "No position between the start and the end is on every solution: there is always a way round."
    positions = counted(counts.bottlenecks, "position")
    return f"Every solution, however long, passes {positions} between the start and the end."


def _fatal_text(counts: PuzzleCounts) -> str:
    total = counted(counts.positions, "position")
    if not counts.unsolvable:
        return f"No move is fatal: it can be solved from {'each of ' * (counts.positions > 1)}its {total}."
    if counts.unsolvable == counts.positions:
        return f"It cannot be solved from any of its {total}, so no move can make things worse."
    fatal = "is 1 such move" if counts.fatal_moves == 1 else f"are {counts.fatal_moves:,} such moves"
    return (
        f"Of its {total}, {counts.unsolvable:,} cannot be solved. "
        f"A move is fatal if it leads to one of those from a position that can. There {fatal}."
    )


def _draw_runs(game: Game, figures: PuzzleFigures) -> tuple[int, list[BottleneckRun]]:
    places = figures.bottlenecks
    if not len(places):
        return 0, []
    breaks = np.flatnonzero((np.diff(places) > 1) | (len(places) <= _MOST_BOTTLENECK_RUNS))
    firsts = places[np.append(0, breaks + 1)[:_MOST_BOTTLENECK_RUNS]].tolist()
    lasts = places[np.append(breaks, -1)[:_MOST_BOTTLENECK_RUNS]].tolist()
    runs = []
    for first, last, board in zip(firsts, lasts, game.boards(figures.line[lasts]), strict=True):
        text = f"After move {last:,}"
        if first < last:
            text = f"{last - first + 1:,} in a row, after moves {first:,} to {last:,}. This is the last"
        runs.append(BottleneckRun(text, board))
    return len(breaks) + 1, runs


def _draw_example(game: Game, example: FatalExample) -> DrawnFatalMove:
    move = draw_move(game, example.parent, example.child)
    text = {-1: "", 0: "It can be the very first move."}.get(
        example.depth, f"It can come as early as move {example.depth + 1:,}."
    )
    return DrawnFatalMove(
        **vars(move),
        position=game.written(example.parent),
        board=game.boards(as_keys(example.child))[0],
        shaded=example.shaded,
        text=text,
    )


def _draw_lesson(game: Game, concept: FatalConcept, *, is_alone: bool) -> FatalLesson:
    moves = counted(concept.moves, "fatal move")
    if concept.text is None:
        count_text = f"{moves}. No simple sign gives {'it' if concept.moves == 1 else 'them'} away."
    elif concept.harmless:
        count_text = f"{moves}. It is not always fatal: {counted(concept.harmless, 'safe move')} can leave it too."
    else:
        count_text = f"{moves}. No safe move leaves this."
    return FatalLesson(
        text=concept.text or ("All of them" if is_alone else "The rest"),
        moves=concept.moves,
        harmless=concept.harmless,
        count_text=count_text,
        notes=concept.notes,
        examples=[_draw_example(game, each) for each in concept.examples],
    )


def _draw_subgoals(game: Game, figures: PuzzleFigures, subgoals: list[Subgoal]) -> list[DrawnSubgoal]:
    line = figures.line
    drawn: list[DrawnSubgoal] = []
    for subgoal in subgoals:
        made = drawn[-1].last if drawn else 0
        named = line[made : min(subgoal.last, made + _MOST_MOVES_NAMED) + 1]
        drawn.append(
            DrawnSubgoal(
                text=subgoal.text,
                first=made + 1,
                last=subgoal.last,
                moves=game.move_names(named[:-1], named[1:]),
                door=draw_move(game, int(line[subgoal.last - 1]), int(line[subgoal.last])),
                board=game.boards(line[[subgoal.last]])[0],
                shaded=subgoal.shaded,
            )
        )
    return drawn


def explain_solution(positions: Positions, figures: PuzzleFigures, subgoals: list[Subgoal]) -> WholeGame | None:
    """The shortest solution, or its first moves, each with the subgoal that it serves."""
    if not figures.counts.shortest:
        return None
    whole = explain_game(positions, figures.line[: MOST_PLIES + 1].tolist())
    places = np.searchsorted([each.last for each in subgoals], np.arange(len(whole.moves)) + 1).tolist()
    moves = []
    for number, (move, place) in enumerate(zip(whole.moves, places, strict=True), 1):
        reasons = [move.reason]
        if len(subgoals) > 1:
            verb = "completes" if subgoals[place].last == number else "works towards"
            reasons.insert(0, f"It {verb} subgoal {place + 1}.")
        if number in figures.bottlenecks:
            reasons.append("Every solution passes this position.")
        moves.append(replace(move, reason=" ".join(reasons)))
    return replace(whole, moves=moves)


def write_puzzle_guide(positions: Positions, figures: PuzzleFigures, lessons: PuzzleLessons) -> PuzzleGuide:
    game = positions.game
    counts = figures.counts
    run_count, runs = _draw_runs(game, figures)
    return PuzzleGuide(
        counts=counts,
        subgoals=_draw_subgoals(game, figures, lessons.subgoals),
        solution=explain_solution(positions, figures, lessons.subgoals),
        solutions_text=_solutions_text(counts),
        bottlenecks_text=_bottlenecks_text(counts),
        bottleneck_run_count=run_count,
        bottleneck_runs=runs,
        fatal_text=_fatal_text(counts),
        fatal=[_draw_lesson(game, each, is_alone=len(lessons.fatal) == 1) for each in lessons.fatal],
    )
