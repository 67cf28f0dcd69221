"""Spreading values down the moves, from piece to piece, until none can be raised."""

from collections.abc import Callable

import numpy as np

from statefold.kernels import I32, AnyArray, Flags, Kernel, Out
from statefold.pieces.workshop import Desk

_BLOCK = 64


@Kernel
def _list_flags(flags: Flags, places: Out[I32]) -> None:
    count = 0
    for block in range(0, len(flags), _BLOCK):
        some, any_set = flags[block : block + _BLOCK], False
        for i in range(len(some)):
            any_set |= some[i]
        for i in range(len(some) if any_set else 0):
            places[np.uint64(count)] = block + i
            count += some[i]


def chosen(flags: AnyArray) -> I32:
    """The places of what is not zero."""
    flags = np.ascontiguousarray(flags, np.bool_)
    _list_flags(flags, places := np.empty(np.count_nonzero(flags) + 1, np.int32))
    return places[:-1]


def flood(desk: Desk, topic: str, values: AnyArray, spread: Callable[[Flags], None]) -> None:
    """One piece's part. `values` has a place for each node and ghost, and 0 where nothing has come.

    `spread` is handed a flag for each that has been raised. It carries those on, and flags the ghosts that it raises.
    """
    raised = values > 0 if desk.fresh or desk.again else np.zeros(len(values), np.bool_)
    for nodes, offered in desk.letters(topic):
        raised[nodes[offered > values[nodes]]] = True
        np.maximum.at(values, nodes, offered)
    spread(raised)
    own = len(values) - len(desk.ghosts)
    ghosts = chosen(raised[own:]) + np.int32(own)
    desk.tell_owners(topic, ghosts, values[ghosts])
