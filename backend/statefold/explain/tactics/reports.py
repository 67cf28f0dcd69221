"""Tactics as people see them, with their own names, merges and splits laid over those that were found."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from statefold.errors import NotFoundError
from statefold.explain.concepts.evidence import Evidence, Terms, size_of
from statefold.explain.concepts.reports import Outlined, Sketch, outlined, sketches
from statefold.explain.concepts.search import spread
from statefold.explain.tactics import arena as tally
from statefold.explain.tactics.cases import in_context
from statefold.explain.tactics.sorting import NO_PLAN, Sorting, depths_of, winners_of
from statefold.kernels import F32, I32, I64
from statefold.rules.features.phrases import WINNER_AND_DEFENDER, Phrases, capital
from statefold.rules.features.plans import Plan, Tactic
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded

_MOST_SPLITS = 4


@dataclass(frozen=True)
class Check:
    """Over the members' main lines, or for a defence, over the moves of their roots."""

    fitting: float
    """The share of legal moves that fit."""
    wrong: float
    """The share of those that are wrong: they let the win go, or do not save the game."""
    wrong_anywhere: float
    """The share of all legal moves that are."""


@dataclass(frozen=True)
class Member(Outlined):
    made: int
    """The step that made its group."""
    until: int
    """The first step whose view does not show it."""


@dataclass(frozen=True)
class TacticReport:
    context: str
    attack: str
    defence: str | None
    count: int
    name: str | None
    note: str
    depths: tuple[int, int]
    """The least and the greatest among its members."""
    winner: int | None
    attack_check: Check
    defence_check: Check | None
    plans: list[dict[str, Any]]
    """As a saved tactic holds them."""
    sketches: list[Sketch]
    example: Member


@dataclass(frozen=True)
class TacticsReport:
    groups: int
    """How many groups with a winner there are."""
    covered: int
    tactics: list[TacticReport]
    """The largest first."""


@dataclass(frozen=True)
class Split:
    sign: dict[str, Any]
    text: str
    count: int
    """How many members have it."""


@dataclass(frozen=True)
class Members:
    total: int
    offset: int
    boards: list[Member]
    splits: list[Split]
    """Signs that would divide the tactic."""


@dataclass(frozen=True)
class _ListedTactic:
    plans: Sequence[Plan]
    saved: Tactic | None
    members: I64


def _check(tallies: F32, members: I64, weights: I64) -> Check:
    total = weights[members] @ tallies.reshape(-1, len(tally.TALLIES))[members].astype(np.float64)
    legal, fitting = max(total[tally.LEGAL], 1), max(total[tally.FITTING], 1)
    return Check(
        float(total[tally.FITTING] / legal),
        float(total[tally.FITTING_LOSING] / fitting),
        float(total[tally.LOSING] / legal),
    )


