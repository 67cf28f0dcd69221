"""The useful knowledge of table 1, and how a contest adds to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from statefold.players.hoyle.forks import Fork, forks
from statefold.players.hoyle.game_model import GameModel, HoyleMove, HoylePosition

SEARCH_PLIES = 2
OPENING_PLIES = 4

Turn = tuple[HoylePosition, HoyleMove]
Proof = tuple[int, int]
"""Who wins, and in at most how many plies."""


def move_key(position: HoylePosition, move: HoyleMove) -> int:
    """One number for a move and its mirror images."""
    return position.class_key << 64 | move.class_key


@dataclass
class UsefulKnowledge:
    """Positions are classes, and moves are their `move_key`s."""

    significant: dict[int, Proof] = field(default_factory=dict)
    dangerous: set[int] = field(default_factory=set)
    """Whoever moved to one of these went on to lose, and search could not prove that they had to."""
    expert_moves: Counter[int] = field(default_factory=Counter)
    good_moves: Counter[int] = field(default_factory=Counter)
    bad_moves: Counter[int] = field(default_factory=Counter)
    openings: Counter[int] = field(default_factory=Counter)
    forks: set[Fork] = field(default_factory=set)

    def proof(self, move: HoyleMove) -> Proof | None:
        return self.significant.get(move.class_key) if move.winner is None else (move.winner, 0)

    def winner(self, move: HoyleMove) -> int | None:
        """Who is certain to win after it."""
        proof = self.proof(move)
        return proof[0] if proof else None

    def study(self, model: GameModel, turns: Sequence[Turn], winner: int | None, side: int) -> None:
        """Learn from a contest in which Hoyle played `side`, and an expert the other."""
        for ply, (position, move) in enumerate(turns):
            lost = winner == 1 - position.mover
            if position.mover == side:
                (self.bad_moves if lost else self.good_moves)[move_key(position, move)] += 1
                continue
            if not lost:
                self.expert_moves[move_key(position, move)] += 1
            if ply < OPENING_PLIES:
                self.openings[move.class_key] += 1
        if winner is not None:
            self._deduce(model, turns, winner)
            self._explain(model, turns, winner)

    def _deduce(self, model: GameModel, turns: Sequence[Turn], winner: int) -> None:
        """Back from the end, until the proof fails."""
        for position, move in reversed(turns):
            self._prove(model, position, SEARCH_PLIES)
            if position.mover != winner and self.winner(move) != winner:
                self.dangerous.add(move.class_key)
                return

    def _prove(self, model: GameModel, position: HoylePosition, plies: int) -> None:
        if position.class_key in self.significant:
            return
        for move in position.moves if plies > 1 else ():
            if move.replies:
                self._prove(model, model.position(move.child), plies - 1)
        proofs = list(filter(None, map(self.proof, position.moves)))
        wins = [length for winner, length in proofs if winner == position.mover]
        if wins:
            self.significant[position.class_key] = position.mover, min(wins) + 1
        elif len(proofs) == len(position.moves):
            self.significant[position.class_key] = 1 - position.mover, max(length for _, length in proofs) + 1

    def _explain(self, model: GameModel, turns: Sequence[Turn], winner: int) -> None:
        """Where the winner made a line, keep the shape of the double threat that let it through."""
        own = [move for position, move in turns if position.mover == winner]
        for threat, strike in pairwise(own):
            for fork, lines in forks(model.good_lines, threat.mine, threat.theirs):
                if any(line & strike.mine == line for line in lines):
                    self.forks.add(fork)
