"""One partition, as a task sees it: its records, its ghosts, and its messages."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from statefold.arrays import indices_of
from statefold.engine.classes import Classes
from statefold.engine.columns import empty_space
from statefold.engine.partitions.array_files import Records
from statefold.kernels import I32, AnyArray, Flags, Out, kernel

TO_PARENTS = -1
Topic = Literal["values", "labels", "verdicts", "lasting", "held", "claims", "trees", "paths"]


class Workspace:
    """What all the tasks on one space share. It is no dataclass, since Dask would take one apart."""

    def __init__(self, folder: Path, classes: Classes):
        self.folder = folder
        self.classes = classes
        self.shared = Records(folder / "shared")
        """Records that belong to no partition."""
        self.empty_space = empty_space(classes)


class Ghosts(NamedTuple):
    nodes: I32
    """As the whole space numbers them, ascending."""


class Payload(NamedTuple):
    """A value for each of some nodes, which are numbered as in the whole space, and ascend."""

    nodes: I32
    values: AnyArray


class Message(NamedTuple):
    """The rows from `start` to `stop` of a shared `Payload`."""

    topic: Topic
    tag: str
    receiver: int
    """A partition, or `TO_PARENTS`."""
    start: int
    stop: int


@kernel
def _intersect(ours: I32, theirs: I32, our_places: Out[I32], their_places: Out[I32]) -> int:
    """Where two ascending lists agree, and how often. It gallops, since one is often far longer."""
    i = j = found = 0
    while i < len(ours) and j < len(theirs):
        stride = 1
        if ours[i] < theirs[j]:
            while i + stride < len(ours) and ours[i + stride] < theirs[j]:
                i += stride
                stride *= 2
            i += 1
        elif theirs[j] < ours[i]:
            while j + stride < len(theirs) and theirs[j + stride] < ours[i]:
                j += stride
                stride *= 2
            j += 1
        else:
            our_places[found] = i
            their_places[found] = j
            i += 1
            j += 1
            found += 1
    return found


class Partition(Records):
    def __init__(self, workspace: Workspace, bounds: tuple[int, ...], index: int):
        """`bounds` are each partition's first node, and then the number of nodes."""
        super().__init__(workspace.folder / str(index))
        self.workspace = workspace
        self.index = index
        self._bounds = bounds
        self.first_node = bounds[index]
        self.size = bounds[index + 1] - bounds[index]
        self.task_name = ""
        self.is_first_visit = True
        """False if a task that runs until nothing changes has already run here."""
        self.is_retry = False
        """True if a run of this very task was stopped, and may have left changes."""
        self.inbox: tuple[Message, ...] = ()
        self.outbox: list[Message] = []

    def other(self, index: int) -> "Partition":
        """Another partition, to read what no task changes any more."""
        return Partition(self.workspace, self._bounds, index)

    @cached_property
    def ghosts(self) -> I32:
        return self.load(Ghosts).nodes

    def global_numbers(self, nodes: AnyArray) -> AnyArray:
        """Own nodes and ghosts, as the whole space numbers them."""
        own = np.arange(self.first_node, self.first_node + self.size, dtype=np.int32)
        return np.append(own, self.ghosts)[nodes]

    def _save_payload(self, nodes: I32, values: AnyArray) -> tuple[str, I32]:
        """Returns its tag, and the nodes in its order."""
        if (nodes[1:] < nodes[:-1]).any():
            order = np.argsort(nodes)
            nodes = nodes[order]
            values = values[order]
        tag = f"{self.task_name}-{len(self.outbox)}"
        self.workspace.shared.save(Payload(nodes, values), tag)
        return tag, nodes

    def send_to_owners(self, topic: Topic, nodes: I32, values: AnyArray) -> None:
        """Send values to the partitions that own these nodes, this one included."""
        if not len(nodes):
            return
        tag, nodes = self._save_payload(self.global_numbers(nodes), values)
        rows = np.searchsorted(nodes, np.array(self._bounds, np.int32))
        for owner in np.flatnonzero(np.diff(rows)).tolist():
            self.outbox.append(Message(topic, tag, owner, int(rows[owner]), int(rows[owner + 1])))

    def send_to_parents(self, topic: Topic, nodes: I32, values: AnyArray) -> None:
        """Send the values of own nodes to the partitions that have them as ghosts."""
        if len(nodes):
            tag, _ = self._save_payload(nodes + np.int32(self.first_node), values)
            self.outbox.append(Message(topic, tag, TO_PARENTS, 0, len(nodes)))

    def received(self, topic: Topic) -> Iterator[tuple[I32, AnyArray]]:
        """The nodes of each message, as numbered here, and their values."""
        for message in self.inbox:
            if message.topic != topic:
                continue
            payload = self.workspace.shared.load(Payload, message.tag)
            nodes = payload.nodes[message.start : message.stop]
            values = payload.values[message.start : message.stop]
            if message.receiver == TO_PARENTS:
                ours, theirs = np.empty((2, min(len(nodes), len(self.ghosts))), np.int32)
                found = _intersect(self.ghosts, nodes, ours, theirs)
                yield ours[:found] + np.int32(self.size), values[theirs[:found]]
            else:
                yield nodes - np.int32(self.first_node), values

    def propagate(self, topic: Topic, values: AnyArray, spread: Callable[[Flags], None]) -> None:
        """This partition's part in raising values along the moves, until none can be raised.

        `values` has a place for each node and ghost, and 0 where nothing has come. `spread` is handed a flag for each
        that has been raised. It carries those on, and flags the ghosts that it raises.
        """
        raised = values > 0 if self.is_first_visit or self.is_retry else np.zeros(len(values), np.bool_)
        for nodes, offered in self.received(topic):
            raised[nodes[offered > values[nodes]]] = True
            np.maximum.at(values, nodes, offered)
        spread(raised)
        ghosts = indices_of(raised[self.size :]) + np.int32(self.size)
        self.send_to_owners(topic, ghosts, values[ghosts])
