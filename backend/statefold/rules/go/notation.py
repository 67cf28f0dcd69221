"""A Go position as text: the region's points in reading order, who moves, and any ko. `.BW.W:b:ko-a1`

Where a region was widened beyond a wall, the points within the wall are enough. The others are then as set up.
"""

import re

import numpy as np

from statefold.errors import BadInputError, quoted
from statefold.formats.go_problems import EMPTY, PLAYERS, STONES
from statefold.rules.board import bits_of
from statefold.rules.game import impossible
from statefold.rules.go.moves import GoRules

_FORM = re.compile(r"([bw.]*):([bw])(?::(ko|threat)-(\w+))?(:passed|:outside)?")


class GoNotation:
    def __init__(self, rules: GoRules, names: list[str], surroundings: str):
        """`surroundings` has the stones set up on the points that widening added, and `{}` for each other point."""
        self._rules = rules
        self._names = names
        self._surroundings = surroundings

    def write(self, key: int) -> str:
        points = self._rules.points
        cells = "".join("B" if key >> i & 1 else "W" if key >> (points + i) & 1 else EMPTY for i in range(points))
        mover = key >> 2 * points & 1
        ko = key >> (2 * points + 1) & ((1 << points) - 1)
        threatened, passed, outside = (key >> (3 * points + bit) & 1 for bit in (1, 2, 3))
        notation = f"{cells}:{'bw'[mover]}"
        if ko:
            notation += f":{'threat' if threatened else 'ko'}-{self._names[ko.bit_length() - 1]}"
        return notation + ":passed" * passed + ":outside" * outside

    def parse(self, text: str) -> int:
        points = self._rules.points
        names = self._names
        found = _FORM.fullmatch(re.sub(r"[\s/]", "", text).lower())
        cells = found[1].upper() if found else ""
        if cells and len(cells) == self._surroundings.count("{}"):
            cells = self._surroundings.format(*cells)
        if not found or len(cells) != points:
            raise BadInputError(
                f"{quoted(text)} is not a position. Write B, W or a dot for each of the {points} points "
                f"{' '.join(names)}, and then :b or :w for who moves."
            )
        mover = "bw".index(found[2])
        threatened = found[3] == "threat"
        if found[4] and found[4] not in names:
            raise BadInputError(f"{quoted(text)} has a ko at {quoted(found[4])}, which is not in the region.")
        ko = names.index(found[4]) if found[4] else None
        if fault := self._fault(cells, ko, mover ^ threatened):
            raise impossible(text, fault)
        black, white = (bits_of(i for i, cell in enumerate(cells) if cell == stone) for stone in STONES)
        rest = mover | (0 if ko is None else 2 << ko) | threatened << (points + 1)
        key = black | white << points | rest << 2 * points
        if not found[5]:
            return key
        if found[5] == ":outside":
            return key | 1 << (3 * points + 3)
        before = key ^ 1 << 2 * points
        key |= 1 << (3 * points + 2)
        if threatened or (ko is None and key not in self._rules.expand(np.array([before])).children):
            raise impossible(text, "no ko was left open by a pass. Leave out :passed")
        return key

    def _chain(self, cells: str, node: int) -> tuple[list[int], set[int]]:
        """A stone's chain and its liberties. One outside the region is -1."""
        rules = self._rules
        chain = [node]
        for member in chain:
            chain += [n for n in rules.neighbours[member] if cells[n] == cells[node] and n not in chain]
        liberties = {n for member in chain for n in rules.neighbours[member] if cells[n] == EMPTY}
        return chain, liberties | ({-1} if bits_of(chain) & rules.masks.exposed else set())

    def _fault(self, cells: str, ko: int | None, banned: int) -> str | None:
        rules = self._rules
        cells += rules.fixed
        chains = {node: self._chain(cells, node) for node, cell in enumerate(cells) if cell != EMPTY}
        breathless = [node for node, (_, liberties) in chains.items() if not liberties]
        # A captured target stays on the board, with whatever was captured beside it.
        if breathless and not bits_of(breathless) & rules.masks.targets:
            if breathless[0] >= rules.points:
                return "a chain beside the region has no liberty"
            stone = PLAYERS[STONES.index(cells[breathless[0]])]
            return f"the {stone} stone at {self._names[breathless[0]]} has no liberty"
        if ko is None:
            return None
        around = rules.neighbours[ko]
        if (
            cells[ko] != EMPTY
            or rules.masks.exposed >> ko & 1
            or any(cells[node] != STONES[1 - banned] for node in around)
            or [len(chains[node][0]) for node in around if chains[node][1] == {ko}] != [1]
        ):
            return f"{PLAYERS[banned]} has no ko to retake at {self._names[ko]}"
        return None
