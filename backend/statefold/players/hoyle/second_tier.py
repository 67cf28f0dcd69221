"""Tier 2, less the Advisors that see patterns. Each puts a number on every move: the higher, the better."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from statefold.players.hoyle.forks import budding_forks, forks
from statefold.players.hoyle.knowledge import UsefulKnowledge, join
from statefold.players.hoyle.terrain import REMEMBERED, HoyleMove, HoylePosition, Terrain
from statefold.rules.features.board_features import members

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
    def __init__(self, terrain: Terrain, knowledge: UsefulKnowledge):
        self._terrain, self._known = terrain, knowledge
        self._general: dict[str, Advisor] = {
            "Candide": lambda scene, move: max(self._advanced(scene, move), default=0),
            "Challenge": self._challenge,
            "Coverage": self._coverage,
            "Material": lambda scene, move: move.mine.bit_count() - move.theirs.bit_count(),
            "Freedom": self._freedom,
            "Shortcut": self._shortcut,
            "Vulnerable": self._vulnerable,
            "Worries": self._worries,
            "Greedy": lambda scene, move: max(len(list(self._advanced(scene, move))) - 1, 0),
        }
        self._learning: dict[str, Advisor] = {
            "Anthropomorph": lambda scene, move: knowledge.expert_moves.get(join(scene, move), 0),
            "Cyber": lambda scene, move: knowledge.good_moves.get(join(scene, move), 0),
            "Leery": lambda scene, move: -(move.kin in knowledge.dangerous),
            "Not Again": lambda scene, move: -knowledge.bad_moves.get(join(scene, move), 0),
            "Open": lambda scene, move: knowledge.openings.get(move.kin, 0),
            "Pitchfork": self._pitchfork,
        }
        self._unchanging = lru_cache(REMEMBERED)(lambda key: self._asked(self._general, terrain.scene(key)))

    def opinions(self, scene: HoylePosition) -> Opinions:
        return self._unchanging(scene.key) | self._asked(self._learning, scene)

    @staticmethod
    def _asked(advisors: dict[str, Advisor], scene: HoylePosition) -> Opinions:
        return {name: [advisor(scene, move) for move in scene.moves] for name, advisor in advisors.items()}

    def _advanced(self, scene: HoylePosition, move: HoyleMove) -> Iterator[float]:
        """How full each line is that the move adds to, and that the other player has no piece on."""
        for line in self._terrain.good_lines:
            if not line & move.theirs and (line & move.mine).bit_count() > (line & scene.mine).bit_count():
                yield _filled(line, move.mine)

    def _worries(self, scene: HoylePosition, move: HoyleMove) -> float:
        spoiling = move.mine | scene.theirs & ~move.theirs
        plans = (line for line in self._terrain.good_lines if not line & scene.mine and line & spoiling)
        return max((_filled(line, scene.theirs) for line in plans), default=0)

    def _challenge(self, scene: HoylePosition, move: HoyleMove) -> float:
        """Where a line loses, a player's winning lines are those that the other could still fill."""
        lead = sum((not line & move.theirs) - (not line & move.mine) for line in self._terrain.lines)
        return lead if self._terrain.geometry.lines_help else -lead

    def _coverage(self, scene: HoylePosition, move: HoyleMove) -> float:
        lines = self._terrain.drawn_lines
        return sum(line.bit_count() * (bool(line & move.mine) - bool(line & move.theirs)) for line in lines)

    def _freedom(self, scene: HoylePosition, move: HoyleMove) -> float:
        terrain = self._terrain
        return terrain.move_count(terrain.passed(move.child)) - move.replies if move.replies else 0

    def _shortcut(self, scene: HoylePosition, move: HoyleMove) -> float:
        pairs = (pair for point in members(move.mine & ~scene.mine) for pair in self._terrain.halfway[point])
        return sum(pair in (pair & move.mine, pair & move.theirs) for pair in pairs)

    def _vulnerable(self, scene: HoylePosition, move: HoyleMove) -> float:
        return -sum(reply.theirs != move.mine for reply in self._terrain.scene(move.child).moves)

    def _pitchfork(self, scene: HoylePosition, move: HoyleMove) -> float:
        lines, known = self._terrain.good_lines, self._known.forks
        if not known:
            return 0
        made = any(fork in known for fork, _ in forks(lines, move.mine, move.theirs))
        allowed = any(fork in known for fork in budding_forks(lines, move.theirs, move.mine))
        return 2 * made - allowed
