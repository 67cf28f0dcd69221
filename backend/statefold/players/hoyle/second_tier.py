"""Tier 2, less the Advisors that see patterns. Each puts a number on every move: the higher, the better."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from statefold.players.hoyle.forks import forks, forks_in_one_move
from statefold.players.hoyle.game_model import REMEMBERED, GameModel, HoyleMove, HoylePosition
from statefold.players.hoyle.knowledge import UsefulKnowledge, move_key
from statefold.rules.board import members

Advisor = Callable[[HoylePosition, HoyleMove], float]
Opinions = dict[str, list[float]]
"""For each Advisor, its number for each of a position's moves."""

ABOUT = {
    "Candide": "Advances its nearest line.",
    "Challenge": "Keeps lines open that would win for it, and shuts the other's.",
    "Coverage": "Spreads over the lines drawn on the board.",
    "Material": "Gains pieces.",
    "Freedom": "Keeps many moves, and leaves the other few.",
    "Shortcut": "Plays halfway between two pieces of a kind.",
    "Vulnerable": "Leaves the other few captures.",
    "Worries": "Spoils the other's nearest line.",
    "Greedy": "Advances several lines at once.",
    "Anthropomorph": "Moves as the expert did in a win or a draw.",
    "Cyber": "Moves as it did itself in a win or a draw.",
    "Leery": "Avoids positions that led to a loss that it could not prove.",
    "Not Again": "Avoids the moves that it made in a loss.",
    "Open": "Opens as the expert did.",
    "Pitchfork": "Makes forks of a shape that it has seen win, and spoils the other's.",
}


def _filled(line: int, pieces: int) -> float:
    return (line & pieces).bit_count() / line.bit_count()


class SecondTier:
    def __init__(self, model: GameModel, knowledge: UsefulKnowledge):
        self._model = model
        self._known = knowledge
        self._general: dict[str, Advisor] = {
            "Candide": lambda position, move: max(self._advanced(position, move), default=0),
            "Challenge": self._challenge,
            "Coverage": self._coverage,
            "Material": lambda position, move: move.mine.bit_count() - move.theirs.bit_count(),
            "Freedom": self._freedom,
            "Shortcut": self._shortcut,
            "Vulnerable": self._vulnerable,
            "Worries": self._worries,
            "Greedy": lambda position, move: max(len(list(self._advanced(position, move))) - 1, 0),
        }
        self._learning: dict[str, Advisor] = {
            "Anthropomorph": lambda position, move: knowledge.expert_moves.get(move_key(position, move), 0),
            "Cyber": lambda position, move: knowledge.good_moves.get(move_key(position, move), 0),
            "Leery": lambda position, move: -(move.class_key in knowledge.dangerous),
            "Not Again": lambda position, move: -knowledge.bad_moves.get(move_key(position, move), 0),
            "Open": lambda position, move: knowledge.openings.get(move.class_key, 0),
            "Pitchfork": self._pitchfork,
        }
        self._unchanging = lru_cache(REMEMBERED)(lambda key: self._asked(self._general, model.position(key)))

    def opinions(self, position: HoylePosition) -> Opinions:
        return self._unchanging(position.key) | self._asked(self._learning, position)

    @staticmethod
    def _asked(advisors: dict[str, Advisor], position: HoylePosition) -> Opinions:
        return {name: [advisor(position, move) for move in position.moves] for name, advisor in advisors.items()}

    def _advanced(self, position: HoylePosition, move: HoyleMove) -> Iterator[float]:
        """How full each line is that the move adds to, and that the other player has no piece on."""
        for line in self._model.good_lines:
            if not line & move.theirs and (line & move.mine).bit_count() > (line & position.mine).bit_count():
                yield _filled(line, move.mine)

    def _worries(self, position: HoylePosition, move: HoyleMove) -> float:
        spoiling = move.mine | position.theirs & ~move.theirs
        plans = (line for line in self._model.good_lines if not line & position.mine and line & spoiling)
        return max((_filled(line, position.theirs) for line in plans), default=0)

    def _challenge(self, position: HoylePosition, move: HoyleMove) -> float:
        """Where a line loses, a player's winning lines are those that the other could still fill."""
        lead = sum((not line & move.theirs) - (not line & move.mine) for line in self._model.lines)
        return lead if self._model.geometry.lines_help else -lead

    def _coverage(self, position: HoylePosition, move: HoyleMove) -> float:
        lines = self._model.drawn_lines
        return sum(line.bit_count() * (bool(line & move.mine) - bool(line & move.theirs)) for line in lines)

    def _freedom(self, position: HoylePosition, move: HoyleMove) -> float:
        model = self._model
        return model.move_count(model.after_pass(move.child)) - move.replies if move.replies else 0

    def _shortcut(self, position: HoylePosition, move: HoyleMove) -> float:
        pairs = (pair for point in members(move.mine & ~position.mine) for pair in self._model.halfway[point])
        return sum(pair in (pair & move.mine, pair & move.theirs) for pair in pairs)

    def _vulnerable(self, position: HoylePosition, move: HoyleMove) -> float:
        return -sum(reply.theirs != move.mine for reply in self._model.position(move.child).moves)

    def _pitchfork(self, position: HoylePosition, move: HoyleMove) -> float:
        lines = self._model.good_lines
        known = self._known.forks
        if not known:
            return 0
        made = any(fork in known for fork, _ in forks(lines, move.mine, move.theirs))
        allowed = any(fork in known for fork in forks_in_one_move(lines, move.theirs, move.mine))
        return 2 * made - allowed
