"""Choosing a move: patterns and strategies suggest, a short lookahead checks, and the first that will do is played."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from random import Random
from typing import NamedTuple

from statefold.players.human.board_model import HumanMove, HumanPosition
from statefold.players.human.knowledge import LongTermMemory
from statefold.players.human.patterns import Strokes
from statefold.players.human.scanning import Glance, scan
from statefold.players.player import Decision, Thought

_MOST_PATTERN_TESTS = 30_000
"""It stops imagining once it has tried so many patterns on moves in one turn, which bounds the time."""
_BLOCK_NOW = 3
_TAUGHT = 4.5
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
        self._knowledge = knowledge
        self._board = knowledge.board
        self._random = random
        self._explained = explained
        self._thoughts: list[Thought] = []
        self._effort = 0

    def _think(self, text: str, strokes: Strokes = (), position: HumanPosition | None = None) -> None:
        if self._explained:
            self._thoughts.append(Thought(text, strokes, position.cells() if position else None))

    def _describe_scan(self, position: HumanPosition, glances: list[Glance]) -> None:
        names = self._board.names
        # The latest move of each side is told alone, and the older ones together.
        for part in filter(None, (glances[:1], glances[1:2], glances[2:])):
            origin = part[0].origin
            whose = (
                "its own piece on "
                if position.mine >> origin & 1
                else "the piece on " * (position.theirs >> origin & 1)
            )
            where = ", ".join(names[each.origin] for each in part)
            points = dict.fromkeys(point for each in part for point in (each.origin, *each.points))
            self._think(f"It scans outwards from {whose * (len(part) == 1)}{where}.", tuple((p,) for p in points))
            lines = tuple(line for each in part for line in each.followed)
            if lines:
                self._think("Like pieces stand in line there, so it looks along them.", lines)

    def _match_patterns(self, position: HumanPosition, move: HumanMove) -> Iterator[SuggestedMove]:
        """A suggestion for each pattern that the move fits. Where lines lose, only taught patterns suggest a move."""
        board = self._board
        for advice in self._knowledge.taught:
            if strokes := advice.at(board, move.target, position.mine, position.theirs):
                urgency = 0 if position.after(move).result == -1 else _TAUGHT
                yield SuggestedMove(move, f"is what {advice.name} suggests", strokes, urgency)
        mine = position.staying(move)
        for each in self._knowledge.beliefs.held if board.lines_help else ():
            if strokes := each.at(board, move.target, mine, position.theirs):
                yield SuggestedMove(move, f"builds on a pattern that it knows, {each.name}", strokes, 2 * each.depth)
            if strokes := each.at(board, move.target, position.theirs, mine):
                yield SuggestedMove(move, f"blocks a pattern that it knows, {each.name}", strokes, 2 * each.depth + 1)

    def _suggest_by_patterns(self, position: HumanPosition, moves: Sequence[HumanMove]) -> list[SuggestedMove]:
        """Each move's most urgent suggestion, if it has any, the most urgent first."""
        self._effort += len(moves) * (len(self._knowledge.taught) + len(self._knowledge.beliefs.held) + 2)
        urgency = attrgetter("urgency")
        ideas = (min(self._match_patterns(position, move), key=urgency, default=None) for move in moves)
        return sorted(filter(None, ideas), key=urgency)

    def _find_warning(self, position: HumanPosition, move: HumanMove) -> SuggestedMove | None:
        """Where lines lose, a learned pattern speaks against its move."""
        for each in () if self._board.lines_help else self._knowledge.beliefs.held:
            if strokes := each.at(self._board, move.target, position.staying(move), position.theirs):
                return SuggestedMove(move, f"would add to {each.name}", strokes, -each.depth, good_enough=False)
        return None

    def _suggest_by_strategy(self, position: HumanPosition, move: HumanMove) -> tuple[tuple[int, ...], SuggestedMove]:
        """A move by the primitive strategies: more in a row for me, and fewer for them. A higher rank is better."""
        mine = position.staying(move)
        point = move.target
        own, other = (
            [(line, row) for line, row in self._board.rows(point, *sides).items() if not row.other]
            for sides in ((mine, position.theirs), (position.theirs, mine))
        )
        length, threat = (rows[0][1].own + 1 if rows else 0 for rows in (own, other))
        room = sum(1 + row.open for _, row in own + other)
        strokes = (own[0][0],) if length > 1 else ((point,),)
        if not self._board.lines_help:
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

    def _ideas(self, position: HumanPosition, moves: list[HumanMove]) -> Iterator[SuggestedMove]:
        recognised = self._suggest_by_patterns(position, moves)
        yield from recognised
        if not recognised:
            self._think("No familiar pattern suggests a move, so it goes by the length of rows.")
        suggested = {idea.move for idea in recognised}
        lesser = []
        warned = []
        for move in moves:
            if move in suggested:
                continue
            warning = self._find_warning(position, move)
            if warning:
                self._think(f"It keeps off {move.name}, which {warning.reason}.", warning.strokes)
                warned.append(warning)
                continue
            rank, idea = self._suggest_by_strategy(position, move)
            if idea.good_enough:
                yield idea
            else:
                lesser.append((rank, idea))
        yield from (idea for _, idea in sorted(lesser, key=lambda each: each[0], reverse=True))
        yield from sorted(warned, key=lambda idea: idea.urgency)

    def _replies(self, position: HumanPosition, recent: list[int]) -> tuple[list[HumanMove], bool]:
        """The moves that it would think of in that player's place, and whether it sees no others."""
        if not self._board.lines_help:
            moves = list(position.moves())
            warnings = {move: self._find_warning(position, move) for move in moves}
            safe_for_now = [move for move, warning in warnings.items() if not warning or warning.urgency < -1]
            return safe_for_now or moves[:1], True
        if not self._knowledge.taught and not self._knowledge.beliefs.held:
            return [], False
        ideas = self._suggest_by_patterns(position, scan(self._knowledge, position, recent, self._random)[1])
        # Against a slower threat there are too many answers to hold in mind.
        ideas = [idea for idea in ideas if idea.urgency == _BLOCK_NOW or idea.urgency % 2 != 1]
        moves = [idea.move for idea in ideas if idea.urgency == ideas[0].urgency]
        return moves[:2], bool(ideas) and ideas[0].urgency == _BLOCK_NOW

    def _imagine(
        self, position: HumanPosition, move: HumanMove, recent: list[int], room: int
    ) -> tuple[int, list[HumanMove]]:
        """What a move seems worth to its maker, as 1, 0 or -1, and the line of play that shows it.

        Every candidate on the way takes a place in working memory, so a narrow line is followed further.
        """
        position = position.after(move)
        recent = [move.target, *recent]
        if position.result is not None:
            return -position.result, [move]
        replies, forced = (
            self._replies(position, recent) if room and self._effort < _MOST_PATTERN_TESTS else ([], False)
        )
        if not 0 < len(replies) <= room:
            return 0, [move]
        best = -2
        line = list[HumanMove]()
        for reply in replies:
            worth, rest = self._imagine(position, reply, recent, room - len(replies))
            if worth > best:
                best = worth
                line = rest
            if best == 1:
                break
        return (0, [move]) if best < 0 and not forced else (-best, [move, *line])

    def _check_by_lookahead(self, position: HumanPosition, idea: SuggestedMove, recent: list[int]) -> int:
        self._think(f"{idea.move.name} {idea.reason}.", idea.strokes)
        worth, line = self._imagine(position, idea.move, recent, self._knowledge.memory - 1)
        if self._explained and (worth or len(line) > 1):
            for move in line:
                position = position.after(move)
            verdict = ("it would lose", "it sees no harm", "it would win")[worth + 1]
            played = ", ".join(move.name for move in line)
            self._think(f"It imagines {played}: {verdict}.", tuple((move.target,) for move in line), position)
        return worth

    def choose(self, position: HumanPosition, recent: list[int]) -> tuple[HumanMove, Decision]:
        """`recent` is where the latest moves landed, the last first."""
        glances, moves = scan(self._knowledge, position, recent, self._random)
        if self._explained:
            self._describe_scan(position, glances)
        taught = self._knowledge.taught
        if taught:  # advice is sought from the top down, over the whole board
            unseen = [move for move in position.moves() if move not in moves]
            moves += [
                m for m in unseen if any(a.at(self._board, m.target, position.mine, position.theirs) for a in taught)
            ]
        rejected: list[SuggestedMove] = []
        for idea in self._ideas(position, moves):
            if self._check_by_lookahead(position, idea, recent) >= 0:
                verdict = "That is good enough, so it looks no further." if idea.good_enough else "It saw no better."
                break
            rejected.append(idea)
            if len(rejected) == min(self._knowledge.memory, len(moves)):
                idea = rejected[0]
                verdict = "All that it thought of seems to lose, so it keeps to its first idea."
                break
        self._think(f"It plays {idea.move.name}. {verdict}", ((idea.move.target,),))
        return idea.move, Decision(idea.move.code, f"{idea.move.name} {idea.reason}.", tuple(self._thoughts))
