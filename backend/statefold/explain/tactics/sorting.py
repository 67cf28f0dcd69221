"""Sorting groups into tactics (Roberts 2010, 6.2.3 and 6.2.4).

A tactic has a price, and earns it by the members that it explains and by how little doubt it leaves them about
which move to play. A group joins only a tactic that it has been checked against, and that rules out a good part
of its bad moves, so "moves anywhere" explains nothing.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from statefold.engine.folding.naming import Judge
from statefold.engine.positions import Positions
from statefold.explain.concepts.evidence import Evidence
from statefold.explain.sampling import sample_cells, spread
from statefold.explain.tactics.attacks import propose
from statefold.explain.tactics.cases import Cases
from statefold.explain.tactics.contexts import backdrop_of, backdrop_winner, context_terms, contexts
from statefold.explain.tactics.greedy import greedily
from statefold.explain.tactics.repertoires import repertoire_of
from statefold.explain.tactics.win_graph import WinGraph, WinTally, reached_wins
from statefold.fields import Range
from statefold.kernels import F32, F64, I32, I64, U16, AnyArray, Flags
from statefold.outcomes import SIDES
from statefold.progress import Progress, silent
from statefold.rules.features.plans import Attack, Plan, Tactic, roles_in
from statefold.rules.features.roles import NAMED_ROLES, Repertoire, Role, cost_of
from statefold.rules.measures.criteria import Criterion
from statefold.views.folded import Folded
from statefold.views.galleries import Gallery

NO_PLAN = -1
_MOST_SEARCHED = 6_000
"""Tactics are chosen on an even sample of this many groups, and then every group is checked."""
_WON_NODES_PER_SAMPLED = 4
"""How large a win graph may be, beside the size of a sample."""
_MOST_MEASURED = 1_000_000
_MEASURED_SAMPLE = 75_000
"""Generated roles are slow to tell, so a space with more nodes is sampled, even if it fits in memory."""
_MOST_DEFENCES = 150
_MOST_PLANS = 120
_PRICE = 0.8
"""A tactic's price in bits, for each square root of a group."""

Defence = tuple[Role, ...] | None


@dataclass(frozen=True)
class Sorting:
    """Which plan each of a gallery's groups with a winner follows. It is stored as a result."""

    plans: list[str]
    """As JSON."""
    roots: I32
    steps: U16
    labels: I32
    chosen: I32
    """An index into `plans`, or `NO_PLAN`."""
    attack_tallies: F32
    defence_tallies: F32
    """A row of `WinTally` for each group, end to end."""
    scale: float
    """How many of the gallery's groups each of these stands for. It is 1 unless they are a sample."""


class RootedGroups(NamedTuple):
    """Each group's root, the step that made it, and its label."""

    roots: I32
    steps: U16
    labels: I32

    def part(self, which: I64) -> "RootedGroups":
        return RootedGroups(self.roots[which], self.steps[which], self.labels[which])


def winners_of(folded: Folded, labels: AnyArray) -> I64:
    """Who wins each label's groups, or -1 if nobody does, or they are no real positions."""
    table = [
        SIDES.index(label.winner) if label.winner and label.collapse in ("leaf", "absorb", "mark") else -1
        for label in folded.folding.labels
    ]
    return np.array(table, np.int64)[labels]


def depths_of(folded: Folded, labels: AnyArray) -> I64:
    return np.array([label.depth or 0 for label in folded.folding.labels], np.int64)[labels]


def cases_of(folded: Folded, groups: RootedGroups, roles: Sequence[Role]) -> Cases:
    roots, steps, labels = groups
    moves = folded.positions.moves(folded.positions.keys[roots], roots)
    cut_at, held = (column[moves.indices] for column in folded.folding.fates)
    absorbs = np.array([label.collapse == "absorb" for label in folded.folding.labels])[labels][moves.owners]
    step = steps[moves.owners]
    mistakes, saving = absorbs & held & (cut_at == step), absorbs & (cut_at > step)
    return Cases(folded.real, roots, winners_of(folded, labels), mistakes, saving, roles)


def _doubt(passes: Flags, tallies: AnyArray, most_idle: float) -> F64:
    """Infinite where the check fails, or where more than this share of the moves that are not best fit too."""
    telling = tallies[:, WinTally.FITTING_IDLE] <= most_idle * tallies[:, WinTally.IDLE]
    return np.where(passes & telling, tallies[:, WinTally.DOUBT], np.inf)


