"""A piece in a folder of its own, and running one task on it. This is all that a cluster's workers do."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock

from statefold.errors import StatefoldError
from statefold.kernels import I32, AnyArray, Kernel, Out
from statefold.pieces.files import read_arrays, write_arrays
from statefold.pieces.workshop import Arrays, Desk

POST = "post"
TO_PARENTS = -1


class Letter(NamedTuple):
    topic: str
    file: str
    receiver: int
    """A piece, or `TO_PARENTS`."""
    start: int
    stop: int


class Job(NamedTuple):
    folder: Path
    task: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    piece: int | None = None
    """Without one, the task is handed a desk in the folder that all such tasks share."""
    firsts: tuple[int, ...] = ()
    """Each piece's first node, and the number of nodes."""
    letters: tuple[Letter, ...] = ()
    fresh: bool = True
    phase: str = ""
    round: int = 0
    place: int = 0
    """Among the round's jobs."""

    @property
    def name(self) -> str:
        """The same whenever the work is taken up again."""
        return f"{self.phase}-{self.round}-{self.place}"


@Kernel
def _meet(ours: I32, theirs: I32, our_places: Out[I32], their_places: Out[I32]) -> int:
    """Where two ascending lists agree. It gallops, since one is often far longer."""
    i = j = found = 0
    while i < len(ours) and j < len(theirs):
        stride = 1
        if ours[i] < theirs[j]:
            while i + stride < len(ours) and ours[i + stride] < theirs[j]:
                i, stride = i + stride, 2 * stride
            i += 1
        elif theirs[j] < ours[i]:
            while j + stride < len(theirs) and theirs[j + stride] < ours[i]:
                j, stride = j + stride, 2 * stride
            j += 1
        else:
            our_places[found], their_places[found] = i, j
            i, j, found = i + 1, j + 1, found + 1
    return found


class FileDesk(Desk):
    is_a_piece = True

    def __init__(self, job: Job, **kept: Any):
        self.kept, self.job, self.fresh = kept, job, job.fresh
        self.sent: list[Letter] = []
        self.folder = job.folder / ("shared" if job.piece is None else str(job.piece))
        self.number = job.piece or 0
        self.first, self._end = job.firsts[self.number : self.number + 2] if job.firsts else (0, 0)

    def other(self, piece: int | None) -> "FileDesk":
        """Another piece, or the shared folder, to read what no task changes any more."""
        return FileDesk(self.job._replace(piece=piece), **self.kept)

    @cached_property
    def ghosts(self) -> I32:  # type: ignore[override]
        return self.load("ghosts")["nodes"]

    def __contains__(self, name: str) -> bool:
        return (self.folder / name).exists()

    def save(self, name: str, **arrays: AnyArray) -> None:
        write_arrays(self.folder / name, arrays)

    def load(self, name: str) -> Arrays:
        return read_arrays(self.folder / name)

    def load_unmapped(self, name: str) -> Arrays:
        return {column: array.copy() for column, array in self.load(name).items()}

    def edit(self, name: str) -> Arrays:
        return read_arrays(self.folder / name, writable=True)

    def zeros(self, name: str, length: int, dtype: type[np.generic]) -> AnyArray:
        self.save(name, values=np.broadcast_to(np.zeros(1, dtype), length))
        return self.edit(name)["values"]

    def discard(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)

    def _post(self, nodes: I32, values: AnyArray) -> tuple[str, I32]:
        """Gives the file, and the nodes in its order."""
        if (nodes[1:] < nodes[:-1]).any():
            order = np.argsort(nodes)
            nodes, values = nodes[order], values[order]
        file = f"{self.job.name}-{len(self.sent)}"
        write_arrays(self.job.folder / POST / file, {"nodes": nodes, "values": values})
        return file, nodes

    def tell_owners(self, topic: str, nodes: I32, values: AnyArray) -> None:
        if not len(nodes):
            return
        file, nodes = self._post(self.numbered(nodes), values)
        bounds = np.searchsorted(nodes, np.array(self.job.firsts, np.int32))
        for piece in np.flatnonzero(np.diff(bounds)).tolist():
            self.sent.append(Letter(topic, file, piece, int(bounds[piece]), int(bounds[piece + 1])))

    def tell_parents(self, topic: str, nodes: I32, values: AnyArray) -> None:
        if len(nodes):
            file, _ = self._post(nodes + np.int32(self.first), values)
            self.sent.append(Letter(topic, file, TO_PARENTS, 0, len(nodes)))

    def letters(self, topic: str) -> Iterator[tuple[I32, AnyArray]]:
        for letter in (each for each in self.job.letters if each.topic == topic):
            post = read_arrays(self.job.folder / POST / letter.file)
            nodes, values = (post[column][letter.start : letter.stop] for column in ("nodes", "values"))
            if letter.receiver == TO_PARENTS:
                ours, theirs = np.empty((2, min(len(nodes), len(self.ghosts))), np.int32)
                found = _meet(self.ghosts, nodes, ours, theirs)
                yield ours[:found] + np.int32(self._end - self.first), values[theirs[:found]]
            else:
                yield nodes - np.int32(self.first), values


def run(job: Job, kept: dict[str, Any]) -> tuple[Any, list[Letter]]:
    """The task's result, and the letters that it sent."""
    if not (job.folder / POST).is_dir():
        raise StatefoldError(
            f"A worker cannot see {job.folder}. Every worker needs the data folder, at the same path as here."
        )
    desk = FileDesk(job, **kept)
    desk.folder.mkdir(exist_ok=True)
    # A worker that a stopped run left behind may still be at the same task.
    with FileLock(desk.folder / ("lock" if job.piece is not None else f"{job.name}.lock")):
        if job.piece is not None:
            (begun := desk.folder / f"begun-{job.phase}").touch()
            with begun.open("r+") as mark:
                if (latest := int(mark.read() or 0)) > job.round:
                    raise StatefoldError("A worker came to a task that another had long done.")
                desk.again = latest == job.round
                mark.seek(0)
                mark.write(str(job.round))
        return job.task(desk, *job.args, **job.kwargs), desk.sent