class Playbook:
    def __init__(self, folded: Folded, sorting: Sorting, saved: Sequence[Tactic] = (), named: Sequence[Concept] = ()):
        """Of a found plan with the same attack and defence, a saved one takes the members in its context."""
        self._folded, self._sorting, self._named = folded, sorting, named
        self._winners = winners_of(folded, sorting.labels)
        self._depths = depths_of(folded, sorting.labels)
        self._look = folded.game.features.look(folded.real.keys[sorting.roots], self._winners)
        self._weights = folded.weights[sorting.roots].astype(np.int64)
        found = [Plan.model_validate_json(plan) for plan in sorting.plans]
        left, entries = sorting.chosen.copy(), []
        for tactic in saved:
            before = left != NO_PLAN
            for plan in tactic.plans:
                alike = [
                    i for i, each in enumerate(found) if (each.attack, each.defence) == (plan.attack, plan.defence)
                ]
                members = np.flatnonzero(np.isin(left, alike))
                left[members[in_context(folded.real, plan, self._look.part(members), self._depths[members])]] = NO_PLAN
            entries.append(_ListedTactic(tactic.plans, tactic, np.flatnonzero(before & (left == NO_PLAN))))
        entries += [_ListedTactic([plan], None, np.flatnonzero(left == i)) for i, plan in enumerate(found)]
        self._entries = sorted((e for e in entries if len(e.members)), key=lambda e: -self._count(e.members))

    def _count(self, members: I64) -> int:
        return int(self._weights[members].sum())

    def _winner(self, entry: _ListedTactic) -> int | None:
        winners = np.unique(self._winners[entry.members])
        return int(winners[0]) if len(winners) == 1 else None

    def _sides(self, entry: _ListedTactic) -> tuple[str, str]:
        winner, players = self._winner(entry), self._folded.game.players
        return WINNER_AND_DEFENDER if winner is None else (players[winner], players[1 - winner])

    def _phrases(self, entry: _ListedTactic) -> Phrases:
        return Phrases(self._folded.game.features.geometry, self._sides(entry), self._named)

    def _boards(self, entry: _ListedTactic, members: I64, keys: I64) -> list[Member]:
        contexts = [Concept(signs=plan.context) for plan in entry.plans if plan.context]
        boards = outlined(self._folded.game, contexts, keys, self._winners[members])
        steps = self._sorting.steps[members].tolist()
        ends = self._folded.folding.hidden_at[self._sorting.roots[members]].tolist()
        return [Member(each.board, each.strokes, *span) for each, *span in zip(boards, steps, ends, strict=True)]

    def _told(self, entry: _ListedTactic) -> TacticReport:
        folded, sorting, phrases = self._folded, self._sorting, self._phrases(entry)
        winner, defender = map(capital, self._sides(entry))
        depths = self._depths[entry.members]
        typical = entry.members[np.argsort(depths, kind="stable")[[len(depths) // 2]]]

        def either(texts: Sequence[str]) -> str:
            return " Or: ".join(f"{text}." for text in dict.fromkeys(texts))

        def context(plan: Plan) -> str:
            lacks = [f"not {phrases.sign(sign)}" for sign in plan.unless]
            return capital("; ".join([*map(phrases.sign, plan.context), *lacks]) or "any board")

        defences = [f"{defender} {phrases.defence(plan.defence)}" for plan in entry.plans if plan.defence is not None]
        return TacticReport(
            context=either(list(map(context, entry.plans))),
            attack=either([f"{winner} {phrases.attack(plan.attack)}" for plan in entry.plans]),
            defence=either(defences) or None,
            count=self._count(entry.members),
            name=entry.saved.name if entry.saved else None,
            note=entry.saved.note if entry.saved else "",
            depths=(int(depths.min()), int(depths.max())),
            winner=self._winner(entry),
            attack_check=_check(sorting.attack_tallies, entry.members, self._weights),
            defence_check=_check(sorting.defence_tallies, entry.members, self._weights) if defences else None,
            plans=[plan.model_dump(mode="json", exclude_defaults=True) for plan in entry.plans],
            sketches=sketches(folded.game, entry.plans[0].context, self._look.part(typical)),
            example=self._boards(entry, typical, folded.real.keys[sorting.roots[typical]])[0],
        )

    @cached_property
    def report(self) -> TacticsReport:
        tactics = list(map(self._told, self._entries))
        return TacticsReport(int(self._weights.sum()), sum(tactic.count for tactic in tactics), tactics)

    def _splits(self, entry: _ListedTactic) -> list[Split]:
        """The plainest figures that come nearest to halving it."""
        terms, look = Terms(self._folded.game.features), self._look.part(entry.members)
        evidence, drawable = (
            Evidence(terms, look.part(spread(len(entry.members), 2_048))),
            np.flatnonzero(terms.drawable),
        )
        share = evidence.counts(evidence.all, drawable) / size_of(evidence.all)
        ranked = np.argsort(terms.bits[drawable] - 16 * np.minimum(share, 1 - share), kind="stable")
        splits: dict[int, Split] = {}
        for term in drawable[ranked][(share[ranked] > 0) & (share[ranked] < 1)][: 3 * _MOST_SPLITS].tolist():
            sign = terms.signs(term)[0]
            count = self._count(entry.members[terms.sight.has(sign, look)])
            data = sign.model_dump(mode="json", exclude_defaults=True)
            splits.setdefault(count, Split(data, self._phrases(entry).signs([sign]), count))
        return list(splits.values())[:_MOST_SPLITS]

    def _entry(self, number: int) -> _ListedTactic:
        if not 0 <= number < len(self._entries):
            raise NotFoundError(f"These groups have {len(self._entries)} tactics, and no more.", field="tactic_rank")
        return self._entries[number]

    def roots(self, number: int) -> I32:
        return self._sorting.roots[self._entry(number).members]

    def members(self, number: int, offset: int, limit: int) -> Members:
        """A page of the roots of a tactic, given by its place in the report, from 0."""
        entry = self._entry(number)
        total, places, keys = self._folded.paged(self._sorting.roots[entry.members], offset, limit)
        boards = self._boards(entry, entry.members[places], self._folded.game_keys(keys))
        return Members(total, offset, boards, self._splits(entry))
