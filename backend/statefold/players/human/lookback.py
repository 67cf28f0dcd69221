"""Learning: it looks back over a decided game for a state that it did not know, and drops beliefs that fail."""

from collections.abc import Sequence

from statefold.players.human.board_model import HumanMove, HumanPosition
from statefold.players.human.knowledge import MOST_HELD, LongTermMemory
from statefold.players.human.patterns import DEEPEST, MOST_ROWS, Hypothesis, Rows, Strokes, common_rows, match_rows
from statefold.players.player import Thought

Turn = tuple[HumanPosition, HumanMove]


def _find_pattern(
    knowledge: LongTermMemory, position: HumanPosition, move: HumanMove, depth: int
) -> tuple[Hypothesis, Strokes] | None:
    """The shallowest pattern for a move, if one is no deeper than `depth`."""
    for each in knowledge.beliefs.held:
        if each.depth <= depth and (
            found := each.at(knowledge.board, move.target, position.staying(move), position.theirs)
        ):
            return each, found
    return None


def _threatens(knowledge: LongTermMemory, position: HumanPosition, depth: int, likely: int) -> bool:
    if position.result is not None:
        return position.result == 1
    return any(_find_pattern(knowledge, position, move, depth) for move in position.moves_to(likely)) or any(
        _find_pattern(knowledge, position, move, depth) for move in position.moves()
    )


def _find_escape(knowledge: LongTermMemory, turns: Sequence[Turn], index: int, depth: int) -> HumanMove | None:
    """A move by which the loser could have escaped the pattern of that turn."""
    position, move = turns[index]
    if not knowledge.board.lines_help:
        return next((each for each in position.moves() if not _find_pattern(knowledge, position, each, depth)), None)
    position, _ = turns[index - 1]
    return next((m for m in position.moves() if not _threatens(knowledge, position.after(m), depth, move.target)), None)


def _is_telling(rows: Rows) -> bool:
    return any(row.own and not row.other for row in rows)


def _form_hypothesis(knowledge: LongTermMemory, rows: Rows, depth: int) -> tuple[Hypothesis, str]:
    """Keep what a description shares with a hypothesis for the same subgoal. Failing that, start another."""
    beliefs = knowledge.beliefs
    shared = [
        both
        for both in (common_rows(each.rows, rows) for each in beliefs.held if each.depth == depth)
        if _is_telling(both)
        and both[0][:3] == rows[0][:3]
        and not any(at == depth and match_rows(both, wrong) is not None for at, wrong in beliefs.refuted)
    ]
    new = Hypothesis(max(shared, key=len, default=rows), depth)
    others = [each for each in beliefs.held if each.depth != depth or match_rows(new.rows, each.rows) is None]
    beliefs.held = sorted([*others, new], key=lambda each: each.depth)[:MOST_HELD]
    return new, "It keeps what this shares with an earlier game" if shared else "It guesses at what mattered"


def _look_back(knowledge: LongTermMemory, turns: Sequence[Turn], loser: int) -> list[Thought]:
    board = knowledge.board
    thoughts = []
    # The moves that made the line: the winner's, or where lines lose, the loser's own.
    maker = 1 - loser if board.lines_help else loser
    remembered = [i for i in reversed(range(len(turns))) if i % 2 == maker and 0 < i >= len(turns) - knowledge.memory]
    for depth, index in enumerate(remembered[:DEEPEST], 1):
        position, move = turns[index]
        if known := _find_pattern(knowledge, position, move, depth):
            seen = f"Before {move.name} stood {known[0].name}, which it knows"
            way_out = _find_escape(knowledge, turns, index, depth)
            end = f"Playing {way_out.name} would have escaped it." if way_out else "By then it was too late."
            thoughts.append(Thought(f"{seen}. {end}", known[1], position.cells()))
            if way_out:
                return thoughts
            continue
        rows = tuple(board.rows(move.target, position.staying(move), position.theirs).values())[:MOST_ROWS]
        if not _is_telling(rows):
            return [*thoughts, Thought(f"It can make nothing of {move.name}.", ((move.target,),), position.cells())]
        new, how = _form_hypothesis(knowledge, rows, depth)
        strokes = new.at(board, move.target, position.staying(move), position.theirs) or ()
        return [
            *thoughts,
            Thought(f"It knew no pattern for {move.name}. {how}: {new.name}.", strokes, position.cells()),
        ]
    return [*thoughts, Thought("It cannot remember further back.")]


def _test_beliefs(knowledge: LongTermMemory, turns: Sequence[Turn]) -> list[Thought]:
    """A pattern's move should lead to a shallower pattern. One that fails more often than not is given up."""
    beliefs = knowledge.beliefs
    thoughts = []
    for (position, move), (later, sequel) in zip(turns, turns[2:], strict=False):
        known = _find_pattern(knowledge, position, move, DEEPEST)
        if not known:
            continue
        pattern, strokes = known
        if knowledge.board.lines_help:
            came_true = _threatens(knowledge, later, pattern.depth - 1, sequel.target)
        else:
            came_true = all(_find_pattern(knowledge, later, each, pattern.depth - 1) for each in later.moves())
        pattern.confirmed += came_true
        pattern.failed += not came_true
        if pattern.failed > pattern.confirmed:
            beliefs.held.remove(pattern)
            beliefs.refuted = [*beliefs.refuted, (pattern.depth, pattern.rows)][-MOST_HELD:]
            text = f"{move.name} did not lead where it expected, so it gives up {pattern.name}."
            thoughts.append(Thought(text, strokes, position.cells()))
    return thoughts


def learn_from_game(knowledge: LongTermMemory, turns: Sequence[Turn], winner: int | None) -> list[Thought]:
    """Learn from a finished game, and say how. Player 0 made the first of the turns."""
    return _test_beliefs(knowledge, turns) + ([] if winner is None else _look_back(knowledge, turns, 1 - winner))
