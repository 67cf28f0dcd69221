"""Tier 1: Advisors that are asked in turn. Each may settle the move, or rule some out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from statefold.players.hoyle.game_model import GameModel, HoyleMove, HoylePosition
from statefold.players.hoyle.knowledge import UsefulKnowledge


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
    def __init__(self, model: GameModel, knowledge: UsefulKnowledge):
        self._model = model
        self._known = knowledge
        self.advisors: dict[str, Callable[[HoylePosition, Sequence[HoyleMove]], TierOneAdvice]] = {
            "Victory": self._victory,
            "Wiser": self._wiser,
            "Sadder": self._sadder,
            "Don't Lose": self._dont_lose,
            "Panic": self._panic,
            "Shortsight": self._shortsight,
            "Enough Rope": self._enough_rope,
        }

    def consult(self, position: HoylePosition) -> tuple[Sequence[HoyleMove], bool, list[Ruling]]:
        """The moves that are left, whether that settles it, and who said what. No Advisor may rule out every move."""
        moves: Sequence[HoyleMove] = position.moves
        rulings = []
        for name, advisor in self.advisors.items():
            advice = advisor(position, moves)
            if advice.kept and (advice.final or len(advice.kept) < len(moves)):
                rulings.append(Ruling(name, advice, [move for move in moves if move not in advice.kept]))
                moves = advice.kept
                if advice.final or len(moves) == 1:
                    return moves, True, rulings
        return moves, len(moves) == 1, rulings

    def _replies(self, move: HoyleMove) -> Sequence[HoyleMove]:
        return self._model.position(move.child).moves if move.replies else ()

    def _is_refuted(self, position: HoylePosition, move: HoyleMove) -> bool:
        return any(self._known.winner(reply) == 1 - position.mover for reply in self._replies(move))

    def _remembered(self, position: HoylePosition, moves: Sequence[HoyleMove], winner: int) -> list[HoyleMove]:
        """If the position is known to be that player's, the fastest wins or the slowest losses."""
        if self._known.significant.get(position.class_key, (None,))[0] != winner:
            return []
        proofs = {move: self._known.proof(move) for move in moves}
        plies = {move: proof[1] for move, proof in proofs.items() if proof and proof[0] == winner}
        best = (min if winner == position.mover else max)(plies.values())
        return [move for move in plies if plies[move] == best]

    def _victory(self, position: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        return TierOneAdvice(
            [move for move in moves if move.winner == position.mover], "wins at once with {kept}", final=True
        )

    def _wiser(self, position: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        return TierOneAdvice(
            self._remembered(position, moves, position.mover), "remembers a certain win by {kept}", final=True
        )

    def _sadder(self, position: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        says = "remembers a certain loss, and would resign. It holds out with {kept}"
        return TierOneAdvice(self._remembered(position, moves, 1 - position.mover), says, final=True)

    def _dont_lose(self, position: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        kept = [move for move in moves if self._known.winner(move) != 1 - position.mover]
        return TierOneAdvice(kept, "rules out {dropped}, which it knows to lose")

    def _threats(self, position: HoylePosition) -> Sequence[HoyleMove]:
        return self._model.position(self._model.after_pass(position.key)).moves

    def _panic(self, position: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        threatened = any(self._known.winner(threat) == 1 - position.mover for threat in self._threats(position))
        kept = [move for move in moves if threatened and not self._is_refuted(position, move)]
        return TierOneAdvice(kept, "sees a threat to win, and blocks it with {kept}")

    def _shortsight(self, position: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        winning = [
            move
            for move in moves
            if move.replies and all(self._known.winner(reply) == position.mover for reply in self._replies(move))
        ]
        if winning:
            return TierOneAdvice(winning, "sees that every reply to {kept} loses", final=True)
        kept = [move for move in moves if not self._is_refuted(position, move)]
        return TierOneAdvice(kept, "rules out {dropped}, for a reply would win")

    def _enough_rope(self, position: HoylePosition, moves: Sequence[HoyleMove]) -> TierOneAdvice:
        fatal = 0
        for blunder in self._threats(position):
            if blunder.winner == position.mover:
                fatal |= blunder.mine & ~position.theirs
        kept = [move for move in moves if not move.mine & ~position.mine & fatal]
        return TierOneAdvice(kept, "leaves {dropped} alone, where the other player would lose by moving")
