"""Proposing attacks. Each is one stage put before a shorter one, as Roberts (2010, 7.1.3) suggests."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from statefold.explain.concepts.search import spread
from statefold.explain.tactics.win_graph import WinGraph
from statefold.kernels import F64, I32, I64, Flags
from statefold.rules.features.plans import Attack, Stage
from statefold.rules.features.roles import ROLES, Role, role_bits

LEADING: tuple[Role, ...] = (
    "closes", "traps", "opens", "forks", "threatens", "reflects", "blocks", "makes-two", "guards", "corners", "covers",
    "approaches", "prepares", "frees", "builds", "cuts", "hems", "spoils", "gathers", "keeps-own", "keeps-blocks",
    "keeps-guard", "keeps-mill", "spreads", "keeps-apart",
)  # fmt: skip
"""The roles that a move may be known by, the most telling first."""
CAPTURES: tuple[Role, ...] = ("takes-blocker", "takes-from-two", "takes-guard")
_STAGES_AT_ONCE = 64
_MOST_STAGES = 7
_BEAM = 40
_MOST_LINES = 3_000
_MOST_RETOLD = 60
_MOST_WAYPOINTS = 6_000
_WORTH = 40.0


def leading_role(roles: int) -> Role | None:
    return next((role for role in LEADING if roles >> ROLES.index(role) & 1), None)


def _finest_role(roles: int) -> Role | None:
    return "takes-blocker" if roles >> ROLES.index("takes-blocker") & 1 else leading_role(roles)


def _stages(lines: Sequence[Sequence[Role | None]]) -> list[Stage]:
    """Each role once, and then as repeats, the sets of roles that most often come in a run."""
    stages = [Stage(roles=(role,)) for role in (*LEADING, *CAPTURES)]
    runs = [
        Counter(frozenset(run) for line in lines for run in zip(*(line[i:] for i in range(length)), strict=False))
        for length in (2, 3, 5)
    ]
    ranked = (ranking.most_common(_STAGES_AT_ONCE) for ranking in runs)
    for _, run in sorted(
        ((place, sorted(filter(None, run))) for each in ranked for place, (run, _) in enumerate(each))
    ):
        if 0 < len(run) <= 3:
            stages.append(Stage(roles=tuple(run), repeats=True))
    return list(dict.fromkeys(stages))[:_STAGES_AT_ONCE]


def _retold(line: Sequence[Role | None]) -> Attack:
    return tuple(Stage(roles=(role,)) for role in line if role)


def greedily(bounds: Iterable[float], gain: Callable[[int], float], least: float) -> Iterator[int]:
    """Each candidate in turn that gains most, while that is more than `least`. Gains may only fall."""
    heap = [(-bound, index) for index, bound in enumerate(bounds) if bound > least]
    heapq.heapify(heap)
    while heap:
        index = heapq.heappop(heap)[1]
        if (now := gain(index)) <= least:
            continue
        if heap and now < -heap[0][0]:
            heapq.heappush(heap, (-now, index))
        else:
            yield index


def propose(win_graph: WinGraph, starts: I32, offsets: I64, check: Callable[[float], None]) -> list[Attack]:
    """Attacks that may win for some groups, given the nodes that each group's attack must win from.

    An attack is kept, and built on, if it is the tightest yet to win from some positions on the main lines.
    """
    lines = [win_graph.main_line(node) for node in starts[spread(len(starts), _MOST_LINES)].tolist()]
    played = [win_graph.roles[line].tolist() for line in lines]
    stages = _stages([list(map(leading_role, line)) for line in played])
    told = Counter(tuple(map(_finest_role, line)) for line in played)
    attacks = [_retold(line) for line, _ in told.most_common(_MOST_RETOLD) if all(line) and len(line) <= _MOST_STAGES]

    moves = np.array([move for line in lines for move in line], np.int64)
    waypoints = np.unique(np.searchsorted(win_graph.offsets, moves, side="right") - 1)
    waypoints = waypoints[spread(len(waypoints), _MOST_WAYPOINTS)]
    # A stage costs more the more often a move fits it and is not a quickest win.
    idle = win_graph.roles[win_graph.targets < 0]
    costs: F64 = np.array(
        [
            1
            + 8 * (idle & role_bits(s.roles) != 0).sum() / max(len(idle), 1) * (1 + s.repeats)
            + (len(s.roles) - 1) / 2
            for s in stages
        ]
    )
    best = np.zeros(len(waypoints) + len(offsets) - 1)
    beam: list[tuple[Attack, float]] = [((), 0.0)]
    bits = np.arange(len(stages), dtype=np.uint64)[:, None]
    for length in range(_MOST_STAGES):
        check(length / _MOST_STAGES)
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
