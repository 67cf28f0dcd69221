"""Running tasks on the partitions in rounds, and delivering their messages. Every result goes through the journal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, TypeVarTuple, cast

import numpy as np
from pydantic import TypeAdapter

from statefold.arrays import Joined
from statefold.engine.partitions.executors import WorkerPool
from statefold.engine.partitions.journal import Journal
from statefold.engine.partitions.partition import TO_PARENTS, Message, Partition, Payload, Workspace
from statefold.engine.partitions.tasks import TaskCall
from statefold.kernels import AnyArray

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


@cache
def _result_type(function: Callable[..., Any]) -> TypeAdapter[Any]:
    """Turns a result's JSON back into what the function returns."""
    return TypeAdapter(function.__annotations__["return"])


class Scheduler:
    def __init__(self, workspace: Workspace, journal: Journal, pool: WorkerPool):
        workspace.shared.folder.mkdir(exist_ok=True)
        self.workspace = workspace
        self._journal = journal
        self._pool = pool
        self.tick: Callable[[], None] = lambda: None
        """Called often while tasks run. It may raise, which stops the work."""
        self.round_done = 0.0
        """The share of the present round's tasks."""
        self.visited = 0.0
        """The share of the partitions that `settle_up` or `settle_down` has come to."""
        self.tasks_done = 0
        self.bounds: tuple[int, ...] = ()
        """Each partition's first node, and then the number of nodes."""
        self.tiers: Sequence[int] = ()
        """Each partition's first tier."""
        self.parents: Mapping[int, Sequence[int]] = {}
        """For each partition, those with moves into it."""
        self._phase = ""
        self._rounds = 0
        self._inboxes: dict[int, list[Message]] = defaultdict(list)
        self._unread = Counter[str]()

    def begin(self, phase: str) -> None:
        """Each phase numbers its own tasks, so a later run may leave a phase out."""
        self._phase = phase
        self._rounds = 0

    def partition(self, index: int) -> Partition:
        """To read in this process."""
        return Partition(self.workspace, self.bounds, index)

    def partitions(self) -> Iterator[Partition]:
        return map(self.partition, range(len(self.tiers)))

    def _run_round(
        self, tasks: Sequence[TaskCall], on_result: Callable[[Any], None] = lambda result: None
    ) -> list[Any]:
        self._rounds += 1
        tasks = [replace(task, phase=self._phase, round=self._rounds, place=i) for i, task in enumerate(tasks)]
        done = self._journal.done
        results = {}

        def take_result(task: TaskCall) -> None:
            results[task.name] = _result_type(task.function).validate_python(done[task.name][0])
            self.round_done = len(results) / len(tasks)
            on_result(results[task.name])

        def record(task: TaskCall, outcome: Any) -> None:
            self._journal.record(task.name, outcome)
            take_result(task)

        self.round_done = 0
        for task in tasks:
            if task.name in done:
                take_result(task)
        self._pool.run([task for task in tasks if task.name not in done], record, lambda: self.tick())
        self.tasks_done += len(tasks)
        for task in tasks:
            _, sent = done.pop(task.name)
            self._deliver(task, [Message(*fields) for fields in sent])
        return [results[task.name] for task in tasks]

    def _deliver(self, task: TaskCall, sent: list[Message]) -> None:
        """Also deletes the payloads that nobody is left to read."""
        for message in sent:
            to_parents = message.receiver == TO_PARENTS
            for receiver in self.parents.get(task.partition or 0, ()) if to_parents else [message.receiver]:
                self._inboxes[receiver].append(message)
                self._unread[message.tag] += 1
        self._unread.subtract(message.tag for message in task.inbox)
        for tag in {message.tag for message in (*sent, *task.inbox) if not self._unread[message.tag]}:
            self.workspace.shared.discard(Payload, tag)
            del self._unread[tag]

    def run_shared(
        self,
        function: Callable[[Workspace, str, *Arguments], T],
        calls: Iterable[tuple[*Arguments]],
        on_result: Callable[[T], None] = lambda result: None,
    ) -> list[T]:
        """Run a task that needs no partition, once with each tuple of arguments."""
        return self._run_round([TaskCall(function, arguments) for arguments in calls], on_result)

    def run_here(self, function: Callable[[Workspace, str, *Arguments], T], *arguments: *Arguments) -> T:
        """The same once, in this process, so that the arguments need not travel."""
        self._rounds += 1
        name = f"{self._phase}-{self._rounds}"
        if name not in self._journal.done:
            self._journal.record(name, function(self.workspace, name, *arguments))
        return cast("T", _result_type(function).validate_python(self._journal.done.pop(name)))

    def _visit(self, indices: Collection[int], task: TaskCall, unvisited: Collection[int]) -> list[Any]:
        def on_partition(index: int) -> TaskCall:
            inbox = tuple(self._inboxes.pop(index, ()))
            return replace(task, partition=index, bounds=self.bounds, inbox=inbox, is_first_visit=index in unvisited)

        return self._run_round([on_partition(index) for index in indices])

    def run_on(
        self, indices: Collection[int], function: Callable[[Partition, *Arguments], T], *arguments: *Arguments
    ) -> list[T]:
        return self._visit(indices, TaskCall(function, arguments), indices)

    def run_on_all(self, function: Callable[[Partition, *Arguments], T], *arguments: *Arguments) -> list[T]:
        return self.run_on(range(len(self.tiers)), function, *arguments)

    def _settle(self, task: TaskCall, pick_tier: Callable[[Iterable[int]], int]) -> None:
        unvisited = set(range(len(self.tiers)))
        while waiting := unvisited | self._inboxes.keys():
            tier = pick_tier(self.tiers[index] for index in waiting)
            indices = sorted(index for index in waiting if self.tiers[index] == tier)
            self.visited = 1 - len(unvisited) / len(self.tiers)
            self._visit(indices, task, unvisited)
            unvisited -= set(indices)

    def settle_up(self, function: Callable[[Partition, *Arguments], None], *arguments: *Arguments) -> None:
        """Run a task on every partition, and again on those that get messages, until none do. Last tier first."""
        self._settle(TaskCall(function, arguments), max)

    def settle_down(self, function: Callable[[Partition, *Arguments], None], *arguments: *Arguments) -> None:
        """The same, from the first tier."""
        self._settle(TaskCall(function, arguments), min)

    def joined(
        self, read: Callable[[Partition], AnyArray], renumber: Callable[[Partition, AnyArray], AnyArray] | None = None
    ) -> AnyArray:
        """A column of each partition, end to end, which only the store can read.

        `renumber` turns a partition's numbers into those of the whole space.
        """

        def parts() -> Iterator[AnyArray]:
            return (renumber(each, read(each)) if renumber else read(each) for each in self.partitions())

        length = sum(len(read(each)) for each in self.partitions())
        return cast("AnyArray", Joined(read(self.partition(0)).dtype, length, parts))

    def joined_offsets(self, read: Callable[[Partition], AnyArray]) -> AnyArray:
        """The same for each node's offset into rows."""
        dtype = read(self.partition(0)).dtype

        def parts() -> Iterator[AnyArray]:
            end = np.zeros(1, dtype)
            yield end
            for partition in self.partitions():
                part = read(partition)[1:] + end
                yield part
                end = part[-1:].copy()

        return cast("AnyArray", Joined(dtype, self.bounds[-1] + 1, parts))
