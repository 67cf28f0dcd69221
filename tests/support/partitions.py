"""Folding in pieces, and comparing whole results."""

from concurrent.futures import Executor, Future
from dataclasses import fields, is_dataclass

import numpy as np

from statefold.arrays import Joined
from statefold.engine.limits import SpaceLimits
from statefold.engine.partitions.cutting import cut_space
from statefold.engine.partitions.executors import WorkerPool
from statefold.engine.partitions.folding import fold_partitions
from statefold.engine.partitions.journal import Journal
from statefold.engine.partitions.partition import Workspace
from statefold.engine.partitions.scheduler import Scheduler
from statefold.engine.partitions.solving import solve_partitions
from statefold.engine.partitions.spaces import joined_space
from statefold.engine.positions import SolvedSpace
from statefold.progress import silent


class Forgetful(Executor):
    """Runs some tasks twice, as when a worker dies just before it reports."""

    def __init__(self, random):
        self._random = random

    def submit(self, run, /, *args):
        if self._random.random() < 0.3:
            run(*args)
        future = Future()
        future.set_result(run(*args))
        return future


def plain(value):
    """A result as lists and dictionaries, with each array's type."""
    if isinstance(value, Joined):
        parts = list(value.parts())
        assert {part.dtype for part in parts} == {value.dtype}
        assert sum(map(len, parts)) == value.length
        value = np.concatenate(parts)
    if isinstance(value, np.ndarray):
        return value.dtype.name, value.tolist()
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def in_partitions(classes, recipe, folder, memory, random):
    """The number of pieces, and the solved space and its folding, made plain."""
    workspace = Workspace(folder, classes)
    scheduler = Scheduler(workspace, Journal(folder, ""), WorkerPool(Forgetful(random), workspace))
    cut_space(scheduler, SpaceLimits(memory=memory), silent)
    solved = SolvedSpace(*joined_space(scheduler), solve_partitions(scheduler))
    return len(scheduler.tiers), plain(solved), plain(fold_partitions(scheduler, recipe))
