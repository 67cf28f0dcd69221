"""Tactics as people see them, with their own names, merges and splits laid over those that were found."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from statefold.errors import NotFoundError
from statefold.explain.concepts.evidence import Evidence, size_of
from statefold.explain.concepts.reports import Outlined, Sketch, outlined, sketches
from statefold.explain.sampling import spread
from statefold.explain.tactics.cases import in_context
from statefold.explain.tactics.contexts import context_terms
from statefold.explain.tactics.repertoires import repertoire_of
from statefold.explain.tactics.sorting import NO_PLAN, RootedGroups, Sorting, cases_of, depths_of, winners_of
from statefold.explain.tactics.win_graph import WinTally
from statefold.kernels import I32, I64, AnyArray
from statefold.rules.features.phrases import WINNER_AND_DEFENDER, Phrases
from statefold.rules.features.plans import Plan, Tactic, roles_in
from statefold.rules.features.role_words import RoleWords
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded
from statefold.wording import capital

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
    notes: list[str]
    """What a reader must know to tell its roles as the code does."""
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
    estimated: bool
    """Whether it was found and checked on a sample of the groups, so that its count and checks are estimates."""


@dataclass(frozen=True)
class LinkedTacticReport:
    tactic: TacticReport
    rank: int | None
    """Its place in the gallery's list, from 1. None if the list lacks it: its members are then all the groups that
    it holds for, whichever tactic the list gives them."""


@dataclass(frozen=True)
class TacticsReport:
    groups: int
    """How many groups with a winner there are."""
    covered: int
    tactics: list[TacticReport]
    """The largest first."""
    estimated: bool
    """Whether the counts are estimates from a sample, as on a very large space."""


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
class TacticEntry:
    """A tactic, and the groups of a `Sorting` that follow it."""

    plans: tuple[Plan, ...]
    saved: Tactic | None
    members: I64
    attack_tallies: AnyArray
    defence_tallies: AnyArray
    """A row of `WinTally` for each member."""


def _check(tallies: AnyArray, weights: I64) -> Check:
    total = weights @ tallies.astype(np.float64)
    legal = max(total[WinTally.LEGAL], 1)
    fitting = max(total[WinTally.FITTING], 1)
    return Check(
        float(total[WinTally.FITTING] / legal),
        float(total[WinTally.FITTING_LOSING] / fitting),
        float(total[WinTally.LOSING] / legal),
    )


class TacticList:
    """A gallery's tactics, the largest first."""

    def __init__(self, folded: Folded, sorting: Sorting, saved: Sequence[Tactic] = (), named: Sequence[Concept] = ()):
        """Of a found plan with the same attack and defence, a saved one takes the members in its context.

        A saved tactic with a role that the search does not use takes every group that it holds for.
        """
        self._folded = folded
        self._sorting = sorting
        self._saved = saved
        self._named = named
        self._winners = winners_of(folded, sorting.labels)
        self._depths = depths_of(folded, sorting.labels)
        self._look = folded.game.features.look(folded.real.keys[sorting.roots], self._winners)
        self._weights = folded.weights[sorting.roots].astype(np.int64)
        found = [Plan.model_validate_json(plan) for plan in sorting.plans]
        left = sorting.chosen.copy()
        entries = []
        searched = set(repertoire_of(folded).every) if saved else set()
        free = np.ones(len(left), np.bool_)
        for tactic in saved:
            if searched.issuperset(roles_in(tactic.plans)):
                entry = self._entry(tactic.plans, tactic, self._members_alike(tactic, found, left))
            else:
                entry = self._checked(tactic.plans, tactic, np.flatnonzero(free))
            left[entry.members] = NO_PLAN
            free[entry.members] = False
            entries.append(entry)
        entries += [self._entry((plan,), None, np.flatnonzero(left == i)) for i, plan in enumerate(found)]
        self._entries = sorted((e for e in entries if len(e.members)), key=lambda e: -self._count(e.members))

    def _in_context(self, plan: Plan, groups: I64) -> I64:
        return groups[in_context(self._folded.real, plan, self._look.part(groups), self._depths[groups])]

    def _members_alike(self, tactic: Tactic, found: list[Plan], chosen: I32) -> I64:
        members = []
        for plan in tactic.plans:
            alike = [i for i, each in enumerate(found) if (each.attack, each.defence) == (plan.attack, plan.defence)]
            members.append(self._in_context(plan, np.flatnonzero(np.isin(chosen, alike))))
        return np.unique(np.concatenate(members))

    def _entry(self, plans: tuple[Plan, ...], saved: Tactic | None, members: I64) -> TacticEntry:
        attack = self._sorting.attack_tallies.reshape(-1, len(WinTally))[members]
        defence = self._sorting.defence_tallies.reshape(-1, len(WinTally))[members]
        return TacticEntry(plans, saved, members, attack, defence)

    def at_rank(self, rank: int) -> TacticEntry:
        """The tactic at a place in the list, from 1."""
        if not 1 <= rank <= len(self._entries):
            raise NotFoundError(f"These groups have {len(self._entries)} tactics, and no more.", field="tactic_rank")
        return self._entries[rank - 1]

    def with_plans(self, plans: tuple[Plan, ...]) -> TacticEntry:
        """The listed tactic with these plans. If there is none, they are checked against every group."""
        for entry in self._entries:
            if entry.plans == plans:
                return entry
        saved = next((tactic for tactic in self._saved if tactic.plans == plans), None)
        entry = self._checked(plans, saved, np.arange(len(self._sorting.roots)))
        if not len(entry.members):
            raise NotFoundError("The tactic in this link holds for none of these groups.")
        return entry

    def _checked(self, plans: tuple[Plan, ...], saved: Tactic | None, groups: I64) -> TacticEntry:
        """With those of the groups that it holds for."""
        sorting = self._sorting
        candidates = np.unique(np.concatenate([self._in_context(plan, groups) for plan in plans]))
        rooted = RootedGroups(sorting.roots, sorting.steps, sorting.labels).part(candidates)
        cases = cases_of(self._folded, rooted, roles_in(plans))
        taken = np.zeros(len(cases), np.bool_)
        attack, defence = np.zeros((2, len(cases), len(WinTally)), np.float32)
        for plan in plans:
            holds = cases.holds(plan, self._depths[candidates]) & ~taken
            attack[holds] = cases.attack_tallies(plan.attack, holds)
            defence[holds] = cases.defence_tallies(plan.defence)[1][holds]
            taken |= holds
        return TacticEntry(plans, saved, candidates[taken], attack[taken], defence[taken])

    def _count(self, members: I64 | slice) -> int:
        return round(self._sorting.scale * int(self._weights[members].sum()))

    def _winner(self, entry: TacticEntry) -> int | None:
        winners = np.unique(self._winners[entry.members])
        return int(winners[0]) if len(winners) == 1 else None

    def _sides(self, entry: TacticEntry) -> tuple[str, str]:
        winner, players = self._winner(entry), self._folded.game.players
        return WINNER_AND_DEFENDER if winner is None else (players[winner], players[1 - winner])

    def _phrases(self, entry: TacticEntry) -> Phrases:
        return Phrases(self._folded.game.features, self._sides(entry), self._named)

    def _boards(self, entry: TacticEntry, members: I64, keys: I64) -> list[Member]:
        contexts = [Concept(signs=plan.context) for plan in entry.plans if plan.context]
        boards = outlined(self._folded.game, contexts, keys, self._winners[members])
        steps = self._sorting.steps[members].tolist()
        ends = self._folded.folding.hidden_at[self._sorting.roots[members]].tolist()
        return [Member(each.board, each.strokes, *span) for each, *span in zip(boards, steps, ends, strict=True)]

    def _report(self, entry: TacticEntry) -> TacticReport:
        folded, sorting, phrases = self._folded, self._sorting, self._phrases(entry)
        winner, defender = map(capital, self._sides(entry))
        depths = self._depths[entry.members]
        typical = entry.members[np.argsort(depths, kind="stable")[[len(depths) // 2]]]

        side = int(self._winners[typical[0]])
        tables = folded.game.required_measurer().tables
        attacking, defending = (RoleWords(tables, player, self._named) for player in (side, 1 - side))
        attack_roles = [role for plan in entry.plans for stage in plan.attack for role in stage.roles]
        defence_roles = [role for plan in entry.plans for role in plan.defence or ()]

        def either(texts: Sequence[str]) -> str:
            return " Or: ".join(f"{text}." for text in dict.fromkeys(texts))

        def context(plan: Plan) -> str:
            lacks = [f"not {phrases.sign(sign)}" for sign in plan.unless]
            return capital("; ".join([*map(phrases.sign, plan.context), *lacks]) or "no particular sign")

        defences = [f"{defender} {defending.defence(plan.defence)}" for plan in entry.plans if plan.defence is not None]
        return TacticReport(
            context=either(list(map(context, entry.plans))),
            attack=either([f"{winner} {attacking.attack(plan.attack)}" for plan in entry.plans]),
            defence=either(defences) or None,
            notes=list(dict.fromkeys([*attacking.notes(attack_roles), *defending.notes(defence_roles)])),
            count=self._count(entry.members),
            name=entry.saved.name if entry.saved else None,
            note=entry.saved.note if entry.saved else "",
            depths=(int(depths.min()), int(depths.max())),
            winner=self._winner(entry),
            attack_check=_check(entry.attack_tallies, self._weights[entry.members]),
            defence_check=_check(entry.defence_tallies, self._weights[entry.members]) if defences else None,
            plans=[plan.model_dump(mode="json", exclude_defaults=True) for plan in entry.plans],
            sketches=sketches(folded.game, entry.plans[0].context, self._look.part(typical)),
            example=self._boards(entry, typical, folded.real.keys[sorting.roots[typical]])[0],
            estimated=sorting.scale != 1,
        )

    @cached_property
    def report(self) -> TacticsReport:
        tactics = list(map(self._report, self._entries))
        covered = self._count(np.concatenate([np.empty(0, np.int64), *(entry.members for entry in self._entries)]))
        return TacticsReport(self._count(slice(None)), covered, tactics, estimated=self._sorting.scale != 1)

    def report_linked(self, entry: TacticEntry) -> LinkedTacticReport:
        rank = next((rank for rank, each in enumerate(self._entries, 1) if each.plans == entry.plans), None)
        return LinkedTacticReport(self._report(entry), rank)

    def _splits(self, entry: TacticEntry) -> list[Split]:
        """The plainest figures that come nearest to halving it."""
        terms = context_terms(self._folded)
        look = self._look.part(entry.members)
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

    def roots(self, entry: TacticEntry) -> I32:
        return self._sorting.roots[entry.members]

    def members(self, entry: TacticEntry, offset: int, limit: int) -> Members:
        """A page of the roots of a tactic. Of a sample, only its own."""
        total, places, keys = self._folded.paged(self.roots(entry), offset, limit)
        boards = self._boards(entry, entry.members[places], self._folded.game_keys(keys))
        return Members(total, offset, boards, self._splits(entry))
