"""Running one task. This is all that a cluster's workers do.

A task is a function of a module, whose result JSON can hold. It may be stopped anywhere and run again, and must then
come to the same end.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from filelock import FileLock

from statefold.engine.partitions.partition import Message, Partition, Workspace
from statefold.errors import StatefoldError


@dataclass(frozen=True)
class TaskCall:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    partition: int | None = None
    """The function is handed this partition. With none, it is handed the workspace and the task's name."""
    bounds: tuple[int, ...] = ()
    inbox: tuple[Message, ...] = ()
    is_first_visit: bool = True
    phase: str = ""
    round: int = 0
    place: int = 0
    """Among the round's tasks."""

    @property
    def name(self) -> str:
        """The same whenever the work is taken up again."""
        return f"{self.phase}-{self.round}-{self.place}"


def _mark_begun(partition: Partition, task: TaskCall) -> bool:
    """Returns whether the task had been begun before."""
    path = partition.folder / f"begun-{task.phase}"
    path.touch()
    with path.open("r+") as mark:
        latest = int(mark.read() or 0)
        if latest > task.round:
            raise StatefoldError("A worker came to a task that another had long done.")
        mark.seek(0)
        mark.write(str(task.round))
    return latest == task.round


def run_task(task: TaskCall, workspace: Workspace) -> tuple[Any, list[Message]]:
    """The task's result, and the messages that it sent."""
    if not workspace.shared.folder.is_dir():
        raise StatefoldError(
            f"A worker cannot see {workspace.folder}. Every worker needs the data folder, at the same path as here."
        )
    # The locks are for a worker that a stopped run left behind, which may still be at the same task.
    if task.partition is None:
        with FileLock(workspace.shared.folder / f"{task.name}.lock"):
            return task.function(workspace, task.name, *task.arguments), []
    partition = Partition(workspace, task.bounds, task.partition)
    partition.task_name = task.name
    partition.inbox = task.inbox
    partition.is_first_visit = task.is_first_visit
    partition.folder.mkdir(exist_ok=True)
    with FileLock(partition.folder / "lock"):
        partition.is_retry = _mark_begun(partition, task)
        return task.function(partition, *task.arguments), partition.outbox
