"""The useful knowledge of table 1, and how a contest adds to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from statefold.players.hoyle.forks import Fork, forks
from statefold.players.hoyle.terrain import HoyleMove, HoylePosition, Terrain

SEARCH_PLIES = 2
OPENING_PLIES = 4

Turn = tuple[HoylePosition, HoyleMove]
Proof = tuple[int, int]
"""Who wins, and in at most how many plies."""


def join(scene: HoylePosition, move: HoyleMove) -> int:
    """One number for a move and its mirror images."""
    return scene.kin << 64 | move.kin


@dataclass
class UsefulKnowledge:
    """Positions are classes, and moves are their `join`s."""

    significant: dict[int, Proof] = field(default_factory=dict)
    dangerous: set[int] = field(default_factory=set)
    """Whoever moved to one of these went on to lose, and search could not prove that they had to."""
    expert_moves: Counter[int] = field(default_factory=Counter)
    good_moves: Counter[int] = field(default_factory=Counter)
    bad_moves: Counter[int] = field(default_factory=Counter)
    openings: Counter[int] = field(default_factory=Counter)
    forks: set[Fork] = field(default_factory=set)

    def proof(self, move: HoyleMove) -> Proof | None:
        return self.significant.get(move.kin) if move.winner is None else (move.winner, 0)

    def winner(self, move: HoyleMove) -> int | None:
        """Who is certain to win after it."""
        proof = self.proof(move)
        return proof[0] if proof else None

    def study(self, terrain: Terrain, turns: Sequence[Turn], winner: int | None, side: int) -> None:
        """Learn from a contest in which Hoyle played `side`, and an expert the other."""
        for ply, (scene, move) in enumerate(turns):
            lost = winner == 1 - scene.mover
            if scene.mover == side:
                (self.bad_moves if lost else self.good_moves)[join(scene, move)] += 1
                continue
            if not lost:
                self.expert_moves[join(scene, move)] += 1
            if ply < OPENING_PLIES:
                self.openings[move.kin] += 1
        if winner is not None:
            self._deduce(terrain, turns, winner)
            self._explain(terrain, turns, winner)

    def _deduce(self, terrain: Terrain, turns: Sequence[Turn], winner: int) -> None:
        """Back from the end, until the proof fails."""
        for scene, move in reversed(turns):
            self._prove(terrain, scene, SEARCH_PLIES)
            if scene.mover != winner and self.winner(move) != winner:
                self.dangerous.add(move.kin)
                return

    def _prove(self, terrain: Terrain, scene: HoylePosition, plies: int) -> None:
        if scene.kin in self.significant:
            return
        for move in scene.moves if plies > 1 else ():
            if move.replies:
                self._prove(terrain, terrain.scene(move.child), plies - 1)
        proofs = [proof for move in scene.moves if (proof := self.proof(move))]
        if wins := [length for winner, length in proofs if winner == scene.mover]:
            self.significant[scene.kin] = scene.mover, min(wins) + 1
        elif len(proofs) == len(scene.moves):
            self.significant[scene.kin] = 1 - scene.mover, max(length for _, length in proofs) + 1

    def _explain(self, terrain: Terrain, turns: Sequence[Turn], winner: int) -> None:
        """Where the winner made a line, keep the shape of the double threat that let it through."""
        own = [move for scene, move in turns if scene.mover == winner]
        for threat, strike in pairwise(own):
            for fork, lines in forks(terrain.good_lines, threat.mine, threat.theirs):
                if any(line & strike.mine == line for line in lines):
                    self.forks.add(fork)
