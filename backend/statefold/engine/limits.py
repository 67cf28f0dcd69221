"""How large a space may be, and how much of one is held at a time."""

from dataclasses import dataclass

from statefold.engine.classes import Classes
from statefold.errors import TooLargeError

NODE_BYTES, MOVE_BYTES = 130, 14
"""The most that solving and folding take for each, together."""
_PARTITIONS_IN_MEMORY = 6
"""Two are at work at once, and with its ghosts each takes up to three times its own weight."""


class OutgrownError(TooLargeError):
    """A space that does not fit in memory, met by work that cannot go a partition at a time."""

    code = "needs-smaller-space"

    def __init__(self, work: str = "This"):
        super().__init__(
            f"{work} needs a smaller space: one that fits in memory whole. Start from a later position, "
            "or raise STATEFOLD_MAX_MEMORY."
        )


class TooManyPositionsError(TooLargeError):
    """A space with more positions than `SpaceLimits.positions`."""


def weight(nodes: int, moves: int) -> int:
    return NODE_BYTES * nodes + MOVE_BYTES * moves


@dataclass(frozen=True)
class SpaceLimits:
    positions: int = 150_000_000
    memory: int = 3_000_000_000

    @property
    def partition_weight(self) -> int:
        """The most that one partition may weigh."""
        return max(self.memory // _PARTITIONS_IN_MEMORY, 1)

    def holds(self, nodes: int, moves: int) -> bool:
        return weight(nodes, moves) <= self.memory and moves < 1 << 31

    def check_count(self, classes: Classes, nodes: int, moves: int | None) -> None:
        """With no `moves`, the nodes are starts."""
        if nodes <= self.positions:
            return
        found = f"{nodes:,} starts" if moves is None else f"{nodes:,} positions and {moves:,} moves"
        fewer = len(classes.working) < len(classes.every)
        advice = "Turn symmetry on, start" if fewer else "Start"
        if classes.real:
            fewer = False
            advice = "Parents, loops, merges and boards as drawn need real positions. Do without them, start"
        raise TooManyPositionsError(
            f"This space is too large: it has more than {self.positions:,} positions"
            f"{', counting symmetric ones once' if len(classes.working) > 1 else ''}. "
            f"The search stopped after finding {found}. "
            f"{advice} from a later position, or raise STATEFOLD_MAX_POSITIONS (a million take about 250 MB of disk).",
            field="symmetry" if fewer else None,
            nearest="on" if fewer else None,
        )

    def check(self, classes: Classes, nodes: int, moves: int | None) -> None:
        self.check_count(classes, nodes, moves)
        if not self.holds(nodes, moves or 0):
            raise OutgrownError