def _is_safer(tallies: AnyArray) -> Flags:
    """For each row, whether moves that fit are wrong less often than moves at large, if any of those are."""
    fitting = tallies[..., WinTally.FITTING_LOSING] * tallies[..., WinTally.LEGAL]
    anywhere = tallies[..., WinTally.LOSING] * tallies[..., WinTally.FITTING]
    return np.asarray((fitting < anywhere) | (tallies[..., WinTally.LOSING] == 0))


def _effort(roles: Sequence[Role]) -> float:
    """What it costs to learn some roles, in bits of doubt."""
    return sum(1 + 2 * cost_of(role) for role in roles) / 16


def _attack_on(cases: Cases, attack: Attack) -> tuple[F64, F32]:
    passes, tallies = cases.attacked(attack), np.zeros((len(cases), len(WinTally)), np.float32)
    tallies[passes] = cases.attack_tallies(attack, passes)
    if any(isinstance(role, Criterion) for stage in attack for role in stage.roles):
        # A test that hastens some wins may be the likeliest way to spoil others, which must not sink the whole tactic.
        passes = passes & _is_safer(tallies)
    return _doubt(passes, tallies, 2 / 3) + sum(_effort(stage.roles) for stage in attack), tallies


def _defence_of(cases: Cases, defence: Defence) -> tuple[F64, F64]:
    passes, tallies = cases.defence_tallies(defence)
    # The one move that saves the game matters more than any one move of the attack.
    return 2 * _doubt(passes, tallies, 1 / 2) + _effort(defence or ()), tallies


def _defences(cases: Cases) -> list[Defence]:
    roles = cases.root_roles.roles
    common: Counter[tuple[int, ...]] = Counter()
    for profile, count in Counter(cases.saving_profiles.tolist()).items():
        has = cases.root_roles.of_profile(profile)
        own = [index for index, role in enumerate(roles) if role in has]
        common.update({each: count for size in (1, 2, 3) for each in combinations(own, size)})
    singles = [each for each in common if len(each) == 1]
    wanted = dict.fromkeys([*singles, *(each for each, _ in common.most_common(_MOST_DEFENCES))])
    return [None, *(tuple(roles[index] for index in each) for each in wanted)]


