"""Choosing the positions that teach a strategy. They are stored as keys, and put into words as they are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from statefold.engine.positions import Positions, as_keys
from statefold.explain.guide.whole_game import BestPlay, illustrate_rule
from statefold.explain.offence import Offence
from statefold.explain.sampling import spread
from statefold.explain.strategy.choosing import ALLOWED, MoveChoice
from statefold.explain.strategy.document import Strategy
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.proof import prove, solved_chooser
from statefold.explain.strategy.sentences import words_for
from statefold.kernels import F64, I64
from statefold.progress import Progress, silent

_SAMPLE = 4_000
"""So many of the positions with fewest pieces are tried, and so many of all."""
_SHORTLIST = 24

# What counts against an example. A piece on the board counts 1.
_REJECTS_A_GOOD_MOVE = 8
_LIGHTS_NOTHING = 6
_SHOWN_BEFORE = 5
_FAR_FROM_TYPICAL = 4
_PIECES_AT_THE_RIM = 3
_ANOTHER_STEP_DROPS_MOVES = 2
_ANOTHER_MOVE_IS_ALLOWED = 0.5
_A_PLY_OF_REFUTATION = 0.5
_A_LIT_POINT = 0.1


@dataclass(frozen=True)
class RuleChoice:
    """A position, where a move that the strategy allows leads, and where one that a rule drops leads."""

    position: int
    chosen: int
    rejected: int


@dataclass(frozen=True)
class Lapse:
    """What may happen without a rule."""

    line: list[int]
    """From a position that the whole strategy reaches. Its first move is one that the whole strategy drops."""
    better: int
    """Where a move that the whole strategy allows leads."""
    end: Literal["loss", "draw", "repetition"]
    is_mistake: bool
    """Whether the first move gives up the aim. If not, a later one does, or a win is put off for ever."""


@dataclass(frozen=True)
class TeachingPositions:
    """It is stored as a result."""

    choices: list[RuleChoice | None]
    """For each rule. None if it drops no move in the positions tried."""
    lapses: list[Lapse | None]
    """For each rule. None if the strategy holds without it, or does not hold with it."""
    line: list[int]
    """A whole game. It is empty unless the strategy is proved."""


class _Examples:
    def __init__(self, goal: Goal, strategy: Strategy, reached: I64):
        self._goal = goal
        self._strategy = strategy
        self._chooser = solved_chooser(goal, strategy)
        self._words = words_for(goal.game, goal.player)
        self._shown: list[int] = []
        fewest = np.argsort(self._pieces(reached), kind="stable")[:_SAMPLE]
        self._keys = reached[np.union1d(fewest, spread(len(reached), _SAMPLE))]
        self._choice = self._chooser.choose(self._keys)
        self._faults = self._faults_of_positions()

    def _pieces(self, keys: I64) -> I64:
        return np.asarray(np.count_nonzero(self._goal.game.required_measurer().board.cells(keys), axis=1))

    def _eccentricities(self, keys: I64) -> F64:
        """How far each position's pieces stand from the middle, on average: 1 is as far as any point is."""
        board = self._goal.game.required_measurer().board
        places = np.array(board.geometry.places).reshape(-1, 2)
        if len(places) < 2:
            return np.zeros(len(keys))
        away = np.linalg.norm(places - places.mean(axis=0), axis=1)
        return np.asarray((board.cells(keys) != 0) @ (away / away.max()) / np.maximum(self._pieces(keys), 1))

    def _distances(self, keys: I64) -> I64:
        return self._goal.distances[self._goal.positions.nodes(keys)].astype(np.int64)

    def _faults_of_positions(self) -> F64:
        """A good example has few pieces, in the open, and one move to play. In a win, it is halfway to the end."""
        allowed = np.bincount(self._choice.owners[self._choice.allowed], minlength=len(self._keys))
        faults = np.asarray(self._pieces(self._keys) + _ANOTHER_MOVE_IS_ALLOWED * (allowed - 1), np.float64)
        faults += _PIECES_AT_THE_RIM * self._eccentricities(self._keys)
        if self._goal.aim == "win" and len(self._keys):
            distances = self._distances(self._keys)
            typical = max(float(np.median(distances)), 1)
            faults += _FAR_FROM_TYPICAL * np.abs(distances - typical) / typical
        return faults

    def _faults_of_moves(self, owners: I64) -> F64:
        return self._faults[owners] + _SHOWN_BEFORE * np.isin(self._keys[owners], self._shown)

    def _allowed_child(self, key: int) -> int:
        choice = self._chooser.choose(as_keys(key))
        children = choice.children[choice.allowed]
        return int(children[self._distances(children).argmin()])

    def _faults_of_picture(self, rule: int, choice: RuleChoice) -> float:
        pictures = [
            illustrate_rule(self._chooser, self._words, rule, choice.position, child)
            for child in (choice.chosen, choice.rejected)
        ]
        lit = [len(each.shaded) + sum(map(len, each.strokes)) for each in pictures]
        return _A_LIT_POINT * sum(lit) + _LIGHTS_NOTHING * (not any(lit))

    def choice_by(self, rule: int) -> RuleChoice | None:
        owners, children, verdicts = self._choice
        dropped = np.flatnonzero(verdicts == rule)
        if not len(dropped):
            return None
        steps = np.zeros(len(self._keys))
        for step in np.unique(verdicts[verdicts != ALLOWED]):
            steps[owners[verdicts == step]] += 1
        parents = owners[dropped]
        is_good = self._goal.keeps[self._goal.positions.nodes(children[dropped])]
        if self._goal.aim == "win":
            is_good &= self._distances(children[dropped]) < self._distances(self._keys[parents])
        faults = self._faults_of_moves(parents) + _REJECTS_A_GOOD_MOVE * is_good
        faults += _ANOTHER_STEP_DROPS_MOVES * steps[parents]

        shortlist = {}
        for index in np.argsort(faults, kind="stable")[:_SHORTLIST]:
            key = int(self._keys[parents[index]])
            choice = RuleChoice(key, self._allowed_child(key), int(children[dropped[index]]))
            shortlist[choice] = faults[index] + self._faults_of_picture(rule, choice)
        best = min(shortlist, key=shortlist.__getitem__)
        self._shown.append(best.position)
        return best

    def _refuted(self, key: int, child: int) -> Lapse:
        """For a move that gives up the aim."""
        goal = self._goal
        is_lost = goal.positions.solution.worth(goal.positions.nodes(as_keys(child)), goal.player)[0] < 0
        if is_lost and goal.game.has_players:
            rest = BestPlay(goal.positions, goal=goal).line_from(child)
        else:
            replies = goal.game.expand(as_keys(child)).children
            nodes = goal.positions.nodes(replies)
            rest = [child, *replies[goal.is_over[nodes] & ~goal.keeps[nodes]][:1].tolist()]
        return Lapse([key, *rest], self._allowed_child(key), "loss" if is_lost else "draw", is_mistake=True)

    def _mistake_among(self, choice: MoveChoice) -> Lapse | None:
        goal = self._goal
        allowed = np.flatnonzero(choice.allowed)
        mistakes = allowed[~goal.keeps[goal.positions.nodes(choice.children[allowed])]]
        if not len(mistakes):
            return None
        faults = self._faults_of_moves(choice.owners[mistakes])
        faults += _A_PLY_OF_REFUTATION * self._distances(choice.children[mistakes])
        best = mistakes[faults.argmin()]
        return self._refuted(int(self._keys[choice.owners[best]]), int(choice.children[best]))

    def _defeat_of(self, reduced: Strategy) -> Lapse | None:
        """The game that beats it, from where that first leaves the whole strategy."""
        defeat = prove(self._goal, reduced).defeat
        if not defeat:
            return None
        line = as_keys(*defeat.line)
        choice = self._chooser.choose(line[:-1])
        is_followed = choice.allowed & (choice.children == line[1:][choice.owners])
        ply = int(np.setdiff1d(np.arange(len(line) - 1), choice.owners[is_followed])[0])
        rest = defeat.line[ply:]
        if defeat.end == "repetition":  # the loop may have begun before that move, so go round it once more
            rest += defeat.line[defeat.line.index(rest[-1]) + 1 : ply + 1]
        keeps = self._goal.keeps[self._goal.positions.nodes(as_keys(rest[1]))[0]]
        return Lapse(rest, self._allowed_child(rest[0]), defeat.end, is_mistake=not keeps)

    def lapse_without(self, rule: int) -> Lapse | None:
        """For a strategy that is proved. A move that gives up the aim at once is the plainest lapse."""
        rules = self._strategy.rules
        reduced = self._strategy.model_copy(update={"rules": rules[:rule] + rules[rule + 1 :]})
        lapse = self._mistake_among(solved_chooser(self._goal, reduced).choose(self._keys)) or self._defeat_of(reduced)
        if lapse:
            self._shown.append(lapse.line[0])
        return lapse


def find_teaching_positions(
    goal: Goal, strategy: Strategy, positions: Positions, offences: Sequence[Offence], progress: Progress = silent
) -> TeachingPositions:
    """All are positions that the strategy reaches. `offences` are of `positions`, and guide the defence in a draw."""
    proof = prove(goal, strategy)
    examples = _Examples(goal, strategy, proof.own_positions)
    choices = []
    lapses = []
    for rule in range(len(strategy.rules)):
        progress("studying", rule / len(strategy.rules), f"Finding examples of rule {rule + 1}")
        choices.append(examples.choice_by(rule))
        lapses.append(None if proof.defeat else examples.lapse_without(rule))
    play = BestPlay(positions, offences, goal)
    line = [] if proof.defeat else play.line_from(play.hardest_start(), solved_chooser(goal, strategy))
    return TeachingPositions(choices, lapses, line)
