"""The order in which replies are recorded, and when to stop."""

import heapq
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Literal, ParamSpec

from statefold.progress import Progress

P = ParamSpec("P")
TopicName = Literal["explorer", "galleries", "matches", "map"]
CHOSEN_SHARE = 4
"""The share of a topic that the file opens on."""


class TaskQueue:
    """Tasks, each at a distance from what was chosen. The nearest is done first."""

    def __init__(self) -> None:
        self.share = 1
        """How much of the budget it may take, beside the other topics."""
        self.spent = 0
        self.waiting: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def add(self, distance: float, task: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """A task at distance 0 is done whatever the budget."""
        bound: Callable[[], object] = partial(task, *args, **kwargs)
        heapq.heappush(self.waiting, (distance, next(self._order), bound))

    def do_nearest(self) -> None:
        heapq.heappop(self.waiting)[-1]()


class Agenda:
    """Topics that share a budget.

    Work is counted rather than timed, so that the same request gives the same file on any machine.
    """

    def __init__(self) -> None:
        self.spent = 0.0
        """In about the cost of one short reply. Tasks add to it."""
        self._topics = defaultdict[TopicName, TaskQueue](TaskQueue)

    def topic(self, name: TopicName) -> TaskQueue:
        return self._topics[name]

    def work(self, budget: float, progress: Progress) -> bool:
        """Do tasks, and those that they add, until the budget is spent. Says whether all were done."""
        while due := [topic for topic in self._topics.values() if self._is_due(topic, budget)]:
            topic = min(due, key=lambda each: each.spent / each.share)
            before = self.spent
            topic.do_nearest()
            if self.spent > before:
                topic.spent += round(self.spent - before)
                progress("publishing", min(self.spent / budget, 1), "")
        return not any(topic.waiting for topic in self._topics.values())

    def _is_due(self, topic: TaskQueue, budget: float) -> bool:
        return bool(topic.waiting) and (self.spent < budget or topic.waiting[0][0] == 0)
