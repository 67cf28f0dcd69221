"""Finding the group that is surrounded, where its wall has gaps."""

from statefold.rules.go.places import Places, Stones, beside, joined, parts

_MOST_ROOM = 16
"""A group that is nearest to more empty points than this is not surrounded."""


def _spheres(stones: Stones) -> list[Places]:
    """Each player's stones, and the empty points that those reach in fewer steps than the other's."""
    spheres = list(stones.of)
    fronts = list(stones.of)
    left = stones.empty
    while any(fronts):
        black, white = (left & beside(front) for front in fronts)
        left -= black | white
        spheres = [spheres[0] | (black - white), spheres[1] | (white - black)]
        fronts = [black, white]
    return spheres


def _linked(stones: Stones, player: int, sphere: Places) -> Places:
    """A sphere, and the empty points that link two of the player's chains."""
    seen: Places = frozenset()
    for chain in stones.chains[player]:
        liberties = stones.liberties(chain)
        sphere |= seen & liberties
        seen |= liberties
    return sphere


def _areas(stones: Stones, player: int) -> list[Places]:
    return parts(_linked(stones, player, _spheres(stones)[player]))


def group_around(stones: Stones, player: int, target: Places) -> Places:
    """The target, and the player's stones that share room or a liberty with it."""
    return joined(target, _linked(stones, player, _spheres(stones)[player])) & stones.of[player]


def surrounded_group(stones: Stones, fewest_stones: int) -> tuple[int, Places] | None:
    """The owner and stones of the largest group that has little room, if there is one."""
    groups = [
        (player, area & stones.of[player])
        for player in (0, 1)
        for area in _areas(stones, player)
        if len(area & stones.empty) <= _MOST_ROOM and len(area & stones.of[player]) >= fewest_stones
    ]
    return max(groups, key=lambda group: len(group[1]), default=None)
