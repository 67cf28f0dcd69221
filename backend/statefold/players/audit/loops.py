"""The shortest game that comes back to an earlier position."""

import numpy as np

from statefold.kernels import I32, I64, Out, kernel


@kernel
def _search(offsets: I64, targets: I32, origins: I32, depths: I32, limit: int, room: Out[I32], loop: Out[I32]) -> int:
    size = len(loop)
    seen_by, came_from, distances, queue = room[:size], room[size:], room[2 * size :], room[3 * size :]
    length = 0
    for turn in range(len(origins)):
        origin = origins[turn]
        seen_by[origin] = len(origins) + 1  # a loop through it is found now, so later searches leave it out
        distances[origin] = 0
        queue[0] = origin
        done = 0
        count = 1
        while done < count and depths[turn] + distances[queue[done]] + 1 < limit:
            node = queue[done]
            done += 1
            for child in targets[offsets[node] : offsets[node + 1]]:
                if child == origin:
                    length = distances[node] + 1
                    limit = depths[turn] + length
                    loop[length - 1] = node
                    for place in range(length - 1, 0, -1):
                        loop[place - 1] = came_from[loop[place]]
                elif seen_by[child] <= turn:
                    seen_by[child] = turn + 1
                    came_from[child] = node
                    distances[child] = distances[node] + 1
                    queue[count] = child
                    count += 1
    return length


def shortest_loop(offsets: I64, targets: I32, origins: I32, depths: I32, limit: int) -> list[int]:
    """The nodes of the loop, from one of `origins`, whose length and origin's depth come to least.

    `depths` are the origins', and ascend. The list is empty if nothing comes to less than `limit`.
    """
    loop = np.empty(len(offsets) - 1, np.int32)
    length = _search(offsets, targets, origins, depths, limit, np.zeros(4 * len(loop), np.int32), loop)
    return loop[:length].tolist()  # type: ignore[no-any-return]
