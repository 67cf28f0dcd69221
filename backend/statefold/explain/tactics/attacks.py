"""Proposing attacks. Each is one stage put before a shorter one, as Roberts (2010, 7.1.3) suggests."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from statefold.explain.sampling import spread
from statefold.explain.tactics.greedy import greedily
from statefold.explain.tactics.win_graph import WinGraph
from statefold.kernels import F64, I32, I64, Flags
from statefold.rules.features.plans import Attack, Stage
from statefold.rules.features.roles import Repertoire, Role

_STAGES_AT_ONCE = 64
_BEAM = 40
_MOST_LINES = 3_000
_MOST_RETOLD = 60
_MOST_WAYPOINTS = 6_000
_WORTH = 40.0


def _stages(repertoire: Repertoire, lines: Sequence[Sequence[Role | None]]) -> list[Stage]:
    """Each role once, and then as repeats, the sets of roles that most often come in a run."""
    stages = [Stage(roles=(role,)) for role in (*repertoire.leading, *repertoire.details)]
    runs = [
        Counter(frozenset(run) for line in lines for run in zip(*(line[i:] for i in range(length)), strict=False))
        for length in (2, 3, 5)
    ]
    ranked = (ranking.most_common(_STAGES_AT_ONCE) for ranking in runs)
    placed = [(place, sorted(filter(None, run), key=str)) for each in ranked for place, (run, _) in enumerate(each)]
    for _, run in sorted(placed, key=lambda pair: (pair[0], list(map(str, pair[1])))):
        if 0 < len(run) <= 3:
            stages.append(Stage(roles=tuple(run), repeats=True))
    return list(dict.fromkeys(stages))[:_STAGES_AT_ONCE]


def _retold(line: Sequence[Role | None]) -> Attack:
    return tuple(Stage(roles=(role,)) for role in line if role)


def _costs(win_graph: WinGraph, stages: Sequence[Stage]) -> F64:
    """A stage costs more the more often a move fits it and is not a quickest win."""
    roles = win_graph.roles
    idle = np.bincount(win_graph.profiles[win_graph.targets < 0], minlength=roles.profile_count)

    def cost(stage: Stage) -> float:
        share = float(idle[roles.profiles_with_any(stage.roles)].sum() / max(idle.sum(), 1))
        return 1 + 8 * share * (1 + stage.repeats) + (len(stage.roles) - 1) / 2

    return np.array(list(map(cost, stages)))


def propose(
    repertoire: Repertoire, win_graph: WinGraph, starts: I32, offsets: I64, check: Callable[[float], None]
) -> list[Attack]:
    """Attacks that may win for some groups, given the nodes that each group's attack must win from.

    An attack is kept, and built on, if it is the tightest yet to win from some positions on the main lines.
    """
    lines = [win_graph.main_line(node) for node in starts[spread(len(starts), _MOST_LINES)].tolist()]
    played = [win_graph.profiles[line].tolist() for line in lines]
    lead = cache(lambda profile: repertoire.lead(win_graph.roles.of_profile(profile)))
    finest = cache(lambda profile: repertoire.finest(win_graph.roles.of_profile(profile)))
    stages = _stages(repertoire, [list(map(lead, line)) for line in played])
    told = Counter(tuple(map(finest, line)) for line in played)
    attacks = [
        _retold(line) for line, _ in told.most_common(_MOST_RETOLD) if all(line) and len(line) <= repertoire.most_stages
    ]

    moves = np.array([move for line in lines for move in line], np.int64)
    waypoints = np.unique(np.searchsorted(win_graph.offsets, moves, side="right") - 1)
    waypoints = waypoints[spread(len(waypoints), _MOST_WAYPOINTS)]
    costs = _costs(win_graph, stages)
    best = np.zeros(len(waypoints) + len(offsets) - 1)
    beam: list[tuple[Attack, float]] = [((), 0.0)]
    bits = np.arange(len(stages), dtype=np.uint64)[:, None]
    for length in range(repertoire.most_stages):
        check(length / repertoire.most_stages)
        grown: list[tuple[Attack, float]] = []
        covers: list[Flags] = []
        for tail, cost in beam:
            wins = win_graph.extended(stages, win_graph.wins(tail))
            covers += list(
                np.append(wins[waypoints], np.bitwise_and.reduceat(wins[starts], offsets[:-1])) >> bits & np.uint64(1)
                == 1
            )
            grown += [((stage, *tail), cost + extra) for stage, extra in zip(stages, costs.tolist(), strict=True)]

        def gain(i: int, grown: list[tuple[Attack, float]] = grown, covers: list[Flags] = covers) -> float:
            return float(np.maximum(_WORTH - grown[i][1] - best[covers[i]], 0).sum())

        beam = []
        for i in greedily(map(gain, range(len(grown))), gain, 0):
            best[covers[i]] = np.maximum(best[covers[i]], _WORTH - grown[i][1])
            beam.append(grown[i])
            if len(beam) == _BEAM:
                break
        attacks += [attack for attack, _ in beam]
    return list(dict.fromkeys(attacks))
