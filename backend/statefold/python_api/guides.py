"""A folding's guide, as data."""

from dataclasses import dataclass, field
from decimal import Decimal

from statefold.engine.positions import Positions
from statefold.explain.guide.overview import find_best_game, find_deadlocks, name_value_rules
from statefold.explain.guide.puzzles import PuzzleGuide, write_puzzle_guide
from statefold.explain.guide.solutions import PuzzleFigures
from statefold.explain.strategy.links import StrategySearch
from statefold.explain.strategy.reports import StrategyReport
from statefold.explain.who_wins import ValueRule
from statefold.rules.game import Game
from statefold.rules.graphs.deadlocks import Deadlock
from statefold.storage.saved.documents import Names
from statefold.storage.studies import Studies
from statefold.wording import counted


@dataclass(frozen=True)
class ReasonedMove:
    move: str
    reason: str
    position: str
    """Where it leads."""


@dataclass(frozen=True)
class SubgoalSummary:
    text: str
    moves: list[str]
    position: str
    """Where they lead."""


@dataclass(frozen=True)
class FatalMoveSummary:
    position: str
    move: str


@dataclass(frozen=True)
class FatalConceptSummary:
    text: str
    moves: int
    """The fatal moves that leave it, and no earlier concept."""
    harmless: int
    """The safe moves that leave it."""
    count_text: str
    examples: list[FatalMoveSummary]


@dataclass(frozen=True)
class PuzzleSummary:
    """It is of real positions, whatever the symmetry. If those do not fit in memory, only `shortest` is known."""

    shortest: int | None
    """None if it cannot be solved."""
    solutions_text: str
    solutions: int | None = None
    """The shortest ones."""
    all_solutions: int | None = None
    """None if there are endlessly many."""
    positions: int | None = None
    unsolvable: int | None = None
    fatal_moves: int | None = None
    fatal_text: str = ""
    fatal_concepts: list[FatalConceptSummary] = field(default_factory=list)
    bottlenecks: list[str] = field(default_factory=list)
    """The positions that every solution passes, in order, without the start and the solved position."""
    bottlenecks_text: str = ""
    subgoals: list[SubgoalSummary] = field(default_factory=list)


@dataclass(frozen=True)
class GuideSummary:
    who_wins: list[ValueRule]
    strategies: list[StrategyReport]
    absences: list[str]
    """Why a player has no strategy, or nobody has."""
    start: str | None
    """Where the line begins. None if there is no line."""
    line: list[ReasonedMove]
    """A whole game of the first strategy against the best defence, or with no strategy, of best play.

    For a puzzle, it is a shortest solution.
    """
    ending: str | None
    puzzle: PuzzleSummary | None
    deadlocks: list[Deadlock]
    """An imported graph's nearest ones."""
    deadlock_count: int


def _summarise_puzzle(game: Game, figures: PuzzleFigures, guide: PuzzleGuide) -> PuzzleSummary:
    counts = figures.counts
    line = figures.line
    names = game.move_names(line[:-1], line[1:]) if counts.shortest else []
    return PuzzleSummary(
        shortest=counts.shortest,
        solutions_text=guide.solutions_text,
        solutions=int(Decimal(counts.solutions)),
        all_solutions=None if counts.all_solutions is None else int(Decimal(counts.all_solutions)),
        positions=counts.positions,
        unsolvable=counts.unsolvable,
        fatal_moves=counts.fatal_moves,
        fatal_text=guide.fatal_text,
        fatal_concepts=[
            FatalConceptSummary(
                text=each.text,
                moves=each.moves,
                harmless=each.harmless,
                count_text=each.count_text,
                examples=[FatalMoveSummary(example.position, example.move) for example in each.examples],
            )
            for each in guide.fatal
        ],
        bottlenecks=list(map(game.written, line[figures.bottlenecks].tolist())),
        bottlenecks_text=guide.bottlenecks_text,
        subgoals=[
            SubgoalSummary(each.text, names[each.first - 1 : each.last], game.written(int(line[each.last])))
            for each in guide.subgoals
        ],
    )


def _summarise_large_puzzle(positions: Positions) -> PuzzleSummary:
    start = positions.value(positions.start)
    shortest = start.plies if start.value == "win" else None
    result = "It cannot be solved." if shortest is None else f"It takes {counted(shortest, 'move')}."
    return PuzzleSummary(shortest, f"{result} Its real positions do not fit in memory, so nothing more is counted.")


def summarise_guide(studies: Studies, search: StrategySearch, names: Names) -> GuideSummary:
    game = studies.folded.game
    who_wins = name_value_rules(studies.folded, studies, names.concepts)
    taught = studies.tutorials(search, names.concepts)
    played = next((each.game for each in taught.tutorials if each.game and game.has_players), None)
    deadlocks = find_deadlocks(studies.folded)
    figures = studies.puzzle_figures()
    if figures:
        guide = write_puzzle_guide(studies.folded.real, figures, studies.puzzle_lessons())
        puzzle: PuzzleSummary | None = _summarise_puzzle(game, figures, guide)
        whole = guide.solution
    else:
        puzzle = _summarise_large_puzzle(studies.folded.real) if game.player_count == 1 else None
        whole = played or find_best_game(studies.folded, studies)

    def written(notation: str) -> str:
        return game.written(game.parse(notation))

    moves = whole.moves if whole else []
    return GuideSummary(
        who_wins=who_wins,
        strategies=[each.report for each in taught.tutorials],
        absences=taught.absences,
        start=written(whole.start.notation) if whole else None,
        line=[ReasonedMove(each.move, each.reason, written(each.board.notation)) for each in moves],
        ending=whole.ending if whole else None,
        puzzle=puzzle,
        deadlocks=deadlocks.listed if deadlocks else [],
        deadlock_count=deadlocks.total if deadlocks else 0,
    )
