"""What the engine's tasks are written against, and the case of one piece, in memory.

A piece is a run of consecutive nodes, with their moves. It numbers its own nodes from 0, and after
them its ghosts: the other pieces' nodes that its moves lead to. A task sees one piece, on a desk.
It learns of the others only from letters, which arrive with that piece's next task.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

import numpy as np

from statefold.kernels import I32, AnyArray

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")
Arrays: TypeAlias = dict[str, AnyArray]


class Desk:
    """A task may be stopped anywhere and run again, and must then come to the same end."""

    is_a_piece = False
    """Or else it holds the whole graph, and has nobody to tell."""
    number = 0
    first = _end = 0
    """The whole graph's number for this piece's node 0."""
    ghosts: I32 = np.empty(0, np.int32)
    """And for each ghost, ascending."""
    fresh = True
    """Whether this is the piece's first task of a settling."""
    again = False
    """Whether an earlier run of this task may have changed the piece."""

    def __init__(self, **kept: Any):
        self.kept = kept
        """Objects, which only the desk of a whole graph keeps from task to task."""
        self._saved: dict[str, Arrays] = {}
        self._received: list[tuple[str, I32, AnyArray]] = []
        self._sent: list[tuple[str, I32, AnyArray]] = []

    def numbered(self, nodes: AnyArray) -> AnyArray:
        """The piece's nodes and ghosts, as the whole graph numbers them."""
        if not len(self.ghosts):
            return nodes + np.int32(self.first)
        return np.append(np.arange(self.first, self._end, dtype=np.int32), self.ghosts)[nodes]

    def __contains__(self, name: str) -> bool:
        return name in self._saved

    def save(self, name: str, **arrays: AnyArray) -> None:
        self._saved[name] = arrays

    def load(self, name: str) -> Arrays:
        return self._saved[name]

    def load_unmapped(self, name: str) -> Arrays:
        """Saved arrays that this task will replace or discard, which Windows refuses while they are mapped."""
        return self._saved[name]

    def edit(self, name: str) -> Arrays:
        """Saved arrays, to change in place."""
        return self._saved[name]

    def zeros(self, name: str, length: int, dtype: type[np.generic]) -> AnyArray:
        """A new array to change in place, saved as `values`."""
        self.save(name, values=np.zeros(length, dtype))
        return self._saved[name]["values"]

    def discard(self, name: str) -> None:
        self._saved.pop(name, None)

    def tell_owners(self, topic: str, nodes: I32, values: AnyArray) -> None:
        """Send values to the pieces that own these nodes, this one included."""
        if len(nodes):
            self._sent.append((topic, nodes, values))

    def tell_parents(self, topic: str, nodes: I32, values: AnyArray) -> None:
        """Send values of own nodes to the pieces that have them as ghosts."""

    def letters(self, topic: str) -> Iterator[tuple[I32, AnyArray]]:
        """The nodes, as numbered here, and their values."""
        return ((nodes, values) for about, nodes, values in self._received if about == topic)


Task: TypeAlias = Callable[Concatenate[Desk, P], T]
"""A function of a module. It returns only what JSON can hold."""


def saved(name: str, column: str) -> Callable[[Desk], AnyArray]:
    """What reads a saved array from any desk."""
    return lambda desk: desk.load(name)[column]


class Workshop:
    """Runs tasks on a graph's pieces, and carries their letters."""

    is_cut = False

    def __init__(self, desk: Desk):
        self.desk = desk
        """The whole graph's, unless it is cut."""
        self.tick: Callable[[], None] = lambda: None
        """Called often while tasks run. It may raise, which stops the work."""

    def begin(self, phase: str) -> None:
        """A phase's tasks are numbered apart, so a later run may leave one out."""

    def __len__(self) -> int:
        return 1

    def desks(self) -> Iterator[Desk]:
        """Each piece in turn, to read."""
        yield self.desk

    def each(self, task: Task[P, T], *args: P.args, **kwargs: P.kwargs) -> list[T]:
        """Run a task on every piece."""
        return list(self.some(range(len(self)), task, *args, **kwargs).values())

    def some(self, pieces: Collection[int], task: Task[P, T], *args: P.args, **kwargs: P.kwargs) -> Mapping[int, T]:
        desk = self.desk
        if not pieces:
            return {}
        desk._received, desk._sent = desk._sent, []
        result = task(desk, *args, **kwargs)
        desk._received = []
        return {0: result}

    def settle_up(self, task: Task[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        """Run a task on every piece, and again on those that get letters, until none do. The last tier goes first."""
        self.each(task, *args, **kwargs)

    def settle_down(self, task: Task[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        """The same, from the first tier."""
        self.each(task, *args, **kwargs)

    def side_by_side(self, one: Callable[["Workshop"], T], other: Callable[["Workshop"], U]) -> tuple[T, U]:
        """Two pieces of work that leave each other's arrays alone. With one piece, that is how both cores are used."""
        twin = Workshop(copy(self.desk))
        twin.desk._sent = []
        with ThreadPoolExecutor(1) as thread:
            beside = thread.submit(other, twin)
            return one(self), beside.result()

    def streamed(self, dtype: np.dtype[Any], length: int, parts: Callable[[], Iterator[AnyArray]]) -> AnyArray:
        """An array of a result, from its parts. If the graph is cut, only the store can read it."""
        every = list(parts())
        return every[0] if len(every) == 1 else np.concatenate(every)

    def joined(
        self, read: Callable[[Desk], AnyArray], renumber: Callable[[Desk, AnyArray], AnyArray] | None = None
    ) -> AnyArray:
        """A column of each piece, end to end. `renumber` turns a piece's numbers into the whole graph's."""
        return read(self.desk)

    def joined_offsets(self, read: Callable[[Desk], AnyArray]) -> AnyArray:
        """The same for offsets into rows."""
        return read(self.desk)