def _choose(repertoire: Repertoire, cases: Cases, progress: Progress) -> list[tuple[Attack, Defence]]:
    def check(fraction: float) -> None:
        progress("studying", fraction * 0.6, "Building attacks")

    attacks = [(), *propose(repertoire, cases.win_graph, cases.starts, cases.offsets, check)]
    defences = _defences(cases)
    attack_doubt = np.array([_attack_on(cases, attack)[0] for attack in attacks])
    defence_doubt = np.array([_defence_of(cases, defence)[0] for defence in defences])
    price = _PRICE * len(cases) ** 0.5
    worth, best = np.maximum(price + 12 - attack_doubt, 0), np.zeros(len(cases))

    def values(pair: int) -> F64:
        found: F64 = np.maximum(worth[pair // len(defences)] - defence_doubt[pair % len(defences)], 0)
        return found

    def gain(pair: int) -> float:
        gains = np.maximum(values(pair) - best, 0)
        return float(gains.sum() - gains.max())  # one board alone is no tactic

    pairs = []
    for pair in greedily((worth @ np.isfinite(defence_doubt).T).ravel().tolist(), gain, price):
        best = np.maximum(best, values(pair))
        pairs.append((attacks[pair // len(defences)], defences[pair % len(defences)]))
        if len(pairs) == _MOST_PLANS:
            break
    return pairs


def _beats_any_move(tallies: F32) -> bool:
    return bool(_is_safer(tallies.sum(axis=0, dtype=np.float64)))


def _assign(cases: Cases, pairs: list[tuple[Attack, Defence]], progress: Progress) -> tuple[I32, F32]:
    """Give each group the pair that leaves it least doubt. Pairs that then prove no tactic are withdrawn."""
    chosen, tallies = np.full(len(cases), NO_PLAN, np.int32), np.zeros((2, len(cases), len(WinTally)), np.float32)
    attack_on, defence_of = cache(partial(_attack_on, cases)), cache(partial(_defence_of, cases))
    standing, least = dict(enumerate(pairs)), np.full(len(cases), np.inf)
    while True:
        for index, (attack, defence) in standing.items():
            progress("studying", 0.6 + 0.3 * attack_on.cache_info().currsize / len(pairs), "Checking each group")
            (first, attacking), (second, defending) = attack_on(attack), defence_of(defence)
            better = first + second < least
            least[better], chosen[better] = (first + second)[better], index
            tallies[:, better] = attacking[better], defending[better]
        members = {index: chosen == index for index in standing}
        weak = [i for i, own in members.items() if own.sum() == 1 or not all(map(_beats_any_move, tallies[:, own]))]
        if not weak:
            return chosen, tallies
        for index in weak:
            least[members[index]], chosen[members[index]] = np.inf, NO_PLAN
            del standing[index]


def _groups_with_winners(folded: Folded, gallery: Gallery, most: int | None) -> tuple[RootedGroups, float]:
    """At most so many of a gallery's groups that somebody wins, and how many each stands for."""
    census = gallery.census
    sample = sample_cells(census, gallery.chosen[winners_of(folded, census.labels[gallery.chosen]) >= 0], most)
    groups = RootedGroups(sample.nodes, census.since[sample.cells], census.labels[sample.cells])
    groups = groups.part(np.flatnonzero(groups.roots < len(folded.real.space)))
    groups = groups.part(np.lexsort((-groups.steps.astype(np.int64), groups.roots)))
    outermost = np.unique(groups.roots, return_index=True)[1]
    return groups.part(outermost), sample.scale


def _sample_size(folded: Folded, gallery: Gallery) -> int | None:
    """How many groups to take, so that the wins that follow from them are few enough to check. None for all."""
    most = folded.sample_size
    if repertoire_of(folded) is not NAMED_ROLES and len(folded.real.space) > _MOST_MEASURED:
        most = min(most or _MEASURED_SAMPLE, _MEASURED_SAMPLE)
    if most is None:
        return None
    most_won = _WON_NODES_PER_SAMPLED * most
    size = min(most, _MOST_SEARCHED)
    while size > 1:
        groups, _ = _groups_with_winners(folded, gallery, size)
        if len(reached_wins(folded.real, cases_of(folded, groups, ()).won_nodes, most_won)) <= most_won:
            break
        size //= 2
    return size


def sort_into_tactics(folded: Folded, gallery: Gallery, progress: Progress = silent) -> Sorting:
    progress("studying", 0, "Following the wins")
    groups, scale = _groups_with_winners(folded, gallery, _sample_size(folded, gallery))
    roots, steps, labels = groups
    repertoire = repertoire_of(folded)
    cases = cases_of(folded, groups, repertoire.every)
    sound = np.flatnonzero(cases.sound)
    some = sound[spread(len(sound), _MOST_SEARCHED)]
    sample = cases_of(folded, groups.part(some), repertoire.every) if len(some) < len(cases) else cases
    pairs = _choose(repertoire, sample, progress) if len(some) else []
    chosen, tallies = _assign(cases, pairs, progress)

    found: list[tuple[Plan, I64]] = []
    terms = cache(partial(context_terms, folded))
    backdrop = cache(lambda winner: Evidence(terms(), backdrop_of(folded, cases, steps, winner)))
    for index in np.unique(chosen[chosen != NO_PLAN]).tolist():
        progress("studying", 0.9 + 0.1 * index / len(pairs), "Finding contexts")
        members = np.flatnonzero(chosen == index)
        others = backdrop(backdrop_winner(folded, cases.winners[members]))
        for context, part in contexts(terms(), cases.look.part(members), others, least=12 + len(cases) ** 0.5 / 4):
            if all(map(_beats_any_move, tallies[:, members[part]])):
                depths, (attack, defence) = depths_of(folded, labels[members[part]]), pairs[index]
                depth = Range(min=int(depths.min()), max=int(depths.max()))
                found.append((Plan(context=context, depth=depth, attack=attack, defence=defence), members[part]))
    chosen[:] = NO_PLAN
    for number, (_, members) in enumerate(found):
        chosen[members] = number
    plans = [plan.model_dump_json(exclude_defaults=True) for plan, _ in found]
    return Sorting(plans, roots, steps, labels, chosen, tallies[0].ravel(), tallies[1].ravel(), scale)


def judge_by(positions: Positions, tactics: Sequence[Tactic]) -> Judge:
    """Gives a folding the first of a person's tactics that holds for each group."""
    roles = roles_in(plan for tactic in tactics for plan in tactic.plans)
    win_graph = WinGraph(positions, np.flatnonzero(positions.solution.winners), roles)

    def judge(roots: I32, winners: I64, depths: I64, mistakes: Flags, saving: Flags) -> I32:
        cases = Cases(positions, roots, winners, mistakes, saving, roles, win_graph)
        found = np.full(len(roots), -1, np.int32)
        for index, tactic in reversed(list(enumerate(tactics))):
            for plan in tactic.plans:
                found[cases.holds(plan, depths)] = index
        return found

    return judge
