"""What the positions of a region share: a concept of a few plain facts, which most other positions lack."""

from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from statefold.engine.folding.labels import Shared
from statefold.explain.concepts.evidence import packed
from statefold.explain.concepts.plain_facts import PlainFact, PlainFacts
from statefold.explain.sampling import spread
from statefold.kernels import F64, I64, U64
from statefold.rules.game import Game
from statefold.wording import series

_MOST_OWN = 512
_MOST_OTHERS = 4_096
"""The search reads samples of these sizes. Whether its facts hold for all of a region is checked on every board."""
_MOST_FACTS = 3
_MOST_IN_BRIEF = 2
_BITS_PER_COST = 0.04
_LEAST_BITS = 0.15


class _Strictness(NamedTuple):
    least_recall: float
    bits_per_recall: float
    """What it costs to halve the share of the region that has the facts."""
    bits_to_hedge: float
    """What it costs to have to say "mostly" at all."""


_STRICT = _Strictness(0.8, 6.0, 0.3)
_LAX = _Strictness(0.6, 1.0, 0.0)


def _sizes(rows: U64) -> I64:
    sizes: I64 = np.bitwise_count(rows).sum(axis=-1, dtype=np.int64)
    return sizes


def _choose(own: U64, every: U64, costs: F64, own_count: int, every_count: int, strictness: _Strictness) -> list[int]:
    """Greedily, the facts that most raise the region's share of the positions that have them all.

    `own` and `every` have a row of bits for each fact: over the region's positions, and over all that are compared.
    """
    facts = np.arange(len(costs))
    hits = own_count
    taken = every_count
    chosen: list[int] = []
    while len(chosen) < _MOST_FACTS:
        next_hits = _sizes(own)
        kept = np.flatnonzero(next_hits >= strictness.least_recall * own_count)
        facts = facts[kept]
        own = own[kept]
        every = every[kept]
        next_taken = _sizes(every)
        narrowing = np.log2((taken + 0.5) / (next_taken + 0.5))
        gains = narrowing + strictness.bits_per_recall * np.log2(next_hits[kept] / hits)
        gains -= strictness.bits_to_hedge * ((next_hits[kept] < hits) & (hits == own_count))
        if gains.max(initial=0) < _LEAST_BITS:
            break
        best = int(np.where(gains < _LEAST_BITS, -np.inf, gains - _BITS_PER_COST * costs[facts]).argmax())
        chosen.append(int(facts[best]))
        hits = next_hits[kept[best]]
        taken = next_taken[best]
        own = own & own[best]
        every = every & every[best]
    return chosen


class SharedFinder:
    """Describes sets of a space's real nodes. It reads nothing until it is first asked."""

    def __init__(self, game: Game, keys: I64):
        self._game = game
        self._keys = keys

    @cached_property
    def _vocabulary(self) -> PlainFacts:
        return PlainFacts(self._game)

    def _rows(self, facts: I64, keys: I64) -> U64:
        return np.array(list(map(packed, self._vocabulary.hold(facts, keys))), np.uint64).reshape(len(facts), -1)

    def _plainest_first(self, chosen: list[int]) -> list[PlainFact]:
        facts = self._vocabulary.facts
        return [facts[fact] for fact in sorted(chosen, key=lambda fact: (facts[fact].cost, -fact))]

    def _words(self, chosen: list[int], nodes: I64) -> Shared | None:
        if not chosen:
            return None
        is_exact = all(each.all() for each in self._vocabulary.hold(np.sort(chosen), self._keys[nodes]))
        hedge = "" if is_exact else "mostly, "
        brief = ", ".join(fact.brief for fact in self._plainest_first(chosen[:_MOST_IN_BRIEF]))
        return Shared(
            hedge + series([fact.text for fact in self._plainest_first(chosen)]), hedge.replace(",", "") + brief
        )

    def __call__(self, regions: list[I64]) -> list[Shared | None]:
        """What tells each region from the others, or a lone one from the whole space. None if nothing plain does."""
        costs = np.array([fact.cost for fact in self._vocabulary.facts])
        if not len(costs):
            return [None] * len(regions)
        facts = np.arange(len(costs))
        compared = self._keys[np.concatenate(regions)] if len(regions) > 1 else self._keys
        compared = compared[spread(len(compared), _MOST_OTHERS)]
        every = self._rows(facts, compared)
        samples = [nodes[spread(len(nodes), _MOST_OWN)] for nodes in regions]
        # Each sample is padded to whole words, so that all are read at once.
        padded = [np.resize(sample, -(-len(sample) // 64) * 64) for sample in samples]
        rows = self._rows(facts, self._keys[np.concatenate(padded)])
        owns = np.split(rows, np.cumsum([len(each) // 64 for each in padded])[:-1], axis=1)
        found = []
        for nodes, sample, own in zip(regions, samples, owns, strict=True):
            own &= packed(np.ones(len(sample), np.bool_))
            choose = partial(_choose, own, every, costs, len(sample), len(compared))
            found.append(self._words(choose(_STRICT) or choose(_LAX), nodes))
        return found
