"""Learning: it looks back over a decided game for a state that it did not know, and drops beliefs that fail."""

from collections.abc import Sequence

from statefold.players.human.knowledge import MOST_HELD, LongTermMemory
from statefold.players.human.patterns import DEEPEST, MOST_ROWS, Hypothesis, Rows, Strokes, common, fit
from statefold.players.human.world import HumanMove, HumanPosition
from statefold.players.player import Thought

Turn = tuple[HumanPosition, HumanMove]


def _known(
    knowledge: LongTermMemory, scene: HumanPosition, move: HumanMove, depth: int
) -> tuple[Hypothesis, Strokes] | None:
    """The shallowest pattern for a move, if one is no deeper than `depth`."""
    for each in knowledge.beliefs.held:
        if each.depth <= depth and (found := each.at(knowledge.world, move.target, scene.staying(move), scene.theirs)):
            return each, found
    return None


def _threatens(knowledge: LongTermMemory, scene: HumanPosition, depth: int, likely: int) -> bool:
    if scene.result is not None:
        return scene.result == 1
    return any(_known(knowledge, scene, move, depth) for move in scene.moves_to(likely)) or any(
        _known(knowledge, scene, move, depth) for move in scene.moves()
    )


def _way_out(knowledge: LongTermMemory, turns: Sequence[Turn], index: int, depth: int) -> HumanMove | None:
    """A move by which the loser could have escaped the pattern of that turn."""
    scene, move = turns[index]
    if not knowledge.world.lines_help:
        return next((each for each in scene.moves() if not _known(knowledge, scene, each, depth)), None)
    scene, _ = turns[index - 1]
    return next((m for m in scene.moves() if not _threatens(knowledge, scene.after(m), depth, move.target)), None)


def _is_telling(rows: Rows) -> bool:
    return any(row.own and not row.other for row in rows)


def _form(knowledge: LongTermMemory, rows: Rows, depth: int) -> tuple[Hypothesis, str]:
    """Keep what a description shares with a hypothesis for the same subgoal. Failing that, start another."""
    beliefs = knowledge.beliefs
    shared = [
        both
        for each in beliefs.held
        if each.depth == depth
        and _is_telling(both := common(each.rows, rows))
        and both[0][:3] == rows[0][:3]
        and not any(at == depth and fit(both, wrong) is not None for at, wrong in beliefs.refuted)
    ]
    new = Hypothesis(max(shared, key=len, default=rows), depth)
    others = [each for each in beliefs.held if each.depth != depth or fit(new.rows, each.rows) is None]
    beliefs.held = sorted([*others, new], key=lambda each: each.depth)[:MOST_HELD]
    return new, "It keeps what this shares with an earlier game" if shared else "It guesses at what mattered"


def _look_back(knowledge: LongTermMemory, turns: Sequence[Turn], loser: int) -> list[Thought]:
    world, thoughts = knowledge.world, []
    # The moves that made the line: the winner's, or where lines lose, the loser's own.
    maker = 1 - loser if world.lines_help else loser
    remembered = [i for i in reversed(range(len(turns))) if i % 2 == maker and 0 < i >= len(turns) - knowledge.memory]
    for depth, index in enumerate(remembered[:DEEPEST], 1):
        scene, move = turns[index]
        if known := _known(knowledge, scene, move, depth):
            seen = f"Before {move.name} stood {known[0].name}, which it knows"
            way_out = _way_out(knowledge, turns, index, depth)
            end = f"Playing {way_out.name} would have escaped it." if way_out else "By then it was too late."
            thoughts.append(Thought(f"{seen}. {end}", known[1], scene.cells()))
            if way_out:
                return thoughts
            continue
        rows = tuple(world.rows(move.target, scene.staying(move), scene.theirs).values())[:MOST_ROWS]
        if not _is_telling(rows):
            return [*thoughts, Thought(f"It can make nothing of {move.name}.", ((move.target,),), scene.cells())]
        new, how = _form(knowledge, rows, depth)
        strokes = new.at(world, move.target, scene.staying(move), scene.theirs) or ()
        return [*thoughts, Thought(f"It knew no pattern for {move.name}. {how}: {new.name}.", strokes, scene.cells())]
    return [*thoughts, Thought("It cannot remember further back.")]


def _test_beliefs(knowledge: LongTermMemory, turns: Sequence[Turn]) -> list[Thought]:
    """A pattern's move should lead to a shallower pattern. One that fails more often than not is given up."""
    beliefs, thoughts = knowledge.beliefs, []
    for (scene, move), (later, sequel) in zip(turns, turns[2:], strict=False):
        if not (known := _known(knowledge, scene, move, DEEPEST)):
            continue
        pattern, strokes = known
        if knowledge.world.lines_help:
            came_true = _threatens(knowledge, later, pattern.depth - 1, sequel.target)
        else:
            came_true = all(_known(knowledge, later, each, pattern.depth - 1) for each in later.moves())
        pattern.confirmed += came_true
        pattern.failed += not came_true
        if pattern.failed > pattern.confirmed:
            beliefs.held.remove(pattern)
            beliefs.refuted = [*beliefs.refuted, (pattern.depth, pattern.rows)][-MOST_HELD:]
            text = f"{move.name} did not lead where it expected, so it gives up {pattern.name}."
            thoughts.append(Thought(text, strokes, scene.cells()))
    return thoughts


def review(knowledge: LongTermMemory, turns: Sequence[Turn], winner: int | None) -> list[Thought]:
    """Learn from a finished game, and say how. Player 0 made the first of the turns."""
    return _test_beliefs(knowledge, turns) + ([] if winner is None else _look_back(knowledge, turns, 1 - winner))
