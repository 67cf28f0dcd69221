"""SLIM as a player: it opens against REO, follows a plan while one is open, and reflects on each game."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from pydantic import TypeAdapter

from statefold.engine.solver import Value
from statefold.errors import no_such
from statefold.players.navigator import Navigator
from statefold.players.player import Decision, Learned, Learner, Player, Thought
from statefold.players.slim.comparison import PaperComparison, comparison
from statefold.players.slim.descent import DescentNetwork, network
from statefold.players.slim.grid import cell_points
from statefold.players.slim.reflection import Insight, apply_insight, reflect
from statefold.rules.features.signs import Concept, Sign
from statefold.rules.game import Game
from statefold.rules.slim.strategies import CORNER_PLANS, OWN_STYLE, SlimStrategy, is_over, result_of, strategy_for
from statefold.rules.slim.tactics import CELLS, LINES, PREFERENCES, Opponent, tactic

_DEFAULTS = {"opponent": "structured", "strategy": CORNER_PLANS[0]}
_REASONS = {
    "win": "It can complete a line.",
    "block": "It has no plan to follow, so it sees the threat, and blocks.",
    "prefer": "It has no plan to follow and nothing to block, so it takes the centre or a corner if it can.",
}


@dataclass(frozen=True)
class Discovery:
    contest: int
    """Counted from 1."""
    insight: Insight


@dataclass(frozen=True)
class SlimReport:
    opponent: Opponent
    strategies: list[SlimStrategy]
    """What it knows after this run, starting with the one that it was given."""
    discoveries: list[Discovery]
    networks: list[DescentNetwork]
    """For each opponent, all that any run could teach. Like the comparison, they are the same for every seed."""
    comparison: PaperComparison


def _move(strategies: list[SlimStrategy], mine: str, theirs: str, random: Random) -> tuple[str, SlimStrategy | None]:
    """A cell, and the strategy that proposed it. A plan is for the player who opens, and gives way to a win."""
    rule, cells = tactic(mine, theirs, OWN_STYLE)
    proposing = [each for each in strategies if each.proposal(mine, theirs)]
    if proposing and rule != "win" and len(mine) == len(theirs):
        strategy = random.choice(proposing)
        return strategy.proposal(mine, theirs), strategy
    return random.choice(cells), None


class Slim(Learner):
    contests = 200

    @classmethod
    def refusal(cls, game: Game) -> str | None:
        return None if cell_points(game) else f"SLIM plays only tic-tac-toe, and {game.title} has other rules."

    def __init__(self, rules: Navigator, options: Mapping[str, str]):
        super().__init__(rules, options)
        points = cell_points(rules.game)
        unknown = [name for name in options if name not in _DEFAULTS]
        if unknown:
            raise no_such("option of SLIM's", unknown[0], _DEFAULTS, field="options")
        chosen = _DEFAULTS | dict(options)
        opponent = next((each for each in PREFERENCES if each == chosen["opponent"]), None)
        if not opponent:
            raise no_such("opponent", chosen["opponent"], PREFERENCES, field="options")
        self._points = points
        self._opponent = opponent
        self._known = [strategy_for(chosen["strategy"], "options")]
        self._discoveries: list[Discovery] = []
        self._played = 0

    def _marks(self, key: int, player: int) -> str:
        return "".join(cell for cell in CELLS if self.rules.pieces(key)[player] >> self._points[cell] & 1)

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        mover, _, children = self.rules.state(key)
        mine = self._marks(key, mover)
        theirs = self._marks(key, 1 - mover)
        cell, strategy = _move(self._known, mine, theirs, random)
        child = next(child for child in children if self.rules.pieces(child)[mover] >> self._points[cell] & 1)
        if not explained:
            return Decision(child)
        rule = tactic(mine, theirs, OWN_STYLE).rule
        thoughts = [] if rule == "win" else self._review(mine, theirs)
        if strategy:
            why = f"It takes step {len(mine) + 1} of its plan {self._named(strategy.plan)}, and looks at nothing else."
            return Decision(child, why, (*thoughts, Thought(why, self._spots(strategy.plan))))
        holder = {"win": mine, "block": theirs, "prefer": ""}[rule] + cell
        lines = tuple(self._stroke(line) for line in LINES if set(line) <= set(holder))
        return Decision(child, _REASONS[rule], (*thoughts, Thought(_REASONS[rule], lines or self._spots(cell))))

    def _review(self, mine: str, theirs: str) -> list[Thought]:
        """What each strategy that fits the marks so far has to say."""
        if len(mine) != len(theirs):
            return [Thought("Its plans are all for the player who moves first.")]
        thoughts = []
        for each in self._known:
            step = each.next_step(mine)
            if not step:
                continue
            plan = f"The plan {self._named(each.plan)}"
            cell = self._named(step)
            if step in theirs:
                thoughts.append(Thought(f"{plan} is blocked at {cell}.", self._spots(step)))
            elif objection := each.objection(step, theirs):
                text = f"{plan} once lost to the line {self._named(objection.line)}, so it holds back from {cell}."
                thoughts.append(Thought(text, (self._stroke(objection.line),)))
            else:
                thoughts.append(Thought(f"{plan} proposes {cell}.", self._spots(each.plan)))
        return thoughts

    def _stroke(self, cells: str) -> tuple[int, ...]:
        return tuple(self._points[cell] for cell in cells)

    def _spots(self, cells: str) -> tuple[tuple[int, ...], ...]:
        return tuple((point,) for point in self._stroke(cells))

    def _named(self, cells: str) -> str:
        return "-".join(self.rules.game.drawing.points[point].name for point in self._stroke(cells))

    def practise(self, expert: Player, random: Random) -> Value:
        """It sets out with one plan in mind, as in the paper's table 1. Its opponent is REO, never the expert."""
        game = ""
        intended = random.choice(self._known)
        while not is_over(game[::2], game[1::2]):
            slim = game[::2]
            reo = game[1::2]
            if len(game) % 2:
                game += random.choice(tactic(reo, slim, self._opponent).cells)
            else:
                game += _move([intended], slim, reo, random)[0]
        self._played += 1
        if insight := reflect(game, self._known):
            failed = [each.insight.goal for each in self._discoveries if each.insight.mechanism == "PGF"]
            if insight.mechanism != "PGF" or insight.goal not in failed:
                self._discoveries.append(Discovery(self._played, insight))
            self._known = apply_insight(self._known, insight)
        return result_of(game)

    def _pattern(self, strategy: SlimStrategy) -> Learned:
        """The board on which its last step makes the fork."""
        plan = strategy.plan
        gaps = strategy.prongs
        marks = dict.fromkeys(CELLS, "?") | dict.fromkeys(plan[:2], "m") | dict.fromkeys(plan[2] + gaps, ".")
        cells = "".join(marks[cell] for cell in sorted(CELLS, key=self._points.__getitem__))
        first, second, third = map(self._named, plan)
        unless = " or ".join(self._named(each.line) for each in strategy.constraints)
        text = f"After {first} and {second}, {third} makes a fork."
        text += f" It holds back if the opponent has two of {unless}." if unless else ""
        return Learned(f"Plan [{plan}]", text, Concept(signs=(Sign(cells=cells),)))

    def learned(self) -> list[Learned]:
        return [self._pattern(each) for each in self._known]

    def report(self) -> SlimReport:
        networks = [network(each) for each in PREFERENCES]
        return SlimReport(self._opponent, list(self._known), list(self._discoveries), networks, comparison())

    def dump_memory(self) -> str:
        return TypeAdapter(list[SlimStrategy]).dump_json(self._known).decode()

    def load_memory(self, memory: str) -> None:
        self._known = TypeAdapter(list[SlimStrategy]).validate_json(memory)
