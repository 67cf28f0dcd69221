"""A player that knows only the rules, and the concepts and tactics that Statefold found (Roberts 2010, 6.2.5)."""

import json
import zlib
from dataclasses import dataclass
from random import Random

import numpy as np

from statefold.engine.positions import as_keys
from statefold.explain.concepts.findings import GOOD_ENOUGH, Primer
from statefold.kernels import F64, I64
from statefold.outcomes import SIDES, winner_of
from statefold.players.navigator import Navigator
from statefold.players.player import Decision, Learned, Learner, Player, Thought
from statefold.rules.features.move_roles import MoveRoles
from statefold.rules.features.phrases import Phrases
from statefold.rules.features.plans import Plan, roles_in
from statefold.rules.features.signs import Concept
from statefold.views.census_table import label_name
from statefold.views.folded import Folded

_VALUES_IN_A_BYTE = 5


@dataclass(frozen=True)
class _Rule:
    """A board that shows the concept, with this player to move, is probably won by `winner`."""

    text: str
    concept: Concept
    mover: int | None
    winner: int | None
    depth: int
    precision: float


@dataclass(frozen=True)
class ReaderReport:
    concepts: int
    tactics: int
    signs: int
    bytes: int
    """Of all that it knows, as deflated JSON."""
    table_entries: int
    table_bytes: int
    """Of a table of win, draw or loss for each class, at five to a byte, with no keys."""


class Reader(Learner):
    """Its practice is reading: one concept at a time in order of depth, and then the tactics."""

    def __init__(self, rules: Navigator, folded: Folded, primer: Primer, plans: list[Plan]):
        super().__init__(rules, {})
        labels = {label_name(label): label for label in folded.folding.labels}
        self._every = [
            _Rule(
                label.text,
                Concept.model_validate_json(scored.concept),
                lesson.finding.mover,
                SIDES.index(label.winner) if label.winner else None,
                label.depth or 0,
                scored.score.precision,
            )
            for lesson in primer.lessons
            if (label := labels[lesson.label]).outcome
            for scored in lesson.finding.concepts
            if scored.score.precision >= GOOD_ENOUGH
        ]
        self._plans, self._entries, self._read = plans, len(folded.real.space), 0
        self.contests = len(self._every) + bool(plans)

    def _judged(self, children: I64, mover: int) -> tuple[F64, list[_Rule | None]]:
        """Each child by its ending, or else by the first concept that it shows."""
        states, sight = list(map(self.rules.state, children.tolist())), self.rules.game.features
        scores = np.array([{None: 0.0, mover: 2.0}.get(winner_of(state.ending), -2.0) for state in states])
        waiting, movers = np.array([not state.ending for state in states]), np.array([s.mover for s in states])
        look, reasons = sight.look(children), list[_Rule | None]([None] * len(states))
        for rule in self._every[: self._read]:
            tried = np.flatnonzero(waiting & ((movers == rule.mover) | (rule.mover is None)))
            for i in tried[sight.shows(rule.concept, look.part(tried))].tolist() if len(tried) else []:
                side = 0 if rule.winner is None else 1 if rule.winner == mover else -1
                scores[i], reasons[i], waiting[i] = side * rule.precision / (rule.depth + 1), rule, False
        return scores, reasons

    def _tactical(self, key: int, children: I64, mover: int) -> F64:
        """How many tactics call for each move: as the attack's first, or as the defence."""
        game, votes = self.rules.game, np.zeros(len(children))
        roles = MoveRoles(game.required_measurer(), roles_in(self._plans), np.full_like(children, key), children)
        own, other = (game.features.look(as_keys(key), player) for player in (mover, 1 - mover))
        for plan in self._plans:
            look = own if plan.defence is None else other
            if plan.context and all(game.features.has(sign, look)[0] for sign in plan.context):
                if plan.defence is not None:
                    votes += roles.moves_with_all(plan.defence)
                elif plan.attack:
                    votes += roles.profiles_with_any(plan.attack[0].roles)[roles.profiles]
        return votes

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        mover, _, listed = self.rules.state(key)
        children = as_keys(*listed)
        scores, reasons = self._judged(children, mover)
        best = np.flatnonzero(scores == scores.max())
        why = "No concept tells these moves apart, so it picks at random."
        if len(best) < len(children):
            why = f"By its concepts, {len(children) - len(best)} of the {len(children)} moves are worse."
        if len(best) > 1 and self._read > len(self._every):
            votes = self._tactical(key, children[best], mover)
            why += " A tactic decides among the rest." * bool(votes.min() < votes.max())
            best = best[votes == votes.max()]
        thoughts = []
        if explained:
            phrases, names = Phrases(self.rules.game.features, None), self.rules.move_names(key)
            for rule in dict.fromkeys(filter(None, reasons)):
                moves = ", ".join(name for name, reason in zip(names, reasons, strict=True) if reason is rule)
                thoughts.append(
                    Thought(f"After {moves}, it expects: {rule.text}. {phrases.signs(rule.concept.signs)}.")
                )
        return Decision(int(children[random.choice(best.tolist())]), why, tuple(thoughts))

    def practise(self, expert: Player, random: Random) -> None:
        self._read += 1

    def learned(self) -> list[Learned]:
        return []

    def report(self) -> ReaderReport:
        rules, plans = self._every[: self._read], self._plans if self._read > len(self._every) else []
        known = [
            [r.concept.model_dump(exclude_defaults=True), r.mover, r.winner, r.depth, round(r.precision, 2)]
            for r in rules
        ]
        text = json.dumps([known, [plan.model_dump(exclude_defaults=True) for plan in plans]], separators=(",", ":"))
        signs = sum(len(rule.concept.signs) for rule in rules) + sum(len(plan.context) for plan in plans)
        size = len(zlib.compress(text.encode(), 9))
        return ReaderReport(len(rules), len(plans), signs, size, self._entries, -(-self._entries // _VALUES_IN_A_BYTE))

    def dump_memory(self) -> str:
        return json.dumps(self._read)

    def load_memory(self, memory: str) -> None:
        self._read = json.loads(memory)
