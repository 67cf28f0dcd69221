"""Choosing a move: patterns and strategies suggest, a short lookahead checks, and the first that will do is played."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from statefold.players.human.knowledge import LongTermMemory
from statefold.players.human.patterns import Strokes
from statefold.players.human.scanning import Glance, scan
from statefold.players.human.world import HumanMove, HumanPosition
from statefold.players.player import Decision, Thought

_PATIENCE = 30_000
"""It stops imagining once it has tried so many patterns on moves in one turn, which bounds the time."""
_BLOCK_NOW, _TAUGHT = 3, 4.5
"""Urgencies. A pattern of depth d has 2d for its owner, and one more for whoever must block it."""


class SuggestedMove(NamedTuple):
    move: HumanMove
    reason: str
    """It follows the move's name in a sentence."""
    strokes: Strokes
    urgency: float = 0
    good_enough: bool = True


class Deliberation:
    """One turn's thinking."""

    def __init__(self, knowledge: LongTermMemory, random: Random, *, explained: bool):
        self._knowledge, self._world, self._random, self._explained = knowledge, knowledge.world, random, explained
        self._thoughts: list[Thought] = []
        self._effort = 0

    def _think(self, text: str, strokes: Strokes = (), scene: HumanPosition | None = None) -> None:
        if self._explained:
            self._thoughts.append(Thought(text, strokes, scene.cells() if scene else None))

    def _tell(self, scene: HumanPosition, glances: list[Glance]) -> None:
        names = self._world.names
        # The latest move of each side is told alone, and the older ones together.
        for part in filter(None, (glances[:1], glances[1:2], glances[2:])):
            origin = part[0].origin
            whose = "its own piece on " if scene.mine >> origin & 1 else "the piece on " * (scene.theirs >> origin & 1)
            where = ", ".join(names[each.origin] for each in part)
            points = dict.fromkeys(point for each in part for point in (each.origin, *each.points))
            self._think(f"It scans outwards from {whose * (len(part) == 1)}{where}.", tuple((p,) for p in points))
            if lines := tuple(line for each in part for line in each.followed):
                self._think("Like pieces stand in line there, so it looks along them.", lines)

    def _recognised(self, scene: HumanPosition, moves: Sequence[HumanMove]) -> list[SuggestedMove]:
        """What familiar patterns suggest, the most urgent first. Where lines lose, only advice suggests anything."""
        world, ideas = self._world, []
        self._effort += len(moves) * (len(self._knowledge.taught) + len(self._knowledge.beliefs.held) + 2)
        for move in moves:
            mine, point, own = scene.staying(move), move.target, []
            for advice in self._knowledge.taught:
                if strokes := advice.at(world, point, scene.mine, scene.theirs):
                    urgency = 0 if scene.after(move).result == -1 else _TAUGHT
                    own.append(SuggestedMove(move, f"is what {advice.name} suggests", strokes, urgency))
            for each in self._knowledge.beliefs.held if world.lines_help else ():
                if strokes := each.at(world, point, mine, scene.theirs):
                    own.append(
                        SuggestedMove(move, f"builds on a pattern that it knows, {each.name}", strokes, 2 * each.depth)
                    )
                if strokes := each.at(world, point, scene.theirs, mine):
                    own.append(
                        SuggestedMove(move, f"blocks a pattern that it knows, {each.name}", strokes, 2 * each.depth + 1)
                    )
            if own:
                ideas.append(min(own, key=lambda idea: idea.urgency))
        return sorted(ideas, key=lambda idea: idea.urgency)

    def _warning(self, scene: HumanPosition, move: HumanMove) -> SuggestedMove | None:
        """Where lines lose, a learned pattern speaks against its move."""
        for each in () if self._world.lines_help else self._knowledge.beliefs.held:
            if strokes := each.at(self._world, move.target, scene.staying(move), scene.theirs):
                return SuggestedMove(move, f"would add to {each.name}", strokes, -each.depth, good_enough=False)
        return None

    def _strategic(self, scene: HumanPosition, move: HumanMove) -> tuple[tuple[int, ...], SuggestedMove]:
        """A move by the primitive strategies: more in a row for me, and fewer for them. A higher rank is better."""
        mine, point = scene.staying(move), move.target
        own, other = (
            [(line, row) for line, row in self._world.rows(point, *sides).items() if not row.other]
            for sides in ((mine, scene.theirs), (scene.theirs, mine))
        )
        length, threat = (rows[0][1].own + 1 if rows else 0 for rows in (own, other))
        room = sum(1 + row.open for _, row in own + other)
        strokes = (own[0][0],) if length > 1 else ((point,),)
        if not self._world.lines_help:
            reason = "adds to no row of its own" if length < 2 else f"makes only {length} in a line"
            return (-length, -room), SuggestedMove(move, reason, strokes, good_enough=length < 2)
        if threat > max(length, 1):
            idea = SuggestedMove(
                move, f"spoils a row of {threat - 1}", (other[0][0],), good_enough=other[0][1].free == 1
            )
        else:
            reason = f"makes {length} in a line" if length > 1 else "has room to grow" if length else "is free"
            idea = SuggestedMove(move, reason, strokes, good_enough=length > 1 and own[0][1].free <= 2)
        return (max(length, threat), length, room), idea

    def _ideas(self, scene: HumanPosition, moves: list[HumanMove]) -> Iterator[SuggestedMove]:
        recognised = self._recognised(scene, moves)
        yield from recognised
        if not recognised:
            self._think("No familiar pattern suggests a move, so it goes by the length of rows.")
        suggested, lesser, warned = {idea.move for idea in recognised}, [], []
        for move in moves:
            if move in suggested:
                continue
            if warning := self._warning(scene, move):
                self._think(f"It keeps off {move.name}, which {warning.reason}.", warning.strokes)
                warned.append(warning)
            elif (ranked := self._strategic(scene, move))[1].good_enough:
                yield ranked[1]
            else:
                lesser.append(ranked)
        yield from (idea for _, idea in sorted(lesser, key=lambda each: each[0], reverse=True))
        yield from sorted(warned, key=lambda idea: idea.urgency)

    def _replies(self, scene: HumanPosition, recent: list[int]) -> tuple[list[HumanMove], bool]:
        """The moves that it would think of in that player's place, and whether it sees no others."""
        if not self._world.lines_help:
            moves = list(scene.moves())
            return [m for m in moves if not (w := self._warning(scene, m)) or w.urgency < -1] or moves[:1], True
        if not self._knowledge.taught and not self._knowledge.beliefs.held:
            return [], False
        ideas = self._recognised(scene, scan(self._knowledge, scene, recent, self._random)[1])
        # Against a slower threat there are too many answers to hold in mind.
        ideas = [idea for idea in ideas if idea.urgency == _BLOCK_NOW or idea.urgency % 2 != 1]
        moves = [idea.move for idea in ideas if idea.urgency == ideas[0].urgency]
        return moves[:2], bool(ideas) and ideas[0].urgency == _BLOCK_NOW

    def _imagine(
        self, scene: HumanPosition, move: HumanMove, recent: list[int], room: int
    ) -> tuple[int, list[HumanMove]]:
        """What a move seems worth to its maker, as 1, 0 or -1, and the line of play that shows it.

        Every candidate on the way takes a place in working memory, so a narrow line is followed further.
        """
        scene, recent = scene.after(move), [move.target, *recent]
        if scene.result is not None:
            return -scene.result, [move]
        replies, forced = self._replies(scene, recent) if room and self._effort < _PATIENCE else ([], False)
        if not 0 < len(replies) <= room:
            return 0, [move]
        best, line = -2, list[HumanMove]()
        for reply in replies:
            worth, rest = self._imagine(scene, reply, recent, room - len(replies))
            if worth > best:
                best, line = worth, rest
            if best == 1:
                break
        return (0, [move]) if best < 0 and not forced else (-best, [move, *line])

    def _checked(self, scene: HumanPosition, idea: SuggestedMove, recent: list[int]) -> int:
        self._think(f"{idea.move.name} {idea.reason}.", idea.strokes)
        worth, line = self._imagine(scene, idea.move, recent, self._knowledge.memory - 1)
        if self._explained and (worth or len(line) > 1):
            for move in line:
                scene = scene.after(move)
            verdict = ("it would lose", "it sees no harm", "it would win")[worth + 1]
            played = ", ".join(move.name for move in line)
            self._think(f"It imagines {played}: {verdict}.", tuple((move.target,) for move in line), scene)
        return worth

    def choose(self, scene: HumanPosition, recent: list[int]) -> tuple[HumanMove, Decision]:
        """`recent` is where the latest moves landed, the last first."""
        glances, moves = scan(self._knowledge, scene, recent, self._random)
        if self._explained:
            self._tell(scene, glances)
        if taught := self._knowledge.taught:  # advice is sought from the top down, over the whole board
            unseen = [move for move in scene.moves() if move not in moves]
            moves += [m for m in unseen if any(a.at(self._world, m.target, scene.mine, scene.theirs) for a in taught)]
        rejected: list[SuggestedMove] = []
        for idea in self._ideas(scene, moves):
            if self._checked(scene, idea, recent) >= 0:
                verdict = "That is good enough, so it looks no further." if idea.good_enough else "It saw no better."
                break
            rejected.append(idea)
            if len(rejected) == min(self._knowledge.memory, len(moves)):
                idea, verdict = rejected[0], "All that it thought of seems to lose, so it keeps to its first idea."
                break
        self._think(f"It plays {idea.move.name}. {verdict}", ((idea.move.target,),))
        return idea.move, Decision(idea.move.code, f"{idea.move.name} {idea.reason}.", tuple(self._thoughts))
