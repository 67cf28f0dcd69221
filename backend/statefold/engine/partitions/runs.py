"""Sets of keys too large to hold, as sorted runs in files."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from statefold.engine.limits import MOVE_BYTES, NODE_BYTES
from statefold.engine.partitions.array_files import Records
from statefold.kernels import I32, I64

_LAST_KEY = (1 << 63) - 1
_SAMPLES_IN_A_PARTITION = 256
_FEWEST_SAMPLES = 32


class SortedKeys(NamedTuple):
    keys: I64
    move_counts: I32
    """For each key, or empty if they are not known yet."""


class Run(NamedTuple):
    """Describes a record of `SortedKeys`, all of one tier."""

    tag: str
    tier: int
    nodes: int
    moves: int
    last_key: int
    samples: list[int]
    """Keys at even steps, from the first."""
    weights: list[int]
    """Of the keys from each sample to the next."""


class KeyRange(NamedTuple):
    """The keys from `least` to `most` in some runs of one tier."""

    tier: int
    least: int
    most: int
    tags: list[str]

    def parts(self, records: Records) -> Iterator[SortedKeys]:
        for tag in self.tags:
            run = records.load(SortedKeys, tag)
            rows = slice(run.keys.searchsorted(self.least), run.keys.searchsorted(self.most, "right"))
            yield SortedKeys(run.keys[rows], run.move_counts[rows])

    def keys(self, records: Records) -> I64:
        """One run's after another's."""
        return np.concatenate([np.empty(0, np.int64), *(part.keys.copy() for part in self.parts(records))])

    def within(self, runs: Iterable[Run]) -> "KeyRange":
        """The same range of other runs."""
        own = (run for run in runs if run.tier == self.tier)
        return self._replace(
            tags=[run.tag for run in own if run.samples[0] <= self.most and self.least <= run.last_key]
        )


def save_run(records: Records, tag: str, tier: int, run: SortedKeys, partition_weight: int) -> Run:
    """It is sampled finely enough to be divided into partitions of that weight."""
    records.save(run, tag)
    keys = run.keys
    stride = min(partition_weight // NODE_BYTES // _SAMPLES_IN_A_PARTITION, len(keys) // _FEWEST_SAMPLES)
    places = np.arange(0, len(keys), max(stride, 1))
    moves = np.add.reduceat(run.move_counts, places, dtype=np.int64) if len(run.move_counts) else 0 * places
    weights = NODE_BYTES * np.diff(places, append=len(keys)) + MOVE_BYTES * moves
    return Run(tag, tier, len(keys), int(moves.sum()), int(keys[-1]), keys[places].tolist(), weights.tolist())


def divide(runs: Sequence[Run], most_weight: int) -> list[KeyRange]:
    """Some runs of one tier, as ranges of equal weight that is at most about `most_weight`. Each has a key."""
    samples = np.concatenate([run.samples for run in runs])
    weights = np.concatenate([run.weights for run in runs])
    order = np.argsort(samples)
    total = int(weights.sum())
    count = min(-(-total // most_weight), len(samples))
    places = np.searchsorted(weights[order].cumsum(), total / count * np.arange(count), "right")
    bounds = [0, *np.unique(samples[order][places])[1:].tolist(), _LAST_KEY + 1]
    return [KeyRange(runs[0].tier, least, end - 1, []).within(runs) for least, end in pairwise(bounds)]
