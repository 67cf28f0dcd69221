"""The order in which replies are recorded, and when to stop."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Literal, ParamSpec

from statefold.progress import Progress

P = ParamSpec("P")
Topic = Literal["explorer", "galleries", "matches", "map"]


class Agenda:
    """Tasks, each at a distance from what was chosen. Topics share the budget, and each takes its nearest first.

    Work is counted rather than timed, so that the same request gives the same file on any machine.
    """

    def __init__(self) -> None:
        self.spent = 0.0
        """In about the cost of one short reply. Tasks add to it."""
        self._waiting = defaultdict[Topic, list[tuple[float, int, Callable[[], object]]]](list)
        self._order = count()

    def add(self, topic: Topic, distance: float, task: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        """A task at distance 0 is done whatever the budget."""
        heapq.heappush(self._waiting[topic], (distance, next(self._order), partial(task, *args, **kwargs)))

    def work(self, budget: float, progress: Progress) -> bool:
        """Do tasks, and those that they add, until the budget is spent. Says whether all were done."""
        shares = Counter[Topic]()
        while topics := [topic for topic, tasks in self._waiting.items() if self._is_due(tasks, budget)]:
            topic = min(topics, key=shares.__getitem__)
            before = self.spent
            heapq.heappop(self._waiting[topic])[-1]()
            if self.spent > before:
                shares[topic] += round(self.spent - before)
                progress("publishing", min(self.spent / budget, 1), "")
        return not any(self._waiting.values())

    def _is_due(self, tasks: list[tuple[float, int, Callable[[], object]]], budget: float) -> bool:
        return bool(tasks) and (self.spent < budget or tasks[0][0] == 0)
