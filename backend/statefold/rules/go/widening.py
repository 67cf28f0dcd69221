"""Drawing a region where the wall has gaps or weak stones."""

import numpy as np

from statefold.formats.go_problems import Place
from statefold.rules.go.outside import Outside
from statefold.rules.go.places import Places, Stones, beside

MAX_POINTS = 14
"""Each point triples the space, and with one more it would often pass the default limit on positions."""
_USUAL_POINTS = 14
"""Only a point that is close to the group takes a region past this size."""
_CLOSE = 0.3
_FAINT = 0.015
_STEPS = 12
_SMALL_CHAIN = 2
"""The defender's larger chains stay outer chains, which take no points."""


def _closeness(board: Places, group: Places, wall: Places) -> dict[Place, float]:
    """For each point, the chance that a short random walk from it meets the group before the wall.

    That is high in the eye space, lower in the wall's gaps, and fades beyond them.
    """
    width, height = (max(axis) + 1 for axis in zip(*board, strict=True))
    in_group, in_wall = (
        np.array([[(x, y) in places for y in range(height)] for x in range(width)]) for places in (group, wall)
    )
    chance = in_group.astype(float)
    for _ in range(_STEPS):
        padded = np.pad(chance, 1, mode="edge")
        chance = (padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]) / 4
        chance[in_group] = 1
        chance[in_wall] = 0
    return {place: float(chance[place]) for place in board}


def widened(stones: Stones, defender: int, targets: Places, group: Places, region: Places) -> Places:
    """The region, and as many more of the points nearest to the group as the limit allows.

    A group within a secure wall that has no gap gets none.
    """
    attacker = 1 - defender
    inside = group | region | stones.liberties(group)
    outside = Outside(stones, inside)
    near = beside(beside(inside)) | beside(inside)
    loose = [chain for chain in stones.chains[attacker] if chain & near and not chain <= region]
    secure = [chain for chain in loose if outside.is_secure(attacker, chain)]
    weak = [chain for chain in loose if chain not in secure]
    closeness = _closeness(stones.board, group, stones.of[attacker].difference(region, *weak))

    def rank(part: Places) -> float:
        if part <= group:  # it matters as much as its liberties do
            return min(closeness[place] for place in stones.liberties(part))
        return max(closeness[place] for place in part)

    def weakens_the_wall(part: Places) -> bool:
        """A wall cannot count on liberties within the region."""
        if part <= inside:
            return False
        narrower = Outside(stones, inside | region | part)
        return not all(narrower.is_secure(attacker, chain) for chain in secure if chain & beside(part))

    candidates = [frozenset([place]) for place in sorted(stones.empty)]
    candidates += [chain for chain in weak if len(stones.liberties(chain)) <= 2 or stones.liberties(chain) <= inside]
    candidates += [c for c in stones.chains[defender] if c <= group - targets and len(c) <= _SMALL_CHAIN]
    for part in sorted(candidates, key=rank, reverse=True):
        limit = MAX_POINTS if rank(part) >= _CLOSE else _USUAL_POINTS
        if rank(part) >= _FAINT and len(region | part) <= limit and not weakens_the_wall(part):
            region |= part
    return region
