"""Tier 1: Advisors that are asked in turn. Each may settle the move, or rule some out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from statefold.players.hoyle.knowledge import UsefulKnowledge
from statefold.players.hoyle.terrain import HoyleMove, HoylePosition, Terrain


class TierOneAdvice(NamedTuple):
    kept: Sequence[HoyleMove]
    says: str
    """With {kept} and {dropped} for the moves' names."""
    final: bool = False


class Ruling(NamedTuple):
    advisor: str
    advice: TierOneAdvice
    dropped: list[HoyleMove]


class FirstTier:
    def __init__(self, terrain: Terrain, knowledge: UsefulKnowledge):
        self._terrain, self._known = terrain, knowledge
        self.advisors: dict[str, Callable[[HoylePosition, Sequence[HoyleMove]], TierOneAdvice]] = {
            "Victory": self._victory,
            "Wiser": self._wiser,
            "Sadder": self._sadder,
            "Don't Lose": self._dont_lose,
            "Panic": self._panic,
            "Shortsight": self._shortsight,
            "Enough Rope": self._enough_rope,
        }

    def consult(self, scene: HoylePosition) -> tuple[Sequence[HoyleMove], bool, list[Ruling]]:
        """The moves that are left, whether that settles it, and who said what. No Advisor may rule out every move."""
        moves: Sequence[HoyleMove] = scene.moves
        rulings = []
        for name, advisor in self.advisors.items():
            advice = advisor(scene, moves)
            if advice.kept and (advice.final or len(advice.kept) < len(moves)):
                rulings.append(Ruling(name, advice, [move for move in moves if move not in advice.kept]))
                moves = advice.kept
                if advice.final or len(moves) == 1:
                    return moves, True, rulings
        return moves, len(moves) == 1, rulings

    def _replies(self, move: HoyleMove) -> Sequence[HoyleMove]:
        return self._terrain.scene(move.child).moves if move.replies else ()

    def _is_refuted(self, scene: HoylePosition, move: HoyleMove) -> bool:
        return any(self._known.winner(reply) == 1 - scene.mover for reply in self._replies(move))

    def _remembered(self, scene: HoylePosition, moves: Sequence[HoyleMove], winner: int) -> list[HoyleMove]:
        """If the position is known to be that player's, the fastest wins or the slowest losses."""
        if self._known.significant.get(scene.kin, (None,))[0] != winner:
            return []
        plies = {move: proof[1] for move in moves if (proof := self._known.proof(move)) and proof[0] == winner}
        best = (min if winner == scene.mover else max)(plies.values())
        return [move for move in plies if plies[move] == best]

    def _victory(self, scene: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        return TierOneAdvice(
            [move for move in moves if move.winner == scene.mover], "wins at once with {kept}", final=True
        )

    def _wiser(self, scene: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        return TierOneAdvice(
            self._remembered(scene, moves, scene.mover), "remembers a certain win by {kept}", final=True
        )

    def _sadder(self, scene: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        says = "remembers a certain loss, and would resign. It holds out with {kept}"
        return TierOneAdvice(self._remembered(scene, moves, 1 - scene.mover), says, final=True)

    def _dont_lose(self, scene: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        kept = [move for move in moves if self._known.winner(move) != 1 - scene.mover]
        return TierOneAdvice(kept, "rules out {dropped}, which it knows to lose")

    def _threats(self, scene: HoylePosition) -> Sequence[HoyleMove]:
        return self._terrain.scene(self._terrain.passed(scene.key)).moves

    def _panic(self, scene: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        threatened = any(self._known.winner(threat) == 1 - scene.mover for threat in self._threats(scene))
        kept = [move for move in moves if threatened and not self._is_refuted(scene, move)]
        return TierOneAdvice(kept, "sees a threat to win, and blocks it with {kept}")

    def _shortsight(self, scene: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        winning = [
            move
            for move in moves
            if move.replies and all(self._known.winner(reply) == scene.mover for reply in self._replies(move))
        ]
        if winning:
            return TierOneAdvice(winning, "sees that every reply to {kept} loses", final=True)
        kept = [move for move in moves if not self._is_refuted(scene, move)]
        return TierOneAdvice(kept, "rules out {dropped}, for a reply would win")

    def _enough_rope(self, scene: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        fatal = 0
        for blunder in self._threats(scene):
            if blunder.winner == scene.mover:
                fatal |= blunder.mine & ~scene.theirs
        kept = [move for move in moves if not move.mine & ~scene.mine & fatal]
        return TierOneAdvice(kept, "leaves {dropped} alone, where the other player would lose by moving")
