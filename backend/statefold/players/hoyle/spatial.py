"""The Advisors that see patterns: Patsy, and one for each concept."""

from collections import defaultdict
from dataclasses import dataclass

from statefold.engine.solver import Value
from statefold.players.hoyle.game_model import GameModel, HoylePosition
from statefold.players.hoyle.patterns import PatternStore, Rule, SpatialPattern
from statefold.players.hoyle.second_tier import Opinions
from statefold.players.hoyle.templates import Templates

PATSY = "Patsy"
ABOUT_PATSY = "Makes the cached patterns that came with wins and draws, and avoids those that came with losses."


@dataclass(frozen=True)
class SpatialAdvisor:
    name: str
    pattern: SpatialPattern
    outcome: Value
    rule: Rule
    born: int
    """After how many contests."""

    @property
    def sign(self) -> int:
        return -1 if self.outcome == "loss" else 1


class Spatial:
    def __init__(self, model: GameModel):
        self._templates = Templates(model)
        self.store = PatternStore(self._templates)
        self.advisors: list[SpatialAdvisor] = []
        self._advisors_by_pattern: dict[tuple[int, bool], dict[str, list[SpatialAdvisor]]] = defaultdict(dict)

    def add(self, advisor: SpatialAdvisor) -> None:
        cells, mover, sliding = advisor.pattern
        self.advisors.append(advisor)
        for player in (0, 1) if mover is None else (mover,):
            self._advisors_by_pattern[player, sliding].setdefault(cells, []).append(advisor)

    def proceduralise(self, contests: int) -> list[SpatialAdvisor]:
        """Sweep the cache, and make an Advisor of each concept whose advice none gives yet."""
        known = len(self.advisors)
        for pattern, outcome, rule in self.store.sweep():
            new = SpatialAdvisor(f"Spatial {len(self.advisors) + 1}", pattern, outcome, rule, contests)
            alike = self._advisors_by_pattern[pattern.mover or 0, pattern.sliding].get(pattern.cells, [])
            if not any(old.sign == new.sign and old.pattern.mover in (None, pattern.mover) for old in alike):
                self.add(new)
        return self.advisors[known:]

    def opinions(self, position: HoylePosition) -> Opinions:
        mover = position.mover
        sliding = position.sliding
        count = len(position.moves)
        by_pattern = self._advisors_by_pattern[mover, sliding]
        opinions: Opinions = defaultdict(lambda: [0.0] * count)
        for cells, moves in self._templates.patterns_by_move(position.key).items():
            if cached := self.store.cache.get(SpatialPattern(cells, mover, sliding)):
                numbers = opinions[PATSY]
                value = cached.value
                for i in moves:
                    numbers[i] += value
            for advisor in by_pattern.get(cells, ()):
                numbers = opinions[advisor.name]
                sign = advisor.sign
                for i in moves:
                    numbers[i] = sign
        return opinions
