"""Checking the stones around a region: which of them stand, whatever is played within it."""

from functools import cache

from statefold.rules.go.capturing import resists_capture
from statefold.rules.go.places import Places, Stones, beside, joined, parts

OPEN_ROOM = 20
"""A chain that can reach so many empty points is in the open. With fewer it may be in a capturing race."""
LIVING_LIBERTIES = 6
"""No eye space that can be killed has so many points beside its wall."""


def _pass_alive(stones: Stones, player: int) -> Places:
    """Benson's test: the stones that could not be captured even if their owner never moved again."""
    living = stones.chains[player]
    areas = parts(stones.board - stones.of[player])
    while True:
        kept = frozenset().union(*living)
        eyes = [area for area in areas if beside(area) & stones.of[player] <= kept]
        holding = []
        for chain in living:
            liberties = stones.liberties(chain)
            if sum(bool(eye & liberties) and eye & stones.empty <= liberties for eye in eyes) >= 2:
                holding.append(chain)
        if holding == living:
            return kept
        living = holding


class Outside:
    """The board without the points `inside`, which count as the opponent's whichever side is asked about."""

    def __init__(self, stones: Stones, inside: Places):
        self.stones = stones
        self.empty = stones.empty - inside
        self._inside = inside
        self._pass_alive = cache(lambda player: _pass_alive(stones, player))

    def _room(self, player: int, chain: Places) -> Places:
        """The empty points and own stones that a chain can reach."""
        return joined(chain, self.empty | (self.stones.of[player] - self._inside))

    def _is_territory(self, player: int, room: Places) -> bool:
        empty = room & self.empty
        is_shared = beside(empty) & (self.stones.of[1 - player] - self._inside)
        return not is_shared and len(beside(room - empty) & empty) >= LIVING_LIBERTIES

    def is_secure(self, player: int, chain: Places) -> bool:
        """Whether a chain, or a stone on a point inside, has two eyes, or else has room and cannot be chased down."""
        if chain <= self._pass_alive(player):
            return True
        room = self._room(player, chain)
        if len(room & self.empty) < OPEN_ROOM and not self._is_territory(player, room):
            return False
        return resists_capture(
            chain,
            friends=self.stones.of[player] - self._inside,
            enemies=self.stones.of[1 - player] - self._inside,
            empty=self.empty,
            barred=self._inside - chain,
        )

    def is_alive(self, player: int, chain: Places) -> bool:
        """Whether a chain has two eyes, or is secure in territory of its own."""
        if chain <= self._pass_alive(player):
            return True
        return self._is_territory(player, self._room(player, chain)) and self.is_secure(player, chain)
